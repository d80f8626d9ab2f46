"""Mistakes about the Hessian, its rank and its eigenvalues."""

import numpy as np
from numpy.linalg import matrix_rank

from grader.authoring import Mistake

from ._averages import MISSING_MEAN
from ._cases import with_ones
from ._closed_forms import IGNORES_INTERCEPT, MISPLACED_INTERCEPT
from ._modelling import Forms, Made, form, ranked, twin, written_as

OUTER_PRODUCT = Mistake(
    "transposed",
    "multiplied in the wrong order",
    "This has a row and a column for each example. The Hessian has one for each parameter: check "
    "which factor is transposed.",
    topic="Q3",
)
CENTRED_FIRST = Mistake(
    "ignores_intercept",
    "used the covariance matrix",
    "This comes from the covariance of the features, which centres them and drops the bias. The "
    "Hessian uses X as it is, with a column of ones.",
)
ZEROS_FOR_ONES = Mistake(
    "ignores_intercept",
    "appended zeros in place of ones",
    "The bias's row and column are all 0. Its feature is 1 for every example.",
)
NEGATED = Mistake(
    "wrong_sign",
    "flipped the Hessian's sign",
    "Every entry has the wrong sign. A bowl curves upwards, so the diagonal is never negative.",
)
DESIGNS: Forms = {
    IGNORES_INTERCEPT: lambda X: X,
    MISPLACED_INTERCEPT: lambda X: np.roll(with_ones(X), 1, axis=1),
    OUTER_PRODUCT: lambda X: with_ones(X).T,
    CENTRED_FIRST: lambda X: X - X.mean(axis=0),
    ZEROS_FOR_ONES: lambda X: np.c_[X, np.zeros(len(X))],
}


def hessian(made: Made, X: np.ndarray) -> np.ndarray:
    A = form(made, DESIGNS, with_ones)(X)
    return A.T @ A / (1 if MISSING_MEAN in made else len(X))


SINGULAR_VALUES = Mistake(
    "wrong_matrix",
    "used the singular values of A",
    "This comes from the singular values of A, or the roots of the eigenvalues. The curvatures "
    "are the eigenvalues of the Hessian itself.",
    topic="Q8",
)
ENTRIES_FOR_EIGENVALUES = Mistake(
    "entries_for_eigenvalues",
    "used the Hessian's entries as eigenvalues",
    "Entries of the Hessian stand in for its eigenvalues. The two agree only when the bowl's axes "
    "line up with the parameters.",
)
WRONG_END = Mistake(
    "wrong_eigenvalue",
    "mixed up the largest and smallest eigenvalue",
    "The smallest eigenvalue stands where the largest belongs. Check which end of the list is "
    "which: eigvalsh sorts upwards.",
)
UNSORTED = Mistake(
    "wrong_eigenvalue",
    "took the eigenvalues to be sorted",
    "An eigenvalue is picked by its position, but np.linalg.eig and eigvals return them in no "
    "particular order.",
)
WRONG_COMBINATION = Mistake(
    "wrong_formula",
    "combined the eigenvalues wrongly",
    "The eigenvalues are right, but they are put together in another way than the formula's.",
)
SPECTRA: Forms = {
    SINGULAR_VALUES: lambda H, m: np.sqrt(np.linalg.eigvalsh(H) * m),
    ENTRIES_FOR_EIGENVALUES: lambda H, m: np.sort(np.diag(H)),
    twin(ENTRIES_FOR_EIGENVALUES): lambda H, m: np.sort(H, axis=None),
    UNSORTED: lambda H, m: np.linalg.eigvals(H).real,
    twin(UNSORTED): lambda H, m: np.linalg.eigvals(H).real[::-1],
}


def _spectrum(made: Made, X: np.ndarray) -> np.ndarray:
    """The eigenvalues, in what the code takes to be rising order."""
    values = form(made, SPECTRA, lambda H, m: np.linalg.eigvalsh(H))(hessian(made, X), len(X))
    return values[::-1] if WRONG_END in made else values


