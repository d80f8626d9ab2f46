"""A release from start to end: every check first, then the writing."""

import json
import multiprocessing
import shutil
import signal
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader.errors import InputError
from grader.files import write_atomically
from grader.pack import PACK_FILENAME
from grader.release import preflight
from grader.release.gradescope import write_autograder
from grader.release.merging import OnConflict, baseline_of
from grader.release.notebooks import Assignment, build_assignment, quiz_notebook
from grader.release.practice import practice_packs
from grader.release.record import read_baselines, write_baselines
from grader.release.wheel import write_wheel
from grader.secret import SECRET_FOLDER, marking_pack, private_folder

# nbgrader takes over a second to import, and is imported while the cases are being built.
if TYPE_CHECKING:
    from grader.release.nbcourse import NbCourse
    from grader.release.planning import Plan

HANDOUT_FOLDER, GRADESCOPE_FOLDER = "handout", "gradescope"
STUDENTS_RECORDS = ("gradebook.db*", "grades.csv", "submitted/", "autograded/", "feedback/")


class Order(NamedTuple):
    folder: Path
    course_root: Path
    course_units: Sequence[str]
    units: Sequence[str]
    due: Sequence[str]
    on_conflict: OnConflict
    gradescope: bool


class Released(NamedTuple):
    name: str
    points: float
    due: datetime | None  # naive UTC
    has_stale_marks: bool


class Outcome(NamedTuple):
    units: list[Released]
    handouts: list[Path]
    autograders: list[Path]
    backup: Path | None


def release(order: Order) -> Outcome:
    preflight.require_extra()
    preflight.require_ours(order.folder)
    preflight.require_seed(order.folder)
    from grader.release.dates import due_dates

    due = due_dates(order.due, order.units)
    practice = practice_packs(order.folder, order.course_root)
    spawn, leave_ctrl_c = multiprocessing.get_context("spawn"), (signal.SIGINT, signal.SIG_IGN)
    builders = ProcessPoolExecutor(None, spawn, signal.signal, leave_ctrl_c)
    with builders, ThreadPoolExecutor(1) as meanwhile:
        building = builders.map(partial(build_assignment, order.course_root, practice), order.units)
        # Where jsonschema finds this, it spends seconds on grammars that no notebook needs.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        preflight.require_kernel()
        from grader.release.nbcourse import NbCourse

        plans = _plans(order, NbCourse(order.folder), building)
        backup = _write_sources(order, plans)
        marking = meanwhile.submit(
            marking_pack, order.folder, order.course_root, order.units, builders.map
        )
        course = NbCourse(order.folder)  # now with its own configuration
        course.set_due_dates(due)
        for plan in plans:
            practice.keep(plan.assignment.name, plan.assignment.practice_pack)
            _write_student_version(course, plan, order.on_conflict)
        handouts = _write_handouts(order.folder, [plan.assignment for plan in plans])
        pack = marking.result()
    autograders, zips = [], order.folder / GRADESCOPE_FOLDER
    if order.gradescope or zips.is_dir():  # an old zip would mark by the old course
        autograders = write_autograder(private_folder(zips), pack, handouts[0])
    return Outcome(_summary(course, plans), handouts, autograders, backup)


def _plans(order: Order, course: "NbCourse", built: Iterable[Assignment]) -> "list[Plan]":
    from grader.release.planning import plan

    baselines = read_baselines(order.folder)
    for unit in baselines:
        if unit not in order.course_units and course.source(unit).exists():
            raise InputError(
                f"{order.folder} holds the unit {unit}, which {order.course_root} does not, so "
                f"its marking cases would be lost. Use another folder, or remove "
                f"{course.source(unit)}."
            )
    plans = [plan(course, each, baselines.get(each.name), order.on_conflict) for each in built]
    losses = [f"  {path}: {what}" for each in plans for path, what in each.conflicts.items()]
    if losses and order.on_conflict == "stop":
        remedy = (
            "Add `--on-conflict keep` to keep yours, or `--on-conflict replace` to take the "
            "course's and set a copy of yours aside."
        )
        raise InputError("\n".join(["Nothing was changed, as this would lose:", *losses, remedy]))
    return plans


def _write_sources(order: Order, plans: "list[Plan]") -> Path | None:
    """Returns the folder of copies, if edits were replaced."""
    from grader.release.config import CONFIG_FILENAME, config_text

    folder, baselines = order.folder, read_baselines(order.folder)
    write_baselines(folder, baselines)  # first, so that a release cut short can be run again
    if not (folder / CONFIG_FILENAME).exists():
        write_atomically(folder / CONFIG_FILENAME, config_text(folder))
    if not (folder / ".gitignore").exists():
        write_atomically(folder / ".gitignore", "".join(f"/{name}\n" for name in STUDENTS_RECORDS))
    replaced = [path for plan in plans for path in plan.conflicts if order.on_conflict == "replace"]
    backup = folder / SECRET_FOLDER / "replaced" / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    for path in replaced:
        (backup / path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, backup / path.relative_to(folder))
    for plan in plans:
        plan.path.parent.mkdir(parents=True, exist_ok=True)
        if plan.is_changed:
            write_atomically(plan.path, _notebook_text(plan.notebook))
        write_atomically(plan.path.with_name(PACK_FILENAME), plan.assignment.practice_pack)
        baselines[plan.assignment.name] = baseline_of(plan.assignment.notebook["cells"])
    write_baselines(folder, baselines)
    return backup if replaced else None


def _notebook_text(notebook: dict) -> str:
    return json.dumps(notebook, indent=1, sort_keys=True) + "\n"


def _write_student_version(course: "NbCourse", plan: "Plan", on_conflict: OnConflict) -> None:
    destination = course.release(plan.assignment.name)
    files = {
        destination / name: data for name, data in course.generate(plan.assignment.name).items()
    }
    edited = plan.conflicts.keys() - {plan.path}
    for path in edited if on_conflict == "replace" else ():
        path.unlink()
    for path in files.keys() - (edited if on_conflict == "keep" else set()):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, files[path])


def _write_handouts(folder: Path, assignments: list[Assignment]) -> list[Path]:
    """The wheel, then the quiz where the course has one."""
    (handout := folder / HANDOUT_FOLDER).mkdir(exist_ok=True)
    quiz = handout / "quiz.ipynb"
    if any(assignment.has_quiz_topics for assignment in assignments) and not quiz.exists():
        write_atomically(quiz, _notebook_text(quiz_notebook()))
    return [path for path in (write_wheel(handout), quiz) if path.exists()]


def _summary(course: "NbCourse", plans: "list[Plan]") -> list[Released]:
    with course.gradebook() as gradebook:
        rows = [(gradebook.find_assignment(plan.assignment.name), plan) for plan in plans]
        return [
            Released(row.name, row.max_score, row.duedate, plan.has_stale_marks)
            for row, plan in rows
        ]
