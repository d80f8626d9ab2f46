"""What the scalers share: which data a statistic comes from, along which axis, and its use."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from grader.authoring import Mistake, Tolerance

from ._modelling import NONE, Forms, Function, Made, alone, form, inside, ranked, twin

# Admits a guard of up to 1e-5 added to a divisor: no scored divisor is below 0.25.
GUARDED_DIVISION_TOLERANCE = Tolerance(relative=1e-4, absolute=1e-5)

REFIT_ON_TEST = Mistake(
    "refit_on_test",
    "scaled new data by its own statistics",
    "The data being scaled supplies its own statistics, so its coordinates no longer match the "
    "ones the model learned in. Only the training set may supply them.",
    topic="M9",
)
FIT_ON_TEST_ONLY = Mistake(
    "refit_on_test",
    "took all the statistics from the test set",
    "Both sets are scaled by the test set's statistics. Only the training set may supply them.",
    topic="M9",
)
POOLED_FIT = Mistake(
    "pooled_fit",
    "took statistics from both sets together",
    "The statistics come from the two sets stacked together, so test data leaks into training. "
    "Only the training set may supply them.",
    topic="M9",
)
WHOLE_TABLE = Mistake(
    "wrong_axis",
    "took one statistic for the whole table",
    "One statistic is taken over every entry of the table, which mixes the features. Each column "
    "needs its own: see the axis argument.",
)
PER_ROW = Mistake(
    "wrong_axis",
    "took statistics per row",
    "A statistic goes with each row, that is, each example. A feature is a column: check the axis "
    "or the index.",
)
SAMPLE_STD = Mistake(
    "sample_std",
    "used the sample standard deviation",
    "Sigma divides by m - 1, as the sample standard deviation does. This course uses the "
    "population one.",
)
VARIANCE_FOR_STD = Mistake(
    "variance_for_std",
    "used the variance for sigma",
    "The variance stands where the standard deviation belongs. One is the square of the other.",
)
UNAVERAGED_SPREAD = Mistake(
    "missing_mean",
    "did not average the squared deviations",
    "The squared deviations are summed but not averaged before the root, so sigma grows with the "
    "number of examples.",
)
ROOT_BEFORE_MEAN = Mistake(
    "wrong_factor",
    "divided by m outside the root",
    "The division by m comes after the square root. Sigma is the root of an average.",
)
UNSQUARED_DEVIATIONS = Mistake(
    "missing_square",
    "did not square the deviations",
    "Sigma is built from the sizes of the deviations, not from their squares.",
)
UNCENTRED_SPREAD = Mistake(
    "missing_centring",
    "measured the spread around 0",
    "Sigma is built from the values themselves, not from their distances to the mean.",
)
WRONG_CENTRE = Mistake(
    "wrong_statistic",
    "subtracted the wrong statistic",
    "The wrong statistic serves as the centre. Several formulas go by the name of normalization: "
    "check which one this exercise states.",
)
WRONG_SPREAD = Mistake(
    "wrong_statistic",
    "divided by the wrong statistic",
    "The wrong statistic serves as the divisor. Several formulas go by the name of "
    "normalization: check which one this exercise states.",
)
MISSING_CENTRING = Mistake(
    "missing_centring",
    "did not subtract the centre",
    "The values are divided but never shifted. Compare the numerator with the formula.",
)
MISSING_DIVISION = Mistake(
    "missing_division",
    "did not divide by the spread",
    "The values are shifted but not divided by their spread, so the features still differ in size.",
)
SHIFT_UNBRACKETED = Mistake(
    "misplaced_parentheses",
    "misplaced the brackets in the scaling",
    "The division covers only a part of what it should. It binds tighter than subtraction, so "
    "each difference needs brackets.",
)
SHIFT_SIGN = Mistake(
    "wrong_sign",
    "flipped a sign in the scaling",
    "A subtraction is the wrong way round, or has become an addition. A value above the centre "
    "should come out positive.",
)
CLIPPED = Mistake(
    "clips_result",
    "clipped the scaled values",
    "Values outside the training range are cut off at its ends. New data may land outside, and "
    "should stay there.",
)
UNSCALED_TEST = Mistake(
    "unscaled_test",
    "left the test set unscaled",
    "The test set stays in its raw units: it is never scaled, or its statistics are taken from "
    "training data that was already scaled.",
    topic="M9",
)
SCALES_TRAINING_SET = Mistake(
    "wrong_data",
    "scaled the training set in place of the other",
    "X_train is scaled where the other set should be. There it only supplies the statistics.",
)
SWAPS_MU_AND_SIGMA = Mistake(
    "swapped_arguments",
    "swapped mu and sigma",
    "mu and sigma have changed places. The mean shifts, and the standard deviation divides.",
)
ROOT_OF_SIGMA = Mistake(
    "variance_for_std",
    "took sigma for the variance",
    "The root of sigma is taken, as if it were the variance. It is already the standard deviation.",
)

# Each takes the training set, the other set, and whichever of them is being scaled.
SOURCES: Forms = {
    REFIT_ON_TEST: lambda train, other, scaled: scaled,
    POOLED_FIT: lambda train, other, scaled: np.vstack([train, other]),
    FIT_ON_TEST_ONLY: lambda train, other, scaled: other,
}
PER_ROW_AS_COLUMN, ROW_FOR_COLUMN = twin(PER_ROW), twin(PER_ROW)
AXES: Forms = {
    WHOLE_TABLE: lambda statistic, data: statistic(data, axis=None),
    PER_ROW: lambda statistic, data: statistic(data, axis=1),
    PER_ROW_AS_COLUMN: lambda statistic, data: statistic(data, axis=1)[:, None],
    ROW_FOR_COLUMN: lambda statistic, data: statistic(data[np.arange(data.shape[1])], axis=1),
}
FORMULAS: Forms = {
    SHIFT_UNBRACKETED: lambda X, centre, spread: X - centre / spread,
    twin(SHIFT_UNBRACKETED): lambda X, centre, spread: X / spread - centre,
    MISSING_CENTRING: lambda X, centre, spread: X / spread,
    MISSING_DIVISION: lambda X, centre, spread: X - centre,
    twin(MISSING_DIVISION): lambda X, centre, spread: (X - centre) * spread,
    SHIFT_SIGN: lambda X, centre, spread: (centre - X) / spread,
    twin(SHIFT_SIGN): lambda X, centre, spread: (X + centre) / spread,
}


def _distances(data: np.ndarray, axis: int | None) -> np.ndarray:
    return np.abs(data - data.mean(axis=axis, keepdims=True))


def _sample_variance(data: np.ndarray, axis: int | None) -> np.ndarray:
    """np.var with ddof=1, less its warning about a single value."""
    count = data.size if axis is None else data.shape[axis]
    return np.var(data, axis=axis) * count / (count - 1)


SIGMAS: Forms = {
    SAMPLE_STD: lambda data, axis: np.sqrt(_sample_variance(data, axis)),
    VARIANCE_FOR_STD: np.var,
    UNAVERAGED_SPREAD: lambda data, axis: np.linalg.norm(_distances(data, axis), axis=axis),
    ROOT_BEFORE_MEAN: lambda data, axis: np.std(data, axis=axis) / np.sqrt(len(data)),
    UNSQUARED_DEVIATIONS: lambda data, axis: _distances(data, axis).mean(axis=axis),
    twin(UNSQUARED_DEVIATIONS): lambda data, axis: _distances(data, axis).mean(axis=axis) ** 0.5,
    UNCENTRED_SPREAD: lambda data, axis: np.sqrt(np.mean(data**2, axis=axis)),
}


class Scaler(NamedTuple):
    """(X - centre) / spread, with the wrong statistics and formulas that learners put in."""

    centre: Function
    spread: Function
    centres: Forms
    spreads: Forms
    formulas: Forms = FORMULAS

    def statistic(self, made: Made, which: str, data: np.ndarray) -> np.ndarray:
        if which == "centre":
            statistic = form(made, self.centres, self.centre)
        else:
            statistic = form(made, self.spreads, self.spread)
        if {SAMPLE_STD, VARIANCE_FOR_STD} <= made and which == "spread":
            statistic = _sample_variance
        return form(made, AXES, lambda statistic, data: statistic(data, axis=0))(statistic, data)

    def scale(
        self,
        made: Made,
        X_train: np.ndarray,
        X_other: np.ndarray,
        *,
        X: np.ndarray | None = None,
        centre: Made = NONE,
        spread: Made = NONE,
        guarded: bool = False,
    ) -> np.ndarray:
        """Scale X, by default the other set. `guarded` code divides by 1 in place of 0."""
        X = X_other if X is None else X

        def fitted(which: str, made: Made) -> np.ndarray:
            source = form(made, SOURCES, lambda train, other, scaled: train)
            return self.statistic(made, which, source(X_train, X_other, X))

        shift, divisor = fitted("centre", made | centre), fitted("spread", made | spread)
        if guarded:
            divisor = np.where(divisor == 0, 1, divisor)
        return form(made, self.formulas, lambda X, c, s: (X - c) / s)(X, shift, divisor)

    def mistakes(self, model: Function, *also_common: Mistake) -> list[Mistake]:
        common = [REFIT_ON_TEST, POOLED_FIT, WHOLE_TABLE, *also_common]
        one_sided = [REFIT_ON_TEST, WHOLE_TABLE, PER_ROW] if self.centres else []
        return [
            *ranked(model, common, [*AXES, *self.centres, *self.spreads, *self.formulas]),
            # A row of one feature has no spread.
            *alone(partial(model, guarded=True), PER_ROW, PER_ROW_AS_COLUMN, ROW_FOR_COLUMN),
            *inside("centre", model, *one_sided),
            *inside("spread", model, *one_sided),
            *inside("spread", partial(model, guarded=True), PER_ROW),
        ]


ZSCORE = Scaler(np.mean, np.std, {WRONG_CENTRE: np.median}, {**SIGMAS, WRONG_SPREAD: np.ptp})


def zscore_both(
    made: Made, X_train: np.ndarray, X_test: np.ndarray, **stages: Any
) -> tuple[np.ndarray, np.ndarray]:
    scale = partial(ZSCORE.scale, made, X_train, X_test, **stages)
    return scale(X=X_train), scale(X=X_test)
