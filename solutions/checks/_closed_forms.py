"""Mistakes in solving for the best linear fit, with or without a ridge penalty."""

from typing import Any

import numpy as np

from grader.authoring import Mistake, Tolerance

from . import _penalties as penalties
from ._cases import with_ones
from ._modelling import Forms, Made, form, ranked, twin

# Single precision times the largest condition number drawn, 100, with room for an explicit inverse.
LINEAR_ALGEBRA_TOLERANCE = Tolerance(relative=1e-4, absolute=1e-4)

IGNORES_INTERCEPT = Mistake(
    "ignores_intercept",
    "left out the column of ones",
    "X is used without its column of ones, as if the model had no bias. b is a parameter too, "
    "and that column is its feature.",
)
BIAS_AS_MEAN = Mistake(
    "ignores_intercept",
    "did not solve for the bias",
    "The weights are right, but b is not solved for together with them. The mean of y is the best "
    "b only when every feature is centred.",
)
MISPLACED_INTERCEPT = Mistake(
    "misplaced_intercept",
    "lost track of the column of ones",
    "The bias is in the wrong position. It sits at the same end as the column of ones, and the "
    "task puts that column last.",
)
MISSING_INVERSE = Mistake(
    "missing_inverse",
    "did not solve the system",
    "The matrix is multiplied in, or inverted entry by entry. Solving a system takes a true "
    "matrix inverse, or a solver.",
)
PENALIZES_EVERY_ENTRY = Mistake(
    "penalty_form",
    "added lambda to every entry",
    "Lambda is added off the diagonal too. Each weight is penalized by itself, so only diagonal "
    "entries change.",
)
RIDGE_SCALE = Mistake(
    "penalty_scale",
    "scaled lambda wrongly",
    "The fit is the one for another lambda. The 1/(2m) is on both the errors and the penalty, so "
    "it cancels out of the equations.",
)
RIDGE_TIMES_M = twin(RIDGE_SCALE)

STRENGTHS: Forms = {
    penalties.MISSING_PENALTY: lambda lambda_, m: 0,
    RIDGE_TIMES_M: lambda lambda_, m: lambda_ * m,
    RIDGE_SCALE: lambda lambda_, m: lambda_ / m,
    twin(RIDGE_SCALE): lambda lambda_, m: lambda_ / (2 * m),
    twin(RIDGE_SCALE): lambda lambda_, m: lambda_ * 2,
    twin(RIDGE_SCALE): lambda lambda_, m: lambda_ / 2,
    twin(RIDGE_SCALE): lambda lambda_, m: lambda_**2,
    twin(RIDGE_SCALE): lambda lambda_, m: lambda_**0.5,
    penalties.IGNORES_LAMBDA: lambda lambda_, m: 1,
    penalties.PENALTY_SUBTRACTED: lambda lambda_, m: -lambda_,
}
# The matrix D, from n.
PENALIZED: Forms = {
    penalties.REGULARIZED_BIAS: lambda n: np.eye(n + 1),
    twin(penalties.REGULARIZED_BIAS): lambda n: np.diag([0] + [1] * n),
    twin(penalties.REGULARIZED_BIAS): lambda n: np.diag([1] * (n - 1) + [0, 1]),
    penalties.SPARES_FIRST_WEIGHT: lambda n: np.diag([0] + [1] * (n - 1) + [0]),
    penalties.SPARES_LAST_WEIGHT: lambda n: np.diag([1] * (n - 1) + [0, 0]),
    penalties.PENALIZES_FIRST_WEIGHT: lambda n: np.diag([1] + [0] * n),
    penalties.PENALIZES_LAST_WEIGHT: lambda n: np.diag([0] * (n - 1) + [1, 0]),
    PENALIZES_EVERY_ENTRY: lambda n: np.ones((n + 1, n + 1)),
    twin(PENALIZES_EVERY_ENTRY): lambda n: 1 - np.diag([0] * n + [1]),
}
SOLVERS: Forms = {
    MISSING_INVERSE: np.matmul,
    twin(MISSING_INVERSE): lambda matrix, right: (1 / matrix) @ right,
}
# (w, b) from the weights of a fit through the origin.
WITHOUT_ONES: Forms = {
    IGNORES_INTERCEPT: lambda w, X, y: (w, 0.0),
    twin(IGNORES_INTERCEPT): lambda w, X, y: (w, np.mean(y - X @ w)),
    twin(IGNORES_INTERCEPT): lambda w, X, y: (w, np.mean(y)),
    twin(IGNORES_INTERCEPT): lambda w, X, y: (w[:-1], w[-1]),
}
UNPACKINGS: Forms = {
    MISPLACED_INTERCEPT: lambda theta, y: (theta[1:], theta[0]),
    twin(MISPLACED_INTERCEPT): lambda theta, y: (np.roll(theta, 1)[:-1], theta[-2]),
    twin(MISPLACED_INTERCEPT): lambda theta, y: (theta[:-1], theta[0]),
    BIAS_AS_MEAN: lambda theta, y: (theta[:-1], np.mean(y)),
    twin(BIAS_AS_MEAN): lambda theta, y: (theta[:-1], 0.0),
}


def fit(made: Made, X: np.ndarray, y: np.ndarray, lambda_: float = 0) -> tuple[np.ndarray, float]:
    m, n = X.shape
    A = with_ones(X)
    strength = form(made, STRENGTHS, lambda lambda_, m: lambda_)(lambda_, m)
    matrix = A.T @ A + strength * form(made, PENALIZED, lambda n: np.diag([1] * n + [0]))(n)
    solve = form(made, SOLVERS, np.linalg.solve)
    if made & WITHOUT_ONES.keys():
        w = solve(matrix[:n, :n], X.T @ y)
        return form(made, WITHOUT_ONES, WITHOUT_ONES[IGNORES_INTERCEPT])(w, X, y)
    theta = solve(matrix, A.T @ y)
    return form(made, UNPACKINGS, lambda theta, y: (theta[:-1], theta[-1]))(theta, y)


def closed_form_check(ridge: bool) -> dict[str, Any]:
    """The arguments of `exercise` that the normal equation and ridge regression share."""
    common = [IGNORES_INTERCEPT, MISPLACED_INTERCEPT]
    rare = [*WITHOUT_ONES, *UNPACKINGS, *SOLVERS]
    if ridge:
        common = [penalties.REGULARIZED_BIAS, *common, RIDGE_TIMES_M, RIDGE_SCALE]
        rare += [*STRENGTHS, *PENALIZED]
    return {
        "returns": ("w", "b"),
        "model": fit,
        "mistakes": ranked(fit, common, rare),
        "tolerance": LINEAR_ALGEBRA_TOLERANCE,
    }
