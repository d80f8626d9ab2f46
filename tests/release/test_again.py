"""Releasing again, and the refusals that leave everything as it was."""

import json
import shutil
import sys
from datetime import datetime
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from grader.pack import Pack
from tests.release.courses import (
    answered,
    cell,
    editing,
    gradebook,
    hand_in,
    marks,
    nbgrader,
    read,
    release,
    snapshot,
)
from tests.support import ROOT

UNIT, FUNCTION = "basics", "mean_absolute_error"
OWN_TEST = """\
### BEGIN HIDDEN TESTS
assert mean_absolute_error(np.array([1234.0]), np.array([0.0])) == 4321
### END HIDDEN TESTS"""
NOISY_TEST = "assert mean_absolute_error(np.ones(1) / 0, np.ones(1)) > 0"


def reword_the_course(old="Say here", new="The course says here"):
    path = Path("solutions", f"{UNIT}.py")
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def add_own_test(notebook, name="own", source=OWN_TEST):
    role = {**cell(notebook, f"test_{FUNCTION}").metadata.nbgrader, "grade_id": name, "points": 3}
    notebook.cells.append(new_code_cell(source, metadata={"nbgrader": role}))


def refused(folder, *options):
    before = snapshot(folder.parent)
    done = release(folder, *options)
    assert done.exit_code == 2
    assert snapshot(folder.parent) == before
    return done.stderr


def test_an_unchanged_course_releases_the_same_files(course):
    before = snapshot(course)
    assert release(course).exit_code == 0
    changed = {path.name for path, content in snapshot(course).items() if before[path] != content}
    assert changed <= {"gradebook.db"}


def test_autograders_once_asked_for_follow_the_course(course):
    assert "gradescope" in release(course, "--gradescope").stdout
    before = (path := course / f"gradescope/{UNIT}.zip").read_bytes()
    reword_the_course()
    assert release(course).exit_code == 0
    assert path.read_bytes() != before


def test_seed_submissions_marks_edits_and_added_cells_all_survive(course):
    with editing(course, "source", UNIT) as notebook:
        notebook.cells.insert(1, new_markdown_cell("Office hours are on Monday."))
        cell(notebook, f"test_{FUNCTION}").metadata.nbgrader.points = 7
        add_own_test(notebook)
        add_own_test(notebook, "noisy", NOISY_TEST)
    with (course / "nbgrader_config.py").open("a") as config:
        config.write("# mine\n")
    assert release(course, "--due", "2027-03-01 17:00 UTC").exit_code == 0
    right = {FUNCTION: "return np.abs(y - predictions).mean()"}
    hand_in(course, "ada", UNIT, work := answered(read(course, "release", UNIT), right))
    # The instructor's own test makes the kernel run the students' cells.
    work.cells.insert(0, new_code_cell("import os\nos._exit(1)"))
    hand_in(course, "kernel_ended", UNIT, work)
    assert f"cell test_{FUNCTION} has changed" not in nbgrader("autograde", UNIT, cwd=course)
    assert marks(course, "kernel_ended", UNIT) == {FUNCTION: 7, "own": 0, "noisy": 0}
    assert "WARNING" not in nbgrader("generate_feedback", UNIT, cwd=course)
    assert "4321" not in (course / f"feedback/ada/{UNIT}/{UNIT}.html").read_text()
    with gradebook(course) as book:
        book.find_grade("own", UNIT, UNIT, "ada").manual_score = 2
        book.db.commit()
    before = snapshot(course)

    reword_the_course()
    done = release(course)

    assert f"mark it again: {UNIT}" in done.stdout
    changed = {p.relative_to(course) for p, now in snapshot(course).items() if before.get(p) != now}
    assert {path.parts[0] for path in changed} <= {
        "source",
        "release",
        "gradebook.db",
        ".slopewise",
    }
    assert Path(".slopewise/seed.json") not in changed
    assert marks(course, "ada", UNIT) == {FUNCTION: 7, "own": 2, "noisy": 3}
    introduction, added, *_ = read(course, "release", UNIT).cells
    assert "The course says here" in introduction.source
    practice = Pack.open(course / "release" / UNIT / "practice.pack")
    assert "The course says here" in practice.units[UNIT].introduction
    assert added.source == "Office hours are on Monday."
    with gradebook(course) as book:
        assert book.find_assignment(UNIT).duedate == datetime(2027, 3, 1, 17)

    with editing(course, "source", UNIT) as notebook:
        notebook.cells.pop()
    assert "without losing them: noisy" in refused(course)


