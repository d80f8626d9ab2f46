"""Q7: the loss is minus the log of the true label's probability."""

import math
from random import Random

from mistakes_quiz.answers.formula import Formula
from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.notation import block, given, num
from mistakes_quiz.question import Question

OUTPUT = "A logistic regression outputs p, and its loss is the binary cross-entropy."
BASE_TEN = "That uses base 10. The loss uses the natural logarithm."
SIGN = "The log of a probability is negative, so the loss takes minus that."
LABEL_IGNORED = "-ln(p) is the loss for y = 1 only. For y = 0 the true label has 1 - p."


def _losses_at(p: float) -> Question:
    zero, one = -math.log(1 - p), -math.log(p)
    return Question(
        f"{OUTPUT} Two examples get the same output, but the first has y = 0 and the second y = 1."
        + given(p=p)
        + "What is the loss of each? You may leave logarithms in your answer.",
        Numbers(
            [zero, one],
            ([one, one], LABEL_IGNORED),
            ([one, zero], "Those are swapped: p is the probability of y = 1."),
            ([zero / math.log(10), one / math.log(10)], BASE_TEN),
            ([-zero, -one], SIGN),
            names=("first", "second"),
        ),
        f"The true labels get {num(1 - p)} and {num(p)}. The losses are -ln({num(1 - p)}) = "
        f"{num(zero, 4)} and -ln({num(p)}) = {num(one, 4)}: the less expected label costs more.",
    )


def two_losses(rng: Random) -> Question:
    return _losses_at(rng.randint(1, 19) / 20)


def losses_at_nine_tenths(rng: Random) -> Question:
    return _losses_at(0.9)


def one_rule(rng: Random) -> Question:
    return Question(
        f"{OUTPUT} Why do the losses of y = 0 and y = 1 differ at the same p? Let r be the "
        "probability that the model gives to the true label. Write the loss in terms of r, as one "
        "rule for both labels.",
        Formula(
            "-ln(r)",
            [{"r": rng.uniform(0.05, 0.95)} for _ in range(4)],
            ("ln(r)", SIGN),
            ("-log10(r)", BASE_TEN),
            ("-ln(1 - r)", "r already belongs to the true label, so it needs no 1 - r."),
        ),
        "The loss is -ln(r), where r = p for y = 1 and r = 1 - p for y = 0. At p = 0.9 that is "
        "-ln(0.9) = 0.105 against -ln(0.1) = 2.30.",
    )


def p_from_loss(rng: Random) -> Question:
    odds, label = rng.choice((1.25, 2.5, 3, 4, 5, 8, 10, 20, 25, 50)), rng.choice((0, 0, 1))
    chance = 1 / odds
    p = chance if label else 1 - chance
    return Question(
        f"{OUTPUT} Here are one example's label and loss."
        + block(f"y = {label}", f"loss = ln({num(odds)}), about {math.log(odds):.4f}")
        + "What was p?",
        Numbers(p, (1 - p, "That is P(y = 0). The model's output p is always P(y = 1).")),
        f"The true label had probability exp(-loss) = 1/{num(odds)}. It is y = {label}, so "
        f"p = {'' if label else '1 - '}1/{num(odds)} = {num(p)}.",
    )


def multiple_of_loss(rng: Random) -> Question:
    p, times = rng.randint(1, 9) / 10, rng.randint(2, 3)
    wanted = (1 - p) ** times
    return Question(
        f"{OUTPUT} The first example has:"
        + given(y=0, p=p)
        + f"A second example has y = 1, and {times} times the loss of the first. What is its p?",
        Numbers(
            wanted,
            (p**times, LABEL_IGNORED),
            ((1 - p) / times, "Multiplying a log loss raises a probability to a power."),
        ),
        f"The first loss is -ln({num(1 - p)}). The second is -ln(p) = -{times}*ln({num(1 - p)}), "
        f"so p = {num(1 - p)}^{times} = {num(wanted)}.",
    )


FORMS = (two_losses, p_from_loss, multiple_of_loss)
SELFTEST = (losses_at_nine_tenths, one_rule)
