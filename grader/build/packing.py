"""Turning a course and a seed into a pack."""

import itertools
import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from grader.authoring import Mistake
from grader.build.cases import CaseSet, tolerances_of
from grader.build.course import Course, UnitSource, describe_failure
from grader.build.stubs import make_stub
from grader.errors import InputError
from grader.pack import INDEX, PACK_FORMAT, Case, Exercise, Pack, Probe, Unit
from grader.report.model import Cause
from grader.run.encoding import encode_argument
from grader.values import Plain

PRACTICE_SEED = 0
# Well inside every tolerance, and short enough to keep packs small.
EXPECTED_DIGITS, MISTAKEN_DIGITS = 12, 8


def build_pack(
    course: Course, seed: int = PRACTICE_SEED, units: Collection[str] | None = None
) -> Pack:
    """Build the named units, or all of them."""
    return pack_of(course, case_sets(course, seed, units))


def case_sets(course: Course, seed: int, units: Collection[str] | None = None) -> list[CaseSet]:
    sets = []
    for unit in course.units.values():
        for name, check in unit.checks.items() if units is None or unit.name in units else ():
            with _blamed_on(f"{unit.name}.{name}"):
                sets.append(CaseSet(f"{unit.name}.{name}", check, seed))
    return sets


def pack_of(course: Course, sets: list[CaseSet], diagnosis: bool = True) -> Pack:
    """Without `diagnosis` it leaves the known mistakes out, which are most of the work."""
    names = dict.fromkeys(cases.id.partition(".")[0] for cases in sets)
    chosen = [course.units[name] for name in names]
    index = {"format": PACK_FORMAT, "title": course.title, "units": [*map(_unit_entry, chosen)]}
    members = {INDEX: _dump(index)}
    for cases in sets:
        with _blamed_on(cases.id):
            table = _mistakes(cases) if diagnosis else {"causes": [], "variants": [], "terms": []}
            members[f"trials/{cases.id}.json"] = _dump(_trials(cases))
            members[f"mistakes/{cases.id}.json"] = _dump(table)
    figures = [course.solutions / "figures" / f"{unit.name}.py" for unit in chosen]
    for path in [
        *figures,
        *course.solutions.glob("figures/_*.py"),
        *course.solutions.glob("data/*"),
    ]:
        if path.is_file():
            members[path.relative_to(course.solutions).as_posix()] = path.read_bytes()
    return Pack.from_members(members)


@contextmanager
def _blamed_on(exercise_id: str) -> Iterator[None]:
    """Report an exception in an author's code as bad input."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{exercise_id} cannot be built: {describe_failure(error)}") from error


def _dump(data: Any) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def _rounded(value: Plain, digits: int) -> Plain:
    if isinstance(value, list):
        return [_rounded(item, digits) for item in value]
    return float(f"{value:.{digits}g}") if isinstance(value, float) else value


def _unit_entry(source: UnitSource) -> dict[str, Any]:
    stub = make_stub(source)
    exercises = [
        Exercise(
            f"{source.name}.{name}",
            stub.functions[name].parameters,
            list(check.returns) or ["the result"],
            tolerances_of(check),
            check.points,
            list(check.hints),
            stub.functions[name].task,
            check.formula,
            stub.functions[name].text,
        )
        for name, check in source.checks.items()
    ]
    unit = Unit(source.name, stub.introduction, stub.imports, exercises, stub.text)
    return {**unit._asdict(), "exercises": [exercise._asdict() for exercise in exercises]}


def _trials(cases: CaseSet) -> dict[str, Any]:
    return {
        "cases": [
            Case(
                encode_argument(arguments),
                _rounded(cases.expected[index], EXPECTED_DIGITS),
                cases.as_floats(index),
            )._asdict()
            for index, arguments in enumerate(cases.arguments)
        ],
        "probes": [
            Probe(p.advice, p.message, encode_argument(p.arguments), p.warnings_count)._asdict()
            for p in cases.check.probes
        ],
        "growth": encode_argument(cases.growth()),
    }


def _mistakes(cases: CaseSet) -> dict[str, Any]:
    check = cases.check
    numbers: dict[Mistake, int] = {}

    def numbered(mistakes: Collection[Mistake]) -> list[int]:
        return [numbers.setdefault(mistake, len(numbers)) for mistake in mistakes]

    variants = [
        {
            "causes": numbered(made),
            "outputs": _rounded(outputs, MISTAKEN_DIGITS),
            "terms": _rounded(terms, MISTAKEN_DIGITS),
        }
        for made, outputs, terms in _variants(cases)
    ]
    terms = [
        {
            "parts": list(term.parts),
            "factors": [
                {
                    "causes": numbered(factor.mistakes),
                    "values": [float(factor.by(*arguments)) for arguments in cases.arguments],
                }
                for factor in term.factors
            ],
            "otherwise": numbered([term.otherwise] if term.otherwise else []),
        }
        for term in check.terms
    ]
    causes = [Cause(m.cause, m.summary, m.message, m.topic)._asdict() for m in numbers]
    return {"causes": causes, "variants": variants, "terms": terms}


def _variants(cases: CaseSet) -> Iterator[tuple[tuple[Mistake, ...], list[Plain], list[Plain]]]:
    """The reference, each mistake, and each pair that differs from both of its halves."""
    check = cases.check
    for made in [(), *((mistake,) for mistake in check.mistakes)]:
        outputs = list(cases.mistaken(made[0])) if made else cases.expected
        terms = [cases.outputs(made, a)[1] for a in cases.arguments] if len(check.terms) > 1 else []
        yield made, outputs, terms if all(terms) else []
    modelled = [mistake for mistake in check.mistakes if not mistake.like]
    for pair in itertools.combinations(modelled, 2):
        if pair[0].cause != pair[1].cause:
            outputs = [cases.outputs(pair, arguments)[0] for arguments in cases.arguments]
            halves = (*map(cases.mistaken, pair), cases.expected)
            if not any(cases.same(outputs, half) for half in halves):
                yield pair, outputs, []
