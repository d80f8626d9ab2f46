"""The task of marking one student from a folder or a zip."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from grader.classroom.candidates import (
    MAX_NAMES_SHOWN,
    NOT_ATTEMPTED,
    NOT_HANDED_IN,
    Candidate,
    choose,
    listed,
    nothing_usable,
    read_candidates,
)
from grader.classroom.contents import Contents, OverLimit
from grader.classroom.examiner import Examiner, Setup, scored
from grader.classroom.fitting import naming_notes, units_of
from grader.classroom.model import Handin, Marked, Problem, UnitMark, unscored
from grader.classroom.pool import Done
from grader.pack import Pack
from grader.report.model import Report
from grader.units import mentions


class Verdict(NamedTuple):
    report: Report

    @property
    def is_untouched(self) -> bool:
        return all(result.status == "todo" for result in self.report.exercises)

    @property
    def score(self) -> float:
        return self.report.score

    @property
    def signature(self) -> Hashable:
        return tuple(result.score for result in self.report.exercises)


class HandinTask(NamedTuple):
    setup: Setup
    handin: Handin
    wanted: tuple[str, ...]  # the units to mark

    def __call__(self, is_alone: bool) -> Done[Marked]:
        examiner = Examiner(self.setup, self.handin.student.id, is_alone)
        try:
            marked = self._mark(examiner)
        except OverLimit as error:
            marked = self.failed(Problem("unreadable", str(error)))
        examiner.ledger.save()
        return Done(marked, examiner.ledger.is_all_recalled, examiner.wants_retry)

    def failed(self, problem: Problem) -> Marked:
        return Marked(self.handin.student, (), (problem,))

    def _mark(self, examiner: Examiner) -> Marked:
        contents = Contents(self.handin.entries)
        by_unit, problems = self._sort(read_candidates(contents, {}), examiner.pack)
        marks = [_mark_unit(examiner, u, by_unit[u]) for u in self.wanted if u in by_unit]
        if marks or problems:
            problems += [Problem("unreadable", text) for text in contents.problems]
        else:
            wanted = " or ".join(self.wanted) if len(self.wanted) <= MAX_NAMES_SHOWN else "any unit"
            problems.append(nothing_usable(contents, contents.files, wanted))
        return Marked(self.handin.student, tuple(marks), tuple(problems[:MAX_NAMES_SHOWN]))

    def _sort(
        self, candidates: list[Candidate], pack: Pack
    ) -> tuple[dict[str, list[Candidate]], list[Problem]]:
        by_unit: dict[str, list[Candidate]] = {}
        problems = []
        imported = {s.cells for candidate in candidates for s in candidate.work.siblings.values()}
        for candidate in candidates:
            source = candidate.work.source
            units = [unit for unit in units_of(source, pack) if unit in self.wanted]
            is_named = len(units) == 1 and mentions(source.filename, units[0])
            if source.cells and source.cells in imported and not is_named:
                continue
            if len(units) == 1:
                by_unit.setdefault(units[0], []).append(candidate._replace(is_named=is_named))
            elif source.unreadable:
                problems.append(Problem("unreadable", source.unreadable))
            elif units:
                message = f"{candidate.file.name} fits {listed(units)}. Name one with --unit."
                problems.append(Problem("ambiguous", message))
        return by_unit, problems


def _mark_unit(examiner: Examiner, unit: str, candidates: list[Candidate]) -> UnitMark:
    choice = choose(candidates, lambda c: Verdict(examiner.report(c.work, unit)))
    if isinstance(choice, Problem):
        return unscored(unit, points_of(examiner.pack, unit), choice)
    notes = [*choice.notes, *naming_notes(choice.candidate.work.source, examiner.pack)]
    if choice.verdict.is_untouched:
        notes.append(NOT_ATTEMPTED)
    return scored(unit, choice.verdict.report, choice.candidate.file.name, tuple(notes))


def points_of(pack: Pack, unit: str) -> int:
    return sum(exercise.points for exercise in pack.units[unit].exercises)


def with_every_unit(marked: Marked, pack: Pack, units: Sequence[str]) -> Marked:
    """A unit without a file may be in one that could not be placed, so it takes that problem."""
    found = {mark.unit: mark for mark in marked.marks}
    if found.keys() >= set(units):
        return marked
    problem = marked.problems[0] if marked.problems else Problem("missing", NOT_HANDED_IN)
    marks = (found.get(unit) or unscored(unit, points_of(pack, unit), problem) for unit in units)
    return Marked(marked.student, tuple(marks), marked.problems[1:])
