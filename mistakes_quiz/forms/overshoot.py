"""M6: passing the minimum is no failure."""

import math
from random import Random

import numpy as np

from mistakes_quiz.answers.numeric import NONE, Construction, Numbers
from mistakes_quiz.forms.draws import nonzero
from mistakes_quiz.notation import block, given, num, par, square, terms
from mistakes_quiz.question import Question

CURVATURES = (0.04, 0.1, 0.2, 0.4, 0.5, 1, 2.5, 4, 5, 8, 10, 16, 20, 25, 40, 50, 100, 200, 500)


def _parabola(rng: Random) -> tuple[float, str, str]:
    """A curvature, a prompt's opening, and the first line of the working."""
    curvature, best = rng.choice(CURVATURES), nonzero(rng, 6)
    cost = terms((curvature / 2, square("w", best)), (rng.randint(0, 5), ""))
    return (
        curvature,
        f"Gradient descent with a fixed alpha starts at w = 0 on this cost:{block(f'J = {cost}')}",
        f"The second derivative is c = {num(curvature)}, and each step multiplies the distance "
        "to the minimum by r = 1 - alpha*c.",
    )


def alpha_bound(rng: Random) -> Question:
    c, opening, shrinking = _parabola(rng)
    return Question(
        f"{opening}It converges for every positive alpha below some bound, and for none above. "
        "What is that bound?",
        Numbers(
            2 / c,
            (1 / c, "That is where overshooting starts. Beyond it the swings still shrink."),
            (4 / c, "That takes the factor in front for the curvature, which is twice as much."),
        ),
        f"{shrinking} It converges while r > -1, so for alpha < 2/{num(c)} = {num(2 / c)}.",
    )


def overshoot_and_converge(rng: Random) -> Question:
    c, opening, shrinking = _parabola(rng)

    def check(alpha: np.ndarray) -> str | None:
        ratio = round(1 - float(alpha) * c, 12)
        if -1 < ratio < 0:
            return None
        outcome = "never passes the minimum" if ratio >= 0 else "swings without ever settling"
        return f"Your alpha gives r = {num(ratio)}, so w {outcome}."

    return Question(
        f"{opening}Give any alpha with which w jumps past the minimum at every step, and still "
        "converges to it.",
        Construction(
            1.5 / c,
            check,
            (NONE, "Overshooting is harmless so long as each swing is smaller than the last."),
            (1 / c, "That lands on the minimum in one step. A larger alpha can still converge."),
        ),
        f"{shrinking} You need -1 < r < 0, so {num(1 / c)} < alpha < {num(2 / c)}. "
        f"With alpha = {num(1.5 / c)}, r = -0.5.",
    )


def where_swings_end(rng: Random) -> Question:
    up, down = rng.choice([(1, 2), (1, 3), (2, 3), (1, 4), (3, 4)])
    ratio, best, start = -up / down, nonzero(rng, 9), nonzero(rng, 2) * down**2
    w = [round(best + start * ratio**step) for step in range(3)]
    return Question(
        "Gradient descent with a fixed alpha runs on a quadratic cost with one weight. "
        "Its first three values of w swing to and fro."
        + given(w=w)
        + "What value does w approach? Type inf if the swings grow without bound.",
        Numbers(
            best,
            (math.inf, "It overshoots, but each swing is smaller than the last, so it settles."),
            ((w[1] + w[2]) / 2, "The minimum is not midway: it lies nearer to the later value."),
        ),
        f"The steps are {w[1] - w[0]} and {w[2] - w[1]}, so each is r = -{up}/{down} times the "
        f"last. They add up to {w[1] - w[0]}/(1 - r) = {-start}, and w ends at "
        f"{w[0]} + {par(-start)} = {best}.",
    )


FORMS = (alpha_bound, overshoot_and_converge, where_swings_end)
