"""What a first release makes, and the wheel that it hands out."""

import os
import stat
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from nbgrader.api import get_alembic_version
from sqlalchemy import text

from grader.engine import Attempt, grade
from grader.live import shared_runner
from grader.secret import stored_pack
from grader.submission import read_submission
from tests.release.courses import RIGHT, answered, cell, environment, gradebook, read, release
from tests.support import ROOT, pack, run_grade

DISTANCE = {"mean_absolute_error": "return np.abs(y - predictions).mean()"}


@pytest.mark.parametrize("unit", pack().units)
def test_a_unit_has_its_answers_then_its_tests_and_the_source_earns_full_marks(released, unit):
    cases = stored_pack(released, "", [unit])
    exercises = cases.units[unit].exercises
    notebook = read(released, "release", unit)
    nbformat.validate(notebook)
    tests = [each.metadata.nbgrader for each in notebook.cells[-len(exercises) :]]
    assert [(t.grade_id, t.points) for t in tests] == [
        (f"test_{e.name}", e.points) for e in exercises
    ]
    assert all(cell(notebook, e.name).source.endswith("NotImplementedError()") for e in exercises)
    source = read_submission(released / "source" / unit / f"{unit}.ipynb")
    report = grade(shared_runner(), cases, [Attempt(source, exercises)])
    with gradebook(released) as book:
        assert report.score == report.max_score == book.find_assignment(unit).max_score


def test_a_students_notebook_shows_formulas_diagnoses_and_figures(released):
    work = {**RIGHT, "normal_equation": "np.linalg.pinv(X) @ y"}
    notebook = answered(read(released, "release", "linear"), work)
    desk = {"metadata": {"path": released / "release/linear"}}
    NotebookClient(notebook, resources=desk, allow_errors=True).execute()
    cells = {each.id: each for each in notebook.cells}
    assert all("$$" in cells[f"task-{name}"].source for name in work)
    assert "passed" in cells["check-predict"].outputs[0].data["text/html"]
    assert "return" in cells["check-normal_equation"].outputs[0].data["text/html"]
    assert "image/png" in cells["figure-learning_curves"].outputs[0].data


def test_the_gradebook_has_the_version_that_nbgrader_would_give_it(released, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", environment(tmp_path)["PATH"])
    with gradebook(released) as book:
        versions = book.db.execute(text("SELECT * FROM alembic_version")).all()
    assert versions == [(get_alembic_version(),)]


def test_the_seed_is_private_and_differs_between_courses(released, course):
    assert stat.S_IMODE((released / ".slopewise").stat().st_mode) == 0o700
    assert len({(each / ".slopewise/seed.json").read_text() for each in (released, course)}) == 2


def test_units_can_be_chosen_and_added_later(tmp_path):
    folder = tmp_path / "two words"
    for option, expected in (("Linear", ["linear"]), ("univariate,", ["linear", "univariate"])):
        assert release(folder, "--course", ROOT, "--unit", option).exit_code == 0
        assert sorted(os.listdir(folder / "release")) == expected


def test_the_practice_notebook_starts_the_quiz(released, tmp_path):
    notebook = nbformat.read(released / "handout/quiz.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert "Run this cell yourself" in str(notebook.cells[-1].outputs)


def test_the_wheel_alone_serves_another_course_and_can_release_it_again(course, tmp_path):
    [wheel] = (course / "handout").iterdir()
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed := tmp_path / "installed")
    assert {path.name.partition("-")[0] for path in installed.iterdir()} == {
        "grader",
        "mistakes_quiz",
        "slopewise",
    }
    only_the_wheel = {"PYTHONPATH": str(installed)}
    where = [sys.executable, "-c", "import grader; print(grader.__file__)"]
    assert str(installed) in subprocess.check_output(where, env=only_the_wheel, text=True)

    done = run_grade("release", tmp_path / "again", **only_the_wheel)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "again/handout" / wheel.name).read_bytes() == wheel.read_bytes()

    desk = course / "release/basics"
    nbformat.write(answered(read(course, "release", "basics"), DISTANCE), desk / "basics.ipynb")
    assert run_grade("basics.ipynb", cwd=desk, **only_the_wheel).returncode == 0
