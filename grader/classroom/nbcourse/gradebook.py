"""Opening gradebook.db, and reading its assignments. nbgrader's ORM takes seconds to load."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

from grader.classroom.nbcourse.settings import Settings
from grader.errors import InputError
from grader.release.generated import is_generated_test, tested_exercise

SCHEMA = "e43177bfe90b"
LOCK_WAIT_SECONDS = 30
TRACKED_CELLS = """
    SELECT source.name, source.cell_type, source.locked, source.source, source.checksum,
        coalesce(test.max_score, task.max_score), graded.id, commented.id, task.id IS NOT NULL
    FROM source_cell source
    LEFT JOIN base_cell graded ON graded.type IN ('GradeCell', 'TaskCell')
        AND (graded.notebook_id, graded.name) = (source.notebook_id, source.name)
    LEFT JOIN base_cell commented ON commented.type IN ('SolutionCell', 'TaskCell')
        AND (commented.notebook_id, commented.name) = (source.notebook_id, source.name)
    LEFT JOIN grade_cells test ON test.id = graded.id
    LEFT JOIN task_cells task ON task.id = graded.id
    WHERE source.notebook_id = ? ORDER BY source.rowid
"""


class Tracked(NamedTuple):
    """A cell that nbgrader knows by its grade id."""

    name: str
    cell_type: str
    is_locked: bool
    source: str
    checksum: str
    points: float | None
    grade_key: str | None  # what the rows of `grade` and `comment` refer to
    comment_key: str | None
    is_task: bool
    released_id: str = ""  # the notebook format's own id, which outlasts stripped metadata
    exercise: str = ""  # the one that this test grades
    is_generated: bool = False  # and it does nothing else

    @property
    def is_answer(self) -> bool:
        return bool(self.comment_key) and not self.is_task

    @property
    def is_test(self) -> bool:
        return bool(self.grade_key) and not self.comment_key and self.cell_type == "code"

    @property
    def must_run(self) -> bool:
        """A test of the instructor's own, or code whose output a person will mark."""
        return bool(self.grade_key) and self.cell_type == "code" and not self.is_generated


class Notebook(NamedTuple):
    key: str
    name: str
    kernelspec: dict[str, Any]
    cells: tuple[Tracked, ...]

    @property
    def units(self) -> list[str]:
        return list(dict.fromkeys(c.exercise.partition(".")[0] for c in self.cells if c.exercise))


class Assignment(NamedTuple):
    key: str
    name: str
    due: datetime | None
    notebooks: tuple[Notebook, ...]
    provided: dict[str, Path]  # the instructor's files, which replace a student's copies

    @property
    def max_score(self) -> float:
        return sum(cell.points or 0 for notebook in self.notebooks for cell in notebook.cells)


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise InputError(
            f"There is no {path}. Run `grade release` or `nbgrader generate_assignment`."
        )
    try:
        with closing(
            sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        ) as database:
            database.execute("BEGIN IMMEDIATE")
            _check_schema(database, path)
            yield database
            database.execute("COMMIT")
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path} cannot be used: {error}.") from error


def _check_schema(database: sqlite3.Connection, path: Path) -> None:
    found = None
    with suppress(sqlite3.OperationalError):  # the oldest gradebooks have no such table
        found = database.execute("SELECT version_num FROM alembic_version").fetchone()
    if found != (SCHEMA,):
        raise InputError(
            f"{path} is not in the format of nbgrader 0.9. If it is older, back it up and run "
            "`nbgrader db upgrade`. If it is newer, it needs a newer Slopewise."
        )


def read_assignments(database: sqlite3.Connection, settings: Settings) -> list[Assignment]:
    assignments = []
    for key, name, due in database.execute(
        "SELECT id, name, duedate FROM assignment ORDER BY rowid"
    ):
        query = "SELECT id, name, kernelspec FROM notebook WHERE assignment_id = ? ORDER BY name"
        release = settings.folder("release", ".", name)
        notebooks = tuple(
            Notebook(at, title, json.loads(kernel or "{}"), _cells(database, at, release, title))
            for at, title, kernel in database.execute(query, [key])
        )
        due = due and datetime.fromisoformat(due)
        assignments.append(Assignment(key, name, due, notebooks, _provided(settings, name)))
    return assignments


def _cells(database: sqlite3.Connection, key: str, release: Path, name: str) -> tuple[Tracked, ...]:
    """In the order of the student version: a cell added later comes last in the gradebook."""
    ids: dict[str, str] = {}
    with suppress(OSError, ValueError, KeyError):
        for cell in json.loads((release / f"{name}.ipynb").read_bytes())["cells"]:
            ids[cell["metadata"].get("nbgrader", {}).get("grade_id")] = cell.get("id", "")
    order = {grade_id: position for position, grade_id in enumerate(ids)}
    cells = []
    for row in database.execute(TRACKED_CELLS, [key]):
        cell = Tracked(*row)._replace(released_id=ids.get(row[0], ""))
        if cell.is_test and (exercise := tested_exercise(cell.source)):
            cell = cell._replace(exercise=exercise, is_generated=is_generated_test(cell.source))
        cells.append(cell)
    return tuple(sorted(cells, key=lambda cell: order.get(cell.name, len(order))))


def _provided(settings: Settings, assignment: str) -> dict[str, Path]:
    source = settings.folder("source", ".", assignment)
    files = {path.relative_to(source).as_posix(): path for path in sorted(source.rglob("*"))}
    editable = settings.editable_files.get(assignment, [])
    return {
        name: path
        for name, path in files.items()
        if path.is_file() and is_copied(settings, name) and name not in editable
    }


def is_copied(settings: Settings, name: str) -> bool:
    patterns = [*settings.directories["ignore"], "*.ipynb"]
    return not any(fnmatch(part, pattern) for part in name.split("/") for pattern in patterns)
