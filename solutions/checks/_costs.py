"""What the five cost functions share: their model, mistakes, tolerance and probes."""

from functools import partial
from typing import Any

import numpy as np

from grader.authoring import Mistake, Probe, Sum, Term, Tolerance

from . import _averages as averages
from . import _penalties as penalties
from . import _predictions as predicting
from ._loops import EXAMPLES_VISITED
from ._modelling import NONE, Forms, Function, Kind, Made, form, ranked, twin, written_as

# An epsilon of 1e-5 in the log moves a loss by 1e-5 / p. While |z| <= 5 that is at most 3e-4 of
# a large loss, and about 1e-5 on a small one. This allows three times as much.
CROSS_ENTROPY_TOLERANCE = Tolerance(relative=1e-3, absolute=5e-5)

MISSING_SQUARE = Mistake(
    "missing_square",
    "did not square the errors",
    "The errors are added up without being squared, so those above and below the target cancel.",
)
ABSOLUTE_ERROR = Mistake(
    "missing_square",
    "used absolute errors",
    "The size of each error is used, not its square. That is another cost, which minds large "
    "errors less.",
)
DOUBLES_FOR_SQUARES = Mistake(
    "missing_square",
    "doubled the errors instead of squaring",
    "The errors are not squared. Either they are multiplied by 2, where a power takes two stars, "
    "or the cost's half is missing as well.",
)
MISPLACED_SQUARE = Mistake(
    "missing_square",
    "squared the wrong thing",
    "The square is not on each example's error: it is on the total, or on a part of the "
    "difference. Check the brackets.",
)
ROOT_OF_SQUARES = Mistake(
    "missing_square",
    "took the root of the squared errors",
    "A square root undoes the squaring, as in a norm. The cost is built on the squares themselves.",
)
ADDS_TARGET = Mistake(
    "wrong_sign",
    "added the target to the prediction",
    "The target is added to the prediction. An error is the difference between the two.",
)
IGNORES_TARGET = Mistake(
    "ignores_target",
    "never used y",
    "The prediction itself stands where its error belongs: y plays no part.",
)
BROADCAST = Mistake(
    "broadcast",
    "compared every prediction with every target",
    "An (m, 1) column meets an (m,) vector, and NumPy spreads them into an m by m table: every "
    "prediction against every target. Print the two shapes.",
)
BROADCAST_MEAN = twin(BROADCAST)
SWAPPED_LABELS = Mistake(
    "swapped_labels",
    "swapped the roles of the two labels",
    "Each example is charged as if it had the other label: y and 1 - y have changed places, or "
    "the sigmoid's sign is flipped. p is always the probability of class 1.",
    topic="M10",
)
P_FOR_BOTH_LABELS = Mistake(
    "swapped_labels",
    "took p as the probability of the true label",
    "p is used as the true label's probability even when that label is 0. p is always the "
    "probability of class 1.",
    topic="M10",
)
LOG_BASE = Mistake(
    "log_base",
    "used the wrong logarithm",
    "A logarithm to base 10 or 2 is used. The cross-entropy uses the natural one.",
)
SQUARED_ERROR_LOSS = Mistake(
    "squared_error_loss",
    "used the squared error",
    "This comes from the squared error, which is linear regression's loss. Logistic regression "
    "uses the cross-entropy.",
)
UNHALVED_SQUARED_ERROR_LOSS = twin(SQUARED_ERROR_LOSS)
ONE_LOSS_SIGN = Mistake(
    "wrong_sign",
    "flipped the sign of one half of the loss",
    "The loss has the wrong sign for one of the two labels. Check how far the minus reaches: no "
    "example's loss is ever negative.",
)
SIGN_INSIDE_LOSS = Mistake(
    "wrong_sign",
    "added where the loss subtracts",
    "A subtraction inside the loss has become an addition. Compare each sign with the formula.",
)
MISSING_LOSS_TERM = Mistake(
    "missing_term",
    "charged for only one of the labels",
    "Examples of one class cost nothing, whatever is predicted. The loss has a term for each "
    "label.",
)
LOSS_BRACKETS = Mistake(
    "misplaced_parentheses",
    "misplaced the brackets in the loss",
    "In the term for label 0, a subtraction from 1 falls outside its brackets. Compare them with "
    "the formula.",
)
MISSING_LOG = Mistake(
    "missing_log",
    "left out the logarithm",
    "The probabilities are used without their logarithm, so a confident error costs too little.",
)

