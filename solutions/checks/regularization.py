"""Checks for regularization."""

import numpy as np

from grader.authoring import Draw, exercise

from .. import regularization
from . import _cases as cases
from . import _decay as decay
from . import _validation as validation
from ._closed_forms import closed_form_check
from ._costs import cost_check
from ._descents import descent_check
from ._gradients import gradient_check
from ._modelling import NONE, Kind

LINEAR = Kind(regularized=True)
LOGISTIC = Kind(logistic=True, regularized=True)


@exercise(
    regularization.compute_cost_linear_reg,
    formula=r"J = \frac{1}{2m} \sum_i \left(f^{(i)} - y^{(i)}\right)^2 "
    r"+ \frac{\lambda}{2m} \sum_j w_j^2",
    hints=[
        "The cost has two parts: how badly the model fits, and how large its weights are.",
        "The first sum runs over the m examples and the second over the n weights, but both are "
        "divided by 2m. b stays out of the penalty.",
        "Compute the ordinary squared-error cost. Separately, add up the squared weights and "
        "scale that by lambda over 2m. Return the two added together.",
    ],
    **cost_check(LINEAR),
)
def compute_cost_linear_reg(draw: Draw) -> tuple:
    return cases.evaluation(draw, LINEAR)


@exercise(
    regularization.compute_gradient_linear_reg,
    points=2,
    formula=r"\frac{\partial J}{\partial w_j} = \frac{1}{m} \sum_i (f^{(i)} - y^{(i)})\,x_j^{(i)} "
    r"+ \frac{\lambda}{m} w_j",
    hints=[
        "The gradient of a sum is the sum of the gradients: the old one, plus the penalty's.",
        "Differentiating a weight's square brings down a 2, which cancels the half. The penalty "
        "has no b in it, so dj_db does not change.",
        "Compute the ordinary linear gradient, averages and all. Then add lambda over m times "
        "each weight to that weight's slope.",
    ],
    **gradient_check(LINEAR),
)
def compute_gradient_linear_reg(draw: Draw) -> tuple:
    return cases.evaluation(draw, LINEAR)


@exercise(
    regularization.compute_cost_logistic_reg,
    points=2,
    cases=cases.CASES,
    formula=r"J = -\frac{1}{m} \sum_i \left[ y^{(i)} \ln p^{(i)} + (1 - y^{(i)}) "
    r"\ln (1 - p^{(i)}) \right] + \frac{\lambda}{2m} \sum_j w_j^2",
    hints=[
        "The penalty depends on the weights alone, so it is the same for either model.",
        "The cross-entropy is divided by m, and the penalty by 2m. Only the penalty has a half.",
        "Write a sigmoid helper, get the probabilities, and average the losses. Then add lambda "
        "over 2m times the sum of the squared weights.",
    ],
    **cost_check(LOGISTIC),
)
def compute_cost_logistic_reg(draw: Draw) -> tuple:
    return cases.evaluation(draw, LOGISTIC)


@exercise(
    regularization.compute_gradient_logistic_reg,
    points=2,
    formula=r"\frac{\partial J}{\partial w_j} = \frac{1}{m} \sum_i (p^{(i)} - y^{(i)})\,x_j^{(i)} "
    r"+ \frac{\lambda}{m} w_j",
    hints=[
        "This differs from the regularized linear gradient in one place: the prediction.",
        "The errors are probabilities minus labels. The penalty adds a vector of shape (n,) to "
        "dj_dw, and nothing to dj_db.",
        "Pass the scores through the sigmoid, subtract the labels, and average as usual. Then add "
        "lambda over m times the weights to their slopes.",
    ],
    **gradient_check(LOGISTIC),
)
def compute_gradient_logistic_reg(draw: Draw) -> tuple:
    return cases.evaluation(draw, LOGISTIC)


