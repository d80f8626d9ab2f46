"""Mistakes in one step of weight decay."""

from typing import Any

import numpy as np

from grader.authoring import Factor, Mistake, Sum, Term

from ..regularization import regularized_update
from . import _penalties as penalties
from . import _steps as steps
from ._averages import factors
from ._loops import FEATURES_VISITED, only
from ._modelling import Function, Made, ranked, written_as

DECAY_AFTER_STEP = Mistake(
    "decay_after_step",
    "shrank the weights after the step",
    "The shrinking is applied after the gradient step, so it shrinks the step too. It acts on "
    "the old weights only.",
)
DECAY_BRACKETS = Mistake(
    "misplaced_parentheses",
    "misplaced the brackets in the decay",
    "The factor that multiplies w is not the one in the formula. Check what its brackets enclose.",
)
STEP_FACTOR = Mistake(
    "wrong_factor", "scaled the step by a wrong constant", "The step is not alpha times the slope."
)


def update(
    made: Made,
    w: np.ndarray,
    b: float,
    dj_dw: np.ndarray,
    dj_db: float,
    alpha: float,
    lambda_: float,
    m: int,
) -> Sum:
    """Three terms: the old values, the gradient step, and the decay."""
    step = (-alpha * dj_dw, 0.0 if steps.BIAS_NEVER_MOVES in made else -alpha * dj_db)
    shrunk = w + step[0] if DECAY_AFTER_STEP in made else w
    on_w, on_b = penalties.penalty_slopes(made, shrunk, b, lambda_, m)
    return Sum((w, b), step, (-alpha * on_w, -alpha * on_b))


def _with_decay(decayed: Function) -> Function:
    return lambda w, b, dj_dw, dj_db, alpha, lambda_, m: (
        decayed(w, alpha, lambda_, m) - alpha * dj_dw,
        b - alpha * dj_db,
    )


def _over(visited: slice, copied: bool) -> Function:
    def updated(w: np.ndarray, *rest: Any) -> tuple[np.ndarray, float]:
        new_w, new_b = regularized_update(w, *rest)
        return only(visited, new_w, w if copied else 0), new_b

    return updated


UPDATE_SLIPS = [
    *ranked(
        update,
        [penalties.REGULARIZED_BIAS, DECAY_AFTER_STEP, steps.BIAS_NEVER_MOVES],
        [*penalties.PULLS, *penalties.STRENGTHS],
    ),
    *written_as(
        DECAY_BRACKETS,
        _with_decay(lambda w, alpha, lambda_, m: w * (1 - alpha) * lambda_ / m),
        _with_decay(lambda w, alpha, lambda_, m: w * (1 - alpha * lambda_) / m),
        _with_decay(lambda w, alpha, lambda_, m: 1 - alpha * lambda_ / m * w),
    ),
    *(
        slip
        for m, part in FEATURES_VISITED.items()
        for slip in written_as(m, _over(part, True), _over(part, False))
    ),
]
UPDATE_TERMS = [
    Term([]),
    Term(
        [
            Factor(lambda *_: -1, steps.UPHILL),
            Factor(lambda *arguments: 1 / arguments[6], steps.STEP_DIVIDED_BY_M),
            Factor(lambda *arguments: 1 / arguments[4], steps.MISSING_ALPHA),
        ],
        STEP_FACTOR,
    ),
    Term(
        [
            *factors(penalties.PENALTY_SCALES, lambda w, *rest: (rest[-1], len(w))),
            Factor(lambda *arguments: 1 / arguments[4], steps.DECAY_WITHOUT_ALPHA),
            Factor(lambda *arguments: arguments[6] / arguments[4], steps.DECAY_WITHOUT_ALPHA),
        ],
        penalties.PENALTY_SCALE,
    ),
]
