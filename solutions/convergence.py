"""Convergence of gradient descent

The linear cost is a bowl. Its curvature decides whether there is one best
fit, how large a step is safe, and how long descent takes.

X has shape (m, n). A = [X, 1] is X with a column of ones appended as its
last column, which stands for the bias b: the bias always counts here. Arrays
may hold integers. No function changes its arguments. np.linalg has routines
for ranks and eigenvalues.
"""

import numpy as np


def hessian(X: np.ndarray) -> np.ndarray:
    """Compute the linear cost's curvature: its matrix of second derivatives.

    It depends on neither y nor the parameters. With A = [X, 1], which is X
    with a column of ones appended last for the bias:

        H = (A^T A) / m

        X  (m, n)  a row an example; may hold integers

    Return H, of shape (n + 1, n + 1). Leave X unchanged.

    Example: the top left entry is (1 + 4 + 9) / 3, and the one beside it is
    (1 + 2 + 3) / 3.

        >>> hessian(np.array([[1.0], [2.0], [3.0]]))
        array([[4.6667, 2.0], [2.0, 1.0]])
    """
    A = _with_ones(X)
    return A.T @ A / len(A)


def has_unique_minimum(X: np.ndarray) -> bool:
    """Say whether exactly one (w, b) has the least cost.

    The cost is always convex, but its bowl may have a flat valley of equally
    good fits. It has none when no column of A = [X, 1] is a combination of
    the others, the column of ones included:

        unique  exactly when  rank(A) = n + 1

        X  (m, n)  a row an example; may hold integers; m may be below n + 1

    Return True or False. Leave X unchanged. Allow for rounding, as
    np.linalg.matrix_rank does: a computed determinant is seldom exactly 0.

    Example: the second column is the first plus 5 times the ones, so the rank
    is 2 where 3 is needed.

        >>> has_unique_minimum(np.array([[1.0, 6.0], [2.0, 7.0], [4.0, 9.0]]))
        False
    """
    A = _with_ones(X)
    return bool(np.linalg.matrix_rank(A) == A.shape[1])


def condition_number(X: np.ndarray) -> float:
    """Measure how stretched the bowl is: 1 is round, and large is slow.

    The eigenvalues of the Hessian H = (A^T A) / m, with A = [X, 1], are the
    curvatures along the bowl's axes.

        condition number = largest eigenvalue of H / smallest eigenvalue of H

        X  (m, n)  a row an example; may hold integers

    Return one number. Leave X unchanged. When H is singular the answer is
    infinite; that case is not scored.

    Example: H is [[5, 2], [2, 1]], with eigenvalues 5.8284 and 0.1716.

        >>> condition_number(np.array([[1.0], [3.0]]))
        33.9706
    """
    if not has_unique_minimum(X):
        return np.inf
    curvatures = np.linalg.eigvalsh(hessian(X))
    return curvatures.max() / curvatures.min()


def max_learning_rate(X: np.ndarray) -> float:
    """Find the learning rate beyond which descent diverges.

    Along an axis of curvature c, a step multiplies the error by 1 - alpha c.
    Descent may overshoot and still converge, as long as that multiplier stays
    above -1 on the steepest axis. With H = (A^T A) / m and A = [X, 1]:

        limit = 2 / largest eigenvalue of H

        X  (m, n)  a row an example; may hold integers

    Return one number. Leave X unchanged.

    Example: H is [[5, 2], [2, 1]], so the limit is 2 / 5.8284.

        >>> max_learning_rate(np.array([[1.0], [3.0]]))
        0.3431
    """
    return 2 / np.linalg.eigvalsh(hessian(X)).max()


def first_converged(J_history: np.ndarray, epsilon: float) -> int:
    """Find the first step at which the cost has all but stopped falling.

    That is the smallest index k, from 1 on, for which

        0 <= J_history[k - 1] - J_history[k] < epsilon

    So an unchanged cost counts. A rise does not, however small, and nor does
    a fall of exactly epsilon.

        J_history  (t,)   costs in order; may hold integers; t may be 1
        epsilon    float  above 0

    Return k, or -1 when there is none. Leave J_history unchanged.

    Example: the falls are 4, -0.25, 1.25 and 0.25. The last is the first
    between 0 and 0.5, and it ends at index 4.

        >>> first_converged(np.array([9.0, 5.0, 5.25, 4.0, 3.75]), 0.5)
        4
    """
    falls = -np.diff(J_history)
    steps = np.flatnonzero((falls >= 0) & (falls < epsilon))
    return int(steps[0]) + 1 if steps.size else -1


def pick_learning_rate(alphas: np.ndarray, histories: np.ndarray) -> float:
    """Choose a learning rate from trial runs.

    Set aside every run whose cost rises at any step, even if it ends low. A
    cost that stays level has not risen. Of the runs that remain, take the one
    whose last cost is lowest.

        alphas     (r,)    the learning rates tried, in any order
        histories  (r, t)  row i holds the costs of the run with alphas[i]

    Return that run's alpha, not its index. Every cost is finite, at least one
    run never rises, and no two end level. Leave the arrays unchanged.

    Example: the last run ends lowest but rises from 2 to 3. Of the others,
    4 beats 7.

        >>> histories = np.array([[9.0, 8, 7], [9, 4, 4], [2, 3, 1]])
        >>> pick_learning_rate(np.array([0.01, 0.1, 1.0]), histories)
        0.1
    """
    steady = np.all(np.diff(histories, axis=1) <= 0, axis=1)
    return alphas[steady][np.argmin(histories[steady, -1])]


def minibatch_gradient(
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
    rows: np.ndarray,
) -> tuple[np.ndarray, float]:
    """Estimate the linear cost's gradient from a few examples.

    It is the usual gradient, averaged over the B examples that rows names. A
    larger batch costs more and is less noisy.

        error[i] = (sum over j of w[j] X[i, j]) + b - y[i]
        dj_dw[j] = (sum over i in rows of error[i] X[i, j]) / B
        dj_db    = (sum over i in rows of error[i]) / B

        X     (m, n)  a row an example
        y     (m,)    the targets
        w     (n,)    a weight a feature
        b     float   the bias
        rows  (B,)    different row numbers, from 0, in any order; B may be 1

    Return (dj_dw, dj_db), in that order: shape (n,) and one number. Arrays
    may hold integers, w included. Leave them unchanged.

    Example: rows 2 and 1 have errors 1 and 4, so dj_dw[0] = (3 + 8) / 2.

        >>> X = np.array([[1.0, 2.0], [2.0, 1.0], [3.0, 3.0]])
        >>> y, w = np.array([3.0, 0.0, 3.0]), np.array([2.0, -1.0])
        >>> minibatch_gradient(X, y, w, 1.0, np.array([2, 1]))
        (array([5.5, 3.5]), 2.5)
    """
    error = X[rows] @ w + b - y[rows]
    return X[rows].T @ error / len(rows), np.mean(error)


def _with_ones(X: np.ndarray) -> np.ndarray:
    return np.column_stack([X, np.ones(len(X))])
