"""M11: averaging a batch cuts the noise."""

import math
from random import Random

from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.forms.draws import feature_values
from mistakes_quiz.notation import given, num
from mistakes_quiz.question import Question

SAMPLING = "A mini-batch gradient is the mean over B examples, drawn at random with replacement."
NOISIER = "That makes the larger batch the noisier one. In a mean, the examples' noise cancels."


def variance_at_batch(rng: Random) -> Question:
    batch, factor = rng.choice((4, 8, 10, 16, 32)), rng.choice((2, 3, 4, 5, 8, 10))
    after = rng.randint(1, 18) / 2
    before = after * factor
    return Question(
        f"{SAMPLING} One of its components has this variance at batch size B."
        + given(B=batch, variance=before, B_new=batch * factor)
        + "What is its variance at batch size B_new, at the same parameters?",
        Numbers(
            after,
            (before * factor, NOISIER),
            (before, "The batch size matters: a mean of more examples varies less."),
            (before / math.sqrt(factor), "The square root is for the standard deviation."),
        ),
        f"The variance goes as 1/B, and B grows {factor} times: {num(before)}/{factor} = "
        f"{num(after)}.",
    )


def batch_for_deviation(rng: Random) -> Question:
    batch, factor = rng.choice((4, 6, 8, 10, 12, 16, 20, 32, 50)), rng.randint(2, 5)
    target = rng.randint(1, 9) / 10
    return Question(
        f"{SAMPLING} One of its components has the standard deviation sd at batch size B."
        + given(B=batch, sd=target * factor, sd_wanted=target)
        + "What batch size gives exactly sd_wanted, at the same parameters?",
        Numbers(
            batch * factor**2,
            (batch * factor, "That divides the variance by the factor, but sd only by its root."),
            (batch / factor, NOISIER),
            (batch / factor**2, NOISIER),
            whole=True,
        ),
        f"sd goes as 1/sqrt(B). To divide it by {factor}, take {factor}^2 times the batch: "
        f"{batch}*{factor**2} = {batch * factor**2}.",
    )


def variance_from_examples(rng: Random) -> Question:
    values, mu, sigma = feature_values(rng)
    mean, batch = rng.randint(-3, 3), rng.choice((2, 3, 4, 5, 8, 10))
    variance = sigma**2
    return Question(
        f"{SAMPLING} The whole data set has {len(values)} examples, with these values of dj_dw."
        + given(gradients=[value - mu + mean for value in values], B=batch)
        + "What is the variance of the mini-batch gradient?",
        Numbers(
            variance / batch,
            (variance * batch, f"That is the variance of the sum. {NOISIER}"),
            (variance, "That is the variance of a single example's gradient, for B = 1."),
        ),
        f"The gradients have mean {mean}, and their squared distances from it average {variance}. "
        f"A mean of {batch} draws has variance {variance}/{batch} = {num(variance / batch)}.",
    )


FORMS = (variance_at_batch, batch_for_deviation, variance_from_examples)
