"""Logistic regression

To classify, squeeze a linear score z into a probability p = P(y = 1), and
charge the model for the probability it gave to what really happened.

X has shape (m, n), y has shape (m,) and holds 0 and 1, w has shape (n,), and
b is a number. Logarithms are natural. Any array may hold integers, w
included, and m or n may be 1. No function changes its arguments. Scored cases
keep z between -5 and 5. Code that overflows at z = 1000 or -1000 only earns
advice.
"""

import numpy as np


def sigmoid(z: np.ndarray | float) -> np.ndarray:
    """Squeeze any number into the range 0 to 1.

    A large positive z gives nearly 1, a large negative z nearly 0, and z = 0
    exactly one half.

        sigmoid(z) = 1 / (1 + e^(-z))

        z  a plain number, a vector or a matrix; may hold integers

    Return the sigmoid of each entry, in the shape of z. Leave z unchanged.

    Example: at z = 2 it is 1 / (1 + 0.1353).

        >>> sigmoid(np.array([-1.0, 0.0, 2.0]))
        array([0.2689, 0.5, 0.8808])
    """
    # logaddexp(0, t) is log(1 + e^t), computed without overflow.
    return np.exp(-np.logaddexp(0, -z))


def predict_proba(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Give each example's probability of being class 1.

    Score the example as linear regression would, then squeeze the score.

        z[i] = (sum over j of w[j] X[i, j]) + b
        p[i] = sigmoid(z[i])

        X  (m, n)  a row an example
        w  (n,)    a weight a feature
        b  float   the bias

    Return p, of shape (m,). Arrays may hold integers. Leave them unchanged.

    Example: z is -1, 2 and 0, and sigmoid(-1) = 0.2689.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [2.0, 3.0]])
        >>> predict_proba(X, np.array([2.0, -1.0]), -1.0)
        array([0.2689, 0.8808, 0.5])
    """
    return sigmoid(X @ w + b)


def predict(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Give each example the more probable label.

    A probability of exactly 0.5 predicts class 1. With p[i] = P(y = 1):

        label[i] = 1 if p[i] >= 0.5, else 0

        X  (m, n)  a row an example
        w  (n,)    a weight a feature
        b  float   the bias

    Return the labels, of shape (m,). Arrays may hold integers. Leave them
    unchanged.

    Example: z is -1, 2 and 0, so p is 0.2689, 0.8808 and exactly 0.5.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [2.0, 3.0]])
        >>> predict(X, np.array([2.0, -1.0]), -1.0)
        array([0, 1, 1])
    """
    # p >= 0.5 exactly where z >= 0.
    return (X @ w + b >= 0).astype(int)


def decision_boundary(w: np.ndarray, b: float, x1: np.ndarray) -> np.ndarray:
    """Trace the line on which a two-feature model is undecided.

    There p = 0.5, which means z = 0. For each x1, find the x2 that satisfies

        w[0] x1 + w[1] x2 + b = 0

        w   (2,)   the weights of x1 and x2; w[1] is not 0
        b   float  the bias
        x1  (k,)   values of the first feature

    Return x2, of shape (k,). Arrays may hold integers. Leave them unchanged.

    Example: at x1 = 1 the equation is 1 + 2 x2 - 4 = 0, so x2 = 1.5.

        >>> x1 = np.array([0.0, 1.0, 6.0])
        >>> decision_boundary(np.array([1.0, 2.0]), -4.0, x1)
        array([2.0, 1.5, -1.0])
    """
    return -(w[0] * x1 + b) / w[1]


