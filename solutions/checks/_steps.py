"""Mistakes in the steps of gradient descent, for the descents and the capstone alike."""

from typing import Any, NamedTuple

import numpy as np

from grader.authoring import Mistake

from . import _penalties as penalties
from ._averages import MISSING_MEAN
from ._gradients import data_slopes
from ._loops import LAST_EXAMPLE_ONLY
from ._modelling import NONE, Forms, Kind, Made, form, twin

UPHILL = Mistake(
    "wrong_sign",
    "stepped uphill",
    "The step goes along the gradient, so the cost climbs: it is added, or the gradient's own "
    "sign is flipped. The gradient points uphill.",
    topic="M5",
)
W_BEFORE_B = Mistake(
    "sequential_update",
    "updated w before taking b's slope",
    "b's slope is taken after w has already moved. Both slopes must come from the same old w and "
    "b, before either changes.",
    topic="M12",
)
B_BEFORE_W = Mistake(
    "sequential_update",
    "updated b before taking w's slope",
    "w's slope is taken after b has already moved. Both slopes must come from the same old w and "
    "b, before either changes.",
    topic="M12",
)
WEIGHT_BY_WEIGHT = Mistake(
    "sequential_update",
    "updated the weights one after another",
    "Each weight's slope is taken after the weights before it have moved. The whole gradient "
    "must come from the same old w and b.",
    topic="M12",
)
WEIGHT_BY_WEIGHT_OLD_B = twin(WEIGHT_BY_WEIGHT)
STALE_GRADIENT = Mistake(
    "stale_gradient",
    "never retook the gradient",
    "Every step uses the gradient at the starting point. The slope changes as w and b move, so "
    "it has to be taken afresh, at their current values.",
)
HALF_STALE_GRADIENT = Mistake(
    "stale_gradient",
    "took the gradient at a starting value",
    "The gradient is taken with one parameter still at its starting value. Check which variables "
    "go into it.",
)
RESTARTS = Mistake(
    "restarts_each_step",
    "took every step from the start",
    "Each step sets out from the starting values, so progress never adds up. A step continues "
    "from where the last one ended.",
)
GRADIENT_NOT_RESET = Mistake(
    "accumulator_not_reset",
    "carried the gradient into the next iteration",
    "Each gradient still holds the one before it. Its sums have to start from 0 in every "
    "iteration.",
)
ONE_STEP_TOO_FEW = Mistake(
    "off_by_one",
    "took one step too few",
    "The loop runs num_iters - 1 times. Check where its range starts and stops.",
)
ONE_STEP_TOO_MANY = Mistake(
    "off_by_one",
    "took one step too many",
    "The loop runs num_iters + 1 times. Check where it starts and stops.",
)
ONE_STEP_ONLY = Mistake(
    "early_return",
    "stopped after one step",
    "Only one step is taken. A return inside the loop ends it on the first pass: check the "
    "indentation.",
)
MISSING_ALPHA = Mistake(
    "missing_learning_rate",
    "left out the learning rate",
    "The step is the whole slope: alpha is not used to scale it.",
)
DECAY_WITHOUT_ALPHA = Mistake(
    "penalty_scale",
    "left alpha out of the decay",
    "The shrinking does not depend on alpha. It is part of the step, so the learning rate scales "
    "it too.",
)
STEP_DIVIDED_BY_M = Mistake(
    "wrong_factor",
    "divided the step by m again",
    "The step is m times too small. The gradient is already an average over the examples.",
)
BIAS_NEVER_MOVES = Mistake(
    "ignores_bias",
    "never updated the bias",
    "b comes back as it started. It is a parameter too, and takes a step with w.",
)
WEIGHTS_NEVER_MOVE = Mistake(
    "missing_update",
    "never updated the weights",
    "w comes back as it started. Check that its new value is stored, and that this is the "
    "variable returned.",
)
SWAPPED_SLOPES = Mistake(
    "swapped_return",
    "unpacked the gradient in the wrong order",
    "w steps by b's slope and b by w's. In this course a gradient comes as (dj_dw, dj_db).",
)

