"""The declarations of a check: cases, points, hints and known mistakes for one reference."""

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
    tolerance: Tolerance | Mapping[str, Tolerance]
    cases: int
    loops_are_fine: bool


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
        tolerance or Tolerance(),
        cases,
        loops_are_fine,
    )
