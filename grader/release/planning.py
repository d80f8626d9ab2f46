"""What releasing a unit would write, and what of the instructor's that would lose."""

import filecmp
import json
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbgrader import utils
from nbgrader.nbgraderformat import MetadataValidator, ValidationError
from nbgrader.nbgraderformat.common import SchemaMismatchError

from grader.errors import InputError
from grader.pack import PACK_FILENAME
from grader.release.leaks import refuse_copied_solutions
from grader.release.merging import Baseline, OnConflict, key_of, merge
from grader.release.nbcourse import NbCourse
from grader.release.notebooks import Assignment
from grader.release.stages import STAMP, stamp_of
from grader.submission import MAX_NOTEBOOK_BYTES


class Plan(NamedTuple):
    assignment: Assignment
    path: Path
    notebook: nbformat.NotebookNode
    is_changed: bool
    has_stale_marks: bool
    conflicts: dict[Path, str]  # the files with edits at stake, and what those are


def plan(
    course: NbCourse, assignment: Assignment, baseline: Baseline | None, on_conflict: OnConflict
) -> Plan:
    """`baseline` is None for a unit that has not been released here before."""
    unit, fresh = assignment.name, assignment.notebook
    path = course.source(unit) / f"{unit}.ipynb"
    refuse_copied_solutions(path.parent, course.ignored)
    notebook, existing, conflicts = nbformat.from_dict(fresh), None, _release_edits(course, unit)
    if path.exists():
        existing = _read(path)
        if not {*map(key_of, existing.cells)} & {*map(key_of, fresh["cells"])}:
            raise InputError(f"{path} was not made by `grade release`. Move it out of the way.")
        merged = merge(baseline or {}, existing.cells, fresh["cells"], on_conflict == "keep")
        notebook = nbformat.from_dict({**existing, "cells": merged.cells})
        if merged.conflicts:
            conflicts[path] = f"you and the course both changed {', '.join(merged.conflicts)}"
    marked = None if baseline is None else course.marked_cells(unit)
    _require_usable(path, notebook, marked)
    is_changed, pack = notebook != existing, path.with_name(PACK_FILENAME)
    has_new_cases = pack.exists() and pack.read_bytes() != assignment.practice_pack
    is_stale = marked is not None and (is_changed or has_new_cases)
    return Plan(assignment, path, notebook, is_changed, is_stale, conflicts)


def _read(path: Path) -> nbformat.NotebookNode:
    if path.stat().st_size > MAX_NOTEBOOK_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_NOTEBOOK_BYTES >> 20} MB.")
    try:
        notebook = nbformat.v4.to_notebook(json.loads(path.read_bytes()))
        # An older notebook has no cell ids; this gives them, as it does to a pasted duplicate.
        notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
        notebook = nbformat.validator.normalize(notebook)[1]
        nbformat.validate(notebook)
    except (ValueError, AttributeError, TypeError, RecursionError, ValidationError) as error:
        reason = str(error).partition("\n")[0]
        raise InputError(f"{path} is not a readable notebook: {reason}") from error
    return notebook


def _require_usable(path: Path, notebook: nbformat.NotebookNode, marked: set[str] | None) -> None:
    try:
        MetadataValidator().validate_nb(notebook)
    except (ValidationError, SchemaMismatchError) as error:
        reason = str(error).partition("\n")[0]
        raise InputError(f"nbgrader would refuse {path}: {reason}") from error
    roles = (utils.is_grade, utils.is_solution, utils.is_locked, utils.is_task)
    tracked = {key_of(cell) for cell in notebook.cells if any(has(cell) for has in roles)}
    if marked is not None and tracked != marked:
        raise InputError(
            f"{path.stem} has marks, and nbgrader cannot add or remove a graded or read-only cell "
            f"without losing them: {', '.join(sorted(tracked ^ marked))}. Undo that change, or "
            f"leave the unit out with --unit. Or run `nbgrader db assignment remove {path.stem} "
            "--force` in the course, which deletes its scores, comments, extensions and due date, "
            "but no submission."
        )


def _release_edits(course: NbCourse, unit: str) -> dict[Path, str]:
    """Work done in release/, which is generated, rather than in source/."""
    edits = {}
    for name in course.files_in(course.release(unit)):
        released, source = course.release(unit) / name, course.source(unit) / name
        if name.suffix == ".ipynb" and (source.exists() or name.stem == unit):
            notebook = _read(released)
            is_edited = notebook.metadata.get(STAMP) not in (None, stamp_of(notebook))
        elif name == Path(PACK_FILENAME):
            continue
        elif source.exists():
            is_newer = released.stat().st_mtime > source.stat().st_mtime
            is_edited = is_newer and not filecmp.cmp(source, released, shallow=False)
        else:
            edits[released] = "it is not in the source folder"
            continue
        if is_edited:
            edits[released] = "it was edited here, and not in the source folder"
    return edits
