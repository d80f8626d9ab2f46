"""Mistakes on the way from features to a score, a probability and a label."""

from functools import partial
from typing import Any

import numpy as np

from grader.authoring import Mistake

from ._loops import FEATURES_VISITED, example_loop_slips
from ._modelling import Forms, Function, Kind, Made, form, ranked, twin, written_as

IGNORES_BIAS = Mistake(
    "ignores_bias",
    "left out the bias",
    "The predictions leave out b, so the model is forced through the origin. Revisit what a "
    "prediction is made of.",
)
SUBTRACTS_BIAS = Mistake(
    "wrong_sign",
    "subtracted the bias",
    "The bias enters the prediction with the wrong sign. Check the signs, and any brackets "
    "after a minus.",
)
SUBTRACTS_FEATURES = Mistake(
    "wrong_sign",
    "subtracted the weighted features",
    "The weighted features enter the prediction with the wrong sign. Check the signs.",
)
BIAS_PER_FEATURE = Mistake(
    "bias_per_feature",
    "added the bias once for every feature",
    "b is added once for every feature, so it counts n times. It belongs to the whole prediction, "
    "outside the sum over features.",
)
BIAS_TIMES_WEIGHT = Mistake(
    "misplaced_parentheses",
    "multiplied the bias by the weight",
    "b is added to x before the multiplication, so w scales it too. Check the brackets.",
)
SWAPS_W_AND_B = Mistake(
    "swapped_arguments",
    "swapped w and b",
    "w and b have changed places: b acts as the slope. Check the formula, and the order of the "
    "arguments in each call.",
)
SCORE_NOT_RESET = Mistake(
    "accumulator_not_reset",
    "carried one example's sum into the next",
    "Each prediction also holds those of the examples before it. The sum over features has to "
    "start afresh for every example.",
)
SUMS_WHOLE_TABLE = Mistake(
    "wrong_axis",
    "summed over all the examples at once",
    "The weighted features of all examples are added into one number. Each example needs a sum "
    "of its own, along its row.",
)
SUMS_WRONG_AXIS = Mistake(
    "wrong_axis",
    "summed along the wrong axis",
    "The sum runs along the wrong axis. Summing along a row leaves a number for each example, "
    "and summing down a column one for each feature.",
)
TRANSPOSED_SCORES = Mistake(
    "transposed",
    "mixed up rows and columns",
    "The weights are paired with the rows of X, which only fits when X is square. A row is an "
    "example, and each weight belongs to a column.",
)


def _over_features(visited: slice, X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    return X[:, visited] @ w[visited] + b


WEIGHTED_SUMS: Forms = {
    **{mistake: partial(_over_features, part) for mistake, part in FEATURES_VISITED.items()},
    SUBTRACTS_FEATURES: lambda X, w, b: b - X @ w,
    SCORE_NOT_RESET: lambda X, w, b: np.cumsum(X @ w) + b,
    twin(SCORE_NOT_RESET): lambda X, w, b: np.cumsum(X @ w + b),
    SUMS_WHOLE_TABLE: lambda X, w, b: np.full(len(X), np.sum(X * w) + b),
    TRANSPOSED_SCORES: lambda X, w, b: w @ X + b,
}
LINES: Forms = {
    BIAS_TIMES_WEIGHT: lambda X, w, b: (X + b) @ w,
    SWAPS_W_AND_B: lambda X, w, b: b * X[:, 0] + w[0],
}
BIASES: Forms = {
    IGNORES_BIAS: lambda b, n: 0,
    SUBTRACTS_BIAS: lambda b, n: -b,
    BIAS_PER_FEATURE: lambda b, n: n * b,
}
_SCORES = WEIGHTED_SUMS | LINES

MISSING_SIGMOID = Mistake(
    "missing_sigmoid",
    "left out the sigmoid",
    "The raw score z is used where a probability belongs, as in linear regression. Revisit what "
    "turns a score into a number between 0 and 1.",
)
FLIPPED_SIGMOID = Mistake(
    "wrong_sign",
    "flipped the sigmoid",
    "This gives 1 - p where p belongs: the sign in the sigmoid's exponent is flipped, or class 0 "
    "is taken for class 1. A large positive z should give nearly 1.",
)
SIGMOID_SUBTRACTS = Mistake(
    "wrong_sign",
    "subtracted in the sigmoid's denominator",
    "The sigmoid's denominator subtracts where it should add, so the result leaves the range "
    "0 to 1. Check the signs.",
)
SIGMOID_UNBRACKETED = Mistake(
    "misplaced_parentheses",
    "left the sigmoid's denominator without brackets",
    "The sigmoid divides by 1 alone and adds the exponential afterwards, so it comes out above 1. "
    "Division binds tighter than addition.",
)
SIGMOID_TWICE = Mistake(
    "double_sigmoid",
    "applied the sigmoid twice",
    "The sigmoid is applied to something that is already a probability, so every value lands "
    "between 0.5 and 0.73. Check what your helper returns.",
)
BIAS_AFTER_SIGMOID = Mistake(
    "misplaced_parentheses",
    "added the bias after the sigmoid",
    "b is added to the probability. It is part of the score that goes into the sigmoid.",
)
LABELS_FOR_PROBABILITIES = Mistake(
    "labels_for_probabilities",
    "rounded probabilities to labels",
    "Hard 0 or 1 labels stand where probabilities belong. Only the final prediction applies a "
    "threshold.",
)


def sigmoid(z: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-z))


