"""M3: what a lower cost does not promise."""

from random import Random
from string import ascii_uppercase as LETTERS

import numpy as np

from mistakes_quiz.answers.choice import Letters, ranking
from mistakes_quiz.answers.numeric import Construction, Numbers
from mistakes_quiz.forms.draws import all_differ, half_mean_square, nonzero, nonzeros, squares
from mistakes_quiz.notation import given, lettered, num, vec
from mistakes_quiz.question import Question


def better_fit_worse_outcome(rng: Random) -> Question:
    demand = np.array(rng.sample(range(10, 60), 3))
    surplus = np.array([rng.randint(2, 4) for _ in demand])
    shortage_price = rng.randint(5, 9)

    def losses(errors: np.ndarray) -> tuple[float, float]:
        money = np.where(errors < 0, -shortage_price * errors, errors).sum()
        return round(squares(errors), 9), round(money, 9)

    old_error, old_money = losses(surplus)

    def check(forecast: np.ndarray) -> str | None:
        error, money = losses(forecast - demand)
        if error >= old_error:
            return f"Your squared errors sum to {num(error)}, which is not below {old_error}."
        if money <= old_money:
            return f"Your forecast loses {num(money)} euros, which is not above {old_money}."
        return None

    reply = "That lowers both. The squared error is blind to the sign of a miss, and money is not."
    return Question(
        "A baker bakes as many loaves as the forecast says. Each loaf too many loses 1 euro, and "
        f"each loaf too few loses {shortage_price} euros. Here are three days."
        + given(demand=demand, forecast=demand + surplus)
        + "Give a forecast for these days that has a lower squared error, yet loses more money.",
        Construction(demand - 1, check, (demand, reply), (demand + 1, reply)),
        f"The old errors {vec(surplus)} have squares that sum to {old_error}, and lose "
        f"{old_money} euros. One loaf too few each day makes that sum 3, but loses "
        f"3*{shortage_price} = {3 * shortage_price} euros.",
    )


def choose_model(rng: Random) -> Question | None:
    train = [tenths / 10 for tenths in rng.sample(range(1, 30), 5)]
    validation = [round(cost + rng.randint(2, 30) / 10, 1) for cost in train]
    if not all_differ(validation):
        return None
    by_validation, by_training = ranking(validation)[::-1][:3], ranking(train)[::-1][:3]
    if by_validation[0] == by_training[0]:
        return None
    rows = [f"J_train = {t:.1f}, J_val = {v:.1f}" for t, v in zip(train, validation, strict=True)]
    reply = "That goes by the training cost, which a model can lower by memorizing."
    return Question(
        "Five models were fit on the same training set. J_val is measured on a large held-out set."
        + lettered(rows)
        + "Which three do you expect to do best on new data? Give the best first.",
        Letters(by_validation, rows, (by_training, reply)),
        "Only the held-out cost speaks of new data: "
        + ", then ".join(f"{LETTERS[i]} at {validation[i]:.1f}" for i in by_validation)
        + f". {LETTERS[by_training[0]]} fits the training set best, yet has "
        f"J_val = {validation[by_training[0]]:.1f}.",
    )


def perfect_fit_on_new_data(rng: Random) -> Question:
    w, b = nonzero(rng, 4), rng.randint(1, 9)
    x = sorted(rng.sample(range(4), 2))
    x_new, errors = sorted(rng.sample(range(4, 9), 2)), nonzeros(rng, 2, 6)
    predicted = [w * value + b for value in x_new]
    y_new = [value - error for value, error in zip(predicted, errors, strict=True)]
    cost = half_mean_square(errors)
    return Question(
        "A line is fit to two training examples, and reaches J = 0 on them. Then two new examples "
        "arrive."
        + given(x=x, y=[w * value + b for value in x], x_new=x_new, y_new=y_new)
        + "What is that line's J = sum((f - y)^2) / (2m) on the two new examples?",
        Numbers(
            cost,
            (0, "J = 0 holds on the training data only. A line fits any two points."),
            (2 * cost, "That divides by m. J divides by 2m."),
        ),
        f"The line has w = {w} and b = {b}. It predicts {vec(predicted)}, so the errors are "
        f"{vec(errors)} and J = {num(squares(errors))}/4 = {num(cost)}.",
    )


FORMS = (better_fit_worse_outcome, choose_model, perfect_fit_on_new_data)
