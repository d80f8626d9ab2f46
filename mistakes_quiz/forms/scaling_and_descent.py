"""M8: scaling changes the descent, and leaves the model's reach alone."""

import math
from random import Random

from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.forms.draws import nonzero, squares
from mistakes_quiz.notation import block, given, num, par
from mistakes_quiz.question import Question


def bound_after_rescaling(rng: Random) -> Question:
    x = sorted(rng.sample(range(1, 6), 2))
    factor = rng.choice((0.1, 0.2, 0.5, 2, 3, 5, 10))
    curvature = squares(x) / 2
    before, after = 2 / curvature, 2 / (curvature * factor**2)
    return Question(
        "The model f = w*x has no intercept, and J = sum((f - y)^2) / (2m). Before training, "
        "every x below is multiplied by k."
        + given(x=x, k=factor)
        + "Up to what bound on alpha does gradient descent converge on the rescaled data?",
        Numbers(
            after,
            (before, "That is the bound before rescaling. Scaling changes the curvature of J."),
            (before / factor, "The curvature is the mean of x^2, so it goes with k^2, not k."),
            (after / 2, "That is 1/c, where overshooting starts. Descent converges up to 2/c."),
        ),
        f"The curvature is c = mean((k*x)^2) = {num(factor**2)}*{num(curvature)} = "
        f"{num(curvature * factor**2)}. The bound is 2/c = {num(after)}; it was {num(before)}.",
    )


def steps_before_and_after(rng: Random) -> Question | None:
    pace, factor = rng.choice([(0.1, 2), (0.2, 2), (0.15, 2), (0.05, 3), (0.05, 4), (0.02, 5)])
    curvature, digits = rng.choice((0.1, 0.5, 1, 2, 5)), rng.randint(1, 6)
    ratios = [1 - pace, 1 - pace * factor**2]
    logs = [float(num(math.log10(ratio), 4)) for ratio in ratios]
    exact = [-digits / math.log10(ratio) for ratio in ratios]
    if any(abs(steps - round(steps)) < 0.1 for steps in exact):
        return None
    before, after = map(math.ceil, exact)
    table = sorted({*ratios, 1 - pace * factor})
    return Question(
        "The model is f = w*x, and J = sum((f - y)^2) / (2m) has curvature c = mean(x^2). Each "
        "step multiplies the distance from w to its best value by 1 - alpha*c. A second run has "
        "every x multiplied by k, and the same alpha."
        + given(c=curvature, alpha=pace / curvature, k=factor)
        + f"How many steps does each run need to cut its distance to 1/{10**digits} of what it "
        "was, or less? You may use:"
        + block(*(f"log10({num(ratio)}) = {num(math.log10(ratio), 4)}" for ratio in table)),
        Numbers(
            [before, after],
            ([before, before], "The runs differ: rescaling x changes the curvature."),
            ([before - 1, after - 1], "Round up: one step fewer is not yet close enough."),
            names=("first", "second"),
            whole=True,
        ),
        f"The factor per step is {num(ratios[0])} at first, and {num(ratios[1])} once c is "
        f"{factor**2} times as large. {digits}/{num(-logs[0])} = {exact[0]:.1f} and "
        f"{digits}/{num(-logs[1])} = {exact[1]:.1f}, so {before} and {after} steps.",
    )


def same_model_unscaled(rng: Random) -> Question:
    sigma, mu, w = rng.choice((2, 4, 5, 10)), rng.randint(2, 12), nonzero(rng, 4)
    w_z, b_z = w * sigma, rng.randint(1, 30)
    b = b_z - w * mu
    return Question(
        "Descent converged quickly on z = (x - mu) / sigma, and found f = w_z*z + b_z."
        + given(mu=mu, sigma=sigma, w_z=w_z, b_z=b_z)
        + "Which model f = w*x + b on the raw x makes the same predictions?",
        Numbers(
            [w, b],
            ([w_z, b_z], "Scaling keeps the best predictions, but moves the parameters."),
            ([w, b_z], "Subtracting mu shifts the intercept too."),
            names=("w", "b"),
        ),
        f"f = {w_z}*(x - {mu})/{sigma} + {b_z}, so w = {w_z}/{sigma} = {w} and "
        f"b = {b_z} - {par(w)}*{mu} = {b}. Scaling changed the path, not the model.",
    )


FORMS = (bound_after_rescaling, steps_before_and_after, same_model_unscaled)
