"""One run of `grade class`: from a source of submissions to everybody's marks."""

import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from grader.classroom.cases import cases_for_handins, cases_for_release, units_given_out
from grader.classroom.examiner import Setup, load_cases
from grader.classroom.ledger import digest, ledger_folder, marker_digest
from grader.classroom.marking import HandinTask, with_every_unit
from grader.classroom.model import Marked
from grader.classroom.pool import Done, Task, run_tasks
from grader.classroom.safety import require_confinement
from grader.classroom.sources import find_handins
from grader.classroom.uptake import narrowed, units_worked_on
from grader.files import write_atomically
from grader.run.runner import Runner
from grader.secret import SecretCases, private_folder
from grader.units import units_among

T = TypeVar("T")


class Order(NamedTuple):
    source: Path
    out: Path
    units: tuple[str, ...]  # none for all
    course_path: Path | None
    processes: int
    may_run_unconfined: bool


class Outcome(NamedTuple):
    title: str
    students: list[Marked]
    strays: list[str]
    unchanged: int  # how many students' verdicts were recalled from an earlier run


# Passes results through, given how many will come.
Progress = Callable[[Iterable[Done], int], Iterable[Done]]


def mark_class(order: Order, progress: Progress) -> Outcome:
    run = _Run(order, progress)
    title, students, strays = run.course() if _is_nbgrader(order.source) else run.handins()
    students.sort(key=lambda marked: (marked.student.id.casefold(), marked.student.id))
    return Outcome(title, students, strays, run.unchanged)


def _is_nbgrader(source: Path) -> bool:
    signs = ["nbgrader_config.py", "gradebook.db"]
    return any((source / sign).is_file() for sign in signs) or all(
        (source / step).is_dir() for step in ("source", "submitted")
    )


class _Run:
    def __init__(self, order: Order, progress: Progress) -> None:
        self._order, self._progress = order, progress
        self.unchanged = 0

    def handins(self) -> tuple[str, list[Marked], list[str]]:
        order = self._order
        roll = find_handins(order.source, order.out)
        cases = cases_for_handins(order.source, order.course_path)
        wanted = self._chosen(cases.units if order.units else units_given_out(cases))
        setup = self._set_up(cases, cases.units)
        students = list(self._results([HandinTask(setup, h, wanted) for h in roll.handins]))
        units = wanted if order.units else units_worked_on(students, wanted)
        pack, _ = load_cases(setup)
        students = [with_every_unit(narrowed(m, units), pack, units) for m in students]
        return cases.title, students, roll.strays

    def course(self) -> tuple[str, list[Marked], list[str]]:
        from grader.classroom.nbcourse.course import Course

        order = self._order
        course = Course(order.source, order.out)
        names = self._chosen([each.name for each in course.assignments if each.notebooks])
        units = course.select(names, keeps_empty=bool(order.units))
        cases = cases_for_release(order.source, order.course_path) if units else None
        setup = self._set_up(cases, units)
        students = course.enter(self._results(course.tasks(setup, load_cases(setup)[0])))
        return setup.title, students, course.strays

    def _chosen(self, known: Sequence[str]) -> tuple[str, ...]:
        return tuple(units_among(known, self._order.units or known, str.casefold))

    def _set_up(self, cases: SecretCases | None, units: Sequence[str]) -> Setup:
        order = self._order
        folder = cases.folder if cases else order.source
        private = [order.source, order.out, folder, *([cases.root] if cases and cases.root else [])]
        with Runner() as runner:
            if not order.may_run_unconfined:
                require_confinement(runner, private)
            marker = digest(marker_digest(), runner.why_unconfined())
        prepared = tuple(cases.prepare(units)) if cases else ()
        order.out.mkdir(parents=True, exist_ok=True)
        if not any(order.out.iterdir()):
            write_atomically(order.out / ".gitignore", "*\n")
        private_folder(ledger_folder(order.out).parent)
        ledger_folder(order.out).mkdir(exist_ok=True)
        title = cases.title if cases else order.source.name
        setup = Setup(folder, title, prepared, order.out, marker, uuid.uuid4().hex)
        load_cases(setup)  # once, for all the processes that are forked from this one
        return setup

    def _results(self, tasks: Sequence[Task[T]]) -> Iterator[T]:
        processes = max(1, min(self._order.processes, len(tasks)))
        for done in self._progress(run_tasks(tasks, processes), len(tasks)):
            self.unchanged += done.is_recalled
            yield done.result
