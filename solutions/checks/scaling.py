"""Checks for feature scaling and feature engineering."""

from typing import Any

import numpy as np

from grader.authoring import Draw, Mistake, Probe, exercise

from .. import scaling
from . import _averages as averages
from . import _cases as cases
from . import _scalers as scalers
from ._features import POWER_SLIPS, PRODUCT_SLIPS
from ._loops import EXAMPLES_VISITED, FEATURES_VISITED, example_loop_slips, only, table_loop_slips
from ._modelling import NONE, Forms, Function, Made, alone, inside, ranked, twin, written_as
from ._scalers import ZSCORE, Scaler

CONSTANT_COLUMN = Probe(
    "constant_column",
    "A training column that is all zeros, or otherwise constant, can leave nothing to divide by, "
    "and the result is not finite. Divide such a column by 1.",
    (np.array([[1.0, 0.0], [2.0, 0.0], [6.0, 0.0]]), np.array([[4.0, 0.0], [3.0, 1.0]])),
)


def _two_tables(draw: Draw) -> tuple:
    return cases.train_and_other(draw, cases.examples(draw))


def _scaler_check(reference: Function, scaler: Scaler, *also_common: Mistake) -> dict[str, Any]:
    mistakes = [
        *scaler.mistakes(scaler.scale, *also_common),
        *written_as(scalers.SCALES_TRAINING_SET, lambda X_train, X: reference(X_train, X_train)),
        *table_loop_slips(reference, source=1),
    ]
    return {
        "model": scaler.scale,
        "mistakes": mistakes,
        "probes": [CONSTANT_COLUMN],
        "tolerance": scalers.GUARDED_DIVISION_TOLERANCE,
    }


