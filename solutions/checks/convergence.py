"""Checks for the convergence of gradient descent."""

from typing import Any

import numpy as np

from grader.authoring import Draw, Factor, Mistake, Term, exercise

from .. import convergence
from . import _averages as averages
from . import _cases as cases
from . import _curvature as curvature
from . import _histories as histories
from ._closed_forms import IGNORES_INTERCEPT, LINEAR_ALGEBRA_TOLERANCE
from ._gradients import gradient, gradient_mistakes
from ._loops import EXAMPLES_VISITED
from ._modelling import NONE, Function, Kind, Made, ranked, written_as


def _hessian_over(visited: slice) -> Function:
    return lambda X: cases.with_ones(X)[visited].T @ cases.with_ones(X)[visited] / len(X)


_OVER_COLUMNS_OF_A = Factor(lambda X: len(X) / (X.shape[1] + 1), averages.N_FOR_M)
_HESSIAN_FACTORS = averages.factors(
    {**averages.SCALES, averages.DOUBLED: lambda m, n: 2, curvature.NEGATED: lambda m, n: -1}
)


@exercise(
    convergence.hessian,
    formula=r"H = \frac{1}{m} A^\top A, \qquad A = [X, \mathbf{1}]",
    hints=[
        "Entry (j, k) is the average of feature j times feature k, where b's feature is always 1.",
        "A has shape (m, n + 1). Its transpose times itself has shape (n + 1, n + 1), whatever m "
        "is.",
        "Append a column of ones to the right of X, multiply the transpose of that by itself as "
        "matrices, and divide by the number of rows.",
    ],
    model=curvature.hessian,
    mistakes=[
        *ranked(curvature.hessian, [IGNORES_INTERCEPT], curvature.DESIGNS),
        *(s for m, rows in EXAMPLES_VISITED.items() for s in written_as(m, _hessian_over(rows))),
    ],
    terms=[Term([*_HESSIAN_FACTORS, _OVER_COLUMNS_OF_A], averages.WRONG_FACTOR)],
)
def hessian(draw: Draw) -> tuple:
    return (draw.data(cases.examples(draw), draw.n),)


# The last column, from the others; None leaves it independent.
_LAST_COLUMNS: list[Function | None] = [
    None,
    lambda others, own: 2 * others[:, 0],
    lambda others, own: np.full(len(own), own[0]),
    lambda others, own: others[:, 0] + (own > 0),  # correlated, and still independent
    lambda others, own: 1 - others[:, 0],
    None,
    lambda others, own: others[:, 0] - others[:, -1],  # a column of zeros, when n is 2
]


@exercise(
    convergence.has_unique_minimum,
    cases=21,
    formula=r"\operatorname{rank}\,[X, \mathbf{1}] = n + 1",
    hints=[
        "If one column can be made from the others, weight can move between them without "
        "changing any prediction. The bias's column of ones is one of the columns.",
        "The rank counts independent columns, and A has n + 1 columns. See np.linalg.matrix_rank.",
        "Append the ones, take the rank of the result, and compare it with that matrix's number "
        "of columns.",
    ],
    mistakes=curvature.UNIQUENESS_SLIPS,
)
def has_unique_minimum(draw: Draw) -> tuple:
    # Few, small entries keep a singular determinant's rounding far below any usual threshold.
    n = min(draw.n, 3)
    m = draw.m if draw.index in (1, 4, 9, 16) else n + 1 + draw.index % 3
    X = draw.data(m, n, low=-2, high=2)
    last_column = _LAST_COLUMNS[draw.index % len(_LAST_COLUMNS)]
    if last_column and n > 1 and m > n and draw.index != 9:
        X[:, -1] = last_column(X[:, :-1], X[:, -1])
    if draw.index == 18:
        X[:] = X[:, :1]  # two columns too many
    curvatures = cases.curvatures(X)
    draw.require(curvatures[0] > 0.0101 or (curvatures[0] < 1e-13 and draw.index % 7 not in (0, 3)))
    return (X,)


def _bowl(draw: Draw) -> tuple:
    if draw.index == 1:
        # A diagonal Hessian whose extremes are in the middle, where `eig` leaves them.
        signs = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
        return (signs * np.array([2, draw.pick(3, 4), 0.5]),)
    X = cases.well_conditioned(draw)
    # With small features, the steepest direction is the bias's.
    return (X / 4 if draw.index == 5 else X,)


