"""An nbgrader course as a whole: who handed in what, and entering the results."""

import glob
import json
import os
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grader.classroom.candidates import listed
from grader.classroom.examiner import Setup
from grader.classroom.model import Marked, Student
from grader.classroom.names import is_clutter
from grader.classroom.nbcourse.gradebook import Assignment, read_assignments, transaction
from grader.classroom.nbcourse.lateness import LatePolicy
from grader.classroom.nbcourse.recording import Record
from grader.classroom.nbcourse.settings import read_settings
from grader.classroom.nbcourse.task import FILES_BYTES, FILES_COUNT, CourseTask, Result
from grader.errors import InputError
from grader.pack import Pack
from grader.release.config import load_config
from grader.run.limits import FILE_BYTES

COMMIT_SECONDS = 0.5
USE_STOCK = "Mark it with `nbgrader autograde`, and name the others with --unit."


class Course:
    def __init__(self, root: Path, out: Path) -> None:
        config = load_config(root)
        self._settings, self._policy = read_settings(root, config), LatePolicy(config)
        for step in ("source", "release", "submitted", "autograded"):
            if out.is_relative_to(folder := root / self._settings.directories[f"{step}_directory"]):
                raise InputError(f"In {folder}, the marks could reach students. Change --out.")
        if self._settings.directories["groupshared"]:
            os.umask(0o002)
        with transaction(self._settings.gradebook) as database:
            self.assignments = read_assignments(database, self._settings)
            roster = database.execute("SELECT id, first_name, last_name, lms_user_id FROM student")
            self._students = {
                key: Student(key, " ".join(filter(None, names)) or key, platform_id or key)
                for key, *names, platform_id in roster
            }
        self._excluded = set(self._settings.directories["student_id_exclude"].split(","))
        self._folders: dict[str, list[tuple[Assignment, Path]]] = {}
        self.strays: list[str] = []

    def select(self, names: Sequence[str], keeps_empty: bool) -> list[str]:
        """Narrow the course to these assignments, and give the units that they need."""
        chosen = {each.name: each for each in self.assignments if each.name in names}
        known = {each.name for each in self.assignments if each.notebooks}
        for student, name, folder in self._submissions():
            if name not in known:
                self.strays.append(f"The gradebook has no assignment {name}, so it is not marked.")
            elif name in chosen and self._enrol(student):
                self._folders.setdefault(student, []).append((chosen[name], folder))
        self.strays = list(dict.fromkeys(self.strays))
        handed_in = {each.name for folders in self._folders.values() for each, _ in folders}
        if not handed_in:
            folder = self._settings.root / self._settings.directories["submitted_directory"]
            raise InputError(f"{folder} holds nothing to mark. Run `nbgrader collect` first.")
        self.assignments = [a for a in chosen.values() if a.name in handed_in or keeps_empty]
        for assignment in self.assignments:
            _check_runnable(assignment)
            self.strays += self._unreleased(assignment)
        return sorted({u for a in self.assignments for each in a.notebooks for u in each.units})

    def _unreleased(self, assignment: Assignment) -> Iterator[str]:
        """Sentences about graded cells that were added to the source after the last release."""
        known = {(n.name, c.name) for n in assignment.notebooks for c in n.cells if c.grade_key}
        for path in sorted(
            self._settings.folder("source", ".", assignment.name).glob("[!.]*.ipynb")
        ):
            if new := [name for name in _graded_cells(path) if (path.stem, name) not in known]:
                yield (
                    f"The source of {assignment.name} has graded cells in {path.name} that are not "
                    f"released, and so not marked: {listed(new)}. Run `grade release` or "
                    "`nbgrader generate_assignment`."
                )

    def _submissions(self) -> Iterator[tuple[str, str, Path]]:
        template = str(self._settings.folder("submitted", "\0student\0", "\0assignment\0"))
        pattern = re.sub("\0(\\w+)\0", r"(?P<\1>[^/]+)", re.escape(template))
        for path in sorted(glob.glob(re.sub("\0\\w+\0", "*", glob.escape(template)))):
            found = re.fullmatch(pattern, path)
            if not found or is_clutter(found["student"]) or is_clutter(found["assignment"]):
                continue
            own = Path(path[: found.end("student")])
            # A link is passed on as it is, to be refused like any other.
            if own.is_symlink() or os.path.isdir(path):
                yield found["student"], found["assignment"], own if own.is_symlink() else Path(path)

    def _enrol(self, student: str) -> bool:
        if student in self._students or student in self._excluded:
            return student not in self._excluded
        if not self._settings.may_create_students or not student.isprintable():
            self.strays.append(f"{student!r} is not in the gradebook, and is not marked.")
            return False
        self._students[student] = Student(student, student, student)
        return True

    def tasks(self, setup: Setup, pack: Pack) -> list[CourseTask]:
        for assignment in self.assignments:
            for cell in (cell for notebook in assignment.notebooks for cell in notebook.cells):
                if cell.exercise and cell.exercise not in pack.exercises:
                    raise InputError(
                        f"The assignment {assignment.name} tests {cell.exercise}, which the "
                        "course no longer has. Bring it back, or run `grade release`."
                    )
        return [
            CourseTask(setup, self._settings, self._students[student], tuple(folders))
            for student, folders in self._folders.items()
        ]

    def enter(self, results: Iterable[Result]) -> list[Marked]:
        """A few students a transaction: a commit costs more than marking one."""
        marked, waiting, committed = [], [], time.monotonic()
        for result in results:
            waiting.append(result)
            if time.monotonic() - committed > COMMIT_SECONDS:
                marked += self._commit(waiting)
                waiting, committed = [], time.monotonic()
        absent = self._students.keys() - self._folders.keys() - self._excluded
        return marked + self._commit([*waiting, *((self._students[key], {}) for key in absent)])

    def _commit(self, results: Sequence[Result]) -> list[Marked]:
        marked = []
        with transaction(self._settings.gradebook) as database:
            for student, by_name in results:
                marks = []
                for assignment in self.assignments:
                    record = Record(database, assignment, student.id)
                    if (submitted := by_name.get(assignment.name)) and submitted.scores:
                        record.enter(submitted, self._policy)
                    marks.append(record.standing(submitted))
                marked.append(Marked(student, tuple(marks)))
        return marked


def _graded_cells(path: Path) -> list[str]:
    with suppress(OSError, ValueError, KeyError, TypeError):  # marking does not need the source
        roles = [c["metadata"].get("nbgrader", {}) for c in json.loads(path.read_bytes())["cells"]]
        return [role["grade_id"] for role in roles if role.get("grade") or role.get("task")]
    return []


def _check_runnable(assignment: Assignment) -> None:
    """Refuse what would otherwise fail the instructor's own tests for every student."""
    running = [each for each in assignment.notebooks if any(c.must_run for c in each.cells)]
    for notebook in running:
        if (language := notebook.kernelspec.get("language", "python")).lower() != "python":
            raise InputError(f"{assignment.name} is in {language}, not Python. {USE_STOCK}")
    sizes = [path.stat().st_size for path in assignment.provided.values()] or [0]
    if running and (max(sizes) > FILE_BYTES or sum(sizes) > FILES_BYTES or sizes[FILES_COUNT:]):
        raise InputError(
            f"The files of {assignment.name} are past what confined cells get: {FILES_COUNT} "
            f"files, {FILE_BYTES >> 20} MB each and {FILES_BYTES >> 20} MB in all. {USE_STOCK}"
        )
