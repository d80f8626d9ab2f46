"""Mistakes in picking the best of several candidates."""

import numpy as np

from grader.authoring import Mistake

from ._modelling import Forms, Made, form

PICKS_WORST = Mistake(
    "picks_worst",
    "picked the highest cost",
    "The candidate with the highest cost is chosen. Check which way the comparison points.",
)
PICKS_FIRST = Mistake(
    "early_return",
    "picked the first candidate",
    "The first candidate that qualifies always wins. The loop returns before it has seen the "
    "others, or they all get the same score.",
)
PICKS_LAST = Mistake(
    "overwrites_accumulator",
    "picked the last candidate",
    "The last candidate that qualifies always wins. Each one replaces the one before: check that "
    "the best cost so far is kept, and compared with.",
)
SKIPS_FIRST_CANDIDATE = Mistake(
    "off_by_one",
    "skipped the first candidate",
    "The first candidate is never considered. Check where the loop starts.",
)
SKIPS_LAST_CANDIDATE = Mistake(
    "off_by_one",
    "skipped the last candidate",
    "The last candidate is never considered. A range already stops one short of its end.",
)
RETURNS_INDEX = Mistake(
    "returns_index",
    "returned the winner's position",
    "This is the winner's position in the list. Return the value that stands at that position.",
)
RETURNS_COST = Mistake(
    "returns_cost",
    "returned a cost",
    "This is the cost at the right place. Reread what the function should return.",
)

CONSIDERED: Forms = {
    SKIPS_FIRST_CANDIDATE: lambda positions, count: positions[positions > 0],
    SKIPS_LAST_CANDIDATE: lambda positions, count: positions[positions < count - 1],
}
WINNERS: Forms = {PICKS_WORST: np.argmax, PICKS_FIRST: lambda _: 0, PICKS_LAST: lambda _: -1}
CHOICE_SLIPS = [*WINNERS, *CONSIDERED, RETURNS_INDEX, RETURNS_COST]


def choose(made: Made, values: np.ndarray, costs: np.ndarray, allowed: np.ndarray) -> float:
    """The allowed value of least cost."""
    considered = form(made, CONSIDERED, lambda positions, count: positions)
    positions = considered(np.flatnonzero(allowed), len(values))
    winner = positions[form(made, WINNERS, np.argmin)(costs[positions])]
    if RETURNS_INDEX in made:
        return winner
    return costs[winner] if RETURNS_COST in made else values[winner]