def _fit(made: Made, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return ZSCORE.statistic(made, "centre", X), ZSCORE.statistic(made, "spread", X)


def _fit_by_loops(
    made: Made, X: np.ndarray, centre: Made = NONE, spread: Made = NONE
) -> tuple[np.ndarray, np.ndarray]:
    """Here a wrong mean carries over into sigma."""

    def mean(made: Made, values: np.ndarray) -> np.ndarray:
        count = len(values) if averages.MISSING_MEAN in made else 1
        return count * averages.average(made, values, X.shape[1])

    mu = mean(made | centre, X)
    return mu, np.sqrt(mean(made | spread, (X - mu) ** 2))


def _fit_over(visited: slice) -> Function:
    return lambda X: [only(visited, statistic) for statistic in _fit(NONE, X)]


# Statistics per row can only come from the rows being scaled.
_EACH_BY_ITSELF = NONE | {scalers.REFIT_ON_TEST}
_SUMMING_SLIPS = [*EXAMPLES_VISITED, averages.MISSING_MEAN, averages.DIVIDES_IN_LOOP]


@exercise(
    scaling.zscore_fit,
    returns=("mu", "sigma"),
    formula=r"\mu_j = \frac{1}{m} \sum_i x_j^{(i)} \qquad "
    r"\sigma_j = \sqrt{\frac{1}{m} \sum_i \left(x_j^{(i)} - \mu_j\right)^2}",
    hints=[
        "Each feature is a column, and gets a mean and a standard deviation of its own.",
        "From (m, n) to (n,): the axis that you name in a NumPy reduction is the one that "
        "disappears.",
        "Average down each column for mu. Then average the squared distances from mu down each "
        "column and take the root; NumPy's std does just that.",
    ],
    tolerance=scalers.GUARDED_DIVISION_TOLERANCE,
    model=_fit,
    mistakes=[
        *ranked(
            _fit,
            [scalers.SAMPLE_STD, scalers.VARIANCE_FOR_STD, scalers.WHOLE_TABLE, scalers.PER_ROW],
            [*scalers.AXES, *ZSCORE.centres, *ZSCORE.spreads],
        ),
        *written_as(
            scalers.WHOLE_TABLE, lambda X: np.outer([X.mean(), X.std()], np.ones(X.shape[1]))
        ),
        *alone(_fit_by_loops, *_SUMMING_SLIPS),
        *inside("centre", _fit_by_loops, *_SUMMING_SLIPS),
        *inside("spread", _fit_by_loops, *EXAMPLES_VISITED, averages.DIVIDES_IN_LOOP),
        *(slip for m, part in FEATURES_VISITED.items() for slip in written_as(m, _fit_over(part))),
    ],
    terms=[averages.data_term({averages.N_FOR_M: averages.SCALES[averages.N_FOR_M]}, parts=["mu"])],
)
def zscore_fit(draw: Draw) -> tuple:
    return _two_tables(draw)[:1]


@exercise(
    scaling.zscore_transform,
    formula=r"z_j^{(i)} = \frac{x_j^{(i)} - \mu_j}{\sigma_j}",
    hints=[
        "Shift each feature so that its mean is at 0, then measure it in standard deviations.",
        "Arithmetic between an (m, n) matrix and an (n,) vector applies the vector to every row.",
        "Subtract the given means, then divide that difference by the given sigmas. Compute no "
        "statistics here.",
    ],
    tolerance=scalers.GUARDED_DIVISION_TOLERANCE,
    mistakes=[
        *written_as(
            scalers.REFIT_ON_TEST,
            lambda X, mu, sigma: (X - X.mean(axis=0)) / X.std(axis=0),
            lambda X, mu, sigma: (X - X.mean(axis=0)) / sigma,
            lambda X, mu, sigma: (X - mu) / X.std(axis=0),
        ),
        *(slip for m, formula in scalers.FORMULAS.items() for slip in written_as(m, formula)),
        *written_as(scalers.VARIANCE_FOR_STD, lambda X, mu, sigma: (X - mu) / sigma**2),
        *written_as(scalers.ROOT_OF_SIGMA, lambda X, mu, sigma: (X - mu) / np.sqrt(sigma)),
        *written_as(scalers.SWAPS_MU_AND_SIGMA, lambda X, mu, sigma: (X - sigma) / mu),
        *written_as(
            scalers.PER_ROW,
            lambda X, mu, sigma: (X - mu[:, None]) / sigma[:, None],
            lambda X, mu, sigma: [(row - mu[i]) / sigma[i] for i, row in enumerate(X)],
        ),
        *written_as(scalers.WHOLE_TABLE, lambda X, mu, sigma: (X - mu.mean()) / sigma.mean()),
        *table_loop_slips(scaling.zscore_transform, source=0),
    ],
)
def zscore_transform(draw: Draw) -> tuple:
    X = _two_tables(draw)[0]
    return X, draw.weights(draw.n, low=-5, high=5), draw.weights(draw.n, low=0.5, high=4)


@exercise(
    scaling.zscore_train_test,
    points=2,
    returns=("Z_train", "Z_test"),
    formula=r"Z = \frac{X - \mu_{\text{train}}}{\sigma_{\text{train}}} \quad\text{for both sets}",
    hints=[
        "The test set stands in for data that does not exist yet, so nothing may be learned from "
        "it, not even a mean.",
        "There is one mu and one sigma, each of shape (n,). Z_test will not have mean 0, and that "
        "is as it should be.",
        "Call your zscore_fit once, on the training set. Call your zscore_transform twice, with "
        "those same statistics.",
    ],
    tolerance=scalers.GUARDED_DIVISION_TOLERANCE,
    probes=[CONSTANT_COLUMN],
    model=scalers.zscore_both,
    mistakes=[
        *ZSCORE.mistakes(scalers.zscore_both, scalers.SAMPLE_STD, scalers.VARIANCE_FOR_STD),
        *alone(scalers.zscore_both, scalers.FIT_ON_TEST_ONLY),
        *alone(scalers.zscore_both, scalers.PER_ROW_AS_COLUMN, beside=_EACH_BY_ITSELF),
        *written_as(
            scalers.UNSCALED_TEST, lambda train, test: (ZSCORE.scale(NONE, train, train), test)
        ),
        *written_as(
            scalers.SCALES_TRAINING_SET, lambda train, _: scalers.zscore_both(NONE, train, train)
        ),
    ],
)
def zscore_train_test(draw: Draw) -> tuple:
    return _two_tables(draw)


MISSING_ABS = Mistake(
    "missing_abs",
    "took the maximum without absolute values",
    "The divisor comes from the largest value, not the largest magnitude. They differ when a "
    "column reaches further below 0 than above it: drop the signs first.",
)
LOSES_SIGNS = Mistake(
    "wrong_sign",
    "dropped the signs of the data",
    "Negative values come out positive. Only the divisor is a magnitude; the data keeps its sign.",
)
BY_PEAK = Scaler(
    lambda data, axis: 0 * np.max(data, axis=axis),
    lambda data, axis: np.max(np.abs(data), axis=axis),
    {},
    {
        MISSING_ABS: np.max,
        twin(MISSING_ABS): lambda data, axis: np.abs(np.max(data, axis=axis)),
        scalers.WRONG_SPREAD: np.ptp,
    },
    {
        LOSES_SIGNS: lambda X, centre, spread: np.abs(X) / spread,
        scalers.CLIPPED: lambda X, centre, spread: np.clip(X / spread, -1, 1),
    },
)


@exercise(
    scaling.max_scale,
    formula=r"z_j = \frac{x_j}{\max_i \left|x_{\text{train},j}^{(i)}\right|}",
    hints=[
        "A feature's size is how far from 0 it reaches in the training set, in either direction.",
        "The divisors have shape (n,) and come from X_train. The result has the shape of X.",
        "Take the absolute values of the training set, find the largest in each column, and "
        "divide X by those.",
    ],
    **_scaler_check(scaling.max_scale, BY_PEAK, MISSING_ABS),
)
def max_scale(draw: Draw) -> tuple:
    X_train, X = _two_tables(draw)
    draw.require(X_train.max(axis=0).all() and X.max(axis=0).all())
    return X_train, X


def _by_range(centre: Function, other_centre: Function, *more: tuple[Mistake, Function]) -> Scaler:
    centres: Forms = {scalers.WRONG_CENTRE: other_centre, twin(scalers.WRONG_CENTRE): np.median}
    spreads: Forms = {
        scalers.WRONG_SPREAD: np.max,
        twin(scalers.WRONG_SPREAD): np.std,
        twin(scalers.SHIFT_SIGN): lambda data, axis: np.max(data, axis) + np.min(data, axis),
    }
    return Scaler(centre, np.ptp, centres, spreads, {**scalers.FORMULAS, **dict(more)})


def _range_check(reference: Function, scaler: Scaler) -> dict[str, Any]:
    def unbracketed(train: np.ndarray, X: np.ndarray) -> np.ndarray:
        return (X - scaler.centre(train, axis=0)) / train.max(axis=0) - train.min(axis=0)

    check = _scaler_check(reference, scaler, scalers.WRONG_CENTRE, scalers.WRONG_SPREAD)
    check["mistakes"] += written_as(scalers.SHIFT_UNBRACKETED, unbracketed)
    return check


@exercise(
    scaling.mean_normalize,
    formula=r"z_j = \frac{x_j - \mu_j}{\max_j - \min_j}",
    hints=[
        "This is like a z-score, with the range in place of the standard deviation.",
        "The mean, the max and the min each have shape (n,), and all three come from X_train.",
        "Find the three statistics of each training column. Subtract the mean from X, then divide "
        "by the gap between the max and the min.",
    ],
    **_range_check(scaling.mean_normalize, _by_range(np.mean, np.min)),
)
def mean_normalize(draw: Draw) -> tuple:
    return _two_tables(draw)


_CLIPS = (scalers.CLIPPED, lambda X, centre, spread: np.clip((X - centre) / spread, 0, 1))


@exercise(
    scaling.min_max_scale,
    formula=r"z_j = \frac{x_j - \min_j}{\max_j - \min_j}",
    hints=[
        "Each training column's smallest value should land on 0, and its largest on 1.",
        "The min and the max each have shape (n,), and both come from X_train.",
        "Find the two ends of each training column. Subtract the lower from X, then divide by the "
        "gap between them.",
    ],
    **_range_check(scaling.min_max_scale, _by_range(np.min, np.mean, _CLIPS)),
)
def min_max_scale(draw: Draw) -> tuple:
    return _two_tables(draw)


@exercise(
    scaling.add_product_feature,
    formula=r"X' = \left[\, X,\; \mathbf{x}_i \odot \mathbf{x}_j \,\right]",
    hints=[
        "Every example gains one feature, made from two that it already has.",
        "A column of X has shape (m,), and so has the entrywise product of two. np.column_stack "
        "joins a matrix and a vector side by side.",
        "Slice out the two columns, multiply them entry by entry, and build a new array with that "
        "product to the right of X.",
    ],
    mistakes=[*PRODUCT_SLIPS, *example_loop_slips(scaling.add_product_feature)],
)
def add_product_feature(draw: Draw) -> tuple:
    columns = draw.rng.permutation(draw.n).tolist()
    return draw.data(draw.m, draw.n), columns[0], columns[0 if draw.index == 3 else -1]


@exercise(
    scaling.polynomial_features,
    formula=r"x \mapsto \left(x, x^2, \ldots, x^d\right)",
    hints=[
        "Each power of x becomes a feature, which means a column, of its own.",
        "The result has m rows and degree columns. Column 0 holds power 1, so the last holds "
        "power degree.",
        "For each power from 1 up to and including degree, raise all of x to it. Stack those "
        "vectors side by side.",
    ],
    mistakes=[*POWER_SLIPS, *example_loop_slips(scaling.polynomial_features)],
)
def polynomial_features(draw: Draw) -> tuple:
    return draw.data(draw.m, low=-3, high=3), draw.pick(2, 4, 1, 3, 5)
