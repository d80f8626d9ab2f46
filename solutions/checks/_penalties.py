"""Mistakes in the L2 penalty, as a cost and as a gradient."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.authoring import Mistake, Term

from ._averages import factors
from ._loops import ALL_BUT_FIRST, ALL_BUT_LAST, FIRST, LAST, only
from ._modelling import Forms, Made, form, twin

MISSING_PENALTY = Mistake(
    "missing_penalty",
    "left out the penalty",
    "The penalty is missing from a cost or a step that needs it, or is worked out and never used. "
    "Revisit what regularization adds.",
)
REGULARIZED_BIAS = Mistake(
    "regularized_bias",
    "penalized the bias",
    "The penalty reaches b. Only the weights are penalized: b sets the overall level and cannot "
    "make the model bend.",
)
PENALTY_SCALE = Mistake(
    "penalty_scale",
    "scaled the penalty wrongly",
    "The penalty has the right form and the wrong size. Compare the factor in front of it with "
    "the formula.",
)
PENALTY_WITHOUT_M = Mistake(
    "penalty_scale",
    "left the 1/m off the penalty",
    "The penalty is m times too strong: it is not divided by m, or it is added once for every "
    "example.",
)
PENALTY_DOUBLED = Mistake(
    "penalty_scale",
    "doubled the penalty",
    "The penalty is twice too strong, or is applied twice. In the cost it carries a half, which "
    "cancels the 2 in its derivative.",
)
PENALTY_HALVED = Mistake(
    "penalty_scale",
    "halved the penalty",
    "The penalty is half as strong as it should be. Its 1/2 appears once in the cost, and is "
    "gone after differentiating.",
)
PENALTY_DIVIDED_TWICE = Mistake(
    "penalty_scale",
    "divided the penalty by m once too often",
    "The penalty is divided by m once too often. Check whether a later division covers it again.",
)
PENALTY_TIMES_M = Mistake(
    "penalty_scale",
    "multiplied the penalty by m",
    "The penalty is multiplied by m where it should be divided. Python works from left to right, "
    "so a product below the fraction line needs brackets.",
)
PENALTY_OVER_N = Mistake(
    "penalty_scale",
    "scaled the penalty by the number of features",
    "The penalty's size depends on the number of features. It sums over the weights, and is "
    "divided by the number of examples.",
)
IGNORES_LAMBDA = Mistake(
    "penalty_scale",
    "ignored the given lambda",
    "The penalty always has strength 1, whatever lambda_ is. Check that lambda_ is used, and "
    "passed on to every helper.",
)
PENALTY_SUBTRACTED = Mistake(
    "wrong_sign",
    "flipped the penalty's sign",
    "The penalty has the wrong sign, so it rewards large weights. It should pull them towards 0.",
)
L1_PENALTY = Mistake(
    "penalty_form",
    "used an L1 penalty",
    "This is the L1 penalty, built on absolute values. The exercise asks for L2, built on squares.",
)
UNSQUARED_PENALTY = Mistake(
    "penalty_form",
    "did not square each weight",
    "The penalty is not the sum of each weight's square. Check what is squared, and whether that "
    "happens before or after the sum.",
)
WRONG_PENALTY_SLOPE = Mistake(
    "penalty_form",
    "got the penalty's derivative wrong",
    "The penalty's pull on a weight is not in proportion to that weight. Differentiate the "
    "penalty with respect to a single w[j].",
)
SPARES_FIRST_WEIGHT = Mistake(
    "penalty_form",
    "left the first weight out of the penalty",
    "w[0] escapes the penalty. Some books keep the bias there; here b is separate, and every "
    "entry of w is a weight.",
)
SPARES_LAST_WEIGHT = Mistake(
    "penalty_form",
    "left the last weight out of the penalty",
    "The last weight escapes the penalty. b is separate here, so every entry of w counts.",
)
PENALIZES_FIRST_WEIGHT = Mistake(
    "early_return",
    "penalized only the first weight",
    "Only w[0] is penalized. Look for a return inside the loop over the weights.",
)
PENALIZES_LAST_WEIGHT = Mistake(
    "overwrites_accumulator",
    "penalized only the last weight",
    "Only the last weight is penalized. Each pass over the weights replaces what came before, or "
    "the line sits after that loop.",
)
PENALTY_REPLACES_DATA = Mistake(
    "overwrites_accumulator",
    "replaced the data term by the penalty",
    "Only the penalty is left: it replaces the part that comes from the data, where it should be "
    "added to it.",
)

# What the penalty comes out multiplied by, from m and n.
PENALTY_SCALES: Forms = {
    MISSING_PENALTY: lambda m, n: 0,
    PENALTY_WITHOUT_M: lambda m, n: m,
    PENALTY_DOUBLED: lambda m, n: 2,
    PENALTY_HALVED: lambda m, n: 1 / 2,
    PENALTY_DIVIDED_TWICE: lambda m, n: 1 / m,
    PENALTY_TIMES_M: lambda m, n: m**2,
    PENALTY_SUBTRACTED: lambda m, n: -1,
    PENALTY_OVER_N: lambda m, n: m / n,
    twin(PENALTY_WITHOUT_M): lambda m, n: 2 * m,
    twin(PENALTY_WITHOUT_M): lambda m, n: m / 2,
    twin(PENALTY_DIVIDED_TWICE): lambda m, n: 1 / (2 * m),
    twin(PENALTY_OVER_N): lambda m, n: 1 / n,
    twin(PENALTY_OVER_N): lambda m, n: 2 * m / n,
    twin(PENALTY_OVER_N): lambda m, n: n,
}
STRENGTHS: Forms = {IGNORES_LAMBDA: lambda lambda_: 1, twin(PENALTY_SCALE): np.square}
WEIGHTS_VISITED = {
    SPARES_FIRST_WEIGHT: ALL_BUT_FIRST,
    SPARES_LAST_WEIGHT: ALL_BUT_LAST,
    PENALIZES_FIRST_WEIGHT: FIRST,
    PENALIZES_LAST_WEIGHT: LAST,
}
SUMS_OF_SQUARES: Forms = {
    L1_PENALTY: lambda w: np.abs(w).sum(),
    UNSQUARED_PENALTY: np.sum,
    twin(UNSQUARED_PENALTY): lambda w: w.sum() ** 2,
    twin(UNSQUARED_PENALTY): lambda w: 2 * w.sum(),
    twin(UNSQUARED_PENALTY): np.linalg.norm,
    **{m: lambda w, part=part: w[part] @ w[part] for m, part in WEIGHTS_VISITED.items()},
}
PULLS: Forms = {
    L1_PENALTY: np.sign,
    WRONG_PENALTY_SLOPE: np.square,
    twin(WRONG_PENALTY_SLOPE): np.abs,
    twin(WRONG_PENALTY_SLOPE): np.ones_like,
    twin(WRONG_PENALTY_SLOPE): lambda w: np.full(len(w), w.sum()),
    twin(WRONG_PENALTY_SLOPE): lambda w: np.full(len(w), w @ w),
    **{m: lambda w, part=part: only(part, w) for m, part in WEIGHTS_VISITED.items()},
}
BIAS_PULLS: Forms = {
    REGULARIZED_BIAS: lambda w, b: b,
    twin(REGULARIZED_BIAS): lambda w, b: w.sum(),
}


def penalty_term(parts: Sequence[str] = ()) -> Term:
    return Term(factors(PENALTY_SCALES), PENALTY_SCALE, parts)


def _strength(made: Made, lambda_: float, m: int, n: int) -> float:
    scale = form(made, PENALTY_SCALES, lambda m, n: 1)(m, n)
    return form(made, STRENGTHS, float)(lambda_) * scale / m


def penalty(made: Made, w: np.ndarray, b: float, lambda_: float, m: int) -> float:
    squares = form(made, SUMS_OF_SQUARES, lambda w: w @ w)(w)
    if REGULARIZED_BIAS in made:
        squares = squares + b**2
    return _strength(made, lambda_, m, len(w)) * squares / 2


def penalty_slopes(made: Made, w: np.ndarray, b: float, lambda_: float, m: int) -> tuple[Any, Any]:
    strength = _strength(made, lambda_, m, len(w))
    on_w = form(made, PULLS, np.asarray)(w)
    return strength * on_w, strength * form(made, BIAS_PULLS, lambda w, b: 0)(w, b)
