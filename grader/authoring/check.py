"""The declarations of a check: cases, points, hints and known mistakes for one reference."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.authoring.draw import LAYOUTS, Draw
from grader.values import Tolerance

Function = Callable[..., Any]
Arguments = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Mistake:
    """A known wrong way to solve an exercise. List the commonest first: it wins a tie.

    cause: the id in reports, such as "missing_mean".
    summary: a few past-tense words to follow a subject, such as "left out the 1/m".
    message: what the code does and which idea to revisit, without the solution.
    topic: the quiz topic that drills it, such as "M9".
    like: a function that makes this mistake. Leave it out when the check's `model` makes it.
    """

    cause: str
    summary: str
    message: str
    topic: str | None = None
    like: Function | None = None

    def __post_init__(self) -> None:
        if self.topic is not None and not re.fullmatch(r"[MQ]\d+", self.topic):
            raise ValueError(f"topic is one of the quiz's ids, such as 'M9', not {self.topic!r}")


class Factor:
    """A term came out `by(*arguments)` times its right size, which these mistakes explain."""

    def __init__(self, by: Callable[..., float], *mistakes: Mistake) -> None:
        self.by = by
        self.mistakes = mistakes


@dataclass(frozen=True)
class Term:
    """One summand of a result, and the factors by which learners get it wrong.

    otherwise: the mistake to name for any other factor that is the same on every case.
    parts: the returned parts that it can scale; all of them when empty.
    """

    factors: Sequence[Factor]
    otherwise: Mistake | None = None
    parts: Sequence[str] = ()


class Sum:
    """What a `model` returns when the check has several `terms`: a whole result for each term."""

    def __init__(self, *terms: Any) -> None:
        self.terms = terms


@dataclass(frozen=True)
class Probe:
    """An unscored call that earns advice when the function raises or returns inf or NaN.

    warnings_count: a NumPy overflow or division warning earns the advice too.
    """

    advice: str
    message: str
    arguments: Arguments
    warnings_count: bool = False


@dataclass(frozen=True)
class Check:
    reference: Function
    draw_case: Callable[[Draw], Arguments]
    hints: Sequence[str]
    points: int
    formula: str
    returns: Sequence[str]
    mistakes: Sequence[Mistake]
    model: Function | None
    terms: Sequence[Term]
    probes: Sequence[Probe]
    tolerance: Tolerance | Mapping[str, Tolerance] | None
    cases: int
    loops_are_fine: bool

    def __post_init__(self) -> None:
        by_part = self.tolerance if isinstance(self.tolerance, Mapping) else {}
        tolerances = by_part.values() if by_part else [self.tolerance or Tolerance()]
        rules = {
            "points is a whole number, 0 or more": type(self.points) is int and self.points >= 0,
            "hints is a list of texts": _all_are(self.hints, str),
            "returns lists two or more names": _all_are(self.returns, str)
            and len(self.returns) != 1,
            "mistakes is a list of Mistake": _all_are(self.mistakes, Mistake),
            "terms is a list of Term": _all_are(self.terms, Term),
            "probes is a list of Probe": _all_are(self.probes, Probe),
            "tolerance is Tolerance(relative, absolute)": _all_are([*tolerances], Tolerance),
            "the keys of tolerance are names in returns": set(by_part) <= set(self.returns),
        }
        if broken := [rule for rule, holds in rules.items() if not holds]:
            raise ValueError(f"in @exercise, {broken[0]}")


def _all_are(items: object, kind: type) -> bool:
    return isinstance(items, list | tuple) and all(isinstance(item, kind) for item in items)


def exercise(
    reference: Function,
    *,
    hints: Sequence[str] = (),
    points: int = 1,
    formula: str = "",
    returns: Sequence[str] = (),
    mistakes: Sequence[Mistake] = (),
    model: Function | None = None,
    terms: Sequence[Term] = (),
    probes: Sequence[Probe] = (),
    tolerance: Tolerance | Mapping[str, Tolerance] | None = None,
    cases: int = len(LAYOUTS),
    loops_are_fine: bool = False,
) -> Callable[[Callable[[Draw], Arguments]], Check]:
    """Make `reference` an exercise. Decorates a function from a `Draw` to one case's arguments.

    hints: from the idea to an outline.
    formula: LaTeX for notebooks, without dollar signs.
    returns: the names of the parts, when the reference returns a tuple.
    model: `model(made, *arguments)` solves the exercise while making the mistakes in the set
        `made`. It is tried with each mistake and each pair, so two bugs at once get two causes.
    terms: lets a result be explained as its summands, each times a known factor.
    tolerance: one for the result, or one for each named part that needs its own.
    cases: how many to draw, beside the docstring's worked example.
    loops_are_fine: give no `not_vectorized` advice.
    """
    return lambda draw_case: Check(
        reference,
        draw_case,
        hints,
        points,
        formula,
        returns,
        mistakes,
        model,
        terms,
        probes,
        tolerance,
        cases,
        loops_are_fine,
    )
