"""M12: every partial derivative is taken at the old values."""

from random import Random

import numpy as np

from mistakes_quiz.answers.choice import Picks
from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.forms.draws import nonzero, nonzeros, shuffled
from mistakes_quiz.notation import block, given, num, numbered, par, terms, vec
from mistakes_quiz.question import Question

PARAMETERS = ("w1", "w2", "w3", "b")
SEQUENTIAL = "That takes {}'s derivative at the new {}. Both belong at the old values."


def step_on_data(rng: Random) -> Question:
    x, y = np.array(sorted(rng.sample(range(1, 5), 2))), np.array(rng.sample(range(10), 2))
    w, b, alpha = rng.randint(0, 3), rng.randint(-2, 2), rng.choice((0.1, 0.2, 0.5))

    def step_from(w_at: float, b_at: float) -> tuple[float, float]:
        errors = w_at * x + b_at - y
        return round(w - alpha * (errors * x).mean(), 9), round(b - alpha * errors.mean(), 9)

    w_new, b_new = step_from(w, b)
    errors = w * x + b - y
    return Question(
        "The model is f = w*x + b, and J = sum((f - y)^2) / (2m)."
        + given(x=x, y=y, w=w, b=b, alpha=alpha)
        + "What are w and b after one step of gradient descent?",
        Numbers(
            [w_new, b_new],
            ([w_new, step_from(w_new, b)[1]], SEQUENTIAL.format("b", "w")),
            ([step_from(w, b_new)[0], b_new], SEQUENTIAL.format("w", "b")),
            names=("w", "b"),
        ),
        f"At the old values the errors are {vec(errors)}, so dj_dw = {num((errors * x).mean())} "
        f"and dj_db = {num(errors.mean())}. Subtracting {alpha} times each gives "
        f"w = {num(w_new)} and b = {num(b_new)}.",
    )


def faulty_lines(rng: Random) -> Question | None:
    lines = ["for _ in range(num_iters):", "    old_w1, old_w2, old_w3, old_b = w1, w2, w3, b"]
    updated: list[str] = []
    faults: dict[int, list[str]] = {}
    updates, derived = [], set()
    # A parameter's first turn takes its derivative, and its second turn updates it.
    turns = [name for name in shuffled(rng, PARAMETERS) for _ in range(2)]
    for at in rng.choices((1, 3, 5), k=2):
        turns[at], turns[at + 1] = turns[at + 1], turns[at]
    for name in turns:
        if name in derived:
            lines.append(f"    {name} = {name} - alpha * g_{name}")
            updated.append(name)
            updates.append(len(lines))
            continue
        derived.add(name)
        arguments = [rng.choice(("", "old_", "old_")) + other for other in PARAMETERS]
        lines.append(f"    g_{name} = dj_d{name}({', '.join(arguments)})")
        if stale := [other for other in arguments if other in updated]:
            faults[len(lines)] = stale
    if not faults:
        return None
    reply = "Those lines only apply the steps. Look at which values each derivative is given."
    return Question(
        "This loop is meant to be gradient descent. Each dj_d... function gives one partial "
        "derivative at the values passed to it."
        + numbered(lines)
        + "Which lines take a derivative at the wrong point?",
        Picks(faults, len(lines), "line", (updates, reply)),
        "A derivative may use a parameter's name only until that parameter is updated. "
        + " ".join(f"Line {n} uses the new {' and '.join(new)}." for n, new in faults.items()),
    )


def size_of_the_slip(rng: Random) -> Question:
    steepness, coupling = rng.randint(2, 4), nonzero(rng, 2)
    (w, b), alpha = nonzeros(rng, 2), rng.choice((0.1, 0.2, 0.5))
    dj_dw = 2 * steepness * w + coupling * b
    gap = alpha**2 * coupling * dj_dw
    cost = terms((steepness, "w^2"), (coupling, "w*b"), (1, "b^2"))
    return Question(
        "A faulty loop updates w first, and then takes dj_db at the new w."
        + block(f"J = {cost}", f"w = {w}", f"b = {b}", f"alpha = {alpha}")
        + "After one step, what is the faulty loop's b minus the b of true gradient descent?",
        Numbers(
            gap,
            (0, "The order does matter: dj_db depends on w, and w has moved."),
            (-gap, "That is the true b minus the faulty one."),
        ),
        f"dj_dw = {dj_dw}, so w moves by {num(-alpha * dj_dw)}. That changes dj_db = "
        f"{terms((coupling, 'w'), (2, 'b'))} by {num(-alpha * dj_dw * coupling)}, and so b by "
        f"-{alpha}*{par(-alpha * dj_dw * coupling)} = {num(gap)}.",
    )


FORMS = (step_on_data, faulty_lines, size_of_the_slip)
