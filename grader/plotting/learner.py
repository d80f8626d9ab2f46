"""Calling a learner's functions for a figure, in the confined worker."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from grader.authoring.figures import Gap, Shape
from grader.engine import Attempt, grade
from grader.errors import InputError
from grader.judge import faults
from grader.judge.evidence import line_details, printable
from grader.pack import Exercise, Pack
from grader.report import terminal
from grader.report.model import Detail, Result, Status
from grader.run.encoding import encode_argument
from grader.run.protocol import Call, Fault, Work
from grader.run.runner import Runner
from grader.run.session import Session, Stopped
from grader.values import Plain, shape_of, show, split

# Far more than grading allows: a figure's data is larger, and nested loops are correct work.
SECONDS_A_BATCH = 20.0
# Matplotlib's own arithmetic overflows on numbers near the largest float.
LARGEST_DRAWN = 1e100
TROUBLES = {
    "todo": "is not written yet",
    "timeout": "runs out of time",
    "error": "stops with an error",
    "wrong": "returns the wrong shape",
}


def gap_from(result: Result) -> Gap:
    says_no_more = result.message == "Not written yet."
    explanation = "" if says_no_more else terminal.explanation(result)
    return Gap(f"{result.name} {TROUBLES[result.status]}", explanation)


class Learner:
    """One unit's functions. Each is graded when first called, so a figure can say what fails."""

    def __init__(
        self, runner: Runner, pack: Pack, unit: str, work_with: Callable[[Exercise], Work]
    ) -> None:
        self._runner, self._pack, self._unit, self._work_with = runner, pack, unit, work_with
        self._failures: dict[str, Result | None] = {}

    def failure(self, name: str) -> Result | None:
        """The verdict on this function, or on the helper that blocks it, unless it passes."""
        if name not in self._failures:
            exercise = self._exercise(name)
            attempt = Attempt(self._work_with(exercise), [exercise])
            self._failures[name] = grade(self._runner, self._pack, [attempt]).first_to_fix
        return self._failures[name]

    def results(self, name: str, calls: Iterable[Sequence[Any]], shapes: list[Shape]) -> list[Any]:
        """For each call, its returned parts as arrays of floats."""
        failure, exercise = self.failure(name), self._exercise(name)
        if failure and failure.status in ("todo", "timeout"):
            raise gap_from(failure)
        work = self._work_with(exercise)
        with Session(self._runner, SECONDS_A_BATCH) as session:
            seen = session.observe(work, exercise.id, [*map(encode_argument, calls)])
        if isinstance(seen, Stopped):
            place = next(iter(seen.whereabouts.stack), None)
            status: Status = "timeout" if seen.reason in ("cpu", "sleep") else "error"
            said = f"It gave no result for this figure. {faults.explain_stop(seen)}"
            raise self._gap(exercise, status, said, *line_details(work, place))
        if not seen.calls:
            raise self._raised(exercise, work, seen.fault or Fault("NameError", name))
        return [self._parts(exercise, work, call, shapes) for call in seen.calls]

    def _exercise(self, name: str) -> Exercise:
        if exercise := self._pack.exercises.get(f"{self._unit}.{name}"):
            return exercise
        raise InputError(f"A figure calls {name}, which is not an exercise of {self._unit}.")

    def _parts(self, exercise: Exercise, work: Work, call: Call, shapes: list[Shape]) -> list[Any]:
        # Python's floats raise where NumPy's become inf; both are a descent that diverged.
        if call.fault and call.fault.type == "OverflowError":
            return [np.full([size or 0 for size in shape], np.nan) for shape in shapes]
        if call.fault:
            raise self._raised(exercise, work, call.fault)
        parts = split(call.value, len(shapes))
        if parts is None:
            said = f"It should return {len(shapes)} values, ({', '.join(exercise.parts)})."
            raise self._gap(exercise, "wrong", said)
        for label, part, shape in zip(exercise.parts, parts, shapes, strict=True):
            if not _fits(part, shape):
                said = f"For this figure {label} should be {_words(shape)}, not {_kind(part)}."
                raise self._gap(exercise, "wrong", said)
        arrays = (np.array(part, dtype=float) for part in parts)
        return [np.where(abs(array) <= LARGEST_DRAWN, array, np.nan) for array in arrays]

    def _raised(self, exercise: Exercise, work: Work, fault: Fault) -> Gap:
        error = printable(f"{fault.type}: {fault.text}").rstrip(".: ")
        said = f"On this figure's data it raised {error}. {faults.explain(fault)}".strip()
        return self._gap(exercise, "error", said, *line_details(work, fault.place))

    def _gap(self, exercise: Exercise, status: Status, said: str, *details: Detail) -> Gap:
        """Where grading met the same trouble, its account is the better one: it has the cause."""
        failure = self.failure(exercise.name)
        if failure and status == failure.status == "error":
            return gap_from(failure)
        causes = failure.causes if failure and failure.id == exercise.id else ()
        return gap_from(Result(exercise.id, status, exercise.points, said, causes, details=details))


def _fits(value: Plain, wanted: Shape) -> bool:
    shape = shape_of(value)
    if shape is None or len(shape) != len(wanted):
        return False
    return all(size in (None, got) for got, size in zip(shape, wanted, strict=True))


def _words(shape: Shape) -> str:
    return f"an array of shape {shape}".replace("None", "k") if shape else "one number"


def _kind(value: Plain) -> str:
    shape = shape_of(value)
    return printable(show(value, 3)) if shape is None else _words(shape)
