"""Checks for linear regression with one feature."""

from grader.authoring import Draw, exercise

from .. import univariate
from . import _cases as cases
from ._costs import cost_check
from ._descents import descent_check
from ._gradients import gradient_check
from ._modelling import Kind
from ._predictions import prediction_check

KIND = Kind(univariate=True)


@exercise(
    univariate.predict,
    formula=r"f^{(i)} = w\,x^{(i)} + b",
    hints=[
        "Every example goes through the same line: scale its input by the slope, then shift it.",
        "x has shape (m,) and so has the result. Arithmetic between an array and a number acts "
        "on every entry.",
        "Multiply the inputs by the weight, add the bias, and return that. With a loop, collect "
        "one float an example and return after the loop.",
    ],
    **prediction_check(KIND, univariate.predict),
)
def predict(draw: Draw) -> tuple:
    return draw.data(draw.m), draw.number(), draw.number()


@exercise(
    univariate.compute_cost,
    formula=r"J(w, b) = \frac{1}{2m} \sum_{i} \left(w\,x^{(i)} + b - y^{(i)}\right)^2",
    hints=[
        "The cost is one number that says how far the predictions are from the targets overall.",
        "There are m errors, each a prediction minus its target. Square each one before adding, "
        "and divide the total by 2m.",
        "Get the predictions from your predict, subtract the targets, square, add up, and divide "
        "once at the very end.",
    ],
    **cost_check(KIND),
)
def compute_cost(draw: Draw) -> tuple:
    return cases.evaluation(draw, KIND)


@exercise(
    univariate.compute_gradient,
    points=2,
    formula=r"\frac{\partial J}{\partial w} = \frac{1}{m} \sum_{i} (f^{(i)} - y^{(i)})\,x^{(i)}"
    r"\qquad \frac{\partial J}{\partial b} = \frac{1}{m} \sum_{i} (f^{(i)} - y^{(i)})",
    hints=[
        "Raising b lifts every prediction equally. Raising w lifts each in proportion to its x.",
        "Both slopes are averages over the examples: of the error times x for w, and of the "
        "error alone for b. Nothing is squared or halved.",
        "Work out the errors once, as prediction minus target. Average them with and without the "
        "factor x, and return w's slope first.",
    ],
    **gradient_check(KIND),
)
def compute_gradient(draw: Draw) -> tuple:
    return cases.evaluation(draw, KIND)


@exercise(
    univariate.gradient_descent,
    points=2,
    cases=cases.CASES,
    formula=r"w \leftarrow w - \alpha \frac{\partial J}{\partial w} \qquad "
    r"b \leftarrow b - \alpha \frac{\partial J}{\partial b}",
    hints=[
        "The gradient points uphill, so a small step the other way lowers the cost. Repeat that.",
        "Each parameter moves by alpha times its own slope. One call of compute_gradient serves "
        "both, and J_history ends up with num_iters entries.",
        "Start from w_in and b_in with an empty list. In each iteration: take the gradient, update "
        "both parameters, append the new cost. Return after the loop.",
    ],
    **descent_check(KIND),
)
def gradient_descent(draw: Draw) -> tuple:
    return cases.descent(draw, KIND)