def true_class_probability(p: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Give the probability that the model put on each observed label.

    p is always the probability of class 1, whatever the label turned out to
    be. Class 0 gets the rest.

        q[i] = p[i] if y[i] is 1, else 1 - p[i]

        p  (m,)  P(y = 1) for each example
        y  (m,)  the labels, 0 or 1, as integers or floats

    Return q, of shape (m,). Leave the arrays unchanged.

    Example: the second label is 0, so it was given 1 - 0.9.

        >>> p = np.array([0.9, 0.9, 0.2])
        >>> true_class_probability(p, np.array([1, 0, 0]))
        array([0.9, 0.1, 0.8])
    """
    return np.where(y == 1, p, 1 - p)


def compute_cost(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> float:
    """Measure how badly the classifier fits: the mean cross-entropy.

    An example's loss is minus the natural log of the probability given to its
    true label, so a confident error costs dearly. With p[i] = P(y = 1):

        loss[i] = -y[i] ln(p[i]) - (1 - y[i]) ln(1 - p[i])
        J = (sum over i of loss[i]) / m

        X  (m, n)  a row an example
        y  (m,)    the labels, 0 or 1
        w  (n,)    a weight a feature
        b  float   the bias

    Return J, one number. Arrays may hold integers. Leave them unchanged.

    Example: p is 0.2689, 0.8808, 0.5, so J = (0.3133 + 0.1269 + 0.6931) / 3.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [2.0, 3.0]])
        >>> y, w = np.array([0.0, 1.0, 0.0]), np.array([2.0, -1.0])
        >>> compute_cost(X, y, w, -1.0)
        0.3778
    """
    z = X @ w + b
    # The same loss in terms of z, which stays finite where p rounds to 0 or 1.
    return np.mean(np.logaddexp(0, z) - y * z)


def compute_gradient(
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
) -> tuple[np.ndarray, float]:
    """Find how fast the cross-entropy rises with each weight and the bias.

    It has the form of linear regression's gradient, but the prediction is now
    the probability p[i] = P(y = 1).

        dj_dw[j] = (sum over i of (p[i] - y[i]) X[i, j]) / m
        dj_db    = (sum over i of (p[i] - y[i])) / m

        X  (m, n)  a row an example
        y  (m,)    the labels, 0 or 1
        w  (n,)    a weight a feature
        b  float   the bias

    Return (dj_dw, dj_db), in that order: shape (n,) and one number. Arrays
    may hold integers, w included. Leave them unchanged.

    Example: p - y is 0.2689, -0.1192 and 0.5, so dj_db = 0.6497 / 3.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [2.0, 3.0]])
        >>> y, w = np.array([0.0, 1.0, 0.0]), np.array([2.0, -1.0])
        >>> compute_gradient(X, y, w, -1.0)
        (array([0.3435, 0.6396]), 0.2166)
    """
    error = predict_proba(X, w, b) - y
    return X.T @ error / len(y), np.mean(error)


def gradient_descent(
    X: np.ndarray,
    y: np.ndarray,
    w_in: np.ndarray,
    b_in: float,
    alpha: float,
    num_iters: int,
) -> tuple[np.ndarray, float, list[float]]:
    """Train the classifier with exactly num_iters steps of descent.

    Each iteration takes the whole gradient at the current w and b, then moves
    every parameter at once, then records the cross-entropy at the new w and b.

        new w = w - alpha dj_dw
        new b = b - alpha dj_db

        X          (m, n)  a row an example
        y          (m,)    the labels, 0 or 1
        w_in       (n,)    the starting weights
        b_in       float   the starting bias
        alpha      float   the learning rate
        num_iters  int     how many steps, 1 or more

    Return (w, b, J_history). J_history lists num_iters costs, one after each
    step; the starting cost is not among them. Arrays may hold integers, w_in
    included. Leave them unchanged: the caller still needs w_in.

    Example: dj_db is 0.2166, so b = -1 - 0.5 * 0.2166.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [2.0, 3.0]])
        >>> y, w_in = np.array([0.0, 1.0, 0.0]), np.array([2.0, -1.0])
        >>> gradient_descent(X, y, w_in, -1.0, 0.5, 1)
        (array([1.8282, -1.3198]), -1.1083, [0.2040])
    """
    w, b, J_history = w_in, b_in, []
    for _ in range(num_iters):
        dj_dw, dj_db = compute_gradient(X, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        J_history.append(compute_cost(X, y, w, b))
    return w, b, J_history
