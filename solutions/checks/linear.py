"""Checks for linear regression with many features."""

from grader.authoring import Draw, exercise

from .. import linear
from . import _cases as cases
from ._closed_forms import closed_form_check
from ._costs import cost_check
from ._descents import descent_check
from ._gradients import gradient_check
from ._modelling import Kind
from ._predictions import prediction_check

KIND = Kind()


@exercise(
    linear.predict,
    formula=r"f^{(i)} = \mathbf{w} \cdot \mathbf{x}^{(i)} + b",
    hints=[
        "One example's prediction is the dot product of its row with the weights, plus the bias.",
        "An (m, n) matrix times an (n,) vector gives (m,): one dot product a row. The operator "
        "for that is @, whereas a star multiplies entry by entry.",
        "Take every row's dot product with w, then add b once to each. With loops, start each "
        "row's sum afresh.",
    ],
    **prediction_check(KIND, linear.predict),
)
def predict(draw: Draw) -> tuple:
    return draw.data(draw.m, draw.n), draw.weights(draw.n), draw.number()


@exercise(
    linear.compute_cost,
    formula=r"J(\mathbf{w}, b) = \frac{1}{2m} \sum_{i} \left(f^{(i)} - y^{(i)}\right)^2",
    hints=[
        "Only the prediction has changed since the one-feature cost. The rest is the same.",
        "Predictions and targets both have shape (m,), so their difference has too. m is the "
        "number of rows of X.",
        "Call your predict, subtract the targets, square each error, add up, and divide by 2m.",
    ],
    **cost_check(KIND),
)
def compute_cost(draw: Draw) -> tuple:
    return cases.evaluation(draw, KIND)


@exercise(
    linear.compute_gradient,
    points=2,
    formula=r"\frac{\partial J}{\partial w_j} = \frac{1}{m} \sum_{i} (f^{(i)} - y^{(i)})\,x_j^{(i)}"
    r"\qquad \frac{\partial J}{\partial b} = \frac{1}{m} \sum_{i} (f^{(i)} - y^{(i)})",
    hints=[
        "Each weight has a slope of its own, made from the same errors and its own column of X.",
        "The errors have shape (m,) and dj_dw has shape (n,). The transpose of X, of shape "
        "(n, m), takes the one to the other.",
        "Work out the errors once. Take each column's dot product with them and divide by m. "
        "The bias's slope is their plain average. Return the weights' slopes first.",
    ],
    **gradient_check(KIND),
)
def compute_gradient(draw: Draw) -> tuple:
    return cases.evaluation(draw, KIND)


@exercise(
    linear.gradient_descent,
    points=2,
    cases=cases.CASES,
    formula=r"\mathbf{w} \leftarrow \mathbf{w} - \alpha \nabla_{\mathbf{w}} J \qquad "
    r"b \leftarrow b - \alpha \frac{\partial J}{\partial b}",
    hints=[
        "This is the one-feature loop again, with an array of weights that all move together.",
        "w and dj_dw both have shape (n,). The operator -= changes an array in place, the "
        "caller's included, and cannot put fractions into an integer array.",
        "Start from a float copy of w_in. In each iteration: take the gradient once, update w "
        "and b, append the new cost. Return after the loop.",
    ],
    **descent_check(KIND),
)
def gradient_descent(draw: Draw) -> tuple:
    return cases.descent(draw, KIND)


@exercise(
    linear.normal_equation,
    points=2,
    formula=r"A^\top A\,\theta = A^\top \mathbf{y}, \qquad A = [X, \mathbf{1}], \quad "
    r"\theta = (\mathbf{w}, b)",
    hints=[
        "Treat b as one more weight, whose feature is 1 for every example.",
        "A has shape (m, n + 1), so the system has n + 1 equations and theta has n + 1 entries. "
        "See np.column_stack and np.linalg.solve.",
        "Append the ones, form the two sides of the system, and solve it. The last entry of the "
        "solution is b, and the rest is w.",
    ],
    **closed_form_check(ridge=False),
)
def normal_equation(draw: Draw) -> tuple:
    X = cases.well_conditioned(draw)
    return X, draw.data(len(X), low=-3, high=8)
