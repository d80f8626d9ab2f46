"""Filling marks into the instructor's own Canvas or Moodle export, ready to upload."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom.export_sheet import (
    UNGRADED,
    Column,
    Sheet,
    Student,
    folded,
    number,
    read_sheet,
)
from grader.errors import InputError
from grader.files import write_atomically

FORMULA_STARTS = ("=", "+", "-", "@")
NOT_TO_BE_GRADED = ("EX", "N/A")  # excused; not assigned to this student


class Mark(NamedTuple):
    name: str
    platform_id: str  # Canvas's user id, Moodle's participant number, else the student id
    unit: str
    score: float | None  # None when it has no final score
    max_score: float
    status: str = ""  # says why not


class Person(NamedTuple):
    name: str
    id: str


class Filled(NamedTuple):
    path: Path
    unmatched: list[str]  # who has a mark, but not exactly one row in the export
    notes: list[str]  # sentences: what went into which column, and who else was left alone


def as_text(cell: str) -> str:
    """The cell in a form that no spreadsheet runs as a formula."""
    is_risky = cell.lstrip().startswith(FORMULA_STARTS) or cell.startswith(("\t", "\r", "\n"))
    return f"'{cell}" if is_risky else cell


def check_export(export: Path, column: str | None = None) -> None:
    """Refuse an unusable export before any time is spent on marking."""
    sheet = read_sheet(export)
    if column:
        _column_called(sheet, column)


def fill_export(
    export: Path,
    marks: Sequence[Mark],
    out: Path,
    column: str | None = None,
    minority: Collection[str] = (),
) -> Filled:
    """Write a filled copy into the folder `out`. `column` takes the total of all the units.

    The `minority` units were marked only because a few students did them, and fill no column.
    """
    sheet = read_sheet(export)
    by_student: dict[Person, dict[str, Mark]] = {}
    for mark in marks:
        by_student.setdefault(Person(mark.name, mark.platform_id), {})[mark.unit] = mark
    rows = _match(sheet.students, by_student)
    units = list(dict.fromkeys(mark.unit for mark in marks))
    plan = {_column_called(sheet, column): units} if column else _plan(sheet, units)
    notes, fillable = [], _fillable(plan, minority)
    for target, summed in plan.items():
        if target not in fillable:
            notes.append(f"{_done_by_few(target, summed)} It is left as it was.")
            continue
        shares = [(rows[key], [by_student[key].get(unit) for unit in summed]) for key in rows]
        is_certain = column or sheet.platform == "Moodle" or _is_named(target, summed[0])
        notes += _fill(sheet, target, summed, shares, may_replace=bool(is_certain))
    if left_out := [unit for unit in units if not any(unit in each for each in plan.values())]:
        notes.append(f"No column is named after {', '.join(left_out)}, so none was filled.")
    taken = {id(student) for student in rows.values()}
    if absent := [_label(student) for student in sheet.students if id(student) not in taken]:
        notes.append(f"In the export, but matched with no submission: {'; '.join(absent)}.")
    out.mkdir(parents=True, exist_ok=True)
    path = out / f"{sheet.platform.lower()}-upload.csv"
    write_atomically(path, sheet.to_bytes())
    return Filled(path, [person.name for person in by_student if person not in rows], notes)


def _label(student: Student) -> str:
    return f"{student.name} ({student.identities[0].strip()})"


def _match(students: list[Student], people: Collection[Person]) -> dict[Person, Student]:
    """One kind of id serves the whole class, so that a Canvas id never meets an SIS id."""

    def plain(identity: str) -> str:
        """macOS stores accents apart in a folder's name, and pandas saves 101 as 101.0."""
        text = unicodedata.normalize("NFC", identity).strip().casefold()
        return re.sub(r"^(\d+)[.,]0+$", r"\1", text)

    ids = {person: plain(person.id) for person in people}
    claims = Counter(ids.values())

    def by_kind(kind: int) -> dict[Person, Student]:
        holders: dict[str, list[Student]] = {}
        for student in students:
            holders.setdefault(plain(student.identities[kind]), []).append(student)
        return {
            person: holders[key][0]
            for person, key in ids.items()
            if key and claims[key] == len(holders.get(key, ())) == 1
        }

    return max(map(by_kind, range(len(students[0].identities))), key=len)


