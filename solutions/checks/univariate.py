from grader.authoring import Draw, exercise

from .. import univariate


@exercise(univariate.predict, returns=[], points=1)
def predict(draw: Draw) -> tuple:
    return (draw.data(draw.m), draw.number(), draw.number())


@exercise(univariate.compute_cost, returns=[], points=1)
def compute_cost(draw: Draw) -> tuple:
    return (draw.data(draw.m), draw.data(draw.m), draw.number(), draw.number())


@exercise(univariate.compute_gradient, returns=["dj_dw", "dj_db"], points=1)
def compute_gradient(draw: Draw) -> tuple:
    return (draw.data(draw.m), draw.data(draw.m), draw.number(), draw.number())


@exercise(univariate.gradient_descent, returns=["w", "b", "J_history"], points=1)
def gradient_descent(draw: Draw) -> tuple:
    return (draw.data(draw.m), draw.data(draw.m), draw.number(), draw.number(), 0.1, 3)
