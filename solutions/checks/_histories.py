"""Mistakes in reading a history of costs."""

from typing import Any

import numpy as np

from grader.authoring import Mistake

from ._choices import CHOICE_SLIPS, PICKS_FIRST, RETURNS_COST, choose
from ._modelling import NONE, Forms, Made, form, ranked, twin, written_as

RISE_COUNTS = Mistake(
    "counts_a_rise",
    "took a rise for convergence",
    "A step on which the cost rises is taken for convergence. The fall has a lower bound as well "
    "as an upper one, and its sign matters.",
)
SMALL_RISE_COUNTS = twin(RISE_COUNTS)
LEVEL_REFUSED = Mistake(
    "strict_threshold",
    "did not accept an unchanged cost",
    "A cost that stays exactly level is turned down. Reread which comparison includes equality.",
)
EPSILON_COUNTS = Mistake(
    "strict_threshold",
    "accepted a fall of exactly epsilon",
    "A fall of exactly epsilon is accepted. Reread which comparison includes equality.",
)
FALL_REVERSED = Mistake(
    "wrong_sign",
    "subtracted the costs the wrong way round",
    "The difference is later minus earlier, as np.diff's is, so a fall comes out negative and a "
    "rise positive.",
)
COST_AGAINST_EPSILON = Mistake(
    "wrong_formula",
    "compared the wrong quantity with epsilon",
    "Epsilon is compared with the cost itself, or with a relative change. It bounds the plain "
    "difference between neighbouring costs.",
)
INDEX_TOO_LOW = Mistake(
    "off_by_one",
    "returned the index before the step",
    "The index is one too low. k is where the small step ends, not where it begins.",
)
INDEX_TOO_HIGH = Mistake(
    "off_by_one",
    "counted the steps from 1",
    "The index is one too high. k is a position in J_history, counted from 0.",
)
SKIPS_FIRST_STEP = Mistake(
    "off_by_one",
    "skipped the first step",
    "The step from the first cost to the second is never looked at. Check where the loop starts.",
)
SKIPS_LAST_STEP = Mistake(
    "off_by_one",
    "skipped the last step",
    "The step to the last cost is never looked at. A range already stops one short of its end.",
)
WRAPS_AROUND = Mistake(
    "off_by_one",
    "compared the first cost with the last",
    "The loop starts at 0, where index -1 wraps round to the last cost. The first cost has none "
    "before it.",
)
FIRST_STEP_ONLY = Mistake(
    "early_return",
    "looked at the first step only",
    "Only the first step is looked at. The verdict that nothing was found has to wait until the "
    "loop is over.",
)
LAST_STEP_ONLY = Mistake(
    "overwrites_accumulator",
    "let the last step decide",
    "Only the last step counts. Each step's verdict replaces the ones before it.",
)
LAST_MATCH = Mistake(
    "overwrites_accumulator",
    "returned the last match",
    "This is the last step that qualifies. The search should stop at the first.",
)
WRONG_NOT_FOUND = Mistake(
    "missing_fallback",
    "did not return -1 when nothing qualifies",
    "The answer is right whenever some step qualifies. Reread what to return when none does.",
)

STEPS_SEEN: Forms = {
    SKIPS_FIRST_STEP: lambda t: np.arange(2, t),
    SKIPS_LAST_STEP: lambda t: np.arange(1, t - 1),
    FIRST_STEP_ONLY: lambda t: np.arange(1, t)[:1],
    LAST_STEP_ONLY: lambda t: np.arange(1, t)[-1:],
}
FALLS: Forms = {
    SMALL_RISE_COUNTS: lambda before, after: np.abs(before - after),
    RISE_COUNTS: lambda before, after: np.maximum(before - after, 0),
    FALL_REVERSED: lambda before, after: after - before,
    COST_AGAINST_EPSILON: lambda before, after: after,
    twin(COST_AGAINST_EPSILON): lambda before, after: (before - after) / before,
}
FOUND: Forms = {
    INDEX_TOO_LOW: lambda steps, J: steps[0] - 1,
    INDEX_TOO_HIGH: lambda steps, J: steps[0] + 1,
    LAST_MATCH: lambda steps, J: steps[-1],
    RETURNS_COST: lambda steps, J: J[steps[0]],
}
NOT_FOUND: Forms = {
    WRONG_NOT_FOUND: lambda t: 0,
    twin(WRONG_NOT_FOUND): lambda t: 1,
    twin(WRONG_NOT_FOUND): lambda t: t,
    twin(WRONG_NOT_FOUND): lambda t: t - 1,
    Mistake("no_return", WRONG_NOT_FOUND.summary, WRONG_NOT_FOUND.message): lambda t: None,
}