@exercise(
    convergence.condition_number,
    formula=r"\kappa = \frac{\lambda_{\max}(H)}{\lambda_{\min}(H)}",
    hints=[
        "The steepest direction limits the step, and the flattest sets how many steps are needed. "
        "Their ratio says how hard descent has it.",
        "H is symmetric, so np.linalg.eigvalsh gives its n + 1 eigenvalues as real numbers.",
        "Get the Hessian from your own function, find its eigenvalues, and divide the largest by "
        "the smallest.",
    ],
    tolerance=LINEAR_ALGEBRA_TOLERANCE,
    model=curvature.condition_number,
    mistakes=curvature.CONDITION_SLIPS,
)
def condition_number(draw: Draw) -> tuple:
    return _bowl(draw)


@exercise(
    convergence.max_learning_rate,
    formula=r"\alpha_{\max} = \frac{2}{\lambda_{\max}(H)}",
    hints=[
        "Descent diverges as soon as it does so along any one axis, and the steepest goes first.",
        "The error shrinks while 1 - alpha c lies between -1 and 1. Solve the lower bound for "
        "alpha.",
        "Get the Hessian from your own function, find its largest eigenvalue, and divide 2 by it.",
    ],
    model=curvature.max_learning_rate,
    mistakes=curvature.LIMIT_SLIPS,
    terms=[Term([Factor(lambda X: X.shape[1] / len(X), averages.N_FOR_M)], curvature.LIMIT_FACTOR)],
)
def max_learning_rate(draw: Draw) -> tuple:
    return _bowl(draw)


# Falls in quarters of epsilon: 4 is exactly epsilon, 0 is level, and a rise is negative.
_FALLS = [
    [8, 2, 1],
    [12, 8, 6],
    [8, 0, 8],
    [8, 4, 2],
    [8, -2, 8, 1],
    [3, 8, 2],
    [8, -12, 8, 8, 3],
    [],
    [4, -1, 4],
    [6, -8],
    [0],
]


@exercise(
    convergence.first_converged,
    cases=24,
    loops_are_fine=True,
    formula=r"\min\,\{\, k \ge 1 : 0 \le J_{k-1} - J_k < \varepsilon \,\}",
    hints=[
        "Look at each pair of neighbouring costs, and ask how far the cost fell between them.",
        "The fall at k is the cost before minus the cost at k, so k starts at 1. It must be at "
        "least 0, and strictly below epsilon.",
        "Go through k from 1 to the last index, and return the first whose fall passes both "
        "tests. Only after the loop, return -1.",
    ],
    model=histories.first_converged,
    mistakes=histories.CONVERGENCE_SLIPS,
)
def first_converged(draw: Draw) -> tuple:
    # Powers of two, so that every difference is exact.
    epsilon = 4.0 if draw.index % 6 == 2 else draw.pick(1.0, 0.5, 2.0, 0.25, 2.0**-10)
    if draw.index < len(_FALLS):
        falls = np.array(_FALLS[draw.index])
        epsilon = max(epsilon, 0.5)
    else:
        falls = draw.rng.choice([-6, -1, 0, 1, 3, 4, 5, 8, 12], draw.rng.randint(4, 9))
    J = -np.r_[0, np.cumsum(falls)] * epsilon / 4
    J += draw.rng.randint(1, 6) - J.min()
    return J.astype(int) if epsilon == 4 else J, epsilon


