"""Mistakes in building new features from old ones."""

import numpy as np

from grader.authoring import Mistake

from ._loops import ALL_BUT_FIRST, ALL_BUT_LAST, EXAMPLES_VISITED, FIRST, LAST, only
from ._modelling import Function, written_as

WRONG_OPERATION = Mistake(
    "wrong_operation",
    "did not multiply the columns entry by entry",
    "The new column is a sum, or one dot product repeated. Each row needs the product of its own "
    "two values.",
)
WRONG_COLUMNS = Mistake(
    "wrong_columns",
    "multiplied the wrong columns",
    "The new column is a product, but not of columns i and j. Check that both are used, and that "
    "no loop variable takes over either name.",
)
COLUMNS_FROM_ONE = Mistake(
    "off_by_one",
    "counted the columns from 1",
    "The columns just before i and j are multiplied. Both numbers already count from 0.",
)
MISPLACED_COLUMN = Mistake(
    "misplaced_column",
    "put the new column in the wrong place",
    "The product is right, but it goes in front, or over an old column. It belongs after all of X.",
)
ROWS_FOR_COLUMNS = Mistake(
    "wrong_axis",
    "mixed up rows and columns",
    "Rows are used where columns belong. The first index of X picks an example, and the second "
    "a feature.",
)


def _appending(column: Function) -> Function:
    return lambda X, i, j: np.column_stack([X, column(X, i, j)])


def _product_over(visited: slice) -> Function:
    return _appending(lambda X, i, j: only(visited, X[:, i] * X[:, j]))


PRODUCT_SLIPS = [
    *written_as(
        WRONG_OPERATION,
        _appending(lambda X, i, j: X[:, i] + X[:, j]),
        _appending(lambda X, i, j: np.full(len(X), X[:, i] @ X[:, j])),
    ),
    *written_as(
        WRONG_COLUMNS,
        _appending(lambda X, i, j: X[:, i] ** 2),
        _appending(lambda X, i, j: X[:, j] ** 2),
        _appending(lambda X, i, j: X[:, 0] * X[:, 1]),
        _appending(lambda X, i, j: X[np.arange(len(X)), np.arange(len(X))] * X[:, j]),
    ),
    *written_as(COLUMNS_FROM_ONE, _appending(lambda X, i, j: X[:, i - 1] * X[:, j - 1])),
    *written_as(
        MISPLACED_COLUMN,
        lambda X, i, j: np.column_stack([X[:, i] * X[:, j], X]),
        lambda X, i, j: np.column_stack([X[:, :-1], X[:, i] * X[:, j]]),
    ),
    *written_as(
        ROWS_FOR_COLUMNS,
        _appending(lambda X, i, j: X[i] * X[j]),
        lambda X, i, j: np.vstack([X, X[i] * X[j]]),
        lambda X, i, j: np.vstack([X, X[:, i] * X[:, j]]),
    ),
    *(slip for m, rows in EXAMPLES_VISITED.items() for slip in written_as(m, _product_over(rows))),
]

POWERS_FROM_ZERO = Mistake(
    "off_by_one",
    "started the powers at 0",
    "The powers start at 0, which gives a column of ones. They should start at 1.",
)
POWER_MISSING = Mistake(
    "off_by_one",
    "got the range of powers wrong by one",
    "The powers do not run from 1 to degree, both included. A range stops one short of its end, "
    "and column 0 holds power 1.",
)
POWERS_REVERSED = Mistake(
    "reversed_order",
    "put the highest power first",
    "The columns run from the highest power down, as np.vander's do. The lowest should come first.",
)
NOT_POWERS = Mistake(
    "wrong_operation",
    "did not raise x to each power",
    "The columns are not successive powers of x. Check the operator, and what changes from one "
    "column to the next.",
)
FIRST_POWER_ONLY = Mistake(
    "early_return",
    "stopped after the first power",
    "Only the first power is computed. A return inside a loop ends the function on the first pass.",
)
LAST_POWER_ONLY = Mistake(
    "overwrites_accumulator",
    "kept only the last power",
    "Only the highest power is left. Each pass of the loop replaces what came before.",
)


def _powers(start: int, beyond: int) -> Function:
    return lambda x, degree: x[:, None] ** np.arange(start, degree + beyond + 1.0)


_right = _powers(1, 0)


def _columns(visited: slice) -> list[Function]:
    """A loop over some of the powers, which fills in zeros or stacks what it has."""
    return [
        lambda x, degree: only(np.s_[:, visited], _right(x, degree)),
        lambda x, degree: _right(x, degree)[:, visited],
        lambda x, degree: np.column_stack(list(_right(x, degree).T[visited])),
        lambda x, degree: np.array(list(_right(x, degree).T[visited])).T,
    ]


POWER_SLIPS = [
    *written_as(POWERS_FROM_ZERO, _powers(0, -1), _powers(0, 0)),
    *written_as(
        POWER_MISSING,
        *_columns(ALL_BUT_LAST),
        *_columns(ALL_BUT_FIRST),
        _powers(1, 1),
        _powers(2, 1),
        lambda x, degree: only(np.s_[:, 1:], _powers(0, -1)(x, degree)),
        lambda x, degree: np.roll(_powers(0, -1)(x, degree), -1, axis=1),
    ),
    *written_as(POWERS_REVERSED, lambda x, degree: _right(x, degree)[:, ::-1], np.vander),
    *written_as(
        NOT_POWERS,
        lambda x, degree: np.outer(x, np.arange(1, degree + 1)),
        lambda x, degree: np.arange(1.0, degree + 1) ** x[:, None],
        lambda x, degree: x[:, None] ** (2.0 ** np.arange(degree)),
        lambda x, degree: x[:, None] ** np.full(degree, degree),
    ),
    *written_as(FIRST_POWER_ONLY, *_columns(FIRST)[:2]),
    *written_as(LAST_POWER_ONLY, *_columns(LAST)[:2], lambda x, degree: x**degree),
]