RATIOS: Forms = {WRONG_COMBINATION: lambda values: values[-1] - values[0]}


def condition_number(made: Made, X: np.ndarray) -> float:
    return form(made, RATIOS, lambda values: values[-1] / values[0])(_spectrum(made, X))


CONDITION_SLIPS = ranked(
    condition_number,
    [IGNORES_INTERCEPT, WRONG_END, SINGULAR_VALUES],
    [*SPECTRA, *RATIOS, CENTRED_FIRST],
)

NEVER_OVERSHOOTS = Mistake(
    "wrong_factor",
    "gave half the limit",
    "This is half the limit: the rate at which descent starts to overshoot, or the limit for a "
    "Hessian twice too large. Descent may overshoot and still converge.",
    topic="M6",
)
LIMIT_FACTOR = Mistake(
    "wrong_factor",
    "scaled the limit by a wrong constant",
    "The largest eigenvalue is found, but a constant is off, in the Hessian or in the numerator.",
)
LIMITS: Forms = {
    NEVER_OVERSHOOTS: lambda values: 1 / values[-1],
    WRONG_COMBINATION: lambda values: values[-1] / 2,
    twin(WRONG_COMBINATION): lambda values: 2 * values[-1],
    twin(WRONG_COMBINATION): lambda values: 2 / values.sum(),
    twin(WRONG_COMBINATION): lambda values: 2 / (values[0] + values[-1]),
    twin(WRONG_COMBINATION): lambda values: 2 * values[0] / values[-1],
}


def max_learning_rate(made: Made, X: np.ndarray) -> float:
    return form(made, LIMITS, lambda values: 2 / values[-1])(_spectrum(made, X))


LIMIT_SLIPS = ranked(
    max_learning_rate,
    [NEVER_OVERSHOOTS, IGNORES_INTERCEPT, MISSING_MEAN, WRONG_END],
    [*SPECTRA, *LIMITS, CENTRED_FIRST],
)

CONVEX_MEANS_UNIQUE = Mistake(
    "convex_means_unique",
    "took every minimum to be unique",
    "The answer is always True, as it is for a test of convexity. A convex bowl can still have a "
    "flat valley: an eigenvalue of 0 has to fail the test.",
    topic="M7",
)
COUNTS_ROWS = Mistake(
    "counts_only",
    "judged by the shape alone",
    "Only the numbers of rows and columns are compared. With enough examples, the columns can "
    "still depend on each other.",
    topic="M7",
)
RANK_AGAINST_ROWS = Mistake(
    "wrong_axis",
    "compared the rank with the number of rows",
    "The number of examples enters the rank that is asked for. What is needed is one independent "
    "column for each parameter.",
)
RANK_AGAINST_N = Mistake(
    "ignores_intercept",
    "did not count the bias as a parameter",
    "The column of ones is counted on only one side of the comparison. With b there are n + 1 "
    "columns, and as many parameters.",
)
INVERTED = Mistake(
    "inverted_answer",
    "gave the opposite answer",
    "True and False are the wrong way round. Independent columns are what make the minimum unique.",
)
UNIQUENESS_SLIPS = [
    *written_as(
        IGNORES_INTERCEPT,
        lambda X: matrix_rank(X) == X.shape[1],
        lambda X: matrix_rank(X) == min(X.shape),
    ),
    *written_as(
        RANK_AGAINST_N,
        lambda X: matrix_rank(with_ones(X)) == X.shape[1],
        lambda X: matrix_rank(with_ones(X)) >= X.shape[1],
    ),
    *written_as(CONVEX_MEANS_UNIQUE, lambda X: True),
    *written_as(COUNTS_ROWS, lambda X: len(X) > X.shape[1], lambda X: len(X) >= X.shape[1]),
    *written_as(
        RANK_AGAINST_ROWS,
        lambda X: matrix_rank(with_ones(X)) == len(X),
        lambda X: matrix_rank(with_ones(X)) == min(with_ones(X).shape),
    ),
    *written_as(INVERTED, lambda X: matrix_rank(with_ones(X)) <= X.shape[1]),
]
