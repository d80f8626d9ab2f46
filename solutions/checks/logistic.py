from grader.authoring import Draw, exercise

from .. import logistic


@exercise(logistic.predict, returns=[], points=1)
def predict(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
    )


@exercise(logistic.compute_cost, returns=[], points=1)
def compute_cost(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.labels(draw.m),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
    )


@exercise(logistic.compute_gradient, returns=["dj_dw", "dj_db"], points=1)
def compute_gradient(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.labels(draw.m),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
    )


@exercise(logistic.gradient_descent, returns=["w", "b", "J_history"], points=1)
def gradient_descent(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.labels(draw.m),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
        0.1,
        3,
    )


@exercise(logistic.sigmoid, returns=[], points=1)
def sigmoid(draw: Draw) -> tuple:
    return (draw.data(draw.m, draw.n, low=-1, high=1),)


@exercise(logistic.predict_proba, returns=[], points=1)
def predict_proba(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
    )


@exercise(logistic.decision_boundary, returns=[], points=1)
def decision_boundary(draw: Draw) -> tuple:
    return (draw.weights(2), draw.number(), draw.data(draw.m))


@exercise(logistic.true_class_probability, returns=[], points=1)
def true_class_probability(draw: Draw) -> tuple:
    return (draw.data(draw.m, low=0.1, high=0.9), draw.labels(draw.m))
