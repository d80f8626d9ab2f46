"""Linear regression with many features

The same model, cost and descent as for one feature, now with a weight for
each of n features. Then a way to reach the minimum with no descent at all.

X has shape (m, n): a row an example, a column a feature. y has shape (m,),
w has shape (n,), and b is a number. Any array may hold integers, w included,
and m or n may be 1. No function changes its arguments.
"""

import numpy as np

# Only the values and the shape of a result count: a list is as good as an
# array, True as good as 1, and rounding in the last digits costs nothing.


def predict(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Predict a target for every example from all of its features.

    Each feature counts in proportion to its weight. The bias is added once.

        f[i] = (sum over j of w[j] X[i, j]) + b

        X  (m, n)  a row an example
        w  (n,)    a weight a feature
        b  float   the bias

    Return f, of shape (m,). Arrays may hold integers. Leave them unchanged.

    Example: the first prediction is 2 * 1 - 1 * 2 + 1 = 1.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [3.0, 3.0]])
        >>> predict(X, np.array([2.0, -1.0]), 1.0)
        array([1.0, 4.0, 4.0])
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def compute_cost(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> float:
    """Measure how badly the model fits: half the mean squared error.

    With f[i] the prediction for example i:

        J = (sum over i of (f[i] - y[i])^2) / (2 m)

        X  (m, n)  a row an example
        y  (m,)    the targets
        w  (n,)    a weight a feature
        b  float   the bias

    Return J, one number. Arrays may hold integers. Leave them unchanged.

    Example: f is 1, 4, 4, the errors are -2, 4, 1, and J = (4 + 16 + 1) / 6.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [3.0, 3.0]])
        >>> y, w = np.array([3.0, 0.0, 3.0]), np.array([2.0, -1.0])
        >>> compute_cost(X, y, w, 1.0)
        3.5
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def compute_gradient(
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
) -> tuple[np.ndarray, float]:
    """Find how fast the cost rises with each weight, and with the bias.

    A weight's slope is the mean of each error times that weight's feature.
    With f[i] the prediction for example i:

        dj_dw[j] = (sum over i of (f[i] - y[i]) X[i, j]) / m
        dj_db    = (sum over i of (f[i] - y[i])) / m

        X  (m, n)  a row an example
        y  (m,)    the targets
        w  (n,)    a weight a feature
        b  float   the bias

    Return (dj_dw, dj_db), in that order: shape (n,) and one number. Arrays
    may hold integers, w included. Leave them unchanged.

    Example: the errors are -2, 4, 1, so dj_dw[0] = (-2 + 8 + 3) / 3 = 3.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [3.0, 3.0]])
        >>> y, w = np.array([3.0, 0.0, 3.0]), np.array([2.0, -1.0])
        >>> compute_gradient(X, y, w, 1.0)
        (array([3.0, 1.0]), 1.0)
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def gradient_descent(
    X: np.ndarray,
    y: np.ndarray,
    w_in: np.ndarray,
    b_in: float,
    alpha: float,
    num_iters: int,
) -> tuple[np.ndarray, float, list[float]]:
    """Fit the model by taking exactly num_iters steps against the gradient.

    Each iteration takes the whole gradient at the current w and b, then moves
    every parameter at once, then records the cost at the new w and b.

        new w = w - alpha dj_dw
        new b = b - alpha dj_db

        X          (m, n)  a row an example
        y          (m,)    the targets
        w_in       (n,)    the starting weights
        b_in       float   the starting bias
        alpha      float   the learning rate
        num_iters  int     how many steps, 1 or more

    Return (w, b, J_history). J_history lists num_iters costs, one after each
    step; the starting cost is not among them. Arrays may hold integers, w_in
    included. Leave them unchanged: the caller still needs w_in.

    Example: dj_dw is (3, 1) and dj_db is 1, so w[0] = 2 - 0.1 * 3 = 1.7.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [3.0, 3.0]])
        >>> y, w_in = np.array([3.0, 0.0, 3.0]), np.array([2.0, -1.0])
        >>> gradient_descent(X, y, w_in, 1.0, 0.1, 1)
        (array([1.7, -1.1]), 0.9, [2.8483])
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def normal_equation(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    """Find the w and b of least cost in one go, with no descent.

    At the minimum the gradient is zero, which is a system of linear equations.
    Let A = [X, 1] be X with a column of ones appended, so that b is simply
    the last weight in theta = (w[0], ..., w[n-1], b). Then theta solves

        (A^T A) theta = A^T y

        X  (m, n)  a row an example; A has full column rank
        y  (m,)    the targets

    Return (w, b): shape (n,) and one number. Arrays may hold integers. Leave
    them unchanged. np.linalg has routines that solve such a system.

    Example: the equations are 14 w + 6 b = 29 and 6 w + 3 b = 12.

        >>> X = np.array([[1.0], [2.0], [3.0]])
        >>> normal_equation(X, np.array([2.0, 3.0, 7.0]))
        (array([2.5]), -1.0)
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError
