"""Q4: what a change of units does to predictions, contours and descent."""

from random import Random
from typing import NamedTuple

from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.forms.draws import nonzero
from mistakes_quiz.notation import given, num, par
from mistakes_quiz.question import Question


class Change(NamedTuple):
    old: str
    new: str
    factor: int

    def __str__(self) -> str:
        return f"x1 is changed from {self.old} to {self.new}, so it is multiplied by {self.factor}"


TO_CENTIMETRES = Change("metres", "centimetres", 100)
CHANGES = (
    TO_CENTIMETRES,
    Change("centimetres", "millimetres", 10),
    Change("euros", "cents", 100),
    Change("kilograms", "grams", 1000),
)
UNCORRELATED = "The features x1 and x2 have mean 0 and are uncorrelated. Leave b out of account."


def new_weight(rng: Random, change: Change | None = None) -> Question:
    change = change or rng.choice(CHANGES)
    k = change.factor
    w1, w2, b = 10 * nonzero(rng, 9), nonzero(rng), rng.randint(1, 9)
    x1, x2 = rng.randint(2, 5), rng.randint(1, 6)
    rest = w2 * x2 + b
    y_hat = w1 * x1 + rest
    larger = "A larger x1 needs a smaller weight, to keep their product."
    return Question(
        "Here are the unique least-squares fit, with no penalty, and one example."
        + given(w1=w1, w2=w2, b=b, x1=x1, x2=x2)
        + f"Then {change}, and the model is refit. What are the new weights, and the new "
        "prediction for that example?",
        Numbers(
            [w1 / k, w2, y_hat],
            ([w1 * k, w2, y_hat], larger),
            ([w1 * k, w2, w1 * x1 * k**2 + rest], larger),
            ([w1, w2, w1 * x1 * k + rest], "That keeps the old weight, but the model is refit."),
            names=("w1", "w2", "prediction"),
        ),
        f"The best predictions stay, so w1 = {w1}/{k} = {num(w1 / k)}, and w2 and b stay. The "
        f"prediction is {num(w1 / k)}*{x1 * k} + {par(w2)}*{x2} + {b} = {y_hat}, as before.",
    )


def new_contour(rng: Random, change: Change | None = None) -> Question:
    change = change or rng.choice(CHANGES)
    k, wide, high = change.factor, 10 * rng.randint(1, 9), rng.randint(2, 9)
    return Question(
        "One contour of a least-squares cost with no penalty is an ellipse. Here is its extent "
        "along each weight."
        + given(along_w1=wide, along_w2=high)
        + f"Then {change}. What are the extents of the contour at the same value of J?",
        Numbers(
            [wide / k, high],
            ([wide, high], "The best predictions stay, but J as a function of w1 does not."),
            ([wide * k, high], "J is now more sensitive to w1, so the contour narrows."),
            ([wide / k**2, high], "The curvature goes with the square, and a width with its root."),
            names=("w1", "w2"),
        ),
        f"A weight of w1/{k} now does what w1 did. So the picture is squeezed along w1, to "
        f"{wide}/{k} = {num(wide / k)}, and stays {high} along w2.",
    )


def new_conditioning(rng: Random, change: Change | None = None) -> Question:
    change = change or rng.choice(CHANGES)
    k = change.factor
    # A small first feature is among the draws: there the change improves the conditioning.
    new_sigma, sigma2 = rng.choice((2, 4, 5, 10, 20, 50)), rng.choice((1, 2, 5, 10))

    def figures(curvature: float) -> list[float]:
        low, high = sorted((curvature, sigma2**2))
        return [high / low, 2 / high]

    before, after = figures((new_sigma / k) ** 2), figures(new_sigma**2)
    return Question(
        f"{UNCORRELATED} The Hessian is X^T X / m, and the features' standard deviations are:"
        + given(sigma1=new_sigma / k, sigma2=sigma2)
        + f"Then {change}. What is the Hessian's new condition number, and up to what bound on "
        "alpha does descent now converge?",
        Numbers(
            after,
            (before, "Those are the old values. Units change the curvature along w1."),
            names=("condition number", "alpha"),
        ),
        f"The eigenvalues are the variances, now {new_sigma}^2 = {new_sigma**2} and {sigma2**2}. "
        f"The larger over the smaller is {num(after[0])}, where it was {num(before[0])}. "
        f"The bound is 2 over the larger, {num(after[1])}.",
    )


def weight_in_centimetres(rng: Random) -> Question:
    return new_weight(rng, TO_CENTIMETRES)


def contour_in_centimetres(rng: Random) -> Question:
    return new_contour(rng, TO_CENTIMETRES)


def descent_in_centimetres(rng: Random) -> Question:
    return new_conditioning(rng, TO_CENTIMETRES)


FORMS = (new_weight, new_contour, new_conditioning)
SELFTEST = (weight_in_centimetres, contour_in_centimetres, descent_in_centimetres)