SIGMOIDS: Forms = {
    FLIPPED_SIGMOID: lambda z: sigmoid(-z),
    SIGMOID_SUBTRACTS: lambda z: 1 / (1 - np.exp(-z)),
    SIGMOID_UNBRACKETED: lambda z: 1 + np.exp(-z),
}
SQUEEZES: Forms = {
    MISSING_SIGMOID: lambda z: z,
    **SIGMOIDS,
    SIGMOID_TWICE: lambda z: sigmoid(sigmoid(z)),
    LABELS_FOR_PROBABILITIES: lambda z: (z >= 0) * 1.0,
}

STRICT_THRESHOLD = Mistake(
    "strict_threshold",
    "sent the tie to class 0",
    "A probability of exactly 0.5 gets label 0, as it does with a strict comparison or with "
    "round(). Reread the rule for the tie.",
)
SCORE_AGAINST_HALF = Mistake(
    "wrong_threshold",
    "compared the score z with 0.5",
    "The raw score z is compared with 0.5, with no sigmoid in between. 0.5 is the threshold for "
    "the probability: work out which z that matches.",
)
PROBABILITY_AGAINST_ZERO = Mistake(
    "wrong_threshold",
    "gave every example label 1",
    "Every example gets label 1, as when a probability is compared with 0, or has been through "
    "the sigmoid twice. Revisit which threshold goes with z and which with p.",
)
SWAPPED_CLASSES = Mistake(
    "swapped_labels",
    "swapped the two labels",
    "Likely examples get label 0 and unlikely ones label 1. p is always the probability of "
    "class 1.",
    topic="M10",
)
MISSING_THRESHOLD = Mistake(
    "missing_threshold",
    "returned probabilities in place of labels",
    "These are the probabilities. One step remains: turning each into a label, 0 or 1.",
)
OTHER_THRESHOLD = Mistake(
    "wrong_threshold",
    "used another threshold than 0.5",
    "The probability is compared with another threshold than 0.5.",
)
TRUNCATED_PROBABILITY = Mistake(
    "integer_truncation",
    "gave every example label 0",
    "Every example gets label 0, as when a probability is cut down to an integer before it is "
    "compared, or the label is never stored.",
)
LABELS: Forms = {
    STRICT_THRESHOLD: lambda z: z > 0,
    SCORE_AGAINST_HALF: lambda z: z >= 0.5,
    PROBABILITY_AGAINST_ZERO: lambda z: np.ones(z.shape),
    SWAPPED_CLASSES: lambda z: z < 0,
    FLIPPED_SIGMOID: lambda z: z <= 0,
    MISSING_THRESHOLD: sigmoid,
    **{twin(OTHER_THRESHOLD): lambda z, p=p: sigmoid(z) >= p for p in (0.3, 0.4, 0.6, 0.7, 0.8)},
    TRUNCATED_PROBABILITY: lambda z: np.zeros(z.shape),
}


def scores(made: Made, X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """z for every example. With one feature, X may be a vector and w a number."""
    X, w = X.reshape(len(X), -1), np.atleast_1d(w)
    bias = form(made, BIASES, lambda b, n: b)(b, len(w))
    return form(made, _SCORES, lambda X, w, b: X @ w + b)(X, w, bias)


def probabilities(made: Made, X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    squeeze = form(made, SQUEEZES, sigmoid)
    if BIAS_AFTER_SIGMOID in made:
        return squeeze(scores(made, X, w, 0)) + b
    return squeeze(scores(made, X, w, b))


def predictions(kind: Kind, made: Made, X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    return (probabilities if kind.logistic else scores)(made, X, w, b)


def labels(made: Made, X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    z = scores(made, X, w, b)
    if {STRICT_THRESHOLD, SCORE_AGAINST_HALF} <= made:
        return z > 0.5
    return form(made, LABELS, lambda z: z >= 0)(z)


def score_slips(kind: Kind) -> list[Mistake]:
    """Every mistake of `scores` that can happen in this kind, except the missing bias."""
    if kind.univariate:
        return [SUBTRACTS_BIAS, *LINES]
    return [SUBTRACTS_BIAS, BIAS_PER_FEATURE, *WEIGHTED_SUMS]


def prediction_check(kind: Kind, reference: Function) -> dict[str, Any]:
    """The arguments of `exercise` for a function that gives a score or probability an example."""
    model = partial(predictions, kind)
    common, rare = [IGNORES_BIAS, SUBTRACTS_BIAS], score_slips(kind)
    if not kind.univariate:
        common += [BIAS_PER_FEATURE, *FEATURES_VISITED]
    if kind.logistic:
        common += [MISSING_SIGMOID, FLIPPED_SIGMOID]
        rare += [*SQUEEZES, BIAS_AFTER_SIGMOID]
    mistakes = [*ranked(model, common, rare), *example_loop_slips(reference)]
    if not kind.univariate:
        squeeze: Function = sigmoid if kind.logistic else np.asarray
        mistakes += written_as(SUMS_WRONG_AXIS, lambda X, w, b: squeeze((X * w).sum(axis=0) + b))
    return {"model": model, "mistakes": mistakes}
