from grader.authoring import Draw, exercise

from .. import convergence


@exercise(convergence.hessian, returns=[], points=1)
def hessian(draw: Draw) -> tuple:
    return (draw.data(draw.m + draw.n + 3, draw.n),)


@exercise(convergence.has_unique_minimum, returns=[], points=1)
def has_unique_minimum(draw: Draw) -> tuple:
    return (draw.data(draw.m + draw.n + 3, draw.n),)


@exercise(convergence.condition_number, returns=[], points=1)
def condition_number(draw: Draw) -> tuple:
    return (draw.data(draw.m + draw.n + 3, draw.n),)


@exercise(convergence.max_learning_rate, returns=[], points=1)
def max_learning_rate(draw: Draw) -> tuple:
    return (draw.data(draw.m + draw.n + 3, draw.n),)


@exercise(convergence.first_converged, returns=[], points=1)
def first_converged(draw: Draw) -> tuple:
    return (draw.data(draw.m), 1.0)


@exercise(convergence.pick_learning_rate, returns=[], points=1)
def pick_learning_rate(draw: Draw) -> tuple:
    return (draw.data(3, low=0), -draw.data(3, 4, low=0).cumsum(axis=1))


@exercise(convergence.minibatch_gradient, returns=["dj_dw", "dj_db"], points=1)
def minibatch_gradient(draw: Draw) -> tuple:
    return (
        draw.data(draw.m, draw.n, low=-1, high=1),
        draw.data(draw.m),
        draw.weights(draw.n, low=-1, high=1),
        draw.number(-1, 1),
        draw.rng.permutation(draw.m)[:2],
    )
