"""The course and its cases, built once for all the tests of its content."""

from functools import cache
from pathlib import Path

from grader.build.cases import CaseSet, call
from grader.build.course import load_course
from grader.run.encoding import to_plain
from grader.values import flatten, shape_of, split

ROOT = Path(__file__).parents[2]
LOOP_STYLE = Path(__file__).parent / "loop_style"
COURSE = load_course(ROOT)
CHECKS = {
    f"{unit.name}.{name}": check
    for unit in COURSE.units.values()
    for name, check in unit.checks.items()
}
SEEDS = (0, 1, 2, 3)


@cache
def cases_of(exercise_id, seed):
    return CaseSet(exercise_id, CHECKS[exercise_id], seed)


def distance(cases, outputs):
    """The largest error over all cases, in tolerances: code passes up to 1."""
    worst, count = 0.0, len(cases.tolerances)
    for output, expected in zip(outputs, cases.expected, strict=True):
        parts = split(output, count) or [None] * count
        for got, right, allowed in zip(
            parts, split(expected, count), cases.tolerances, strict=True
        ):
            if shape_of(got) != shape_of(right):
                return float("inf")
            for a, e in zip(flatten(got), flatten(right), strict=True):
                error = abs(a - e) / (allowed.absolute + allowed.relative * abs(e))
                worst = max(worst, error) if error == error else float("inf")
    return worst


def outputs_of(function, cases):
    return [to_plain(call(function, arguments)) for arguments in cases.arguments]
