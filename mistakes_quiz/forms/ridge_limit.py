"""Q6: ridge as lambda goes to infinity."""

from random import Random
from statistics import fmean

from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.forms.draws import nonzero
from mistakes_quiz.notation import given, num, par
from mistakes_quiz.question import Question

REPEATED = (
    "One feature has mean 0 and sum(x^2) = S, so ridge gives w = sum(x*y) / (S + lambda). "
    "The fit is repeated with the same x and fresh noise in y."
)


def limit_of_fit(rng: Random) -> Question:
    x, y = sorted(rng.sample(range(1, 9), 4)), rng.sample(range(2, 30), 4)
    return Question(
        "Ridge fits f = w*x + b to this data, with the usual penalty."
        + given(x=x, y=y)
        + f"As lambda goes to infinity, what do w and the prediction at x = {rng.randint(9, 15)} "
        "approach?",
        Numbers(
            [0, fmean(y)],
            ([0, 0], "That shrinks b too. b is not penalized, so it still fits the level of y."),
            names=("w", "prediction"),
        ),
        f"The penalty drives w to 0. The best constant is then b = mean(y) = {sum(y)}/4 = "
        f"{num(fmean(y))}, which is the prediction at every x.",
    )


def variance_ratio(rng: Random) -> Question:
    spread, lambda_ = rng.choice((2, 4, 5, 6, 10, 20)), rng.choice((2, 4, 5, 6, 10, 15, 20, 30, 40))
    kept = spread / (spread + lambda_)
    return Question(
        REPEATED
        + given(S=spread, lambda_=lambda_)
        + "What is the variance of this w, divided by the variance of w at lambda = 0?",
        Numbers(
            kept**2,
            (kept, "That is the factor on w. A variance takes the square of it."),
            (1 / kept**2, "That has the variance rise. Shrinking w shrinks its scatter too."),
            (1, "The noise in y stays, but less of it reaches w."),
        ),
        f"Every w is multiplied by S/(S + lambda) = {spread}/{spread + lambda_}, so the variance "
        f"is multiplied by ({spread}/{spread + lambda_})^2 = {num(kept**2)}.",
    )


def bias_and_variance(rng: Random) -> Question:
    true, variance = nonzero(rng, 12), rng.randint(1, 9) / 2
    return Question(
        f"{REPEATED} At lambda = 0, w is right on average, and has this variance."
        + given(w_true=true, variance=variance)
        + "As lambda goes to infinity, what do the squared bias, (mean of w - w_true)^2, and the "
        "variance of w approach?",
        Numbers(
            [true**2, 0],
            ([0, 0], "The variance does vanish, but at a price: w is now wrong on average."),
            ([0, variance], "Those are the values at lambda = 0."),
            ([0, true**2], "It is the other way round: bias rises and variance falls."),
            names=("squared bias", "variance"),
        ),
        f"w goes to 0 whatever the noise, so its variance falls from {num(variance)} to 0. Its "
        f"squared bias rises from 0 to (0 - {par(true)})^2 = {true**2}.",
    )


FORMS = (limit_of_fit, variance_ratio, bias_and_variance)
SELFTEST = (limit_of_fit, bias_and_variance)
