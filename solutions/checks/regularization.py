from grader.authoring import Draw, exercise

from .. import regularization


@exercise(regularization.compute_cost_linear_reg, returns=[], points=1)
def compute_cost_linear_reg(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.data(draw.m),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
        0.5,
    )


@exercise(regularization.compute_gradient_linear_reg, returns=["dj_dw", "dj_db"], points=1)
def compute_gradient_linear_reg(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.data(draw.m),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
        0.5,
    )


@exercise(regularization.compute_cost_logistic_reg, returns=[], points=1)
def compute_cost_logistic_reg(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.labels(draw.m),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
        0.5,
    )


@exercise(regularization.compute_gradient_logistic_reg, returns=["dj_dw", "dj_db"], points=1)
def compute_gradient_logistic_reg(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.labels(draw.m),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
        0.5,
    )


@exercise(regularization.regularized_update, returns=["w", "b"], points=1)
def regularized_update(draw: Draw) -> tuple:
    return (
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
        0.1,
        0.5,
        draw.m,
    )


@exercise(regularization.gradient_descent_reg, returns=["w", "b", "J_history"], points=1)
def gradient_descent_reg(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.labels(draw.m),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
        0.1,
        3,
        0.5,
    )


@exercise(regularization.ridge_closed_form, returns=["w", "b"], points=1)
def ridge_closed_form(draw: Draw) -> tuple:
    return (draw.data(draw.m, draw.n, low=-1, high=1), draw.data(draw.m), 0.5)


@exercise(regularization.choose_lambda, returns=[], points=1)
def choose_lambda(draw: Draw) -> tuple:
    return (
        draw.data(draw.m + draw.n + 3, draw.n),
        draw.data(draw.m + draw.n + 3),
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.data(draw.m),
        draw.data(3, low=0),
    )
