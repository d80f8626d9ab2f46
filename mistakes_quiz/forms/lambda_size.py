"""M14: it is a large lambda that underfits."""

from random import Random

from mistakes_quiz.answers.choice import Letters
from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.forms.draws import all_differ, centred, nonzero, shuffled, squares
from mistakes_quiz.notation import given, lettered, num, vec
from mistakes_quiz.question import Question

RIDGE = "Ridge fits f = w*x + b by minimizing (sum((f - y)^2) + lambda*w^2) / (2m)."


def match_errors(rng: Random) -> Question | None:
    lambdas = [rng.choice(pair) for pair in ((0.01, 0.1), (2, 5), (20, 30), (500, 1000))]
    # One feature with sum(x^2) = 10, whose noisy training set overstates the true weight.
    fitted, noise = rng.randint(3, 6), rng.randint(1, 9) / 10
    true = fitted * rng.uniform(0.55, 0.8)
    weights = [fitted * 10 / (10 + lambda_) for lambda_ in lambdas]
    train = [round(noise + (w - fitted) ** 2 / 2, 2) for w in weights]
    validation = [round(noise + fitted + (w - true) ** 2 / 2, 2) for w in weights]
    if not all_differ(train):
        return None
    shown = shuffled(rng, range(4))
    rows = [f"J_train = {train[i]:.2f}, J_val = {validation[i]:.2f}" for i in shown]
    key = [shown.index(i) for i in range(4)]
    reply = "That is the reverse. A small lambda leaves the model free to fit the training set."
    return Question(
        "Ridge regression was fit to one training set with four values of lambda. The costs below, "
        f"in no order, leave out the penalty.{lettered(rows)}"
        f"Which row belongs to each of lambda = {vec(lambdas)}?",
        Letters(key, rows, (key[::-1], reply)),
        f"The training cost can only grow with lambda: {', '.join(f'{t:.2f}' for t in train)}. "
        f"At lambda = {lambdas[-1]} both costs are high, which is underfitting.",
    )


def lambda_for_shrinkage(rng: Random) -> Question:
    x, parts = centred(rng), rng.choice((3, 4, 5, 10))
    spread = squares(x)
    return Question(
        f"{RIDGE} The feature has mean 0."
        + given(x=x)
        + f"Which lambda shrinks w to 1/{parts} of its unpenalized value, which is not 0?",
        Numbers(
            spread * (parts - 1),
            (
                spread / (parts - 1),
                "So small a lambda shrinks w only a little. It takes a large one.",
            ),
            (
                1 / parts,
                "lambda is not the share that is kept. The larger it is, the less is kept.",
            ),
            (spread * parts, "Nearly: it is sum(x^2) + lambda that must grow by that factor."),
        ),
        f"w = sum(x*y) / (sum(x^2) + lambda), and sum(x^2) = {num(spread)}. The denominator must "
        f"be {parts}*{num(spread)}, so lambda = {num(spread * (parts - 1))}.",
    )


def weights_at_two_lambdas(rng: Random) -> Question:
    x, slope, level = centred(rng), nonzero(rng, 6), rng.randint(1, 9)
    spread = squares(x)
    lambdas = [spread * rng.choice((0.25, 0.5, 1)), spread * rng.choice((9, 19, 49))]
    w = [slope * spread / (spread + lambda_) for lambda_ in lambdas]
    reply = "Those are swapped. The larger lambda gives the flatter line."
    return Question(
        f"{RIDGE} The feature has mean 0."
        + given(x=x, y=[slope * value + level for value in x], lambdas=lambdas)
        + "What is w at each of the two lambdas?",
        Numbers(w, (w[::-1], reply)),
        f"w = sum(x*y) / (sum(x^2) + lambda) = {num(slope * spread)}/({num(spread)} + lambda). "
        f"That gives {num(w[0])} and {num(w[1])}, against a true slope of {slope}: the large "
        "lambda underfits.",
    )


FORMS = (match_errors, lambda_for_shrinkage, weights_at_two_lambdas)
