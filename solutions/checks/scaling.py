from grader.authoring import Draw, exercise

from .. import scaling


@exercise(scaling.zscore_fit, returns=["mu", "sigma"], points=1)
def zscore_fit(draw: Draw) -> tuple:
    return (draw.data(draw.m + draw.n + 3, draw.n),)


@exercise(scaling.zscore_transform, returns=[], points=1)
def zscore_transform(draw: Draw) -> tuple:
    return (draw.data(draw.m, draw.n, low=-1, high=1), draw.data(draw.n), draw.data(draw.n, low=1))


@exercise(scaling.zscore_train_test, returns=["Z_train", "Z_test"], points=2)
def zscore_train_test(draw: Draw) -> tuple:
    return (draw.data(draw.m + draw.n + 3, draw.n), draw.data(draw.m, draw.n, low=-1, high=1))


@exercise(scaling.max_scale, returns=[], points=1)
def max_scale(draw: Draw) -> tuple:
    return (draw.data(draw.m + draw.n + 3, draw.n), draw.data(draw.m, draw.n, low=-1, high=1))


@exercise(scaling.mean_normalize, returns=[], points=1)
def mean_normalize(draw: Draw) -> tuple:
    return (draw.data(draw.m + draw.n + 3, draw.n), draw.data(draw.m, draw.n, low=-1, high=1))


@exercise(scaling.min_max_scale, returns=[], points=1)
def min_max_scale(draw: Draw) -> tuple:
    return (draw.data(draw.m + draw.n + 3, draw.n), draw.data(draw.m, draw.n, low=-1, high=1))


@exercise(scaling.add_product_feature, returns=[], points=1)
def add_product_feature(draw: Draw) -> tuple:
    return (draw.data(draw.m, draw.n, low=-1, high=1), 0, draw.n - 1)


@exercise(scaling.polynomial_features, returns=[], points=1)
def polynomial_features(draw: Draw) -> tuple:
    return (draw.data(draw.m), 3)