STEP_COUNTS: Forms = {
    ONE_STEP_TOO_FEW: lambda count: count - 1,
    ONE_STEP_TOO_MANY: lambda count: count + 1,
    ONE_STEP_ONLY: lambda count: 1,
}
RATES: Forms = {
    UPHILL: lambda alpha, m: -alpha,
    MISSING_ALPHA: lambda alpha, m: 1,
    STEP_DIVIDED_BY_M: lambda alpha, m: alpha / m,
}
# Where the gradient is taken, given the current and the starting (w, b).
GRADIENT_POINTS: Forms = {
    STALE_GRADIENT: lambda now, start: start,
    HALF_STALE_GRADIENT: lambda now, start: (start[0], now[1]),
    twin(HALF_STALE_GRADIENT): lambda now, start: (now[0], start[1]),
}
# Often made for only one of w and b.
ONE_SIDED = [UPHILL, MISSING_ALPHA, MISSING_MEAN, LAST_EXAMPLE_ONLY]

Point = tuple[np.ndarray, Any]


class Descent(NamedTuple):
    """One training problem, and the mistakes made in solving it for w and for b."""

    kind: Kind
    X: np.ndarray
    y: np.ndarray
    alpha: float
    lambda_: float
    for_w: Made = NONE
    for_b: Made = NONE

    def path(self, w: np.ndarray, b: float, num_iters: int) -> list[Point]:
        """The start, and the point after each step."""
        made, m = self.for_w | self.for_b, len(self.y)
        points: list[Point] = [(w.astype(float), b)]
        carried: Point = (np.zeros(len(w)), 0.0)
        for _ in range(form(made, STEP_COUNTS, int)(num_iters)):
            at = form(made, GRADIENT_POINTS, lambda now, start: now)(points[-1], points[0])
            slopes = self._slopes(*at)
            if GRADIENT_NOT_RESET in made:
                slopes = carried = (slopes[0] + carried[0] / m, slopes[1] + carried[1] / m)
            if SWAPPED_SLOPES in made:
                slopes = slopes[1], slopes[0][0] if self.kind.univariate else slopes[0]
            points.append(self._step(made, points[0 if RESTARTS in made else -1], slopes))
        return points

    def _step(self, made: Made, point: Point, slopes: Point) -> Point:
        (w, b), (dj_dw, dj_db) = point, slopes
        w_rate = 0 if WEIGHTS_NEVER_MOVE in made else self._rate(self.for_w)
        b_rate = 0 if BIAS_NEVER_MOVES in made else self._rate(self.for_b)
        if B_BEFORE_W in made:
            dj_dw = self._slopes(w, b - b_rate * dj_db)[0]
        if WEIGHT_BY_WEIGHT in made or WEIGHT_BY_WEIGHT_OLD_B in made:
            w = w.copy()
            for j in range(len(w)):
                w[j] -= w_rate * self._slopes(w, b)[0][j]
        else:
            w = w - w_rate * dj_dw
        if W_BEFORE_B in made or WEIGHT_BY_WEIGHT in made:
            dj_db = self._slopes(w, b)[1]
        return w, b - b_rate * dj_db

    def _rate(self, made: Made) -> float:
        return form(made, RATES, lambda alpha, m: alpha)(self.alpha, len(self.y))

    def _slopes(self, w: np.ndarray, b: float) -> Point:
        slopes = self._gradient(self.for_w, w, b)
        if self.for_w == self.for_b:
            return slopes
        return slopes[0], self._gradient(self.for_b, w, b)[1]

    def _gradient(self, made: Made, w: np.ndarray, b: float) -> Point:
        dj_dw, dj_db = data_slopes(self.kind, made, self.X, self.y, w, b)
        if not self.kind.regularized:
            return dj_dw, dj_db
        lambda_ = self.lambda_ / self.alpha if DECAY_WITHOUT_ALPHA in made else self.lambda_
        on_w, on_b = penalties.penalty_slopes(made, w, b, lambda_, len(self.y))
        return dj_dw + on_w, dj_db + on_b
