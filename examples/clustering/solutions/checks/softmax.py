"""Cases, hints and known mistakes for softmax.py."""

import numpy as np

from grader.authoring import Draw, Factor, Mistake, Probe, Term, exercise

from .. import softmax as reference

BY_COLUMN = Mistake(
    "wrong_axis",
    "normalized each column",
    "The columns add up to 1. It is each example's row that should.",
    like=lambda Z: reference.softmax(Z.T).T,
)
OVERFLOW = Probe(
    "unstable",
    "A score of 1000 overflows. Subtracting each row's largest score changes no probability.",
    (np.array([[1000.0, 0.0]]),),
)
SUMMED = Mistake("missing_mean", "left out the 1/m", "The losses are added up, not averaged.")
NEGATED = Mistake("wrong_sign", "left out the minus", "The log of a probability is negative.")
BASE_TEN = Mistake("log_base", "used base 10", "The logarithm should be the natural one.")
CLASS_ZERO = Mistake("ignores_labels", "never used y", "Every example is charged for class 0.")


@exercise(
    reference.softmax,
    formula=r"p_c = \frac{e^{z_c}}{\sum_d e^{z_d}}",
    hints=["Exponentiate, then share out.", "keepdims=True keeps the row sums as a column."],
    mistakes=[BY_COLUMN],
    probes=[OVERFLOW],
)
def softmax(draw: Draw) -> tuple:
    return (draw.data(draw.m, draw.n + 1),)


def loss(made: frozenset[Mistake], Z: np.ndarray, y: np.ndarray) -> float:
    cost = reference.cross_entropy(Z, 0 * y if CLASS_ZERO in made else y)
    return cost / np.log(10) if BASE_TEN in made else cost


@exercise(
    reference.cross_entropy,
    points=2,
    formula=r"J = -\frac{1}{m} \sum_i \ln p^{(i)}_{y^{(i)}}",
    hints=["Only the true class's probability counts.", "P[np.arange(m), y] picks one a row."],
    model=loss,
    mistakes=[BASE_TEN, CLASS_ZERO],
    terms=[Term([Factor(lambda Z, y: len(y), SUMMED), Factor(lambda Z, y: -1, NEGATED)])],
)
def cross_entropy(draw: Draw) -> tuple:
    return draw.data(draw.m, draw.n + 1, low=-2, high=2), draw.rng.randint(0, draw.n + 1, draw.m)
