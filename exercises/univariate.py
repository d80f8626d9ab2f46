"""Linear regression with one feature

Fit a straight line to m examples: predict with it, measure how wrong it is,
find which way is downhill, and walk that way.

Throughout, x and y are NumPy arrays of shape (m,), and w and b are numbers.
Arrays may hold integers, and m may be 1. No function changes its arguments.
Loops are welcome, and so are calls to your own earlier functions.
"""

import numpy as np

# Only the values and the shape of a result count: a list is as good as an
# array, True as good as 1, and rounding in the last digits costs nothing.


def predict(x: np.ndarray, w: float, b: float) -> np.ndarray:
    """Predict a target for every example with a straight line.

    The weight w is the line's slope. The bias b is its height at x = 0.

        f[i] = w x[i] + b

        x     (m,)    one input an example; may hold integers
        w, b  float   slope and bias

    Return f, of shape (m,). Leave x unchanged.

    Example: the first prediction is 2 * 1 + 1 = 3.

        >>> predict(np.array([1.0, 2.0, 3.0]), 2.0, 1.0)
        array([3.0, 5.0, 7.0])
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def compute_cost(x: np.ndarray, y: np.ndarray, w: float, b: float) -> float:
    """Measure how badly a line fits: half the mean squared error.

    Squaring stops errors above and below the line from cancelling. The half
    is there to cancel the 2 that the derivative brings down.

        error[i] = w x[i] + b - y[i]
        J = (sum over i of error[i]^2) / (2 m)

        x, y  (m,)    inputs and targets; may hold integers
        w, b  float   slope and bias

    Return J, one number. Leave x and y unchanged.

    Example: the errors are -1, 2 and 2, so J = (1 + 4 + 4) / 6.

        >>> x, y = np.array([1.0, 2.0, 3.0]), np.array([4.0, 3.0, 5.0])
        >>> compute_cost(x, y, 2.0, 1.0)
        1.5
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def compute_gradient(
    x: np.ndarray,
    y: np.ndarray,
    w: float,
    b: float,
) -> tuple[float, float]:
    """Find how fast the cost rises as w grows, and as b grows.

    Together these two slopes are the gradient. It points uphill.

        error[i] = w x[i] + b - y[i]
        dj_dw = (sum over i of error[i] x[i]) / m
        dj_db = (sum over i of error[i]) / m

        x, y  (m,)    inputs and targets; may hold integers
        w, b  float   slope and bias

    Return two numbers, (dj_dw, dj_db), in that order. Leave x and y unchanged.

    Example: the errors are -1, 2 and 2, so dj_dw = (-1 + 4 + 6) / 3 and
    dj_db = (-1 + 2 + 2) / 3.

        >>> x, y = np.array([1.0, 2.0, 3.0]), np.array([4.0, 3.0, 5.0])
        >>> compute_gradient(x, y, 2.0, 1.0)
        (3.0, 1.0)
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def gradient_descent(
    x: np.ndarray,
    y: np.ndarray,
    w_in: float,
    b_in: float,
    alpha: float,
    num_iters: int,
) -> tuple[float, float, list[float]]:
    """Fit the line by taking exactly num_iters steps against the gradient.

    Each iteration takes both slopes at the current w and b, then moves both
    parameters at once, then records the cost at the new w and b.

        new w = w - alpha dj_dw
        new b = b - alpha dj_db

        x, y        (m,)    inputs and targets; may hold integers
        w_in, b_in  float   where to start
        alpha       float   the learning rate
        num_iters   int     how many steps, 1 or more

    Return (w, b, J_history). J_history lists num_iters costs, one after each
    step; the starting cost is not among them. Leave x and y unchanged.

    Example: the gradient is (3, 1), so w = 2 - 0.1 * 3 and b = 1 - 0.1 * 1.
    The cost there is 0.775.

        >>> x, y = np.array([1.0, 2.0, 3.0]), np.array([4.0, 3.0, 5.0])
        >>> gradient_descent(x, y, 2.0, 1.0, 0.1, 1)
        (1.7, 0.9, [0.775])
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError
