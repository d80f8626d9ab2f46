"""M10: p is P(y = 1), whatever the label."""

import math
from random import Random
from string import ascii_uppercase as LETTERS

from mistakes_quiz.answers.choice import ranked
from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.forms.draws import all_differ, mixed_labels, of_true_labels, probabilities
from mistakes_quiz.notation import given, lettered, num
from mistakes_quiz.question import Question

OUTPUT = "A logistic regression outputs p = sigmoid(w.x + b)."
ALWAYS_CLASS_ONE = "p is always P(y = 1). Where y = 0, the observed label has probability 1 - p."


def observed_zero(rng: Random) -> Question:
    p = rng.randint(2, 98) / 100
    return Question(
        f"{OUTPUT} Here are its output and the observed label for one example."
        + given(p=p, y=0)
        + "What probability did the model give to what was observed?",
        Numbers(1 - p, (p, ALWAYS_CLASS_ONE)),
        f"P(y = 1) = {num(p)}, so P(y = 0) = 1 - {num(p)} = {num(1 - p)}.",
    )


def likelihood(rng: Random) -> Question:
    p, y = probabilities(rng, 3), mixed_labels(rng, 3)
    chances = of_true_labels(p, y)
    return Question(
        f"{OUTPUT} Here are three independent examples."
        + given(p=p, y=y)
        + "What probability does the model give to observing exactly these three labels?",
        Numbers(
            math.prod(chances),
            (math.prod(p), f"That is the product of the p. {ALWAYS_CLASS_ONE}"),
            (
                math.prod(1 - chance for chance in chances),
                "That swaps the classes: p is for y = 1.",
            ),
        ),
        f"Take p where y = 1 and 1 - p where y = 0: {'*'.join(map(num, chances))} = "
        f"{num(math.prod(chances))}.",
    )


def rank_examples(rng: Random) -> Question | None:
    p, y = probabilities(rng, 4), mixed_labels(rng, 4)
    chances = of_true_labels(p, y)
    if not all_differ(chances):
        return None
    return Question(
        f"{OUTPUT} Here are four examples."
        + lettered(f"p = {num(chance)}, y = {label}" for chance, label in zip(p, y, strict=True))
        + "Order them by the probability that the model gave to the observed label, highest first.",
        ranked(chances, (p, f"That is the order of p. {ALWAYS_CLASS_ONE}")),
        "Take p where y = 1 and 1 - p where y = 0: "
        + ", ".join(f"{LETTERS[i]} has {num(chance)}" for i, chance in enumerate(chances))
        + ".",
    )


FORMS = (observed_zero, likelihood, rank_examples)
