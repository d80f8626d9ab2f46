"""One exercise's inputs under a seed, with what the reference and each known mistake return."""

import copy
import itertools
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from grader.authoring.check import Arguments, Check, Function, Mistake, Sum
from grader.authoring.draw import LAYOUTS, Draw, Layout, Rejected
from grader.build.examples import run_worked_example
from grader.errors import InputError
from grader.run.encoding import encode_argument, to_plain
from grader.values import Plain, Tolerance, agrees, flatten, is_finite, split

MAX_DRAW_ATTEMPTS = 2000
MAX_EXTRA_DRAWS = 100
GROWTH_LAYOUTS = (Layout(4, 2), Layout(12, 8))
Lookalike = tuple[Mistake, Mistake | None]


def tolerances_of(check: Check) -> list[Tolerance]:
    parts = check.returns or [""]
    if isinstance(check.tolerance, Mapping):
        return [check.tolerance.get(part, Tolerance()) for part in parts]
    return [check.tolerance or Tolerance() for _ in parts]


def call(function: Function, arguments: Arguments) -> Any:
    """Call on copies, since a known mistake may change its arguments."""
    with np.errstate(all="ignore"):
        return function(
            *(a.copy() if isinstance(a, np.ndarray) else copy.deepcopy(a) for a in arguments)
        )


class CaseSet:
    """The scored cases: the worked example, the planned draws, then any that mistakes call for."""

    def __init__(self, exercise_id: str, check: Check, seed: int) -> None:
        self.id, self.check = exercise_id, check
        self.tolerances = tolerances_of(check)
        self._key = f"{seed}:{exercise_id}"
        self.arguments: list[Arguments] = []
        self.expected: list[Plain] = []
        self._mistaken: dict[Mistake, list[Plain]] = {mistake: [] for mistake in check.mistakes}
        self.example = run_worked_example(check.reference)
        for arguments in [*self.example.calls, *map(self._draw, range(check.cases))]:
            self._add(arguments)
        self.lookalikes = self._top_up()

    def outputs(self, made: Collection[Mistake], arguments: Arguments) -> tuple[Plain, list[Plain]]:
        """What the code returns with these mistakes, and its terms where the model gives them."""
        like = next((mistake.like for mistake in made if mistake.like), None)
        try:
            if like or not self.check.model:
                result = call(like or self.check.reference, arguments)
            else:
                result = call(partial(self.check.model, frozenset(made)), arguments)
        except (ValueError, IndexError, TypeError, ArithmeticError) as error:
            return {"raises": type(error).__name__}, []
        if not isinstance(result, Sum):
            return to_plain(result), []
        with np.errstate(all="ignore"):
            total = (
                [sum(part) for part in zip(*result.terms, strict=True)]
                if self.check.returns
                else sum(result.terms)
            )
        return to_plain(total), [to_plain(term) for term in result.terms]

    def mistaken(self, mistake: Mistake) -> Iterator[Plain]:
        """Its output on each case, worked out on demand: most stand apart on the very first."""
        known = self._mistaken[mistake]
        for case, arguments in enumerate(self.arguments):
            if case == len(known):
                known.append(self.outputs([mistake], arguments)[0])
            yield known[case]

    def same(self, first: Iterable[Plain], second: Iterable[Plain]) -> bool:
        return all(agrees(a, b, self.tolerances) for a, b in zip(first, second, strict=True))

    def _lookalikes(self) -> list[Lookalike]:
        """Mistakes that no case tells from the reference (None), or from one of another cause."""
        hidden = [m for m in self._mistaken if self.same(self.mistaken(m), self.expected)]
        return [(mistake, None) for mistake in hidden] + [
            (first, second)
            for first, second in itertools.combinations(self._mistaken, 2)
            if first.cause != second.cause
            and first not in hidden
            and self.same(self.mistaken(first), self.mistaken(second))
        ]

    def draws_are_repeatable(self) -> bool:
        return encode_argument(self._draw(0)) == encode_argument(self._draw(0))

    def growth(self) -> list[Arguments]:
        if self.check.loops_are_fine:
            return []
        return [self._draw(len(LAYOUTS) - 1, layout) for layout in GROWTH_LAYOUTS]

    def as_floats(self, case: int) -> list[Plain] | None:
        """The case with its integer data as floats. What is integer in every case is an index."""
        arguments = list(self.arguments[case])
        positions = [
            position
            for position, argument in enumerate(arguments)
            if _dtype_kind(argument) == "i"
            and any(
                _dtype_kind(other[position]) == "f"
                for other in self.arguments
                if position < len(other)
            )
        ]
        for position in positions:
            arguments[position] = arguments[position].astype(float)
        return encode_argument(arguments) if positions else None

    def _draw(self, index: int, layout: Layout | None = None) -> Arguments:
        for attempt in range(MAX_DRAW_ATTEMPTS):
            draw = Draw(self._key, index, attempt, layout or LAYOUTS[index % len(LAYOUTS)])
            try:
                with np.errstate(all="ignore"):
                    arguments = self.check.draw_case(draw)
            except Rejected:
                continue
            if not isinstance(arguments, tuple):
                raise InputError(f"{self.id}: its check must return a tuple of arguments.")
            return arguments
        raise InputError(
            f"{self.id}: draw.require turned down {MAX_DRAW_ATTEMPTS} draws in a row with "
            f"m = {draw.m} and n = {draw.n}. Loosen it, or draw other sizes."
        )

    def _add(self, arguments: Arguments) -> None:
        expected = to_plain(call(self.check.reference, arguments))
        if split(expected, len(self.tolerances)) is None:
            raise InputError(f"{self.id}: the reference does not return what `returns` names.")
        if not is_finite(expected) or any(isinstance(v, dict | None) for v in flatten(expected)):
            raise InputError(
                f"{self.id}: a result must be finite numbers or text, but on one case the "
                f"reference returns {expected}."
            )
        self.arguments.append(arguments)
        self.expected.append(expected)

    def _top_up(self) -> list[Lookalike]:
        """Add cases until the mistakes stand apart, so that no seed is a lucky one for a bug."""
        alike = self._lookalikes()
        for index in range(self.check.cases, self.check.cases + MAX_EXTRA_DRAWS):
            if not alike:
                break
            arguments = self._draw(index)
            if any(self._separates(first, second, arguments) for first, second in alike):
                self._add(arguments)
                alike = self._lookalikes()
        return alike

    def _separates(self, first: Mistake, second: Mistake | None, arguments: Arguments) -> bool:
        other = self.outputs([second] if second else [], arguments)[0]
        return not agrees(self.outputs([first], arguments)[0], other, self.tolerances)


def _dtype_kind(argument: Any) -> str:
    return argument.dtype.kind if isinstance(argument, np.ndarray) else ""
