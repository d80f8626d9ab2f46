"""Checks for logistic regression."""

import numpy as np

from grader.authoring import Draw, Mistake, Probe, exercise

from .. import logistic
from . import _cases as cases
from . import _predictions as predicting
from ._costs import P_FOR_BOTH_LABELS, cost_check
from ._descents import descent_check
from ._gradients import gradient_check
from ._loops import example_loop_slips
from ._modelling import Kind, Made, ranked, written_as

KIND = Kind(logistic=True)

SIGMOID_FORMULA = Mistake(
    "wrong_formula",
    "used another curve than the sigmoid",
    "This is another curve than the sigmoid. Compare the numerator, the denominator and the base "
    "of the power with the formula.",
)


@exercise(
    logistic.sigmoid,
    formula=r"\sigma(z) = \frac{1}{1 + e^{-z}}",
    hints=[
        "The exponential of -z is huge for a very negative z and tiny for a very positive one. "
        "The formula turns those into 0 and 1.",
        "np.exp acts on every entry of a number, a vector or a matrix, and keeps its shape. "
        "math.exp takes one number only.",
        "Negate z, exponentiate, add 1, and take the reciprocal of that whole sum.",
    ],
    mistakes=[
        *(slip for m, curve in predicting.SIGMOIDS.items() for slip in written_as(m, curve)),
        *written_as(predicting.SIGMOID_UNBRACKETED, lambda z: 1 + np.exp(z)),
        *written_as(predicting.FLIPPED_SIGMOID, lambda z: 1 / (1 - np.exp(z))),
        *written_as(
            SIGMOID_FORMULA,
            np.exp,
            np.tanh,
            lambda z: np.exp(-z),
            lambda z: 1 / (1 + np.exp2(-z)),
            lambda z: 1 / (1 + 10.0**-z),
            lambda z: 1 / (1 + np.exp(-np.abs(z))),
            lambda z: np.exp(z) / (1 + np.exp(-z)),
            lambda z: 1 / np.exp(1 - z),
        ),
    ],
    probes=[
        Probe(
            "unstable",
            "At z = -1000 or 1000 the exponential overflows. Clip z first, or use a form that "
            "only ever exponentiates a negative number.",
            (np.array([-1000.0, 1000.0]),),
            warnings_count=True,
        )
    ],
)
def sigmoid(draw: Draw) -> tuple:
    numbers = {0: draw.number(0, 4), 3: -2.0, 4: 0.0}
    if draw.index in numbers:
        return (numbers[draw.index],)
    shape = (draw.m,) if draw.index in (2, 8) else (draw.m, draw.n)
    return (draw.data(*shape, low=-cases.LARGEST_SCORE, high=cases.LARGEST_SCORE),)


@exercise(
    logistic.predict_proba,
    formula=r"p^{(i)} = \sigma\left(\mathbf{w} \cdot \mathbf{x}^{(i)} + b\right)",
    hints=[
        "A logistic model is a linear model whose output is squeezed into a probability.",
        "The scores z have shape (m,), bias included. The sigmoid keeps that shape.",
        "Compute every example's linear score, then pass the scores through your sigmoid.",
    ],
    **predicting.prediction_check(KIND, logistic.predict_proba),
)
def predict_proba(draw: Draw) -> tuple:
    return cases.classifier(draw, draw.m)


@exercise(
    logistic.predict,
    cases=20,
    formula=r"\hat{y}^{(i)} = \begin{cases} 1 & p^{(i)} \ge 0.5 \\ 0 & p^{(i)} < 0.5 \end{cases}",
    hints=[
        "Predict whichever class the model finds more probable, and class 1 when it is torn.",
        "Comparing an array with a number gives an array of True and False. p is 0.5 exactly "
        "where z is 0.",
        "Get the probabilities from your predict_proba, compare them with 0.5 so that the tie "
        "counts, and return the outcome as 0 and 1.",
    ],
    model=predicting.labels,
    mistakes=[
        *ranked(
            predicting.labels,
            [predicting.STRICT_THRESHOLD, predicting.SCORE_AGAINST_HALF, predicting.IGNORES_BIAS],
            [*predicting.LABELS, *predicting.score_slips(KIND)],
        ),
        *example_loop_slips(logistic.predict),
    ],
)
def predict(draw: Draw) -> tuple:
    X, w, b = cases.classifier(draw, draw.m if draw.index < 10 else 8)
    if draw.index < 10 and draw.by_hand:
        # Halves multiply and add without rounding, so a tie among them is exact.
        b = float(-X[-1] @ w) if draw.index % 2 else b
        draw.require(b != 0 and np.abs(X @ w + b).max() <= cases.LARGEST_SCORE)
        return X, w, b
    if draw.index >= 10:
        # Close calls on both sides, for thresholds that are only a little off.
        X = X.astype(float)
        targets = draw.rng.permutation([-0.3, -0.05, -0.004, 0.004, 0.05, 0.3])
        X[1:7, 0] = (X[1:7, 0] + (targets - X[1:7] @ w - b) / w[0]).round(3)
    z = X @ w + b
    draw.require(np.all((np.abs(z) > 0.00105) & (np.abs(z - 0.5) > 0.00105)))
    return X, w, b


