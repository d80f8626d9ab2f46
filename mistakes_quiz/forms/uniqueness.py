"""M7: a convex cost may have many minimizers."""

import math
from random import Random

import numpy as np

from mistakes_quiz.answers.numeric import NONE, Construction, Numbers, vanishes
from mistakes_quiz.forms.draws import nonzero, nonzeros
from mistakes_quiz.notation import block, given, num, par, terms, vec
from mistakes_quiz.question import Question

MODEL = "f = w1*x1 + w2*x2 + b"


def second_minimizer(rng: Random) -> Question:
    x1 = sorted(rng.sample(range(6), 3))
    factor, shift = nonzero(rng, 3), rng.choice((0, nonzero(rng)))
    rows = np.array([[x, factor * x + shift, 1] for x in x1])
    first = np.array(nonzeros(rng, 3, 4))
    y, along = rows @ first, np.array([factor, -1, shift])

    def check(other: np.ndarray) -> str | None:
        distance = math.dist(other, first)
        if distance < 1e-9:
            return "That is the minimizer you were given."
        if not vanishes(np.abs(rows @ other - y).max(), 4 * distance):
            return f"Your model predicts {vec(rows @ other)}, so its cost is above 0."
        return None

    reply = "Convexity rules out separate valleys, but the one valley may have a flat floor."
    return Question(
        f"The squared-error cost of {MODEL} is convex. On this data the parameters below "
        "minimize it, with J = 0."
        + given(x1=x1, x2=rows[:, 1], y=y, w1=first[0], w2=first[1], b=first[2])
        + "Give different parameters that also minimize it, or type none.",
        Construction(first + along, check, (NONE, reply), names=("w1", "w2", "b")),
        f"In every row x2 = {terms((factor, 'x1'), (shift, ''))}. So adding any multiple of "
        f"{vec(along)} to (w1, w2, b) changes no prediction: {vec(first + along)} has J = 0 too.",
    )


def dimension_of_minimizers(rng: Random) -> Question:
    distinct, repeats, dimension = rng.randint(3, 9), rng.randint(1, 3), rng.randint(2, 16)
    features = distinct + dimension - 1
    return Question(
        f"A linear model with {features} features and an intercept b is fit by least squares, "
        f"with no penalty, to {distinct + repeats} examples. Of the rows of [X, 1], {distinct} "
        "are linearly independent, and the rest are copies of those. The cost is convex.\n\n"
        "What is the dimension of the set of minimizers (w, b)? A point has 0, and a line has 1.",
        Numbers(
            dimension,
            (0, "That would be one solution. Convexity does not give that; full column rank does."),
            (dimension - 1, "That leaves out b, which is a parameter too."),
            whole=True,
        ),
        f"There are {features} + 1 = {features + 1} parameters, and [X, 1] has rank {distinct}. "
        f"That leaves {features + 1} - {distinct} = {dimension} directions that change no "
        "prediction.",
    )


def entry_that_breaks_it(rng: Random) -> Question:
    x1 = sorted(rng.sample(range(1, 9), 3))
    factor, shift = nonzero(rng, 4), nonzero(rng, 7)
    x2 = [factor * x + shift for x in x1]

    def check(entry: np.ndarray) -> str | None:
        if math.isclose(entry, x2[2], abs_tol=1e-9):
            return None
        return f"With t = {num(float(entry))}, [X, 1] has rank 3, so the minimizer is unique."

    answer = Construction(
        x2[2],
        check,
        (NONE, "The cost is convex for every t, but convex does not mean one solution."),
        (x2[1] / x1[1] * x1[2], "x2 need not be a multiple of x1: the column of ones counts too."),
    )
    return Question(
        f"The model {MODEL} is fit by least squares to three examples."
        + block(f"x1 = {vec(x1)}", f"x2 = [{x2[0]}, {x2[1]}, t]")
        + "Give a value of t for which the cost has more than one minimizer, or type none.",
        answer,
        f"[X, 1] loses rank when x2 is a combination of x1 and the ones. The first two rows give "
        f"x2 = {terms((factor, 'x1'), (shift, ''))}, so t = {factor}*{x1[2]} + {par(shift)} = "
        f"{x2[2]}.",
    )


FORMS = (second_minimizer, dimension_of_minimizers, entry_that_breaks_it)
