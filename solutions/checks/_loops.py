"""Loops that miss some of their examples or features."""

from functools import partial
from typing import Any

import numpy as np

from grader.authoring import Mistake

from ._modelling import Function, written_as

FIRST_EXAMPLE_ONLY = Mistake(
    "early_return",
    "stopped after the first example",
    "Only the first example counts. A return inside a loop ends the function on the first pass: "
    "check its indentation.",
)
LAST_EXAMPLE_ONLY = Mistake(
    "overwrites_accumulator",
    "kept only the last example",
    "Only the last example counts. Each pass of the loop replaces what came before, or the line "
    "that should collect the results sits after the loop.",
)
SKIPS_FIRST_EXAMPLE = Mistake(
    "off_by_one",
    "skipped the first example",
    "The first example is left out. Python counts from 0: check where the range or slice starts.",
)
SKIPS_LAST_EXAMPLE = Mistake(
    "off_by_one",
    "skipped the last example",
    "The last example is left out. A range or slice already stops one short of its end.",
)
FIRST_FEATURE_ONLY = Mistake(
    "early_return",
    "stopped after the first feature",
    "Only the first feature counts. Look for a return or break inside the loop over features, or "
    "an index that stays at 0.",
)
LAST_FEATURE_ONLY = Mistake(
    "overwrites_accumulator",
    "kept only the last feature",
    "Only the last feature counts. Each pass over the features replaces what came before, or the "
    "line that should collect them sits after that loop.",
)
SKIPS_FIRST_FEATURE = Mistake(
    "off_by_one",
    "skipped the first feature",
    "The first feature is left out. Columns count from 0, and none of them stands for the bias.",
)
SKIPS_LAST_FEATURE = Mistake(
    "off_by_one",
    "skipped the last feature",
    "The last feature is left out. A range or slice already stops one short of its end.",
)

FIRST, LAST, ALL_BUT_FIRST, ALL_BUT_LAST = slice(1), slice(-1, None), slice(1, None), slice(-1)
EXAMPLES_VISITED = {
    FIRST_EXAMPLE_ONLY: FIRST,
    LAST_EXAMPLE_ONLY: LAST,
    SKIPS_FIRST_EXAMPLE: ALL_BUT_FIRST,
    SKIPS_LAST_EXAMPLE: ALL_BUT_LAST,
}
FEATURES_VISITED = {
    FIRST_FEATURE_ONLY: FIRST,
    LAST_FEATURE_ONLY: LAST,
    SKIPS_FIRST_FEATURE: ALL_BUT_FIRST,
    SKIPS_LAST_FEATURE: ALL_BUT_LAST,
}


def only(visited: Any, values: np.ndarray, rest: Any = 0) -> np.ndarray:
    """The values that a loop visited, in an array that started out as `rest`."""
    result = np.zeros(values.shape) + rest
    result[visited] = values[visited]
    return result


def example_loop_slips(reference: Function) -> list[Mistake]:
    """For a result with an entry an example, whether filled in, appended or returned bare."""

    def filled(visited: slice, *arguments: Any) -> np.ndarray:
        return only(visited, np.atleast_1d(reference(*arguments)))

    def taken(visited: slice | int, *arguments: Any) -> np.ndarray:
        return np.atleast_1d(reference(*arguments))[visited]

    return [
        *(
            slip
            for mistake, visited in EXAMPLES_VISITED.items()
            for slip in written_as(mistake, partial(filled, visited), partial(taken, visited))
        ),
        *written_as(FIRST_EXAMPLE_ONLY, partial(taken, 0)),
        *written_as(LAST_EXAMPLE_ONLY, partial(taken, -1)),
    ]


def table_loop_slips(reference: Function, source: int) -> list[Mistake]:
    """For a table that is appended to, or filled in over zeros or a copy of argument `source`."""

    def filled(visited: Any, copied: bool, *arguments: Any) -> np.ndarray:
        return only(visited, reference(*arguments), arguments[source] if copied else 0)

    def taken(visited: Any, *arguments: Any) -> np.ndarray:
        return reference(*arguments)[visited]

    visits = {
        **EXAMPLES_VISITED,
        **{mistake: np.s_[:, columns] for mistake, columns in FEATURES_VISITED.items()},
    }
    return [
        slip
        for mistake, visited in visits.items()
        for slip in written_as(
            mistake, *(partial(filled, visited, c) for c in (False, True)), partial(taken, visited)
        )
    ]