def _is_named(column: Column, name: str) -> bool:
    return folded(name) in (folded(column.heading), folded(column.title))


def _choose_among(columns: Sequence[Column], problem: str) -> InputError:
    headings = ", ".join(f'"{column.heading}"' for column in columns)
    return InputError(f"{problem} Choose with --column, from: {headings}.")


def _column_called(sheet: Sheet, name: str) -> Column:
    found = [c for c in sheet.columns if _is_named(c, name) or c.heading.endswith(f"({name})")]
    if len(found) != 1:
        problem = f'The export has {"several columns" if found else "no column"} named "{name}".'
        raise _choose_among(found or sheet.columns, problem)
    return found[0]


def _plan(sheet: Sheet, units: list[str]) -> dict[Column, list[str]]:
    """The units whose total goes into each column."""
    plan: dict[Column, list[str]] = {}
    for unit in units:
        word = re.compile(rf"(?<![\w-]){re.escape(folded(unit))}(?!\w)")
        found = [column for column in sheet.columns if _is_named(column, unit)] or [
            column for column in sheet.columns if word.search(folded(column.title))
        ]
        if found[1:]:
            raise _choose_among(found, f"Several columns of the export could be {unit}.")
        if found:
            plan.setdefault(found[0], []).append(unit)
    if plan or not units:
        return plan
    if sheet.columns[1:]:
        problem = f"No column of the export is named after {' or '.join(units)}."
        raise _choose_among(sheet.columns, problem)
    return {sheet.columns[0]: units}


def _fillable(plan: dict[Column, list[str]], minority: Collection[str]) -> list[Column]:
    """A column of minority units alone can be passed over. A total that mixes them in cannot."""
    fillable = [c for c, units in plan.items() if any(unit not in minority for unit in units)]
    for column in fillable or plan:
        if few := [unit for unit in plan[column] if unit in minority]:
            raise InputError(
                f"{_done_by_few(column, few)} The results are written, but the export is not "
                "filled. Name the units that count with --unit."
            )
    return fillable


def _done_by_few(column: Column, units: list[str]) -> str:
    what = " or ".join(units)
    return (
        f'Half of the class or more did not attempt {what}, which "{column.heading}" would count.'
    )


def _fill(
    sheet: Sheet,
    column: Column,
    units: list[str],
    shares: list[tuple[Student, list[Mark | None]]],
    may_replace: bool,
) -> list[str]:
    points, what = number(column.points), " + ".join(units)
    if points is None and column.points:
        raise InputError(f'The points of "{column.heading}", {column.points}, are not a number.')
    grades = [column.points, *(student.cells[column.position] for student in sheet.students)]
    decimal_mark = "," if any("," in cell and number(cell) is not None for cell in grades) else "."
    filled, unscored, replaced = 0, [], []
    for student, marks in shares:
        before = student.cells[column.position].strip()
        if before.upper() in NOT_TO_BE_GRADED:
            continue
        if (grade := _grade(marks, points)) is None:
            reasons = dict.fromkeys(m.status for m in marks if m and m.score is None and m.status)
            unscored.append(", ".join([_label(student), *reasons]))
            continue
        if before not in UNGRADED and number(before) != grade:
            replaced.append(f"{_label(student)} had {before}")
        student.cells[column.position] = f"{grade:.2f}".replace(".", decimal_mark)
        filled += 1
    if replaced and not may_replace:
        problem = f'"{column.heading}" already holds grades, and may not be meant for {what}.'
        raise _choose_among(sheet.columns, problem)
    scale = f", out of {points:g}" if points else ", unscaled, as it has no points"
    notes = [f'"{column.heading}" takes {what}{scale}: {filled} of {len(sheet.students)} filled.']
    if replaced:
        notes.append(f"Earlier grades that the upload replaces: {'; '.join(replaced)}.")
    if unscored:
        notes.append(f"Left as they were, without a final score for {what}: {'; '.join(unscored)}.")
    return notes


def _grade(marks: list[Mark | None], points: float | None) -> float | None:
    """The total on the platform's scale. A part without a score is not counted as zero."""
    score = most = 0.0
    for mark in marks:
        if mark is None or mark.score is None:
            return None
        score, most = score + mark.score, most + mark.max_score
    return round(score * points / most if points and most else score, 2)
