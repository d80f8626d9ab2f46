"""Mistakes in a whole pipeline: scale, train from zeros, predict."""

from functools import partial
from typing import Any

import numpy as np

from grader.authoring import Mistake

from . import _averages as averages
from . import _penalties as penalties
from . import _predictions as predicting
from . import _scalers as scalers
from . import _steps as steps
from ._gradients import MISSING_FEATURE_FACTOR, missed_slopes
from ._loops import EXAMPLES_VISITED, example_loop_slips
from ._modelling import NONE, Forms, Kind, Made, form, inside, ranked, twin, written_as

NO_SCALING = Mistake(
    "missing_scaling",
    "trained on unscaled features",
    "Descent runs on the raw features. In the same few steps it gets somewhere else, or "
    "diverges: z-score first, and use the result.",
    topic="M8",
)
ONLY_TEST_SCALED = twin(NO_SCALING)
PREDICTS_TRAINING_SET = Mistake(
    "wrong_data",
    "predicted for the training set",
    "These are predictions for the training examples. The exercise asks about X_test.",
)
SCALES_TARGET = Mistake(
    "scales_target",
    "scaled or centred y",
    "y is scaled or centred too, or b gets to y's mean at once: by starting there, or by a step "
    "without alpha. Only the features are scaled here, and b descends from 0.",
)
SCALES_TARGET_AND_BACK = twin(SCALES_TARGET)
STARTS_FROM_ONES = Mistake(
    "ignores_start",
    "did not start from zeros",
    "The weights start from 1. With so few steps the start matters: reread where it is.",
)
# Repeating the first step scales w and b alike, which changes no label.
FIRST_GRADIENT_ONLY = Mistake(
    "early_return",
    "used only the first gradient",
    "Only the gradient at the start has any effect: the loop ends after one step, or never "
    "retakes the gradient. Check the indentation around the loop.",
)
# What is trained on and what is predicted for, from the raw and the scaled (train, test).
INPUTS: Forms = {
    scalers.UNSCALED_TEST: lambda raw, scaled: (scaled[0], raw[1]),
    NO_SCALING: lambda raw, scaled: raw,
    ONLY_TEST_SCALED: lambda raw, scaled: (raw[0], scaled[1]),
    PREDICTS_TRAINING_SET: lambda raw, scaled: (scaled[0], scaled[0]),
}


def train(
    kind: Kind,
    Z: np.ndarray,
    y: np.ndarray,
    settings: tuple[float, int, float],
    for_w: Made = NONE,
    for_b: Made = NONE,
) -> steps.Point:
    alpha, num_iters, lambda_ = settings
    start = np.full(Z.shape[1], float(STARTS_FROM_ONES in for_w))
    return steps.Descent(kind, Z, y, alpha, lambda_, for_w, for_b).path(start, 0.0, num_iters)[-1]


def pipeline(
    kind: Kind,
    made: Made,
    X_train: np.ndarray,
    y: np.ndarray,
    X_test: np.ndarray,
    *settings: Any,
    training: Made = NONE,
    w_step: Made = NONE,
    b_step: Made = NONE,
    final: Made = NONE,
    **scaling: Made,
) -> np.ndarray:
    scaled = scalers.zscore_both(made, X_train, X_test, **scaling)
    Z_train, Z_test = form(made, INPUTS, lambda raw, scaled: scaled)((X_train, X_test), scaled)
    rescaled = SCALES_TARGET in made or SCALES_TARGET_AND_BACK in made
    targets = (y - y.mean()) / y.std() if rescaled else y
    training |= made
    w, b = train(kind, Z_train, targets, settings, training | w_step, training | b_step)
    if kind.logistic:
        return predicting.labels(made | final, Z_test, w, b)
    f = predicting.scores(made | final, Z_test, w, b)
    return f * y.std() + y.mean() if SCALES_TARGET_AND_BACK in made else f


def pipeline_check(kind: Kind) -> dict[str, Any]:
    """The arguments of `exercise` that follow from being this kind of pipeline."""
    model = partial(pipeline, kind)
    common = [
        scalers.REFIT_ON_TEST,
        scalers.POOLED_FIT,
        scalers.SAMPLE_STD,
        penalties.MISSING_PENALTY,
        penalties.REGULARIZED_BIAS,
        penalties.PENALTY_WITHOUT_M,
        steps.ONE_STEP_TOO_FEW,
    ]
    rare = [
        *INPUTS,
        scalers.VARIANCE_FOR_STD,
        scalers.WHOLE_TABLE,
        scalers.PER_ROW,
        scalers.PER_ROW_AS_COLUMN,
        scalers.MISSING_CENTRING,
        scalers.MISSING_DIVISION,
        scalers.SHIFT_UNBRACKETED,
        scalers.UNAVERAGED_SPREAD,
        scalers.WRONG_SPREAD,
        scalers.FIT_ON_TEST_ONLY,
        steps.ONE_STEP_TOO_MANY,
        *steps.RATES,
        steps.WEIGHT_BY_WEIGHT,
        steps.GRADIENT_NOT_RESET,
        STARTS_FROM_ONES,
        predicting.IGNORES_BIAS,
        steps.BIAS_NEVER_MOVES,
        MISSING_FEATURE_FACTOR,
        averages.MISSING_MEAN,
        averages.DOUBLED,
        averages.HALVED,
        averages.N_FOR_M,
        averages.FLIPPED_ERROR,
        *EXAMPLES_VISITED,
        steps.DECAY_WITHOUT_ALPHA,
        penalties.PENALTY_DOUBLED,
        penalties.PENALTY_HALVED,
        penalties.PENALTY_DIVIDED_TWICE,
        penalties.PENALTY_SUBTRACTED,
        penalties.IGNORES_LAMBDA,
        penalties.SPARES_FIRST_WEIGHT,
        penalties.L1_PENALTY,
    ]
    if kind.logistic:
        common += [predicting.STRICT_THRESHOLD, predicting.SCORE_AGAINST_HALF]
        common += [predicting.MISSING_SIGMOID]
        # On centred features a linear model's w and b do not affect each other's slopes, so
        # the order of their updates shows only here.
        rare += [steps.W_BEFORE_B, steps.B_BEFORE_W, predicting.SWAPPED_CLASSES]
        rare += [predicting.PROBABILITY_AGAINST_ZERO, predicting.FLIPPED_SIGMOID]
        rare += [predicting.MISSING_THRESHOLD]
    else:
        rare += [steps.ONE_STEP_ONLY, steps.STALE_GRADIENT, SCALES_TARGET, SCALES_TARGET_AND_BACK]
    mistakes = [
        *ranked(model, common, rare),
        *inside("final", model, predicting.IGNORES_BIAS, predicting.SUBTRACTS_BIAS),
        *inside("training", model, predicting.IGNORES_BIAS, predicting.SUBTRACTS_BIAS),
        *inside("centre", model, scalers.REFIT_ON_TEST, scalers.WHOLE_TABLE),
        *inside("spread", model, scalers.REFIT_ON_TEST, scalers.WHOLE_TABLE),
        *inside("w_step", model, *steps.ONE_SIDED),
        *inside("b_step", model, *(m for m in steps.ONE_SIDED if m is not steps.MISSING_ALPHA)),
        *missed_slopes(model),
        *example_loop_slips(partial(model, NONE)),
    ]
    if kind.logistic:
        mistakes += written_as(FIRST_GRADIENT_ONLY, partial(model, NONE | {steps.ONE_STEP_ONLY}))
    return {"model": model, "mistakes": mistakes}
