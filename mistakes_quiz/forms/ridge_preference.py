"""M13: ridge prefers a small L2 norm."""

from random import Random
from statistics import pvariance
from string import ascii_uppercase as LETTERS

from mistakes_quiz.answers.choice import ranked
from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.forms.draws import all_differ, nonzero, nonzeros, squares
from mistakes_quiz.notation import given, lettered, num, terms, vec
from mistakes_quiz.question import Question

NOT_SPREAD = "The penalty measures how far the weights are from 0, not how much they vary."


def among_equal_fits(rng: Random) -> Question:
    factor, scale = rng.choice((2, 3, 4, -2, -3)), nonzero(rng, 6)
    total = scale * (1 + factor**2)
    even = total / (1 + factor)
    sparse = "A zero weight is what an L1 penalty would give. Ridge spreads the load."
    return Question(
        f"In a data set x2 = {factor}*x1, so every w with "
        f"{terms((1, 'w1'), (factor, 'w2'))} = {total} fits equally well, and best. "
        "Which of them does ridge regression approach, as its lambda shrinks toward 0?",
        Numbers(
            [scale, scale * factor],
            ([even, even], f"Equal weights have the least spread. {NOT_SPREAD}"),
            ([total / 2, total / 2 / factor], "An even split of the work is not the shortest w."),
            ([0, total / factor], sparse),
            ([total, 0], sparse),
            names=("w1", "w2"),
        ),
        f"Ridge takes the least w1^2 + w2^2. The point of that line nearest to 0 is "
        f"t*{vec([1, factor])}, where t*(1 + {factor**2}) = {total}, so t = {scale}.",
    )


def rank_by_penalty(rng: Random) -> Question | None:
    factor, total = rng.choice((2, 3)), rng.randint(4, 12)
    fits = [(total - factor * w2, w2) for w2 in rng.sample(range(-1, 7), 4)]
    norms = [squares(w) for w in fits]
    if not all_differ(norms):
        return None
    return Question(
        f"In a data set x2 = {factor}*x1, so these four weight vectors make the same predictions."
        + lettered(f"w = {vec(w)}" for w in fits)
        + "Order them by their ridge cost at some lambda > 0, from the highest to the lowest.",
        ranked(
            norms,
            ([pvariance(w) for w in fits], f"That goes by the weights' variance. {NOT_SPREAD}"),
        ),
        "The fits are equal, so w1^2 + w2^2 decides: "
        + ", ".join(f"{LETTERS[i]} has {num(norm)}" for i, norm in enumerate(norms))
        + ".",
    )


def penalty_value(rng: Random) -> Question:
    w, b = nonzeros(rng, 3), nonzero(rng, 6)
    lambda_, m = rng.choice((2, 3, 4, 6, 10)), rng.choice((5, 10, 20))
    share = lambda_ / (2 * m)
    return Question(
        "Ridge adds a penalty to the cost of a model with these parameters. Its factor in front "
        "is lambda / (2m)." + given(w=w, b=b, lambda_=lambda_, m=m) + "How large is the penalty?",
        Numbers(
            share * squares(w),
            (share * pvariance(w), f"That uses the weights' variance. {NOT_SPREAD}"),
            (share * squares([*w, b]), "That includes b, which is never penalized."),
            (share * sum(map(abs, w)), "That is the L1 penalty. Ridge squares the weights."),
        ),
        f"sum(w^2) = {num(squares(w))}, and b stays out. The penalty is "
        f"{lambda_}*{num(squares(w))}/{2 * m} = {num(share * squares(w))}.",
    )


FORMS = (among_equal_fits, rank_by_penalty, penalty_value)