BOUNDARY_SIGN = Mistake(
    "wrong_sign",
    "lost a sign in solving for x2",
    "A sign is lost in solving for x2. A term changes sign when it crosses the equals sign: put "
    "your x2 back into the equation to check.",
)
BOUNDARY_WEIGHTS = Mistake(
    "swapped_weights",
    "swapped the two weights",
    "The two weights have changed places, so this solves for the other feature. w[0] goes with x1.",
)
BOUNDARY_DIVISION = Mistake(
    "missing_division",
    "did not divide by the second weight",
    "x2 is not freed of its own weight. Undo that multiplication on the whole of the other side.",
)
BOUNDARY_BRACKETS = Mistake(
    "misplaced_parentheses",
    "divided only one term by the second weight",
    "Only one of the two terms is divided by x2's weight. Check the brackets.",
)
BOUNDARY_AT_HALF = Mistake(
    "wrong_threshold",
    "drew the boundary at z = 0.5",
    "This is the line where z is 0.5. The boundary is where the probability is 0.5: work out "
    "which z that matches.",
)


def _boundary(made: Made, w: np.ndarray, b: float, x1: np.ndarray) -> np.ndarray:
    first, second = w[::-1] if BOUNDARY_WEIGHTS in made else w
    b = (0 if predicting.IGNORES_BIAS in made else b) - (0.5 if BOUNDARY_AT_HALF in made else 0)
    sign = 1 if BOUNDARY_SIGN in made else -1
    return sign * (first * x1 + b) / (1 if BOUNDARY_DIVISION in made else second)


@exercise(
    logistic.decision_boundary,
    formula=r"w_0\,x_1 + w_1\,x_2 + b = 0",
    hints=[
        "On the boundary the score is 0. With x1 known, that is one equation in one unknown.",
        "Move the terms without x2 to the other side, then divide that whole side by x2's weight.",
        "Compute the part of the score that does not involve x2, negate it, and divide by w[1]. "
        "Array arithmetic does this for every x1 at once.",
    ],
    model=_boundary,
    mistakes=[
        BOUNDARY_SIGN,
        predicting.IGNORES_BIAS,
        BOUNDARY_WEIGHTS,
        BOUNDARY_DIVISION,
        BOUNDARY_AT_HALF,
        *written_as(
            BOUNDARY_SIGN,
            lambda w, b, x1: (b - w[0] * x1) / w[1],
            lambda w, b, x1: (w[0] * x1 - b) / w[1],
        ),
        *written_as(
            BOUNDARY_BRACKETS,
            lambda w, b, x1: -w[0] * x1 - b / w[1],
            lambda w, b, x1: -w[0] * x1 / w[1] - b,
        ),
        *written_as(BOUNDARY_DIVISION, lambda w, b, x1: -(w[0] * x1 + b) * w[1]),
        *example_loop_slips(logistic.decision_boundary),
    ],
)
def decision_boundary(draw: Draw) -> tuple:
    w = draw.weights(2, low=-3, high=3)
    draw.require(abs(w[1]) > 0.25)
    return w, draw.number(), draw.data(draw.m)


OTHER_LABEL = Mistake(
    "swapped_labels",
    "gave the probability of the other label",
    "Examples get the probability of the label that they do not have. p is always the "
    "probability of class 1.",
    topic="M10",
)
PREDICTED_LABEL = Mistake(
    "ignores_target",
    "gave the probability of the predicted label",
    "This is the probability of the label that the model prefers. The observed label y decides, "
    "even when the model is wrong.",
    topic="M10",
)
ONE_CLASS_ONLY = Mistake(
    "missing_term",
    "handled only one of the labels",
    "Examples of one class get probability 0. The model gives some probability to each label.",
    topic="M10",
)
COMPLEMENT_SIGN = Mistake(
    "wrong_sign",
    "flipped a sign in class 0's probability",
    "The probability for label 0 falls outside 0 to 1. Check the signs in the complement.",
)
RETURNS_LOSS = Mistake(
    "returns_loss",
    "took the logarithm",
    "A logarithm is taken, as for the loss. This exercise stops one step earlier, at the "
    "probability.",
)


