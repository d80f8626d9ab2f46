from grader.authoring import Draw, exercise

from .. import linear


@exercise(linear.predict, returns=[], points=1)
def predict(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
    )


@exercise(linear.compute_cost, returns=[], points=1)
def compute_cost(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.data(draw.m),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
    )


@exercise(linear.compute_gradient, returns=["dj_dw", "dj_db"], points=1)
def compute_gradient(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.data(draw.m),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
    )


@exercise(linear.gradient_descent, returns=["w", "b", "J_history"], points=1)
def gradient_descent(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.data(draw.m),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
        0.1,
        3,
    )


@exercise(linear.normal_equation, returns=["w", "b"], points=1)
def normal_equation(draw: Draw) -> tuple:
    return (draw.data(draw.m + draw.n + 3, draw.n), draw.data(draw.m + draw.n + 3))