ERRORS: Forms = {ADDS_TARGET: np.add, IGNORES_TARGET: lambda f, y: f + 0 * y}
SQUARES: Forms = {
    MISSING_SQUARE: np.subtract,
    ABSOLUTE_ERROR: lambda f, y: np.abs(f - y),
    twin(MISSING_SQUARE): lambda f, y: y - f,
    DOUBLES_FOR_SQUARES: lambda f, y: 2 * (f - y),
    MISPLACED_SQUARE: lambda f, y: (f - y) * np.sum(f - y),
    twin(MISPLACED_SQUARE): lambda f, y: f - y**2,
    twin(MISPLACED_SQUARE): lambda f, y: f**2 - y**2,
    ROOT_OF_SQUARES: lambda f, y: np.full(len(y), np.linalg.norm(f - y) / len(y)),
    **{m: lambda f, y, error=error: error(f, y) ** 2 for m, error in ERRORS.items()},
}


def _cross_entropy(p: Any, y: Any, log_1: Function = np.log, log_0: Function = np.log) -> Any:
    return -y * log_1(p) - (1 - y) * log_0(1 - p)


def _log_or_raise(values: np.ndarray) -> np.ndarray:
    if np.any(values <= 0):
        raise ValueError("as math.log does")
    return np.log(values)


CROSS_ENTROPIES: Forms = {
    SWAPPED_LABELS: lambda p, y: _cross_entropy(p, 1 - y),
    LOG_BASE: partial(_cross_entropy, log_1=np.log10, log_0=np.log10),
    SQUARED_ERROR_LOSS: lambda p, y: (p - y) ** 2 / 2,
    UNHALVED_SQUARED_ERROR_LOSS: lambda p, y: (p - y) ** 2,
    twin(LOG_BASE): partial(_cross_entropy, log_1=np.log2, log_0=np.log2),
    **{
        twin(LOG_BASE): partial(_cross_entropy, **{term: log})
        for term in ("log_1", "log_0")
        for log in (np.log10, np.log2)
    },
    P_FOR_BOTH_LABELS: lambda p, y: -np.log(p) + 0 * y,
    ONE_LOSS_SIGN: lambda p, y: -y * np.log(p) + (1 - y) * np.log(1 - p),
    twin(ONE_LOSS_SIGN): lambda p, y: y * np.log(p) - (1 - y) * np.log(1 - p),
    SIGN_INSIDE_LOSS: lambda p, y: -y * np.log(p) - (1 - y) * np.log(1 + p),
    twin(SIGN_INSIDE_LOSS): lambda p, y: -y * np.log(p) - (1 + y) * np.log(1 - p),
    twin(SIGN_INSIDE_LOSS): lambda p, y: y * np.log(p / (1 - p)) - np.log(1 - p),
    MISSING_LOSS_TERM: lambda p, y: -y * np.log(p),
    twin(MISSING_LOSS_TERM): lambda p, y: -(1 - y) * np.log(1 - p),
    LOSS_BRACKETS: lambda p, y: -y * np.log(p) - (1 - y) * (1 - np.log(p)),
    twin(LOSS_BRACKETS): lambda p, y: -y * np.log(p) - 1 - y * np.log(1 - p),
    twin(LOSS_BRACKETS): lambda p, y: -y * np.log(p) - 1 + y * np.log(1 - p),
    MISSING_LOG: partial(_cross_entropy, log_1=np.asarray, log_0=np.asarray),
}
# Right ways to write the loss. They part company once a missing sigmoid puts p outside 0 to 1.
_LOSS_STYLES: list[Function] = [
    partial(_cross_entropy, log_1=_log_or_raise, log_0=_log_or_raise),
    lambda p, y: -np.log(np.where(y == 1, p, 1 - p)),
    lambda p, y: -_log_or_raise(np.where(y == 1, p, 1 - p)),
    *(
        lambda p, y, tiny=10.0**-digits: _cross_entropy(np.clip(p, tiny, 1 - tiny), y)
        for digits in (5, 7, 8, 9, 10, 12, 15)
    ),
]