@exercise(
    logistic.true_class_probability,
    formula=r"q^{(i)} = \begin{cases} p^{(i)} & y^{(i)} = 1 \\ 1 - p^{(i)} & y^{(i)} = 0"
    r"\end{cases}",
    hints=[
        "A model that says 0.9 for class 1 has also said 0.1 for class 0.",
        "The result has shape (m,). np.where chooses between two arrays, entry by entry.",
        "Keep p where the label is 1, take its complement where the label is 0, and put both in "
        "a new array.",
    ],
    mistakes=[
        *written_as(P_FOR_BOTH_LABELS, lambda p, y: p),
        *written_as(OTHER_LABEL, lambda p, y: np.abs(y - p), lambda p, y: 1 - p),
        *written_as(PREDICTED_LABEL, lambda p, y: np.maximum(p, 1 - p)),
        *written_as(ONE_CLASS_ONLY, lambda p, y: y * p, lambda p, y: (1 - y) * (1 - p)),
        *written_as(COMPLEMENT_SIGN, lambda p, y: p + y - 1, lambda p, y: p + 1 - y),
        *written_as(
            RETURNS_LOSS,
            lambda p, y: -np.log(np.abs(p + y - 1)),
            lambda p, y: np.log(np.abs(p + y - 1)),
        ),
        *example_loop_slips(logistic.true_class_probability),
    ],
)
def true_class_probability(draw: Draw) -> tuple:
    return draw.data(draw.m, low=0.02, high=0.98), draw.labels(draw.m)


@exercise(
    logistic.compute_cost,
    points=2,
    cases=cases.CASES,
    formula=r"J = -\frac{1}{m} \sum_{i} \left[ y^{(i)} \ln p^{(i)} + (1 - y^{(i)}) "
    r"\ln (1 - p^{(i)}) \right]",
    hints=[
        "An example's loss is small when its true label was given a high probability, and grows "
        "without limit as that probability nears 0.",
        "Each label switches one of the two terms off, which leaves minus the log of the true "
        "label's probability. np.log is the natural one, and there is no 1/2.",
        "Get the probabilities, turn them into those of the true labels, take minus the log of "
        "each, and average.",
    ],
    **cost_check(KIND),
)
def compute_cost(draw: Draw) -> tuple:
    return cases.evaluation(draw, KIND)


@exercise(
    logistic.compute_gradient,
    points=2,
    formula=r"\frac{\partial J}{\partial w_j} = \frac{1}{m} \sum_{i} (p^{(i)} - y^{(i)})\,x_j^{(i)}"
    r"\qquad \frac{\partial J}{\partial b} = \frac{1}{m} \sum_{i} (p^{(i)} - y^{(i)})",
    hints=[
        "The log's derivative cancels the sigmoid's, which leaves linear regression's gradient "
        "with another prediction in it.",
        "The errors are probabilities minus labels, of shape (m,). dj_dw has shape (n,), a slope "
        "for each column of X.",
        "Get the probabilities and subtract the labels. Average those errors against each column "
        "for the weights, and by themselves for the bias.",
    ],
    **gradient_check(KIND),
)
def compute_gradient(draw: Draw) -> tuple:
    return cases.evaluation(draw, KIND)


@exercise(
    logistic.gradient_descent,
    points=2,
    cases=cases.CASES,
    formula=r"\mathbf{w} \leftarrow \mathbf{w} - \alpha \nabla_{\mathbf{w}} J \qquad "
    r"b \leftarrow b - \alpha \frac{\partial J}{\partial b}",
    hints=[
        "Descent does not care which model it trains. Only the gradient and the cost are new.",
        "One gradient an iteration serves both updates, and J_history ends up with num_iters "
        "entries. Updating in place would change the caller's w_in.",
        "Start from a float copy of w_in. In each iteration: take this unit's gradient, update w "
        "and b, append this unit's cost. Return after the loop.",
    ],
    **descent_check(KIND),
)
def gradient_descent(draw: Draw) -> tuple:
    return cases.descent(draw, KIND)
