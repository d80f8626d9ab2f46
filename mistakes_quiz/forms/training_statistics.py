"""M9: the scaler is fit on the training set, once."""

from collections.abc import Sequence
from random import Random
from statistics import fmean, pstdev, stdev

from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.forms.draws import feature_values, nonzero
from mistakes_quiz.notation import given, num, par
from mistakes_quiz.question import Question

OWN = "That uses the test set's own statistics. The model only knows the training set's scale."
POOLED = "That pools both sets, so test data leaks into the scaler. Fit on the training set only."


def zscore_test_value(rng: Random) -> Question:
    train, mu, sigma = feature_values(rng)
    test = [mu + offset for offset in rng.sample(range(-12, 13), 3)]

    def scaled_by(values: Sequence[int]) -> float:
        return (test[0] - fmean(values)) / pstdev(values)

    return Question(
        "A model uses z = (x - mu) / sigma, where sigma is the population standard deviation."
        + given(x_train=train, x_test=test)
        + f"What z should the model be given for the test value {test[0]}?",
        Numbers(
            scaled_by(train),
            (scaled_by(test), OWN),
            (scaled_by(train + test), POOLED),
            ((test[0] - mu) / stdev(train), "That divides by m - 1 inside sigma. Divide by m."),
        ),
        f"The training set has mu = {mu} and sigma = {sigma}. "
        f"So z = ({test[0]} - {mu})/{sigma} = {num(scaled_by(train))}.",
    )


def shifted_test_set(rng: Random) -> Question:
    sigma, sigma_test = rng.sample((2, 4, 5, 8, 10), 2)
    mu, mu_test = rng.sample(range(10, 40), 2)
    w, b, shift = nonzero(rng, 9), rng.randint(1, 20), rng.randint(2, 12)
    change = w * shift / sigma
    return Question(
        "A model predicts f = w*z + b from the z-score of a temperature, and is used correctly."
        + given(w=w, b=b, mu_train=mu, sigma_train=sigma, mu_test=mu_test, sigma_test=sigma_test)
        + f"In a heat wave every test temperature is {shift} degrees higher. By how much does "
        "each prediction change? Give a fall as a negative number.",
        Numbers(
            change,
            (
                0,
                "That refits the scaler on the test set, which hides the heat wave from the model.",
            ),
            (w * shift / sigma_test, OWN),
            (w * shift, "w multiplies z, so the shift must first be divided by sigma."),
        ),
        f"The scaler keeps the training statistics, so each z rises by {shift}/{sigma}. "
        f"f changes by {par(w)}*{shift}/{sigma} = {num(change)}.",
    )


def min_max_outside_range(rng: Random) -> Question:
    low, span = rng.randint(10, 40), rng.choice((4, 5, 8, 10, 20))
    train = rng.sample([low, low + span, *rng.sample(range(low + 1, low + span), 2)], 4)
    test = [rng.randint(low - 6, low + span // 2), low + span + rng.randint(1, 9)]
    everything = train + test

    def scaled_by(values: Sequence[int]) -> list[float]:
        return [(x - min(values)) / (max(values) - min(values)) for x in test]

    right = scaled_by(train)
    return Question(
        "A model uses min-max scaling, (x - min) / (max - min), with no clipping."
        + given(x_train=train, x_test=test)
        + "What should the two test values become?",
        Numbers(right, (scaled_by(test), OWN), (scaled_by(everything), POOLED)),
        f"The training set has min = {low} and max - min = {span}. So they become "
        f"({test[0]} - {low})/{span} = {num(right[0])} and ({test[1]} - {low})/{span} = "
        f"{num(right[1])}. A test value may well fall outside 0 to 1.",
    )


FORMS = (zscore_test_value, shifted_test_set, min_max_outside_range)
