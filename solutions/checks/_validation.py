"""Mistakes in choosing lambda on a validation set."""

import numpy as np

from grader.authoring import Mistake

from . import _closed_forms as closed_forms
from . import _costs as costs
from . import _penalties as penalties
from ._choices import CHOICE_SLIPS, choose
from ._modelling import Forms, Kind, Made, form, ranked, twin
from ._predictions import IGNORES_BIAS

SELECTS_ON_TRAINING = Mistake(
    "selects_on_training",
    "scored each fit on the data it was fitted to",
    "The smallest lambda always wins, as it must when a fit is scored on the data it was fitted "
    "to. A lower cost there says nothing certain about new data.",
    topic="M3",
)
FITS_ON_VALIDATION = Mistake(
    "fits_on_validation",
    "fitted to the validation set",
    "Validation examples are used to fit the model. They are only for scoring it, or they no "
    "longer stand for unseen data.",
    topic="M3",
)
PENALIZED_SCORE = Mistake(
    "penalized_validation",
    "included the penalty in the validation cost",
    "The validation score includes a penalty on the weights. The "
    "penalty shapes the fit; only the errors judge it.",
)

# What the score charges for the weights, from lambda and the sizes of the two sets.
PRICES: Forms = {
    PENALIZED_SCORE: lambda lambda_, m, k: lambda_ / k,
    twin(PENALIZED_SCORE): lambda lambda_, m, k: lambda_ / m,
    twin(PENALIZED_SCORE): lambda lambda_, m, k: 1 / k,
}
# The data to fit and the data to score on, from the two (X, y) pairs.
SPLITS: Forms = {
    SELECTS_ON_TRAINING: lambda train, val: (train, train),
    FITS_ON_VALIDATION: lambda train, val: (
        [np.concatenate(both) for both in zip(train, val, strict=True)],
        val,
    ),
}


def validation_costs(made: Made, train: tuple, val: tuple, lambdas: np.ndarray) -> np.ndarray:
    fitted, (X, y) = form(made, SPLITS, lambda train, val: (train, val))(train, val)
    scores = []
    for lambda_ in lambdas:
        w, b = closed_forms.fit(made, fitted[0], fitted[1], lambda_)
        score = costs.data_cost(Kind(), made, X, y, w, b)
        price = form(made, PRICES, lambda lambda_, m, k: 0)(lambda_, len(train[1]), len(y))
        scores.append(score + price * (w @ w) / 2)
    return np.array(scores)


def choose_lambda(made: Made, *arguments: np.ndarray) -> float:
    lambdas = arguments[4]
    scores = validation_costs(made, arguments[:2], arguments[2:4], lambdas)
    return choose(made, lambdas, scores, np.ones(len(lambdas), dtype=bool))


LAMBDA_SLIPS = ranked(
    choose_lambda,
    [SELECTS_ON_TRAINING],
    [
        *PRICES,
        *CHOICE_SLIPS,
        penalties.REGULARIZED_BIAS,
        closed_forms.IGNORES_INTERCEPT,
        IGNORES_BIAS,
        FITS_ON_VALIDATION,
        closed_forms.RIDGE_TIMES_M,
        closed_forms.RIDGE_SCALE,
        costs.MISSING_SQUARE,
        costs.ABSOLUTE_ERROR,
        costs.BROADCAST,
    ],
)
