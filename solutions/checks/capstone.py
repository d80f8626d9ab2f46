from grader.authoring import Draw, exercise

from .. import capstone


@exercise(capstone.predict_body_mass, returns=[], points=1)
def predict_body_mass(draw: Draw) -> tuple:
    return (
        draw.data(draw.m + draw.n + 3, draw.n),
        draw.data(draw.m + draw.n + 3),
        draw.data(draw.m, draw.n, low=-1, high=1),
        0.1,
        3,
        0.5,
    )


@exercise(capstone.predict_sex, returns=[], points=1)
def predict_sex(draw: Draw) -> tuple:
    return (
        draw.data(draw.m + draw.n + 3, draw.n),
        draw.labels(draw.m + draw.n + 3),
        draw.data(draw.m, draw.n, low=-1, high=1),
        0.1,
        3,
        0.5,
    )
