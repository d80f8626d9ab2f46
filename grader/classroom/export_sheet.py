"""Reading a Canvas gradebook export or a Moodle grading worksheet, and writing it back."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError

MAX_EXPORT_BYTES = 64 * 2**20
DELIMITERS = ",;\t|"
# Neither platform groups thousands, so a comma in a number is always the decimal mark.
NUMBER = re.compile(r"-?(\d+[.,]?\d*|[.,]\d+)")
CANVAS_IDENTITIES = ("id", "sis user id", "sis login id", "integration id")
CANVAS_OTHERS = re.compile(
    r"^(root account|section)$|\b(current|final|override) (score|points|grade|status)\b"
)
CANVAS_ASSIGNMENT_ID = re.compile(r" ?\(\d+\)$")
# The word for "Participant" in the instructor's language, then the number.
MOODLE_IDENTIFIER = re.compile(r"(\D+)(\d+)")
MOODLE_FEWEST_CELLS = 3  # that are filled; a title such as "Week 2" has one
MOODLE_MOST_POINTS = 10_000  # Moodle's own ceiling
UNGRADED = ("", "-")

Row = list[str]


class Student(NamedTuple):
    name: str
    identities: list[str]  # the platform's own number first; every student has the same kinds
    cells: Row


class Column(NamedTuple):
    position: int
    heading: str
    points: str  # as written; empty where the export does not say

    @property
    def title(self) -> str:
        return CANVAS_ASSIGNMENT_ID.sub("", self.heading)


class Sheet(NamedTuple):
    platform: str
    rows: list[Row]  # from the header on; `students` share their cells with these
    students: list[Student]
    columns: list[Column]  # those that can take a grade
    delimiter: str = ","
    newline: str = "\n"
    encoding: str = "utf-8"

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline).writerows(self.rows)
        return text.getvalue().encode(self.encoding)


Layout = Callable[[list[Row], Path], Sheet]


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("_", " ").casefold().split())


def number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if NUMBER.fullmatch(cell.strip()) else None


def read_sheet(path: Path) -> Sheet:
    if path.stat().st_size > MAX_EXPORT_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_EXPORT_BYTES >> 20} MB.")
    content = path.read_bytes()
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path} is not CSV text in UTF-8. Use the file as it was downloaded, or save it as "
            '"CSV UTF-8".'
        ) from error
    csv.field_size_limit(MAX_EXPORT_BYTES)  # Moodle puts whole online texts into a cell
    damage = ""
    for delimiter in DELIMITERS:
        try:
            sheet = _parse(text, delimiter, path)
        except csv.Error as error:
            damage = f" It may be cut short or have a stray quotation mark ({error})."
            continue
        if sheet:
            return sheet._replace(
                # Canvas detects semicolons. Moodle's upload expects commas.
                delimiter=";" if (delimiter, sheet.platform) == (";", "Canvas") else ",",
                newline="\r\n" if "\r" in text else "\n",
                encoding="utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8",
            )
    raise InputError(
        f"{path} is neither a Canvas gradebook export (Grades, Export) nor a Moodle grading "
        f"worksheet (in the assignment, Download grading worksheet) with students in it and its "
        f"columns in their order.{damage}"
    )


def _parse(text: str, delimiter: str, path: Path) -> Sheet | None:
    """Spaces that open a cell are its own, unless the header too has them after its separators."""
    table = _table(text, delimiter, skips_spaces=True)
    if not table:
        return None
    layout, rows = table
    if not re.search(rf'{re.escape(delimiter)} +"?{re.escape(rows[0][1])}', text):
        layout, rows = _table(text, delimiter, skips_spaces=False) or table
    return layout(_squared(rows, path), path)


def _table(text: str, delimiter: str, skips_spaces: bool) -> tuple[Layout, list[Row]] | None:
    """The platform's layout, and the rows from its header on."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=skips_spaces, strict=True)
    rows = [row for row in reader if "".join(row).strip()]
    for index, row in enumerate(rows):
        if "id" in map(folded, row[1:3]):
            return _canvas, rows[index:]
        if index and rows[index - 1][1:] and _participant(row):
            return _moodle, rows[index - 1 :]
    return None


