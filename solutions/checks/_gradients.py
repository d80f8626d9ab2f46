"""What the gradient functions share: their model and mistakes."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

from grader.authoring import Mistake, Sum

from . import _averages as averages
from . import _penalties as penalties
from . import _predictions as predicting
from ._costs import BROADCAST, ERRORS, SQUARED_ERROR_LOSS, SWAPPED_LABELS
from ._loops import EXAMPLES_VISITED, FEATURES_VISITED, only
from ._modelling import NONE, Forms, Function, Kind, Made, alone, form, ranked, twin, written_as

MISSING_FEATURE_FACTOR = Mistake(
    "missing_feature_factor",
    "did not multiply the error by the feature",
    "The errors are not multiplied by the feature, so a weight gets the same slope as the bias. "
    "Revisit the chain rule: how much does a prediction move when that weight does?",
)
WRONG_MULTIPLIER = Mistake(
    "missing_feature_factor",
    "multiplied the error by the wrong thing",
    "Each error is multiplied by something other than that example's own value of the feature. "
    "Revisit the chain rule, and check the indices.",
)
ERROR_UNBRACKETED = Mistake(
    "misplaced_parentheses",
    "multiplied only the target by the feature",
    "Only y is multiplied by the feature, not the whole error. Check the brackets.",
)
FEATURE_IN_BIAS_SLOPE = Mistake(
    "extra_feature_factor",
    "multiplied the bias's slope by the feature",
    "dj_db multiplies the errors by x, as dj_dw does. A prediction moves one for one with b.",
)
# With one feature, this reads as two mistakes about the factor x unless it is listed.
SLOPES_SWAPPED = Mistake(
    "swapped_return",
    "returned the two slopes in the wrong order",
    "The two slopes have changed places. In this course a gradient is returned as (dj_dw, dj_db).",
)
SQUARED_IN_GRADIENT = Mistake(
    "squared_in_gradient",
    "squared the errors in the gradient",
    "The errors are squared, or their sign is dropped, so the slope cannot tell too high from "
    "too low. The square belongs to the cost; differentiating removes it.",
)
TRANSPOSED_GRADIENT = Mistake(
    "transposed",
    "mixed up rows and columns",
    "The errors are paired with the columns of X, which only fits when X is square. There is an "
    "error for each row, and a slope for each column.",
)
SLOPE_ERRORS: Forms = {
    **ERRORS,
    SQUARED_IN_GRADIENT: lambda f, y: (f - y) ** 2,
    twin(SQUARED_IN_GRADIENT): lambda f, y: np.abs(f - y),
}
LOGISTIC_ERRORS: Forms = {
    SQUARED_ERROR_LOSS: lambda p, y: (p - y) * p * (1 - p),
    SWAPPED_LABELS: lambda p, y: p - (1 - y),
}
_ERRORS = SLOPE_ERRORS | LOGISTIC_ERRORS

# Each example's share of dj_dw, as an (m, n) table, from columns of errors and targets.
SHARES: Forms = {
    MISSING_FEATURE_FACTOR: lambda error, X, y, w: error * np.ones(X.shape),
    WRONG_MULTIPLIER: lambda error, X, y, w: error * w,
    twin(WRONG_MULTIPLIER): lambda error, X, y, w: error * y * np.ones(X.shape),
    twin(WRONG_MULTIPLIER): lambda error, X, y, w: error * X[:1],
    twin(WRONG_MULTIPLIER): lambda error, X, y, w: error * X.sum(axis=0),
    twin(WRONG_MULTIPLIER): lambda error, X, y, w: error * X.mean(axis=0),
    ERROR_UNBRACKETED: lambda error, X, y, w: error + y - y * X,
}
# A loop over the slopes that misses some of them.
SLOPES_VISITED = {twin(mistake): part for mistake, part in FEATURES_VISITED.items()}
TABLE_SHARES: Forms = {
    **{
        mistake: lambda error, X, y, w, part=part: only(np.s_[:, part], error * X)
        for mistake, part in SLOPES_VISITED.items()
    },
    twin(WRONG_MULTIPLIER): lambda error, X, y, w: error * X[:, :1] * np.ones(X.shape),
    twin(WRONG_MULTIPLIER): lambda error, X, y, w: error * X.sum(axis=1)[:, None] + 0 * X,
    TRANSPOSED_GRADIENT: lambda error, X, y, w: np.tile(X @ error[:, 0] / len(X), (len(X), 1)),
    twin(TRANSPOSED_GRADIENT): lambda error, X, y, w: error * X.T[np.ix_(*map(range, X.shape))],
}
_SHARES = SHARES | TABLE_SHARES


def data_slopes(
    kind: Kind, made: Made, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float
) -> tuple[np.ndarray, float]:
    """The unpenalized gradient, for a two-dimensional X."""
    m, n = X.shape
    error = form(made, _ERRORS, np.subtract)(predicting.predictions(kind, made, X, w, b), y)
    share = form(made, _SHARES, lambda error, X, y, w: error * X)
    for_w = share(error[:, None], X, y[:, None], w)
    for_b = for_w[:, 0] if FEATURE_IN_BIAS_SLOPE in made else error
    scale = form(made, averages.GRADIENT_SCALES, lambda m, n: 1)(m, n)
    return scale * averages.average(made, for_w, n), scale * averages.average(made, for_b, n)


def gradient(
    kind: Kind,
    made: Made,
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
    lambda_: float = 0,
) -> tuple[Any, float] | Sum:
    if kind.univariate:
        dj_dw, dj_db = data_slopes(kind, made, X[:, None], y, np.array([w]), b)
        return (dj_db, dj_dw[0]) if SLOPES_SWAPPED in made else (dj_dw[0], dj_db)
    dj_dw, dj_db = data_slopes(kind, made, X, y, w, b)
    if not kind.regularized:
        return dj_dw, dj_db
    dj_dw = 0 * dj_dw if penalties.PENALTY_REPLACES_DATA in made else dj_dw
    return Sum((dj_dw, dj_db), penalties.penalty_slopes(made, w, b, lambda_, len(y)))


def _shape_slips(kind: Kind) -> list[Mistake]:
    """Mistakes that change a shape along the way, so that the model's steps do not fit them."""

    def one_slope(X: Any, y: Any, w: Any, b: float) -> tuple[float, float]:
        dj_db = data_slopes(kind, NONE, X, y, w, b)[1]
        return dj_db, dj_db

    def along_rows(X: Any, y: Any, w: Any, b: float) -> tuple[np.ndarray, float]:
        error = predicting.predictions(kind, NONE, X, w, b) - y
        return error * X.mean(axis=1), error.mean()

    def spread(column: str, fold: Function | None, X: Any, y: Any, w: Any, b: float) -> tuple:
        """The errors become an (m, m) table, whose extra axis may be folded away at the end."""
        f, m = predicting.predictions(kind, NONE, X, w, b), len(y)
        table = f[:, None] - y if column == "f" else f - y[:, None]
        slopes = table @ X if kind.univariate else X.T @ table
        return (fold(slopes, axis=-1) if fold else slopes) / m, (fold or np.sum)(table.sum(0)) / m

    ways = product("fy", (np.sum, np.mean, None))
    slips = [
        # Ahead of the broadcast, whose dj_db is m times too large as well.
        *alone(partial(gradient, kind), averages.MISSING_MEAN),
        *written_as(BROADCAST, *(partial(spread, *way) for way in ways)),
    ]
    if not kind.univariate:
        slips += written_as(predicting.SUMS_WRONG_AXIS, along_rows)
        return [*slips, *written_as(MISSING_FEATURE_FACTOR, one_slope)]
    return [*slips, *alone(partial(gradient, kind), SLOPES_SWAPPED)]


