"""Regularization

A model with large weights can bend to fit noise. Add a penalty on the size of
w to the cost, and let lambda set the price. The bias b is never penalized.

X has shape (m, n), y has shape (m,), w has shape (n,), and b is a number.
The parameter is spelled lambda_ because lambda is a Python keyword; it may be
0. Logarithms are natural, and sigmoid(z) = 1 / (1 + e^(-z)): write your own
helper for it here. Any array may hold integers, w included, and m or n may
be 1. No function changes its arguments. Scored logistic cases keep z between
-5 and 5.
"""

import numpy as np


def compute_cost_linear_reg(
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
    lambda_: float,
) -> float:
    """Add the L2 penalty to linear regression's cost.

    Every weight is charged for its square. The bias is not charged.

        f[i]    = (sum over j of w[j] X[i, j]) + b
        penalty = lambda (sum over j of w[j]^2) / (2 m)
        J       = (sum over i of (f[i] - y[i])^2) / (2 m) + penalty

        X        (m, n)  a row an example
        y        (m,)    the targets
        w        (n,)    a weight a feature
        b        float   the bias
        lambda_  float   the penalty's strength, 0 or more

    Return J, one number. Arrays may hold integers. Leave them unchanged.

    Example: the errors -2, 4, 1 cost 3.5, and the penalty is 0.6 * 5 / 6.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [3.0, 3.0]])
        >>> y, w = np.array([3.0, 0.0, 3.0]), np.array([2.0, -1.0])
        >>> compute_cost_linear_reg(X, y, w, 1.0, 0.6)
        4.0
    """
    error = X @ w + b - y
    return (error @ error + lambda_ * (w @ w)) / (2 * len(y))


def compute_gradient_linear_reg(
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
    lambda_: float,
) -> tuple[np.ndarray, float]:
    """Find the gradient of the regularized linear cost.

    The penalty adds to each weight's slope in proportion to that weight. With
    error[i] the linear prediction for example i minus y[i]:

        dj_dw[j] = (sum over i of error[i] X[i, j]) / m + lambda w[j] / m
        dj_db    = (sum over i of error[i]) / m

        X        (m, n)  a row an example
        y        (m,)    the targets
        w        (n,)    a weight a feature
        b        float   the bias
        lambda_  float   the penalty's strength, 0 or more

    Return (dj_dw, dj_db), in that order: shape (n,) and one number. Arrays
    may hold integers, w included. Leave them unchanged.

    Example: the errors are -2, 4, 1, so dj_dw[0] = 9 / 3 + 0.6 * 2 / 3.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [3.0, 3.0]])
        >>> y, w = np.array([3.0, 0.0, 3.0]), np.array([2.0, -1.0])
        >>> compute_gradient_linear_reg(X, y, w, 1.0, 0.6)
        (array([3.4, 0.8]), 1.0)
    """
    error = X @ w + b - y
    return (X.T @ error + lambda_ * w) / len(y), np.mean(error)


def compute_cost_logistic_reg(
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
    lambda_: float,
) -> float:
    """Add the L2 penalty to logistic regression's cost.

    The penalty is the same as for linear regression, and spares the bias.

        p[i]    = sigmoid((sum over j of w[j] X[i, j]) + b)
        loss[i] = -y[i] ln(p[i]) - (1 - y[i]) ln(1 - p[i])
        penalty = lambda (sum over j of w[j]^2) / (2 m)
        J       = (sum over i of loss[i]) / m + penalty

        X        (m, n)  a row an example
        y        (m,)    the labels, 0 or 1
        w        (n,)    a weight a feature
        b        float   the bias
        lambda_  float   the penalty's strength, 0 or more

    Return J, one number. Arrays may hold integers. Leave them unchanged.

    Example: the mean loss is 0.3778, and the penalty is 0.6 * 5 / 6.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [2.0, 3.0]])
        >>> y, w = np.array([0.0, 1.0, 0.0]), np.array([2.0, -1.0])
        >>> compute_cost_logistic_reg(X, y, w, -1.0, 0.6)
        0.8778
    """
    z = X @ w + b
    # The same loss in terms of z, which stays finite where p rounds to 0 or 1.
    loss = np.logaddexp(0, z) - y * z
    return np.mean(loss) + lambda_ * (w @ w) / (2 * len(y))


def compute_gradient_logistic_reg(
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
    lambda_: float,
) -> tuple[np.ndarray, float]:
    """Find the gradient of the regularized logistic cost.

    The penalty adds to each weight's slope, and nothing to the bias's.

        error[i] = sigmoid((sum over j of w[j] X[i, j]) + b) - y[i]
        dj_dw[j] = (sum over i of error[i] X[i, j]) / m + lambda w[j] / m
        dj_db    = (sum over i of error[i]) / m

        X        (m, n)  a row an example
        y        (m,)    the labels, 0 or 1
        w        (n,)    a weight a feature
        b        float   the bias
        lambda_  float   the penalty's strength, 0 or more

    Return (dj_dw, dj_db), in that order: shape (n,) and one number. Arrays
    may hold integers, w included. Leave them unchanged.

    Example: dj_dw[0] is 0.3435 from the data, plus 0.6 * 2 / 3.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [2.0, 3.0]])
        >>> y, w = np.array([0.0, 1.0, 0.0]), np.array([2.0, -1.0])
        >>> compute_gradient_logistic_reg(X, y, w, -1.0, 0.6)
        (array([0.7435, 0.4396]), 0.2166)
    """
    error = _sigmoid(X @ w + b) - y
    return (X.T @ error + lambda_ * w) / len(y), np.mean(error)


