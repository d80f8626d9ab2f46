"""The list of what an instructor has to look at, with one entry for all who share a problem."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.classroom.model import Marked, Student

# What may cost a student marks comes first.
ORDER = (
    *("fault", "unreadable", "ambiguous", "unrecognized", "stray", "missing_module"),
    *("note", "needs_manual", "missing"),
)


class Concern(NamedTuple):
    kind: str  # a status, "note" beside a score, or "stray" for a file of nobody's
    unit: str
    message: str


def concerns(students: Sequence[Marked], strays: Sequence[str]) -> dict[Concern, list[Student]]:
    found: dict[Concern, list[Student]] = {Concern("stray", "", text): [] for text in strays}
    for marked in students:
        for concern in dict.fromkeys(_concerns_of(marked)):
            found.setdefault(concern, []).append(marked.student)
    return dict(sorted(found.items(), key=lambda item: ORDER.index(item[0].kind)))


def _concerns_of(marked: Marked) -> Iterator[Concern]:
    for problem in marked.problems:
        yield Concern(problem.status, "", problem.message)
    for mark in marked.marks:
        if mark.status != "graded":
            # A problem that a student has in every unit is listed once.
            is_general = marked.marks[1:] and all(m.problem == mark.problem for m in marked.marks)
            yield Concern(mark.status, "" if is_general else mark.unit, mark.problem)
        yield from (Concern("note", mark.unit, note) for note in mark.notes)
    if marked.student.is_late:
        yield Concern("note", "", "Late by the platform's record. No penalty is taken here.")