def gradient_mistakes(kind: Kind, model: Function) -> list[Mistake]:
    common = [predicting.IGNORES_BIAS, MISSING_FEATURE_FACTOR, *EXAMPLES_VISITED]
    rare = [
        *predicting.score_slips(kind),
        *averages.average_slips(kind.univariate),
        *SLOPE_ERRORS,
        *SHARES,
        *([FEATURE_IN_BIAS_SLOPE] if kind.univariate else TABLE_SHARES),
    ]
    if kind.logistic:
        common += [predicting.MISSING_SIGMOID, predicting.FLIPPED_SIGMOID]
        rare += [*predicting.SQUEEZES, predicting.BIAS_AFTER_SIGMOID, *LOGISTIC_ERRORS]
    if kind.regularized:
        common += [penalties.REGULARIZED_BIAS, penalties.SPARES_FIRST_WEIGHT]
        rare += [*penalties.PULLS, *penalties.BIAS_PULLS, *penalties.STRENGTHS]
        rare += [penalties.PENALTY_REPLACES_DATA]
    return ranked(model, common, rare)


def missed_slopes(model: Function) -> list[Mistake]:
    """One faulty loop over the features, which adds both the data's part and the penalty's."""
    return [
        slip
        for mistake, part in SLOPES_VISITED.items()
        for spared, same_part in penalties.WEIGHTS_VISITED.items()
        if part == same_part
        for slip in alone(model, mistake, beside=NONE | {spared})
    ]


def gradient_check(kind: Kind) -> dict[str, Any]:
    """The arguments of `exercise` that follow from being this kind of gradient."""
    model = partial(gradient, kind)
    mistakes = gradient_mistakes(kind, model)
    terms = [averages.data_term(averages.GRADIENT_SCALES, kind.univariate)]
    if kind.regularized:
        terms.append(penalties.penalty_term())
        mistakes += missed_slopes(model)
    else:
        mistakes += _shape_slips(kind)
    return {"returns": ("dj_dw", "dj_db"), "model": model, "mistakes": mistakes, "terms": terms}
