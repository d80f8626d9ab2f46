"""Q5: the two errors in scaling train and test separately."""

from random import Random
from statistics import fmean

import numpy as np

from mistakes_quiz.answers.choice import Letters, Picks
from mistakes_quiz.answers.numeric import NONE, Construction, Numbers
from mistakes_quiz.forms.draws import nonzero, shuffled
from mistakes_quiz.notation import given, lettered, num, numbered, par
from mistakes_quiz.question import Question

OTHER_COORDINATES = "A raw value gets another z at test time than it had in training."
TEST_INFORMATION = "A test row's prediction depends on the other test rows."
TEST_LABELS = "The test labels are used to fit the weights."
NOT_STANDARD = "The scaled test set does not have mean 0 and sigma 1."
NO_ERRORS = (
    TEST_LABELS,
    NOT_STANDARD,
    "The scaled training set depends on the test rows.",
    "Scaling changes the order of the test values.",
    "Scaling stops the training cost from being convex.",
)


def _two_scalers(rng: Random) -> tuple[list[int], list[int], str]:
    mu, sigma = rng.sample(range(10, 60, 5), 2), rng.sample((2, 4, 5, 10), 2)
    text = (
        "A model is trained on z-scores. By mistake, the test set is z-scored with its own "
        "statistics."
    ) + given(mu_train=mu[0], sigma_train=sigma[0], mu_test=mu[1], sigma_test=sigma[1])
    return mu, sigma, text


def value_as_seen(rng: Random) -> Question:
    mu, sigma, opening = _two_scalers(rng)
    z = nonzero(rng, 2)
    x, seen = mu[1] + z * sigma[1], mu[0] + z * sigma[0]
    return Question(
        f"{opening}The model treats the test value {x} just as it learned to treat which raw "
        "value in training?",
        Numbers(
            seen,
            (x, "That needs one scaler for both sets. Here the coordinates no longer match."),
            (z, "That is its z-score. Which raw training value has that z?"),
        ),
        f"The faulty scaler gives z = ({x} - {mu[1]})/{sigma[1]} = {z}. In training that z meant "
        f"{mu[0]} + {par(z)}*{sigma[0]} = {seen}.",
    )


def two_errors(rng: Random) -> Question:
    mu, sigma, opening = _two_scalers(rng)
    options = shuffled(rng, (OTHER_COORDINATES, TEST_INFORMATION, *NO_ERRORS))

    def letters(second: str) -> list[int]:
        return [options.index(OTHER_COORDINATES), options.index(second)]

    return Question(
        f"{opening.rstrip()}{lettered(options)}Which two of these really happen?",
        Letters(
            letters(TEST_INFORMATION),
            options,
            (letters(TEST_LABELS), "No label is used. It is the test inputs that leak."),
            (letters(NOT_STANDARD), "It has exactly those, and that hides how the sets differ."),
            any_order=True,
        ),
        f"The value {mu[1]} had z = {num((mu[1] - mu[0]) / sigma[0])} in training and now gets 0, "
        f"so the coordinates no longer match. And {mu[1]} and {sigma[1]} are computed from all the "
        "test rows, so test information enters every prediction.",
    )


def flip_the_class(rng: Random) -> Question:
    mu, sigma = 10 * rng.randint(3, 30), rng.choice((4, 5, 10))
    side = rng.choice((-1, 1))
    x, low, high = mu + side * rng.randint(1, sigma), mu - 2 * sigma, mu + 2 * sigma
    proper = int(side > 0)

    def check(others: np.ndarray) -> str | None:
        if others.min() < low or others.max() > high:
            return f"Both values must lie from {low} to {high}."
        if np.ptp([x, *others]) == 0:
            return "Three equal values have sigma = 0, and no z-score."
        mean = round(fmean([x, *others]), 9)
        if (x >= mean) == proper:
            return f"Your batch has mean {num(mean)}, so x is still class {proper}."
        return None

    others = [x + side, x + 2 * side]
    return Question(
        "A classifier predicts class 1 when z >= 0, and class 0 otherwise. With the training "
        f"statistics, the test value x is class {proper}."
        + given(mu_train=mu, sigma_train=sigma, x=x)
        + "A faulty pipeline z-scores each test batch with the batch's own mean and sigma. Give "
        f"two more values, from {low} to {high}, that make a batch of three in which x becomes "
        f"class {1 - proper}, or type none.",
        Construction(
            others,
            check,
            (NONE, "With a refit scaler, the class of x depends on the rest of its batch."),
            ([mu, 2 * mu - x], "That batch has the training mean, which hides the fault."),
        ),
        f"z has the sign of x minus the batch's mean. With {others[0]} and {others[1]} the mean is "
        f"{x + side}, so z turns {'negative' if proper else 'positive'} though x has not changed.",
    )


def leaking_lines(rng: Random) -> Question | None:
    sources = {
        "train": "train.{}",
        "test": "test.{}",
        "pooled": "concat([train.{0}, test.{0}])",
    }
    lines: list[str] = []
    by_source: dict[str, list[int]] = {source: [] for source in sources}
    for feature in rng.sample(("age", "area", "mass", "price", "speed"), 3):
        for name, method in shuffled(rng, (("mu", "mean"), ("sd", "std"))):
            source = rng.choice(("train", *sources))
            lines.append(f"{name} = {sources[source].format(feature)}.{method}()")
            by_source[source].append(len(lines))
        lines.append(f"z_train.{feature} = (train.{feature} - mu) / sd")
        lines.append(f"z_test.{feature} = (test.{feature} - mu) / sd")
    if not all(by_source.values()):
        return None
    leaks = sorted(by_source["test"] + by_source["pooled"])
    return Question(
        "This code prepares three features for a model."
        + numbered(lines)
        + "Which lines have to change, so that no test information enters the scaling?",
        Picks(
            leaks,
            len(lines),
            "line",
            (by_source["test"], "Statistics of both sets together let test information in too."),
            (
                [*leaks, 4, 8, 12],
                "Transforming the test set is right. Only fitting on it is wrong.",
            ),
        ),
        f"Lines {', '.join(map(str, leaks))} compute a statistic from test rows. Every mu and sd "
        "must come from train alone.",
    )


FORMS = (flip_the_class, leaking_lines, value_as_seen, two_errors)
SELFTEST = (two_errors, value_as_seen, flip_the_class)
