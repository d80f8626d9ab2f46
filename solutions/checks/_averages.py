"""Mistakes in averaging over the examples: which of them count, and what the sum is divided by."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np

from grader.authoring import Factor, Mistake, Term

from ._loops import EXAMPLES_VISITED, FIRST_EXAMPLE_ONLY, SKIPS_FIRST_EXAMPLE, SKIPS_LAST_EXAMPLE
from ._modelling import Forms, Function, Made, form, twin

MISSING_MEAN = Mistake(
    "missing_mean",
    "left out the 1/m",
    "The examples are summed but not averaged, so the result grows with the size of the data "
    "set. Revisit what the sum is divided by.",
)
MISSING_HALF = Mistake(
    "missing_half",
    "left out the 1/2",
    "The cost is twice what it should be. This course's squared-error cost carries a half, which "
    "cancels the 2 in its derivative.",
)
WRONG_FACTOR = Mistake(
    "wrong_factor",
    "scaled the result by a wrong constant",
    "The sum over the examples is right, but the constant in front of it is not. Compare it with "
    "the formula.",
)
TIMES_M = Mistake(
    "wrong_factor",
    "multiplied by m instead of dividing",
    "The sum is multiplied by m where it should be divided. Python works from left to right, so "
    "a product below the fraction line needs brackets.",
)
DIVIDED_TWICE = Mistake(
    "wrong_factor",
    "divided by m twice",
    "The sum is divided by m twice. A mean has already done it once.",
)
N_FOR_M = Mistake(
    "wrong_factor",
    "used n for m",
    "The number of features stands where the number of examples belongs. Check which entry of "
    "the shape is which.",
)
DIVIDED_BY_SIZE = Mistake(
    "wrong_factor",
    "divided by m times n",
    "The sum is divided by the number of entries in X. The average is over the examples only.",
)
MISCOUNTED = Mistake(
    "wrong_factor",
    "divided by a miscounted m",
    "Every example is in the sum, but the divisor is slightly off from the one in the formula. "
    "Check how the examples are counted.",
)
COUNTED_PER_FEATURE = Mistake(
    "wrong_factor",
    "counted each example once for every feature",
    "Each example is added n times. A line that belongs to the loop over examples may sit inside "
    "the loop over features.",
)
DOUBLED = Mistake(
    "wrong_factor",
    "added a factor of 2",
    "The sum over the examples is twice too large. In this course no factor of 2 is left after "
    "differentiating.",
)
HALVED = Mistake(
    "wrong_factor",
    "added a factor of 1/2",
    "The sum over the examples is halved once too often. The half belongs to the squared-error "
    "cost, once; gradients and the cross-entropy have none.",
)
FLIPPED_ERROR = Mistake(
    "wrong_sign",
    "flipped the gradient's sign",
    "The slope has the wrong sign, as when the error is taken as target minus prediction. The "
    "gradient points uphill; it is descent that goes the other way.",
    topic="M5",
)
NEGATIVE_COST = Mistake(
    "wrong_sign",
    "flipped the cost's sign",
    "The cost has the wrong sign. A cost is never negative: count the minus signs, and remember "
    "that the log of a probability is below 0.",
)
DIVIDES_IN_LOOP = Mistake(
    "divides_in_loop",
    "divided inside the loop",
    "The running total is divided on every pass of the loop, so early examples fade away. Check "
    "the indentation of the division.",
)
FLOOR_DIVISION = Mistake(
    "integer_truncation",
    "rounded the average down",
    "The average is rounded down to a whole number. In Python, // drops the fraction.",
)

# What a sum comes out multiplied by, from m and n.
SCALES: Forms = {
    MISSING_MEAN: lambda m, n: m,
    HALVED: lambda m, n: 1 / 2,
    DIVIDED_TWICE: lambda m, n: 1 / m,
    TIMES_M: lambda m, n: m**2,
    N_FOR_M: lambda m, n: m / n,
    DIVIDED_BY_SIZE: lambda m, n: 1 / n,
    COUNTED_PER_FEATURE: lambda m, n: n,
    MISCOUNTED: lambda m, n: m / (m - 1),
    twin(MISCOUNTED): lambda m, n: m / (m + 1),
    twin(TIMES_M): lambda m, n: m**2 / 2,
}
GRADIENT_SCALES: Forms = {**SCALES, DOUBLED: lambda m, n: 2, FLIPPED_ERROR: lambda m, n: -1}
CROSS_ENTROPY_SCALES: Forms = {**SCALES, NEGATIVE_COST: lambda m, n: -1}
SQUARED_ERROR_SCALES: Forms = {
    **CROSS_ENTROPY_SCALES,
    MISSING_HALF: lambda m, n: 2,
    twin(TIMES_M): lambda m, n: 4 * m**2,
    twin(WRONG_FACTOR): lambda m, n: 4 * m,
    twin(MISCOUNTED): lambda m, n: 2 * m / (m + 2),
    twin(MISCOUNTED): lambda m, n: 2 * m / (2 * m - 1),
}
# Factors that turn up multiplied together.
_COMPOUNDS = [
    (MISSING_MEAN, MISSING_HALF),
    (N_FOR_M, MISSING_HALF),
    (DIVIDED_TWICE, MISSING_HALF),
    (MISCOUNTED, MISSING_HALF),
    (MISSING_MEAN, DOUBLED),
    (MISSING_MEAN, HALVED),
    *(
        (sign, other)
        for sign in (FLIPPED_ERROR, NEGATIVE_COST)
        for other in (MISSING_MEAN, DOUBLED, HALVED, N_FOR_M, DIVIDED_TWICE)
    ),
]

Sizes = Callable[..., tuple[int, int]]


def sizes_of(X: np.ndarray, *_: Any) -> tuple[int, int]:
    return len(X), X.size // len(X)


def factors(scales: Forms, sizes: Sizes = sizes_of) -> list[Factor]:
    """A table of scales as factors of a term, singly and in their usual pairs."""

    def product(mistakes: Sequence[Mistake], *arguments: Any) -> float:
        return float(np.prod([scales[mistake](*sizes(*arguments)) for mistake in mistakes]))

    groups = [*((mistake,) for mistake in scales), *_COMPOUNDS]
    return [Factor(partial(product, group), *group) for group in groups if set(group) <= {*scales}]


def data_term(scales: Forms, univariate: bool = False, parts: Sequence[str] = ()) -> Term:
    # With one feature, n for m is just a missing mean, and the other two change nothing.
    left_out = (N_FOR_M, DIVIDED_BY_SIZE, COUNTED_PER_FEATURE) if univariate else ()
    kept = {mistake: scale for mistake, scale in scales.items() if mistake not in left_out}
    return Term(factors(kept), WRONG_FACTOR, parts)


def _over(visited: slice) -> Function:
    return lambda values, k, n: values[visited].sum(axis=0) / (k * len(values))


def _divided_as_it_goes(values: np.ndarray, k: int, n: int) -> Any:
    return reduce(lambda total, value: (total + value) / (k * len(values)), values, 0)


RETURNS_BEFORE_DIVIDING = twin(FIRST_EXAMPLE_ONLY)
RETURNS_FIRST_HALVED = twin(FIRST_EXAMPLE_ONLY)
LOOPS_OVER_N = twin(N_FOR_M)
# Each takes a value an example, the k of a divisor k m, and n.
AVERAGES: Forms = {
    **{mistake: _over(visited) for mistake, visited in EXAMPLES_VISITED.items()},
    RETURNS_BEFORE_DIVIDING: lambda values, k, n: values[0],
    twin(SKIPS_FIRST_EXAMPLE): lambda values, k, n: values[1:].sum(axis=0) / (len(values) - 1) / k,
    twin(SKIPS_LAST_EXAMPLE): lambda values, k, n: values[:-1].sum(axis=0) / (len(values) - 1) / k,
    DIVIDES_IN_LOOP: _divided_as_it_goes,
    LOOPS_OVER_N: lambda values, k, n: values[np.arange(n)].sum(axis=0) / (k * n),
    RETURNS_FIRST_HALVED: lambda values, k, n: values[0] / k,
    FLOOR_DIVISION: lambda values, k, n: values.sum(axis=0) // (k * len(values)),
}
_ALL_EXAMPLES = _over(slice(None))


def average(made: Made, values: np.ndarray, n: int, k: int = 1) -> Any:
    """The sum of `values` over the examples, divided by k m."""
    return form(made, AVERAGES, _ALL_EXAMPLES)(values, k, n)


def average_slips(univariate: bool = False, halved: bool = False) -> list[Mistake]:
    left_out = [LOOPS_OVER_N] * univariate + [RETURNS_FIRST_HALVED] * (not halved)
    return [mistake for mistake in AVERAGES if mistake not in left_out]
