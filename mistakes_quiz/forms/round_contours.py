"""Q8: scaling, the shape of the contours and the condition number."""

import math
from random import Random

from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.figures.model import contour_map
from mistakes_quiz.forms.draws import nonzero
from mistakes_quiz.notation import given, num
from mistakes_quiz.question import Question

WITHOUT_B = "Leave b out of account: the Hessian is X^T X / m."


def axis_ratio(rng: Random) -> Question:
    small, ratio = rng.choice((0.5, 1, 2, 3, 4, 5)), rng.choice((1.5, 2.5, *range(2, 13)))
    large = small * ratio**2
    return Question(
        "The Hessian of a least-squares cost with two weights has these eigenvalues."
        + given(eigenvalues=rng.sample([small, large], 2))
        + "Its contours are ellipses. How many times as long as the short axis is the long one?",
        Numbers(
            ratio,
            (ratio**2, "That is the condition number. The axes go with its square root."),
            (1 / ratio, "That is the short axis over the long one."),
        ),
        f"Along an axis J grows as eigenvalue*distance^2, so an axis goes as 1/sqrt(eigenvalue). "
        f"The ratio is sqrt({num(large)}/{num(small)}) = {num(ratio)}.",
    )


def condition_from_plot(rng: Random) -> Question:
    across, up = rng.randint(1, 8), rng.randint(1, 4)
    short, long = sorted((across, up))
    ratio = long / short
    return Question(
        "The plot shows one contour of a least-squares cost with two weights. The ends of its axes "
        "lie at whole values of w1 and w2. What is the condition number of the Hessian?",
        Numbers(
            ratio**2,
            (ratio, "That is the axis ratio. The condition number is its square."),
            (1 / ratio**2, "The condition number is the largest eigenvalue over the smallest."),
        ),
        f"The contour reaches {across} from the centre along w1, and {up} along w2. The "
        f"eigenvalues go as 1/axis^2, so their ratio is ({long}/{short})^2 = {num(ratio**2)}.",
        (contour_map(("w1", "w2"), (nonzero(rng), nonzero(rng)), [(across, up)]),),
    )


def scale_to_circles(rng: Random) -> Question:
    sigma1, sigma2 = rng.sample((1, 2, 3, 4, 5, 6, 8, 10, 20), 2)
    factor = sigma1 / sigma2
    return Question(
        f"The features x1 and x2 have mean 0. {WITHOUT_B}"
        + given(hessian=[[sigma1**2, 0], [0, sigma2**2]])
        + "By what positive number must x2 be multiplied to make the contours circles?",
        Numbers(
            factor,
            (factor**2, "The Hessian's entry is mean(x2^2), so it goes with the factor's square."),
            (1 / factor, "That moves the eigenvalues further apart."),
        ),
        f"Circles need equal eigenvalues: {sigma2**2}*k^2 = {sigma1**2}, so k = {sigma1}/{sigma2} "
        f"= {num(factor)}. The condition number is then 1.",
    )


def after_zscoring(rng: Random) -> Question:
    rho = rng.choice((-1, 1)) * rng.choice((0.2, 0.25, 0.4, 0.5, 0.6, 0.75, 0.8, 0.9, 0.95, 0.98))
    high, low = 1 + abs(rho), 1 - abs(rho)
    return Question(
        "Two features have these standard deviations, and the correlation rho."
        + given(sigma1=rng.randint(1, 9), sigma2=10 * rng.randint(2, 9), rho=rho)
        + f"Both are z-scored. {WITHOUT_B} What is its condition number then?",
        Numbers(
            high / low,
            (1, "Z-scoring evens out the scales, but it leaves the correlation."),
            (math.sqrt(high / low), "That is the contours' axis ratio, the square root of it."),
            (low / high, "The condition number is the largest eigenvalue over the smallest."),
        ),
        f"The Hessian becomes [[1, {num(rho)}], [{num(rho)}, 1]], with eigenvalues {num(high)} and "
        f"{num(low)}. Their ratio is {num(high / low)}.",
    )


FORMS = (axis_ratio, condition_from_plot, scale_to_circles, after_zscoring)
SELFTEST = (scale_to_circles, axis_ratio, after_zscoring)
