"""Small tools for stating mistakes as departures from one model of an exercise.

A model looks up each of its steps in a table from mistakes to wrong versions of that step. The
build runs every pair of a check's plain mistakes, so only the common ones are listed plainly: the
rest go through `alone`, `inside` or `written_as`, which keeps the pack small.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from grader.authoring import Mistake

Function = Callable[..., Any]
Made = frozenset[Mistake]
Forms = dict[Mistake, Function]
NONE: Made = frozenset()


class Kind(NamedTuple):
    """Which regression an exercise belongs to."""

    logistic: bool = False
    regularized: bool = False
    univariate: bool = False


def form(made: Made, forms: Mapping[Mistake, Function], right: Function) -> Function:
    """The version of one step that these mistakes lead to."""
    for mistake in forms if made else ():
        if mistake in made:
            return forms[mistake]
    return right


def twin(mistake: Mistake) -> Mistake:
    """The same cause and words, for another way of making the mistake."""
    return replace(mistake)


def written_as(mistake: Mistake, *ways: Function) -> list[Mistake]:
    """One mistake, made by each of these whole functions."""
    return [replace(mistake, like=way) for way in ways]


def alone(model: Function, *mistakes: Mistake, beside: Made = NONE) -> list[Mistake]:
    """Mistakes that the model makes one at a time, each with the side effects in `beside`."""
    return [replace(mistake, like=partial(model, beside | {mistake})) for mistake in mistakes]


def ranked(model: Function, common: Sequence[Mistake], rare: Iterable[Mistake]) -> list[Mistake]:
    """The common mistakes, which are also tried in pairs, then the other rare ones alone."""
    return [*common, *alone(model, *(mistake for mistake in rare if mistake not in common))]


def inside(stage: str, model: Function, *mistakes: Mistake) -> list[Mistake]:
    """Like `alone`, but confined to the stage that the model takes as a keyword argument."""
    return [
        replace(mistake, like=partial(model, NONE, **{stage: frozenset([mistake])}))
        for mistake in mistakes
    ]