@exercise(
    convergence.pick_learning_rate,
    points=2,
    cases=20,
    loops_are_fine=True,
    formula=r"\arg\min_{\alpha} \{\, J_{\text{last}} : J_k \le J_{k-1} \text{ for every } k \,\}",
    hints=[
        "A rise shows that the rate is too large, whatever happens later. Among safe rates, the "
        "one that got furthest is best.",
        "Each row of histories is one run. It is steady when no cost is above the one before it; "
        "equal is fine.",
        "Go through the runs with their alphas. Skip any that rises. Keep the lowest last cost so "
        "far together with its alpha, and return that alpha at the end.",
    ],
    model=histories.pick_learning_rate,
    mistakes=histories.RATE_SLIPS,
)
def pick_learning_rate(draw: Draw) -> tuple:
    runs, steps = (4, 3) if draw.index < 6 else (5, 5)
    falls = draw.rng.randint(1, 7, (runs, steps))
    # Two runs stay strictly falling, so that a wrong filter still has something to choose from.
    falls[2, draw.rng.randint(steps)] *= draw.index % 2
    for row in range(3, runs):
        falls[row, (draw.index + row) % steps] = -draw.rng.choice([1, 2, 9])
    ends = np.sort(draw.rng.choice(np.arange(1, 20), runs, replace=False))
    order = draw.rng.permutation(runs)
    draw.require(order[3] == 0 or draw.index % 4 == 3)  # mostly, a rising run ends lowest
    costs = ends[order, None] + np.c_[falls[:, ::-1].cumsum(axis=1)[:, ::-1], np.zeros(runs)]
    draw.require(costs.min() > 0)
    alphas = draw.rng.choice([0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0], runs, replace=False)
    # Tiny costs, and so tiny rises, in some cases; huge ones in others.
    return alphas, draw.rng.permutation(costs) * {7: 2.0**-12, 13: 2.0**12}.get(draw.index, 1)


IGNORES_ROWS = Mistake(
    "ignores_rows",
    "used every example",
    "This is the gradient over the whole data set: rows plays no part.",
)
POSITIONS_FOR_ROWS = Mistake(
    "ignores_rows",
    "used positions in rows as row numbers",
    "The first B rows of X or y are used. The loop counts through rows, but its entries are the "
    "row numbers.",
)
ROWS_FROM_ONE = Mistake(
    "off_by_one",
    "counted the rows from 1",
    "Each example is taken from the row before the one named. The row numbers count from 0.",
)
DIVIDES_BY_ALL = Mistake(
    "wrong_factor",
    "divided by m in place of the batch size",
    "The batch's sum is divided by the size of the whole data set. An average divides by the "
    "number of examples in it.",
)


def _batch_gradient(made: Made, X: Any, y: Any, w: Any, b: float, rows: Any) -> Any:
    return gradient(Kind(), made, X[rows], y[rows], w, b)


def _from_rows(of_X: Function, of_y: Function | None = None) -> Function:
    return lambda X, y, w, b, rows: gradient(
        Kind(), NONE, X[of_X(rows)], y[(of_y or of_X)(rows)], w, b
    )


def _first_rows(rows: np.ndarray) -> slice:
    return slice(len(rows))


_BATCH_FACTORS = [
    Factor(lambda X, y, w, b, rows: len(rows) / len(X), DIVIDES_BY_ALL),
    *averages.factors(averages.GRADIENT_SCALES, lambda X, y, w, b, rows: (len(rows), len(w))),
]


@exercise(
    convergence.minibatch_gradient,
    points=2,
    returns=("dj_dw", "dj_db"),
    formula=r"\frac{\partial J}{\partial w_j} \approx \frac{1}{B} \sum_{i \in \text{rows}} "
    r"(f^{(i)} - y^{(i)})\,x_j^{(i)}",
    hints=[
        "Pretend that the named rows are the whole data set.",
        "Indexing an array with rows picks those rows: (B, n) from X, and (B,) from y. The "
        "average is over B, not m.",
        "Pick the batch out of both X and y, then compute the ordinary linear gradient on it.",
    ],
    model=_batch_gradient,
    mistakes=[
        *gradient_mistakes(Kind(), _batch_gradient),
        *written_as(IGNORES_ROWS, _from_rows(lambda rows: slice(None))),
        *written_as(
            POSITIONS_FOR_ROWS,
            _from_rows(_first_rows),
            _from_rows(np.asarray, _first_rows),
            _from_rows(_first_rows, np.asarray),
        ),
        *written_as(ROWS_FROM_ONE, _from_rows(lambda rows: rows - 1)),
    ],
    terms=[Term(_BATCH_FACTORS, averages.WRONG_FACTOR)],
)
def minibatch_gradient(draw: Draw) -> tuple:
    batch = cases.examples(draw)
    m = batch + 1 + draw.index % 3
    X, y, w, b = draw.data(m, draw.n), draw.data(m), draw.weights(draw.n), draw.number()
    return X, y, w, b, draw.rng.permutation(m)[:batch]