def _steps_seen(made: Made, t: int) -> np.ndarray:
    return form(made, STEPS_SEEN, lambda t: np.arange(0 if WRAPS_AROUND in made else 1, t))(t)


def first_converged(made: Made, J: np.ndarray, epsilon: float) -> Any:
    steps = _steps_seen(made, len(J))
    falls = form(made, FALLS, np.subtract)(J[steps - 1], J[steps])
    not_rising = falls > 0 if LEVEL_REFUSED in made else falls >= 0
    small = falls <= epsilon if EPSILON_COUNTS in made else falls < epsilon
    found = steps[not_rising & small]
    if found.size:
        return form(made, FOUND, lambda steps, J: steps[0])(found, J)
    return form(made, NOT_FOUND, lambda t: -1)(len(J))


def _returns_in_first_pass(J: np.ndarray, epsilon: float) -> int | None:
    return first_converged(NONE | {FIRST_STEP_ONLY}, J, epsilon) if len(J) > 1 else None


CONVERGENCE_SLIPS = ranked(
    first_converged,
    [INDEX_TOO_LOW, SMALL_RISE_COUNTS, RISE_COUNTS, LEVEL_REFUSED, EPSILON_COUNTS],
    [*FALLS, *FOUND, *STEPS_SEEN, WRAPS_AROUND, *NOT_FOUND],
) + written_as(FIRST_STEP_ONLY, _returns_in_first_pass)

IGNORES_RISES = Mistake(
    "ignores_rises",
    "did not set aside the runs that rise",
    "The run that ends lowest wins even though its cost rose on the way. A rise at any step is "
    "the sign of a rate that is too large.",
)
ENDS_ONLY = Mistake(
    "ignores_rises",
    "compared costs only with the first",
    "A run passes as long as it stays, or ends, below its first cost. Each cost has to be "
    "compared with the one just before it.",
)
KEEPS_RISING_RUNS = Mistake(
    "inverted_answer",
    "kept the runs that rise",
    "The runs that rise are kept and the steady ones set aside. Check which way the test points.",
)
BY_ALPHA = Mistake(
    "wrong_criterion",
    "chose by the size of alpha",
    "Among the steady runs the choice goes by alpha itself. It should go by the last cost.",
)
BY_OTHER_COSTS = Mistake(
    "wrong_criterion",
    "did not choose by the last cost",
    "The steady runs are ranked by their first cost, their average or their total fall. Only "
    "where a run ends counts.",
)
MISALIGNED = Mistake(
    "misaligned_index",
    "used a position in the filtered runs",
    "A position among the steady runs is used to index all of alphas. Filtering changes the "
    "positions.",
)
STEADY: Forms = {
    IGNORES_RISES: lambda falls: np.ones(len(falls), dtype=bool),
    LEVEL_REFUSED: lambda falls: np.all(falls > 0, axis=1),
    ENDS_ONLY: lambda falls: falls.sum(axis=1) >= 0,
    twin(ENDS_ONLY): lambda falls: np.all(falls.cumsum(axis=1) >= 0, axis=1),
    KEEPS_RISING_RUNS: lambda falls: np.any(falls < 0, axis=1),
}
CRITERIA: Forms = {
    BY_ALPHA: lambda alphas, histories: -alphas,
    twin(BY_ALPHA): lambda alphas, histories: alphas,
    BY_OTHER_COSTS: lambda alphas, histories: histories[:, 0],
    twin(BY_OTHER_COSTS): lambda alphas, histories: histories.sum(axis=1),
    twin(BY_OTHER_COSTS): lambda alphas, histories: histories[:, -1] - histories[:, 0],
}


def pick_learning_rate(made: Made, alphas: np.ndarray, histories: np.ndarray) -> float:
    steps = _steps_seen(made, histories.shape[1])
    falls = histories[:, steps - 1] - histories[:, steps]
    steady = form(made, STEADY, lambda falls: np.all(falls >= 0, axis=1))(falls)
    costs = form(made, CRITERIA, lambda alphas, histories: histories[:, -1])(alphas, histories)
    if MISALIGNED in made:
        return alphas[np.argmin(costs[steady])]
    return choose(made, alphas, costs, steady)


RATE_SLIPS = ranked(
    pick_learning_rate,
    [IGNORES_RISES, LEVEL_REFUSED],
    [*STEADY, *CHOICE_SLIPS, MISALIGNED, *STEPS_SEEN, *CRITERIA],
) + written_as(
    PICKS_FIRST, lambda alphas, runs: alphas[0] if np.all(np.diff(runs[0]) <= 0) else None
)
