"""Q1: what a learning curve says about alpha."""

from random import Random
from string import ascii_uppercase as LETTERS
from typing import NamedTuple

from mistakes_quiz.answers.choice import Letters
from mistakes_quiz.answers.numeric import Numbers
from mistakes_quiz.figures.model import learning_curve
from mistakes_quiz.forms.draws import nonzero, shuffled
from mistakes_quiz.notation import block, given, lettered, num, par, square, terms, vec
from mistakes_quiz.question import Question

SUITABLE, TOO_LARGE, FAR_TOO_SMALL = "suitable", "too large", "far too small"
SUITABLE_OR_SMALL = "suitable, or on the small side"
STEPS = range(13)


class Run(NamedTuple):
    diagnosis: str
    costs: list[float]
    story: str


def _settling(start: float, least: float, diagnosis: str = SUITABLE) -> Run:
    costs = [least + (start - least) * 0.5**step for step in STEPS]
    return Run(diagnosis, costs, f"falls from {num(start)} and flattens at the least J")


def _crawling(start: float, least: float) -> Run:
    costs = [least + (start - least) * 0.975**step for step in STEPS]
    return Run(FAR_TOO_SMALL, costs, f"creeps down to {costs[-1]:.1f}, far above the least J")


def _jumping(low: float, high: float) -> Run:
    # This needs the logistic cost: on least squares J never rises and then falls.
    costs = [low if step % 2 else high for step in STEPS]
    return Run(TOO_LARGE, costs, f"jumps between {num(low)} and {num(high)}")


def _diagnosis(rng: Random, least: float, good: str, runs: list[Run]) -> Question:
    options = shuffled(rng, (good, TOO_LARGE, FAR_TOO_SMALL, "negative", "exactly zero"))

    def letters(misread: dict[str, str]) -> list[int]:
        return [options.index(misread.get(run.diagnosis, run.diagnosis)) for run in runs]

    return Question(
        "Each plot is a run of batch gradient descent on the same logistic cost, with its own "
        f"start and its own fixed alpha. The least possible J is {num(least)}."
        f"{lettered(options)}What is alpha in each of the runs 1 to {len(runs)}? "
        "A letter may be used more than once.",
        Letters(
            letters({}),
            options,
            (letters({TOO_LARGE: FAR_TOO_SMALL}), "A small alpha is slow, but never raises J."),
            (letters({good: FAR_TOO_SMALL}), "A curve that flattens at the least J has arrived."),
            (letters({good: TOO_LARGE, TOO_LARGE: good}), "A quick fall is no fault; a jump is."),
        ),
        " ".join(f"Run {n} {run.story}: {run.diagnosis}." for n, run in enumerate(runs, 1)),
        tuple(
            learning_curve(f"Run {number}", run.costs, [half / 2 for half in range(6)])
            for number, run in enumerate(runs, 1)
        ),
    )


def diagnose_curves(rng: Random) -> Question:
    least = rng.randint(2, 6) / 10

    def drawn(kind: str) -> Run:
        start, low = rng.randint(19, 25) / 10, rng.randint(9, 16) / 10
        if kind == TOO_LARGE:
            return _jumping(low, low + rng.randint(4, 8) / 10)
        return _settling(start, least) if kind == SUITABLE else _crawling(start, least)

    kinds = (SUITABLE, TOO_LARGE, FAR_TOO_SMALL)
    runs = [drawn(kind) for kind in shuffled(rng, (*kinds, rng.choice(kinds)))]
    return _diagnosis(rng, least, SUITABLE, runs)


def two_curves(rng: Random) -> Question:
    runs = [_settling(2.3, 0.5, SUITABLE_OR_SMALL), _jumping(0.9, 1.3)]
    return _diagnosis(rng, 0.5, SUITABLE_OR_SMALL, runs)


def alpha_from_iterates(rng: Random) -> Question:
    curvature, best = rng.choice((1, 2, 4, 5, 10, 20)), nonzero(rng)
    ratio, error = rng.choice((0.75, 0.5, 0.25, -0.25, -0.5, -0.75, -1.5, -2)), 16 * nonzero(rng, 2)
    w = [best + error * ratio**step for step in range(3)]
    alpha = (1 - ratio) / curvature
    traps = [(2 * alpha, "The derivative of a square brings a factor 2, which that leaves out.")]
    if ratio < 0:
        reply = "That would keep w on one side. Here it crosses the minimum, so alpha is larger."
        traps.append(((1 + ratio) / curvature, reply))
    return Question(
        "Gradient descent with a fixed alpha visits these values of w."
        + block(f"J = {terms((curvature / 2, square('w', best)))}", f"w = {vec(w)}")
        + "What is alpha?",
        Numbers(alpha, *traps),
        f"At w = {num(w[0])} the gradient is {curvature}*{par(error)} = {curvature * error}, and w "
        f"moves by {num(w[1] - w[0])}. So alpha = {num(w[0] - w[1])}/{par(curvature * error)} = "
        f"{num(alpha)}.",
    )


def match_curves(rng: Random) -> Question:
    curvature, start = rng.choice((0.5, 1, 2, 5, 10)), rng.choice((1, 2, 4, 10))
    ratios = (rng.choice((0.95, 0.96)), rng.choice((0.5, 0.4, -0.4, -0.5)), -1, -1.05)
    shapes = ("falls slowly", "falls quickly", "stays level", "rises")
    alphas = [(1 - ratio) / curvature for ratio in ratios]
    shown = shuffled(rng, range(4))
    slow, quick, level, rising = key = [shown.index(run) for run in range(4)]
    reply = "A level curve far above the least J may be a w that jumps from side to side."
    return Question(
        "Four runs of gradient descent start from the same w on J = (c/2)*w^2."
        + given(c=curvature, alphas=alphas)
        + "Which curve belongs to each alpha?",
        Letters(
            key,
            LETTERS[:4],
            ([level, slow, quick, rising], reply),
            ([rising, level, slow, quick], "A larger alpha is only quicker up to 1/c."),
        ),
        "Each step multiplies J by r^2, where r = 1 - alpha*c. "
        + " ".join(
            f"alpha = {num(alpha)} gives r = {num(ratio)}, so J {shape} ({LETTERS[curve]})."
            for alpha, ratio, shape, curve in zip(alphas, ratios, shapes, key, strict=True)
        ),
        tuple(
            learning_curve(
                f"Curve {letter}",
                [start * ratios[run] ** (2 * step) for step in range(7)],
                (0, start, 2 * start),
            )
            for letter, run in zip("ABCD", shown, strict=True)
        ),
    )


FORMS = (diagnose_curves, alpha_from_iterates, match_curves)
SELFTEST = (two_curves, alpha_from_iterates)
