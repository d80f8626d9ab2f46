"""What goes into marking one student, and what comes out."""

from pathlib import Path
from typing import Literal, NamedTuple

from grader.report.model import Report

Status = Literal[
    "graded",
    "missing_module",  # scored, but the code needs a file or a library that is not there
    "needs_manual",  # scored so far, with answers that a person has yet to mark
    "missing",
    "unreadable",
    "unrecognized",
    "ambiguous",
    "fault",
]


class Entry(NamedTuple):
    """A file or a folder on disk, or one member of the zip at `path`."""

    name: str  # within the student's own folder; empty for that folder itself
    path: Path
    member: int | None = None  # a position, since a zip may hold one name twice
    attempt: int = 0  # the platform's own record of order: higher is later


class Student(NamedTuple):
    id: str
    name: str
    platform_id: str
    is_late: bool = False


class Handin(NamedTuple):
    student: Student
    entries: tuple[Entry, ...]


class Roll(NamedTuple):
    handins: list[Handin]
    strays: list[str]  # sentences about files that belong to nobody


class Problem(NamedTuple):
    status: Status
    message: str


class Item(NamedTuple):
    """Points or words from outside the exercises' verdicts: an instructor's cell, a comment."""

    label: str
    text: str
    passed: bool | None = None  # only for a test cell of the instructor's own
    exercise: str = ""  # the one whose points a person has set


class UnitMark(NamedTuple):
    unit: str
    status: Status
    score: float | None  # None when there is no score, which is not the same as zero
    max_score: float
    report: Report = Report(())
    file: str = ""
    problem: str = ""  # why the status is not "graded"
    notes: tuple[str, ...] = ()  # what the instructor should know although there is a score
    items: tuple[Item, ...] = ()
    late: bool = False  # by an nbgrader course's due date and extensions


class Marked(NamedTuple):
    student: Student
    marks: tuple[UnitMark, ...]
    problems: tuple[Problem, ...] = ()  # about files that belong to no one unit

    @property
    def is_late(self) -> bool:
        return self.student.is_late or any(mark.late for mark in self.marks)


def unscored(unit: str, max_score: float, problem: Problem) -> UnitMark:
    return UnitMark(unit, problem.status, None, max_score, problem=problem.message)


def shown(points: float) -> str:
    return f"{points:.4f}".rstrip("0").rstrip(".")