def data_cost(
    kind: Kind,
    made: Made,
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
    cross_entropy: Function = _cross_entropy,
) -> float:
    f = predicting.predictions(kind, made, X, w, b)
    if kind.logistic:
        loss = form(made, CROSS_ENTROPIES, cross_entropy)
    else:
        loss = form(made, SQUARES, lambda f, y: (f - y) ** 2)
    if BROADCAST in made or BROADCAST_MEAN in made:
        table = np.array([loss(np.full(len(y), one), y) for one in f])
        losses = table.sum(axis=1) if BROADCAST in made else table.mean(axis=1)
    else:
        losses = loss(f, y)
    return averages.average(made, losses, np.size(w), k=1 if kind.logistic else 2)


def cost(
    kind: Kind,
    made: Made,
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
    lambda_: float = 0,
    **style: Function,
) -> float | Sum:
    fit = data_cost(kind, made, X, y, w, b, **style)
    if not kind.regularized:
        return fit
    fit = 0.0 if penalties.PENALTY_REPLACES_DATA in made else fit
    return Sum(fit, penalties.penalty(made, w, b, lambda_, len(y)))


def cost_terms(kind: Kind, parts: tuple[str, ...] = ()) -> list[Term]:
    scales = averages.CROSS_ENTROPY_SCALES if kind.logistic else averages.SQUARED_ERROR_SCALES
    fit = averages.data_term(scales, kind.univariate, parts)
    return [fit, penalties.penalty_term(parts)] if kind.regularized else [fit]


def _mistakes(kind: Kind, model: Function) -> list[Mistake]:
    common = [predicting.IGNORES_BIAS, *EXAMPLES_VISITED]
    rare = [
        *predicting.score_slips(kind),
        *averages.average_slips(kind.univariate, halved=not kind.logistic),
        BROADCAST,
        BROADCAST_MEAN,
    ]
    styled = []
    if kind.logistic:
        common += [SWAPPED_LABELS, LOG_BASE, SQUARED_ERROR_LOSS, predicting.MISSING_SIGMOID]
        rare += [*CROSS_ENTROPIES, predicting.SIGMOID_TWICE]
        unsqueezed = partial(model, NONE | {predicting.MISSING_SIGMOID})
        styles = (partial(unsqueezed, cross_entropy=style) for style in _LOSS_STYLES)
        styled = written_as(predicting.MISSING_SIGMOID, *styles)
    else:
        common += [MISSING_SQUARE, ABSOLUTE_ERROR]
        rare += SQUARES
    if kind.regularized:
        common += [penalties.REGULARIZED_BIAS, penalties.L1_PENALTY, penalties.UNSQUARED_PENALTY]
        common += [penalties.SPARES_FIRST_WEIGHT]
        rare += [*penalties.SUMS_OF_SQUARES, *penalties.STRENGTHS, penalties.PENALTY_REPLACES_DATA]
    return [*ranked(model, common, rare), *styled]


def _probes(kind: Kind) -> list[Probe]:
    message = (
        "At z = {z} the cost is not a finite number: p rounds to exactly 0 or 1, and the log of 0 "
        "is infinite. Keep p away from both ends, or work from z with np.logaddexp."
    )
    X, y = np.array([[1.0], [-1.0], [1.0]]), np.array([0.0, 1.0, 1.0])
    lambda_ = (0.5,) if kind.regularized else ()
    return [
        Probe("unstable", message.format(z=z), (X * z, y, np.array([1.0]), 0.0, *lambda_))
        for z in (40, 1000)
    ]


def cost_check(kind: Kind) -> dict[str, Any]:
    """The arguments of `exercise` that follow from being this kind of cost."""
    model = partial(cost, kind)
    shared = {"model": model, "mistakes": _mistakes(kind, model), "terms": cost_terms(kind)}
    if kind.logistic:
        return {**shared, "tolerance": CROSS_ENTROPY_TOLERANCE, "probes": _probes(kind)}
    return shared
