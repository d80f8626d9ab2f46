"""Q3: the Hessian of least squares, and when it is definite."""

import math
from random import Random
from typing import Any

import numpy as np

from mistakes_quiz.answers.choice import Letters
from mistakes_quiz.answers.formula import Formula
from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.forms.draws import nonzero, nonzeros, shuffled
from mistakes_quiz.notation import block, given, lettered, num, numbered, par, terms, vec
from mistakes_quiz.question import Question

SHAPES = "X has m rows and n columns; a column of ones for b may be among them."
WRONG_WAY_ROUND = "That is m by m. The Hessian has a row and a column for each weight: n by n."
NO_MEAN = "The 1/m in J is a constant factor, so it stays in every derivative."
# Each step of the argument: how it starts, how it ends, and an ending that does not follow.
ARGUMENT = (
    ("For every v, v^T H v equals", "||X v||^2 / m", "||v||^2 / m"),
    (
        "That is never negative, because",
        "it is a sum of squares over m",
        "no entry of H is negative",
    ),
    ("It is 0 exactly when", "X v = 0", "v = 0"),
    (
        "So H is positive definite exactly when",
        "the columns of X are independent",
        "the rows of X are independent",
    ),
)


def _samples(rng: Random, *names: str) -> list[dict[str, Any]]:
    """Values for the named variables. X is never square, so X X^T cannot pass for X^T X."""

    def drawn(*shape: int) -> np.ndarray:
        return np.reshape([rng.uniform(-2, 2) for _ in range(math.prod(shape))], shape)

    pools = [
        {"X": drawn(m, n), "y": drawn(m), "w": drawn(n), "v": drawn(n), "I": np.eye(n)}
        | {"m": m, "n": n}
        for m, n in ((5, 3), (7, 2), (3, 4))
    ]
    return [{name: pool[name] for name in names} for pool in pools]


def _derivative(rng: Random, order: int, factor: int = 1, penalty: int = 0) -> Question:
    """The gradient or Hessian of factor * ||X w - y||^2 / 2m + penalty * ||w||^2 / 2."""
    front, divisor = (factor, "(2m)") if factor % 2 else (factor // 2, "m")
    cost = terms((front, f"||X w - y||^2 / {divisor}"), (penalty / 2, "||w||^2"))
    gradient = terms((factor, "X^T (X w - y) / m"), (penalty, "w"))
    hessian = terms((factor, "X^T X / m"), (penalty, "I"))
    key = gradient if order == 1 else hessian
    traps = [
        (key.replace(" / m", ""), NO_MEAN),
        (key.replace(" / m", " / (2m)"), "Differentiating the square brings down a factor 2."),
    ]
    if order == 2:
        traps.append((terms((factor, "X X^T / m")), WRONG_WAY_ROUND))
    asked = "gradient" if order == 1 else "Hessian"
    identity = " I is the identity matrix." if order == 2 else ""
    return Question(
        f"{SHAPES}{block(f'J = {cost}')}What is the {asked} of J with respect to w?{identity}",
        Formula(key, _samples(rng, "X", "y", "w", "m", "n", "I"), *traps),
        f"The gradient of ||X w - y||^2 is 2 X^T (X w - y), so that of J is {gradient}."
        + (f" Differentiating once more gives {hessian}." if order == 2 else ""),
    )


def hessian_formula(rng: Random) -> Question:
    return _derivative(rng, 2, rng.choice((1, 1, 1, 2, 2, 3, 4, 6)), rng.choice((0, 0, 0, 1, 2, 6)))


def usual_gradient(rng: Random) -> Question:
    return _derivative(rng, 1)


def usual_hessian(rng: Random) -> Question:
    return _derivative(rng, 2)


def _squared_length(u: Any) -> float:
    return float(u @ u) if np.ndim(u) == 1 else math.nan


def as_squared_norm(rng: Random) -> Question:
    return Question(
        f"{SHAPES} Let H = X^T X / m, and let v be any vector of n numbers. Give a vector u "
        "for which" + block("v^T H v = ||u||^2 / m"),
        Formula(
            "X v",
            _samples(rng, "X", "v", "m", "n"),
            ("X^T X v", "That has X twice. Split X^T X in the middle, with one v on each side."),
            ("v", "That would make H a multiple of the identity, whatever the data."),
            view=_squared_length,
        ),
        "v^T X^T X v = (X v)^T (X v) = ||X v||^2.",
    )


def semidefinite_argument(rng: Random) -> Question:
    options = shuffled(rng, (ending for _, *endings in ARGUMENT for ending in endings))
    key = [options.index(right) for _, right, _ in ARGUMENT]
    wrong = [options.index(ending) for *_, ending in ARGUMENT]
    always = "X v can be 0 for a v that is not, so H is not always definite."
    return Question(
        "Let H = X^T X / m, for any X. Complete the argument that H is positive semidefinite."
        + numbered(f"{start} ..." for start, *_ in ARGUMENT).rstrip()
        + lettered(options)
        + "Which ending belongs to each of the steps 1 to 4?",
        Letters(
            key,
            options,
            ([*key[:2], wrong[2], key[3]], always),
            ([*key[:3], wrong[3]], "X v combines the columns of X, so the columns decide."),
            ([key[0], wrong[1], *key[2:]], "H can have negative entries, off its diagonal."),
        ),
        " ".join(f"{start} {right}." for start, right, _ in ARGUMENT),
    )


def hessian_of_data(rng: Random) -> Question:
    x = np.array(sorted(rng.sample(range(-3, 7), rng.choice((3, 4)))))
    rows = np.column_stack([x, np.ones_like(x)])
    gram = rows.T @ rows
    return Question(
        "The model is f = w*x + b, and J = sum((f - y)^2) / (2m)."
        + given(x=x)
        + "What is the 2 by 2 Hessian of J, with w first and b second?",
        Numbers(
            gram / len(x),
            (gram, NO_MEAN),
            (gram / len(x) / 2, "The 2 from the square cancels the 2 in 2m."),
        ),
        f"With A = [x, 1], A^T A = {vec(gram)}. The Hessian is that over m = {len(x)}, "
        "whatever y, w and b are.",
    )


def singular_entry(rng: Random) -> Question:
    x1, factor = nonzeros(rng, 3, 6), nonzero(rng, 4)
    x2 = [factor * value for value in x1]
    return Question(
        "The two columns of X are x1 and x2, and the model has no intercept."
        + block(f"x1 = {vec(x1)}", f"x2 = [{x2[0]}, {x2[1]}, t]")
        + "For which t is the Hessian X^T X / m not positive definite?",
        Numbers(x2[2], (0, "A zero entry does no harm. What matters is the rank of X.")),
        f"v^T H v = ||X v||^2 / m is 0 for a nonzero v only if the columns are dependent. That "
        f"needs x2 = {terms((factor, 'x1'))}, so t = {factor}*{par(x1[2])} = {num(x2[2])}.",
    )


FORMS = (hessian_formula, hessian_of_data, semidefinite_argument, singular_entry)
SELFTEST = (usual_gradient, usual_hessian, as_squared_norm, semidefinite_argument, singular_entry)