def _squared(rows: list[Row], path: Path) -> list[Row]:
    width = len(rows[0])
    for row in rows:
        if "".join(row[width:]).strip():
            raise InputError(f"In {path}, the row of {row[0]} has more cells than the header.")
    if width * len(rows) > MAX_EXPORT_BYTES:
        raise InputError(f"{path} has more than {MAX_EXPORT_BYTES:,} cells.")
    return [row[:width] + [""] * (width - len(row)) for row in rows]


def _canvas(rows: list[Row], path: Path) -> Sheet:
    header = [*map(folded, rows[0])]
    own_id = header.index("id", 1)
    identities = [header.index(name) for name in CANVAS_IDENTITIES if name in header]
    students, points = [], [""] * len(header)
    for row in rows[1:]:
        name = ", ".join(cell.strip() for cell in row[:own_id])
        if any(row[position].strip() for position in identities):
            students.append(Student(name, [row[position] for position in identities], row))
        elif "points possible" in folded(name) or (not students and any(map(number, row))):
            points = [cell.strip() for cell in row]
    others = [
        Column(position, rows[0][position].strip(), points[position])
        for position in range(own_id + 1, len(header))
        if header[position] and position not in identities
    ]
    # Totals and custom columns have neither points nor an assignment's id.
    columns = [
        column
        for column in others
        if re.search(r"\d", column.points) or (not column.points and column.title != column.heading)
    ] or [
        column
        for column in others
        if not column.points and not CANVAS_OTHERS.search(header[column.position])
    ]
    if not students or not columns:
        lack = "assignment. Publish the assignment first" if students else "student"
        raise InputError(f"{path} lists no {lack}, then export the gradebook again.")
    return Sheet("Canvas", rows, students, columns)


def _participant(row: Row) -> str:
    found = MOODLE_IDENTIFIER.fullmatch(row[0].strip())
    return found[2] if found and sum(map(bool, row)) >= MOODLE_FEWEST_CELLS else ""


def _moodle(rows: list[Row], path: Path) -> Sheet:
    """Headings are localized, so the grade is found by its place: just before the maximum."""
    header, body = rows[0], [row for row in rows[1:] if _participant(row)]
    by_position = [[cell.strip() for cell in cells] for cells in zip(*body, strict=True)]
    places = [
        position
        for position in range(1, len(header) - 1)
        if _are_grades(by_position[position]) and _is_maximum(by_position[position + 1])
    ]
    # Where everyone has the same grade, the grades look like a maximum to the column before.
    columns = [
        Column(position, header[position].strip(), by_position[position + 1][0])
        for position in places
        if position + 1 not in places
    ]
    if not columns:
        _refuse_odd_cell(header, body, path)
        raise InputError(
            f"{path} has no column of grades followed by the maximum grade. It must be Moodle's "
            "grading worksheet for an assignment that is graded in points, not on a scale."
        )
    students = [
        Student(row[1].strip(), [_participant(row), *row[1 : columns[0].position]], row)
        for row in body
    ]
    return Sheet("Moodle", rows, students, columns)


def _refuse_odd_cell(header: Row, body: list[Row], path: Path) -> None:
    """Name the cell that keeps a pair of columns from being the grade and its maximum."""
    for position in reversed(range(2, len(header))):
        usual, count = Counter(row[position].strip() for row in body).most_common(1)[0]
        if not _is_maximum([usual]) or 2 * count <= len(body):
            continue
        for row in body:
            grade, most = row[position - 1].strip(), row[position].strip()
            if number(most) != number(usual):
                odd = f'{header[position]} is "{most}", where the others have {usual}'
            elif not _are_grades([grade]):
                odd = f'{header[position - 1]} is "{grade}", which is not a plain number'
            else:
                continue
            raise InputError(f"In {path}, in the row of {row[0]}, {odd}. Correct that cell.")


def _are_grades(cells: Iterable[str]) -> bool:
    return all(cell.upper() in (*UNGRADED, "EX") or number(cell) is not None for cell in cells)


def _is_maximum(cells: Iterable[str]) -> bool:
    values = set(map(number, cells))
    return len(values) == 1 and 0 < (values.pop() or 0) <= MOODLE_MOST_POINTS