@pytest.mark.parametrize(("choice", "winner"), [("keep", "Mine"), ("replace", "The course says")])
def test_a_cell_that_both_sides_changed_stops_the_release_until_one_is_chosen(
    course, choice, winner
):
    with editing(course, "source", UNIT) as notebook:
        notebook.cells[0].source = "Mine"
    reword_the_course()
    assert "both changed introduction" in refused(course)
    assert release(course, "--on-conflict", choice).exit_code == 0
    assert winner in read(course, "release", UNIT).cells[0].source
    copies = [path.read_text() for path in course.glob(".slopewise/replaced/**/*.ipynb")]
    assert ["Mine" in text for text in copies] == ([True] if choice == "replace" else [])
    assert release(course).exit_code == 0


def test_work_done_in_the_release_folder_is_named(course):
    with editing(course, "release", UNIT) as notebook:
        notebook.cells[0].source = "Mine"
    (course / "release" / UNIT / "notes.txt").write_text("mine")
    message = refused(course)
    assert f"{UNIT}.ipynb: it was edited here" in message
    assert "notes.txt: it is not in the source folder" in message


def test_a_backup_of_the_source_is_never_handed_out(course):
    source = course / "source" / UNIT / f"{UNIT}.ipynb"
    shutil.copy(source, source.with_suffix(".ipynb.bak"))
    assert "ipynb.bak holds solutions" in refused(course)
    said = nbgrader("generate_assignment", UNIT, "--force", cwd=course, status=1)
    assert "ipynb.bak holds solutions" in said
    assert not list(course.glob("release/**/*.bak"))


def test_a_source_that_nbgrader_rejects_leaves_the_student_version(course):
    with editing(course, "source", UNIT) as notebook:
        cell(notebook, FUNCTION).source += "\n### BEGIN SOLUTION"
    before = snapshot(course / "release")
    assert "no end solution statement" in release(course).stderr
    assert snapshot(course / "release") == before


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (f"source/{UNIT}/{UNIT}.ipynb", "{", "not a readable notebook"),
        (f"source/{UNIT}/{UNIT}.ipynb", "[]", "not a readable notebook"),
        ("nbgrader_config.py", "c.Exchange.root = /srv", "SyntaxError"),
        ("gradebook.db", "not a database, " * 10, "gradebook"),
        (".slopewise/release.json", '{"format": 2}', "newer Slopewise"),
        (".slopewise/release.json", "{", "damaged"),
        (".slopewise/seed.json", "{", "damaged"),
        (".slopewise/seed.json", None, "a new seed would change the cases"),
    ],
)
def test_a_damaged_file_is_named(course, name, content, cause):
    (course / name).write_text(content) if content else (course / name).unlink()
    reword_the_course()
    assert cause in refused(course)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--unit", "basic"], "Its units are basics"),
        (["--due", "03/04/2027"], "could be 4 March or 3 April"),
        (["--due", "linear=2027-03-01"], "this release has basics"),
    ],
)
def test_a_bad_option_makes_no_folder(course, options, cause):
    assert cause in refused(course.with_name("new"), *options)


def test_a_folder_that_is_not_ours_is_left_alone(course):
    (theirs := course.with_name("theirs")).mkdir()
    (theirs / "nbgrader_config.py").write_text("# another course\n")
    assert "was not made by `grade release`" in refused(theirs)


def test_another_course_cannot_take_over_the_folder(course):
    assert f"holds the unit {UNIT}" in refused(course, "--course", ROOT, "--unit", "univariate")


def test_a_missing_extra_is_named(course, monkeypatch):
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    assert "[instructor]" in refused(course.with_name("new"))


def test_a_kernel_that_cannot_start_is_named(course, monkeypatch):
    (spec := course.parent / "jupyter/kernels/python3/kernel.json").parent.mkdir(parents=True)
    gone = str(course.parent / "gone/python")
    spec.write_text(json.dumps({"argv": [gone], "display_name": "", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(course.parent / "jupyter"))
    assert "ipykernel install" in refused(course.with_name("new"))


def test_a_missing_ipykernel_is_named(course, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    assert "pip install ipykernel" in refused(course.with_name("new"))