@exercise(
    regularization.regularized_update,
    returns=("w", "b"),
    formula=r"w_j \leftarrow \left(1 - \frac{\alpha\lambda}{m}\right) w_j "
    r"- \alpha \frac{\partial J}{\partial w_j}",
    hints=[
        "Every step first lets the weights decay a little towards 0. The bias does not decay.",
        "The decay factor is one number, usually just below 1. It multiplies the old weights, "
        "not the step.",
        "Work out the factor, multiply w by it, and subtract alpha times the slopes, all in a new "
        "array. Give b its ordinary step.",
    ],
    model=decay.update,
    mistakes=decay.UPDATE_SLIPS,
    terms=decay.UPDATE_TERMS,
)
def regularized_update(draw: Draw) -> tuple:
    w, b, dj_dw, dj_db = draw.weights(draw.n), draw.number(), draw.data(draw.n), draw.number()
    return w, b, dj_dw, dj_db, draw.pick(0.1, 0.5, 0.2), cases.lambda_(draw), draw.m + 2


@exercise(
    regularization.gradient_descent_reg,
    points=2,
    cases=cases.CASES,
    formula=r"w_j \leftarrow w_j - \alpha \left[ \frac{1}{m} \sum_i (p^{(i)} - y^{(i)})\,x_j^{(i)} "
    r"+ \frac{\lambda}{m} w_j \right]",
    hints=[
        "It is the usual descent, on the regularized logistic cost and its gradient.",
        "The penalty enters each step once: through the regularized gradient, or through weight "
        "decay, but not both. The recorded cost includes it too.",
        "Start from a float copy of w_in. In each iteration: take the regularized gradient, "
        "update w and b, append the regularized cost. Pass lambda_ to both helpers.",
    ],
    **descent_check(LOGISTIC),
)
def gradient_descent_reg(draw: Draw) -> tuple:
    return cases.descent(draw, LOGISTIC)


@exercise(
    regularization.ridge_closed_form,
    points=2,
    formula=r"\left(A^\top A + \lambda D\right) \theta = A^\top \mathbf{y}, \qquad "
    r"D = \operatorname{diag}(1, \ldots, 1, 0)",
    hints=[
        "This is the normal equation with lambda added along the diagonal, except in b's place.",
        "D has shape (n + 1, n + 1), and its 0 is at the same end as the column of ones. No m "
        "appears: it cancels.",
        "Append the ones, build D from an identity matrix, solve the system, and split the "
        "solution into w and b.",
    ],
    **closed_form_check(ridge=True),
)
def ridge_closed_form(draw: Draw) -> tuple:
    X = cases.well_conditioned(draw)
    return X, draw.data(len(X), low=-3, high=8), cases.lambda_(draw)


@exercise(
    regularization.choose_lambda,
    points=2,
    cases=20,
    formula=r"\lambda^* = \arg\min_{\lambda} J_{\text{val}}\left(\mathbf{w}_\lambda, "
    r"b_\lambda\right)",
    hints=[
        "The training cost always prefers the smallest lambda. Only unseen data can show that a "
        "penalty helped.",
        "Lambda is used in fitting and not in scoring. The training set is used in fitting and "
        "not in scoring either.",
        "For each lambda: fit with your ridge_closed_form, then take the validation cost with a "
        "lambda of 0. Return the lambda whose cost was lowest.",
    ],
    model=validation.choose_lambda,
    mistakes=validation.LAMBDA_SLIPS,
)
def choose_lambda(draw: Draw) -> tuple:
    X_train, k = cases.well_conditioned(draw), 2 + draw.m // 2
    X_val, w = draw.data(k, draw.n), draw.rng.choice([-1, 1], draw.n)
    train = X_train, (X_train @ w + draw.data(len(X_train), low=-2, high=8)).round(2)
    val = X_val, (X_val @ w + draw.data(k, low=-2, high=8)).round(2)
    # Close rivals in the later cases, where a fit or a score that is a little off picks another.
    grid = [0, 0.5, 1, 2, 5, 10, 20, 50] if draw.index < 10 else [0.5, 1, 2, 3, 4, 6, 8, 11]
    lambdas = np.sort(draw.rng.choice(grid, 5, replace=False))
    costs = validation.validation_costs(NONE, train, val, lambdas)
    best, second = np.argsort(costs)[:2]
    draw.require(costs[second] > 1.001 * costs[best])
    draw.require((best == 0) == (draw.index == 5) and (best < 4 or draw.index < 10))
    others = draw.rng.permutation(np.delete(lambdas, best))
    return *train, *val, np.insert(others, draw.index % 5, lambdas[best])
