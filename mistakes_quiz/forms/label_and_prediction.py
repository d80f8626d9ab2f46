"""M2: y is data, y-hat is the model's output."""

from random import Random

import numpy as np

from mistakes_quiz.answers.numeric import Construction, Numbers, vanishes
from mistakes_quiz.forms.draws import nonzero
from mistakes_quiz.notation import given, num, par
from mistakes_quiz.question import Question


def after_refit(rng: Random) -> Question:
    x, w, b = rng.randint(2, 6), rng.randint(1, 5), nonzero(rng)
    w_new, b_new = w + nonzero(rng, 2), b + nonzero(rng, 3)
    y, y_hat = w * x + b, w_new * x + b_new
    return Question(
        "The model y-hat = w*x + b predicts one training example, at x, exactly. More data "
        "arrives, and the model is refit to w_new and b_new."
        + given(x=x, w=w, b=b, w_new=w_new, b_new=b_new)
        + "What are y and y-hat for that example now?",
        Numbers(
            [y, y_hat],
            ([y_hat, y_hat], "y moved with the model there. A label is data: no refit changes it."),
            ([y, y], "y-hat stayed at the label there. It is whatever the present model computes."),
            names=("y", "y-hat"),
        ),
        f"The exact fit shows that y = {w}*{x} + {par(b)} = {y}, and y stays. "
        f"Now y-hat = {w_new}*{x} + {par(b_new)} = {y_hat}.",
    )


def corrected_label(rng: Random) -> Question:
    x, w, b = rng.randint(2, 7), rng.randint(2, 6), nonzero(rng)
    y_hat = w * x + b
    y_old, y_new = y_hat + rng.choice((0, nonzero(rng, 4))), y_hat + nonzero(rng, 9)
    follows = "y-hat followed the label there. A frozen model computes it from x, w and b alone."
    return Question(
        "A trained model y-hat = w*x + b is frozen. One example's label turns out to be a typing "
        "error, and is corrected from y_old to y_new."
        + given(x=x, w=w, b=b, y_old=y_old, y_new=y_new)
        + "What is that example's residual, y-hat - y, now?",
        Numbers(
            y_hat - y_new,
            (0, follows),
            (y_hat - y_old, follows),
            (y_new - y_hat, "That is y - y-hat. The label and the prediction have changed places."),
        ),
        f"y-hat = {w}*{x} + {par(b)} = {y_hat}, before and after. "
        f"The residual is {y_hat} - {par(y_new)} = {y_hat - y_new}.",
    )


def hit_and_miss(rng: Random) -> Question:
    x1, y1, slope = rng.randint(1, 6), rng.randint(2, 15), nonzero(rng, 3)
    x2 = x1 + rng.randint(1, 3)
    y2 = y1 + slope * (x2 - x1)

    def check(line: np.ndarray) -> str | None:
        first, second = line[0] * x1 + line[1], line[0] * x2 + line[1]
        if not vanishes(first - y1, x1 * abs(line[0]) + abs(line[1])):
            return f"Your model predicts {num(first)} at x = {x1}, where y is {y1}."
        if second - first <= y2 - y1 + 1e-9:
            return f"Your model predicts {num(second)} at x = {x2}, where y is {y2}."
        return None

    w = slope + 1
    b = y1 - w * x1
    reply = "That line makes y-hat equal y on both. A model is free to disagree with a label."
    return Question(
        "Here are two examples."
        + given(x=[x1, x2], y=[y1, y2])
        + "Give any model y-hat = w*x + b for which y-hat equals y on the first example and is "
        "larger than y on the second.",
        Construction([w, b], check, ([slope, y1 - slope * x1], reply), names=("w", "b")),
        f"The line through both has slope {slope}, so take any larger slope through the first "
        f"point: w = {w} and b = {y1} - {par(w)}*{x1} = {b}. At x = {x2} it gives "
        f"y-hat = {w * x2 + b}, while y is still {y2}.",
    )


FORMS = (after_refit, corrected_label, hit_and_miss)