def regularized_update(
    w: np.ndarray,
    b: float,
    dj_dw: np.ndarray,
    dj_db: float,
    alpha: float,
    lambda_: float,
    m: int,
) -> tuple[np.ndarray, float]:
    """Take one step of descent, written as weight decay.

    The penalty's whole effect is to shrink the old weights a little before
    the usual step. The gradients given here do not include the penalty.

        new w = (1 - alpha lambda / m) w - alpha dj_dw
        new b = b - alpha dj_db

        w, dj_dw  (n,)   the weights and their unregularized slopes
        b, dj_db  float  the bias and its slope
        alpha     float  the learning rate
        lambda_   float  the penalty's strength, 0 or more
        m         int    the number of training examples

    Return the new (w, b): shape (n,) and one number. Arrays may hold
    integers, w included. Leave them unchanged.

    Example: 1 - 0.1 * 2 / 4 = 0.95, so w[0] = 0.95 * 2 - 0.1 * 3.

        >>> w, dj_dw = np.array([2.0, -1.0]), np.array([3.0, 1.0])
        >>> regularized_update(w, 1.0, dj_dw, 2.0, 0.1, 2.0, 4)
        (array([1.6, -1.05]), 0.8)
    """
    decay = 1 - alpha * lambda_ / m
    return decay * w - alpha * dj_dw, b - alpha * dj_db


def gradient_descent_reg(
    X: np.ndarray,
    y: np.ndarray,
    w_in: np.ndarray,
    b_in: float,
    alpha: float,
    num_iters: int,
    lambda_: float,
) -> tuple[np.ndarray, float, list[float]]:
    """Train regularized logistic regression for exactly num_iters steps.

    Each iteration takes the regularized logistic gradient at the current w
    and b, then moves every parameter at once, then records the regularized
    logistic cost at the new w and b.

        new w = w - alpha dj_dw     (this dj_dw includes the penalty)
        new b = b - alpha dj_db

        X          (m, n)  a row an example
        y          (m,)    the labels, 0 or 1
        w_in       (n,)    the starting weights
        b_in       float   the starting bias
        alpha      float   the learning rate
        num_iters  int     how many steps, 1 or more
        lambda_    float   the penalty's strength, 0 or more

    Return (w, b, J_history). J_history lists num_iters costs, one after each
    step; the starting cost is not among them. Arrays may hold integers, w_in
    included. Leave them unchanged: the caller still needs w_in.

    Example: dj_dw[0] is 0.7435, so w[0] = 2 - 0.5 * 0.7435.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [2.0, 3.0]])
        >>> y, w_in = np.array([0.0, 1.0, 0.0]), np.array([2.0, -1.0])
        >>> gradient_descent_reg(X, y, w_in, -1.0, 0.5, 1, 0.6)
        (array([1.6282, -1.2198]), -1.1083, [0.6370])
    """
    w, b, J_history = w_in, b_in, []
    for _ in range(num_iters):
        dj_dw, dj_db = compute_gradient_logistic_reg(X, y, w, b, lambda_)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        J_history.append(compute_cost_logistic_reg(X, y, w, b, lambda_))
    return w, b, J_history


def ridge_closed_form(
    X: np.ndarray,
    y: np.ndarray,
    lambda_: float,
) -> tuple[np.ndarray, float]:
    """Find the minimum of the regularized linear cost in one go.

    Let A = [X, 1] be X with a column of ones appended, and theta be w followed
    by b. Let D be the identity matrix of size n + 1 with its last diagonal
    entry set to 0, which spares the bias. Then theta solves

        (A^T A + lambda D) theta = A^T y

        X        (m, n)  a row an example; not centred
        y        (m,)    the targets
        lambda_  float   0 or more; the system always has one solution

    Return (w, b): shape (n,) and one number. Arrays may hold integers. Leave
    them unchanged.

    Example: the equations are (14 + 1) w + 6 b = 74 and 6 w + 3 b = 36.

        >>> X = np.array([[1.0], [2.0], [3.0]])
        >>> ridge_closed_form(X, np.array([11.0, 12.0, 13.0]), 1.0)
        (array([0.6667]), 10.6667)
    """
    m, n = X.shape
    A = np.column_stack([X, np.ones(m)])
    D = np.diag([1] * n + [0])
    theta = np.linalg.solve(A.T @ A + lambda_ * D, A.T @ y)
    return theta[:-1], theta[-1]


def choose_lambda(
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_val: np.ndarray,
    y_val: np.ndarray,
    lambdas: np.ndarray,
) -> float:
    """Choose lambda by how well its fit does on data that it has not seen.

    For each lambda, fit ridge regression to the training set, as in
    ridge_closed_form. Score that fit on the validation set with no penalty:

        score = (sum over i of (prediction[i] - y_val[i])^2) / (2 k)

        X_train, y_train  (m, n), (m,)  the data to fit
        X_val, y_val      (k, n), (k,)  the data to score on
        lambdas           (r,)          the candidates, in any order

    Return the lambda with the lowest score, not its index. No two scores tie.
    Arrays may hold integers. Leave them unchanged.

    Example: lambda 0, 2 and 6 give (w, b) = (2, 0), (1, 2) and (0.5, 3). At
    x = 4 those predict 8, 6 and 5, and 6 is nearest to the target 6.2.

        >>> X, y = np.array([[1.0], [2.0], [3.0]]), np.array([2.0, 4.0, 6.0])
        >>> X_val, y_val = np.array([[4.0]]), np.array([6.2])
        >>> choose_lambda(X, y, X_val, y_val, np.array([0.0, 2.0, 6.0]))
        2.0
    """
    fits = [ridge_closed_form(X_train, y_train, lambda_) for lambda_ in lambdas]
    scores = [compute_cost_linear_reg(X_val, y_val, w, b, 0) for w, b in fits]
    return lambdas[np.argmin(scores)]


def _sigmoid(z: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -z))
