"""A released course that `grade class` marks, with nbgrader's own programs before and after."""

import copy
import csv
import json
import secrets
import shutil
import subprocess
import sys
import urllib.request
from datetime import timedelta
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from benchmarks.cohort import Pupil, cohort, submit
from tests.classroom.classes import killed_run, mark, refusal, write_files
from tests.classroom.gradebooks import entries, essay, own_test
from tests.release.courses import (
    RIGHT,
    answered,
    cell,
    editing,
    environment,
    gradebook,
    nbgrader,
    read,
    release,
)
from tests.support import eventually, reference
from tests.support import notebook as plain_notebook

UNIT = "linear"
HIDDEN_NUMBER = "7125"
OWN_TEST = f"""\
assert predict(np.ones((1, 1)), np.ones(1), 0) == 1
### BEGIN HIDDEN TESTS
assert predict(np.full((1, 1), {HIDDEN_NUMBER}), np.ones(1), 0) == {HIDDEN_NUMBER}
### END HIDDEN TESTS"""
FULL = "9"  # the unit's 8 points and the added test's; the essay's 3 are given by hand
LATE = "2027-03-02 12:00:00.000000 UTC"


def handed_in(course, student, notebook):
    return submit(course, UNIT, Pupil(student, json.dumps(notebook).encode(), False))


def solved(course, **bodies):
    return answered(read(course, "release", UNIT), {**RIGHT, **bodies})


@pytest.fixture(scope="module")
def blank(clone, tmp_path_factory):
    """With a test and an essay that the instructor added."""
    course = tmp_path_factory.mktemp("blank") / "ml101"
    options = course, "--course", clone, "--unit", UNIT
    assert release(*options, "--due", "2027-03-01 17:00 UTC").exit_code == 0
    with editing(course, "source", UNIT) as notebook:
        notebook.cells += [own_test("own", OWN_TEST), essay("essay", 3)]
    assert release(*options).exit_code == 0
    return course


def copied(blank, top, *settings):
    course = shutil.copytree(blank, top / blank.name)
    with (course / "nbgrader_config.py").open("a") as config:
        config.write("\n".join(settings))
    return course


def stripped(notebook):
    for each in notebook.cells:
        each.metadata = {}


def from_colab(notebook):
    notebook.update(nbformat_minor=0, metadata={"colab": {"provenance": []}})
    for number, each in enumerate(notebook.cells):
        del each["id"]
        each.metadata = {"id": f"Xy{number}"}


def duplicated(notebook):
    notebook.cells = [twin for each in notebook.cells for twin in (each, copy.deepcopy(each))]


def merged(notebook):
    answers = [cell(notebook, name) for name in RIGHT]
    answers[0].source = "\n\n".join(each.source for each in answers)
    notebook.cells = [each for each in notebook.cells if each not in answers[1:]]


def without_tests(notebook):
    notebook.cells = [c for c in notebook.cells if not c.metadata.get("nbgrader", {}).get("locked")]


def ends_its_process(notebook):
    notebook.cells.insert(2, new_code_cell("import os\nos._exit(0)"))


MESSES = {
    "tidy": lambda notebook: None,
    "reordered": lambda notebook: notebook.cells.reverse(),
    **{f.__name__: f for f in (stripped, from_colab, duplicated, merged, without_tests)},
    "crashing": ends_its_process,
}
TELLS = "print(X)\nif X.max() > 1000: raise ValueError(X)\nreturn X @ w + b"


@pytest.fixture(scope="module")
def messy(blank, tmp_path_factory):
    top = tmp_path_factory.mktemp("messy")
    course = copied(blank, top, f"c.Exchange.root = {str(top / 'exchange')!r}")
    (top / "exchange").mkdir()
    for student, mess in MESSES.items():
        mess(notebook := solved(course))
        handed_in(course, student, notebook)
    folder = handed_in(course, "renamed", solved(course))
    (folder / f"{UNIT}.ipynb").rename(folder / f"Copy of {UNIT} (1).ipynb")
    write_files(handed_in(course, "truncated", {}), {f"{UNIT}.ipynb": '{"cells": ['})
    write_files(course, {f"submitted/by hand/{UNIT}/{UNIT}.ipynb": json.dumps(solved(course))})
    handed_in(course, "tells", solved(course, predict=TELLS))
    skipping = solved(course, predict="return 0")
    cell(skipping, "own").update(source="pass")
    cell(skipping, "own").metadata.tags = ["skip-execution"]
    handed_in(course, "skips", skipping)
    reading = solved(course)
    tries = [f"open({str(course / 'gradebook.db')!r})", f"open({str(top / 'planted')!r}, 'w')"]
    reading.cells += [new_code_cell(f"{line}\ndel predict") for line in tries]
    reading.cells.append(reading.cells.pop(reading.cells.index(cell(reading, "own"))))
    handed_in(course, "reads", reading)
    twice = solved(course)
    cell(twice, "essay").source = "My answer."
    twice.cells += [cell(read(course, "release", UNIT), name) for name in ("predict", "essay")]
    handed_in(course, "blank copies", twice)
    write_files(handed_in(course, "other work", {}), {f"{UNIT}.ipynb": plain_notebook("x = 1")})
    running = solved(course)
    cell(running, "predict").source = "%run mine.py"
    handed_in(course, "runs", running)
    with gradebook(course) as book:
        book.add_student("absent")
    return SimpleNamespace(course=course, results=mark(course, top / "out"))


@pytest.mark.parametrize("student", [*MESSES, "renamed", "by hand", "blank copies"])
def test_is_marked_on_its_merits(messy, student):
    assert messy.results.marks[student][0] == FULL
    nbformat.validate(read(messy.course, f"autograded/{student}", UNIT))


def test_nothing_is_a_silent_zero(messy):
    assert messy.results.marks["truncated"] == ("", "unreadable")
    assert messy.results.marks["blank copies"] == (FULL, "needs_manual")
    assert "Nothing was attempted" in messy.results.report("other work")["units"][0]["notes"][-1]
    assert messy.results.marks["absent"] == ("", "missing")
    assert entries(messy.course)[UNIT, "truncated"]["test_predict"] == (None, True)


def test_an_added_test_runs_as_written_and_confined(messy):
    book = entries(messy.course)
    assert book[UNIT, "skips"]["own"] == (0, False)
    assert book[UNIT, "reads"]["own"] == (1, False)
    errors = read(messy.course, "autograded/reads", UNIT).cells[-3:-1]
    assert [each.outputs[0].ename for each in errors] == ["PermissionError"] * 2
    assert not (messy.course.parent / "planted").exists()


def test_a_loss_that_a_kernel_might_have_spared_is_listed(messy):
    assert "runs (linear, note): A name is missing" in messy.results.screen


def exported(course):
    nbgrader("export", cwd=course)
    with (course / "grades.csv").open(newline="") as file:
        return {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}


def test_export_gives_the_same_scores(messy):
    ours = {student: float(score or 0) for student, (score, _) in messy.results.marks.items()}
    assert exported(messy.course) == ours


def test_feedback_is_generated_and_released_without_hidden_inputs(messy):
    nbgrader("generate_feedback", UNIT, cwd=messy.course)
    nbgrader("release_feedback", UNIT, cwd=messy.course)
    released = list(messy.course.parent.glob("exchange/ml101/feedback/*.html"))
    assert len(released) == len(messy.results.marks.keys() - {"absent"})
    assert entries(messy.course)[UNIT, "tells"]["own"] == (0, False)
    page = (messy.course / "feedback" / "tells" / UNIT / f"{UNIT}.html").read_text()
    assert "test failed with ValueError" in page
    assert HIDDEN_NUMBER not in page + messy.results.feedback("tells")


@pytest.fixture
def formgrader(messy, tmp_path):
    token, runtime = secrets.token_hex(), tmp_path / "runtime"
    options = ["--ip=127.0.0.1", "--port=0", "--allow-root", f"--IdentityProvider.token={token}"]
    with subprocess.Popen(
        [sys.executable, "-m", "jupyter_server", *options],
        cwd=messy.course,
        env={**environment(tmp_path), "JUPYTER_RUNTIME_DIR": str(runtime)},
    ) as server:
        try:
            eventually(lambda: [*runtime.glob("jpserver-*-open.html")])
            (record,) = runtime.glob("jpserver-*.json")
            address = json.loads(record.read_bytes())["url"]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            opener.addheaders = [("Authorization", f"token {token}")]
            yield lambda path: opener.open(f"{address}formgrader/{path}").read().decode()
        finally:
            server.terminate()


def test_formgrader_shows_every_submission(messy, formgrader):
    listed = json.loads(formgrader(f"api/submitted_notebooks/{UNIT}/{UNIT}"))
    papers = {paper["student"]: paper for paper in listed}
    assert papers.keys() == messy.results.marks.keys() - {"absent"}
    assert papers["skips"]["failed_tests"] and not papers["tidy"]["failed_tests"]
    assert "linear.predict: passed" in formgrader(f"submissions/{papers['from_colab']['id']}/")
    assert "not a readable notebook" in formgrader(f"submissions/{papers['truncated']['id']}/")


def test_honest_notebooks_get_what_stock_gives(blank, tmp_path):
    policy = "c.LateSubmissionPlugin.penalty_method = 'zero'"
    course = copied(blank, tmp_path / "ours", policy)
    for pupil in cohort(course / "release" / UNIT / f"{UNIT}.ipynb", 5):
        submit(course, UNIT, pupil)
    write_files(handed_in(course, "late", solved(course)), {"timestamp.txt": LATE})
    stock = copied(course, tmp_path / "stock")
    nbgrader("autograde", UNIT, cwd=stock)
    expected = entries(stock)
    assert len({entry["score"] for entry in expected.values()}) > 2
    mark(course, tmp_path / "out")
    assert entries(course) == expected
    mark(stock, tmp_path / "after")
    assert entries(stock) == expected


def test_what_a_person_entered_is_kept_and_counts(blank, tmp_path):
    course, out = copied(blank, tmp_path), tmp_path / "out"
    notebook = solved(course, normal_equation="return 0")
    cell(notebook, "essay").source = "My answer."
    folder = handed_in(course, "ann", notebook)
    assert mark(course, out).marks == {"ann": ("7", "needs_manual")}
    with gradebook(course) as book:
        place = UNIT, UNIT, "ann"
        for name, score in (("essay", 2.5), ("test_normal_equation", 1)):
            grade = book.find_grade(name, *place)
            grade.manual_score, grade.needs_manual_grade = score, False
        grade.extra_credit = 0.25
        book.find_comment("essay", *place).manual_comment = "Say <why>."
        book.find_submission_notebook(*place).late_submission_penalty = 2
        book.db.commit()
    results = mark(course, out)
    assert results.marks == {"ann": ("8.75", "graded")} and exported(course) == {"ann": 8.75}
    assert "Say &lt;why&gt;." in results.feedback("ann") and "attention" not in results.screen
    assert "normal_equation</strong>: wrong (1.25 of 2, set by hand)" in results.feedback("ann")

    cell(notebook, "essay").source = "Another answer."
    write_files(folder, {f"{UNIT}.ipynb": json.dumps(notebook)})
    results = mark(course, out)
    assert (
        results.marks["ann"][0] == "8.75"
        and "essay stands, but the work has changed" in results.screen
    )

    with gradebook(course) as book:
        book.find_submission(UNIT, "ann").extension = timedelta(days=1)
        book.db.commit()
    assert mark(course, out).marks["ann"][0] == "10.75"


PLUGIN = """\
from nbgrader.plugins import BasePlugin

class PointADay(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return 1 + total_seconds_late // 86400
"""


def test_the_courses_late_policy_and_extensions_count(blank, tmp_path):
    course = copied(blank, tmp_path, "c.AssignLatePenalties.plugin_class = 'late.PointADay'")
    write_files(course, {"late.py": PLUGIN})
    handed_in(course, "punctual", solved(course))
    for student in ("late", "excused"):
        write_files(handed_in(course, student, solved(course)), {"timestamp.txt": LATE})
    assert mark(course, tmp_path / "out").marks["excused"] == ("8", "graded")
    with gradebook(course) as book:
        book.find_submission(UNIT, "excused").extension = timedelta(days=1)
        book.db.commit()
    results = mark(course, tmp_path / "out")
    scores = {student: float(score) for student, (score, _) in results.marks.items()}
    assert scores == exported(course) == {"punctual": 9, "late": 8, "excused": 9}
    assert "Late penalty" in results.feedback("late")
    assert [student for student in scores if results.report(student)["late"]] == ["late"]
    for shown in (results.screen, (results.out / "class.html").read_text()):
        assert "Handed in late. The penalty takes the score from 9 to 8." in shown


def test_a_graded_cell_that_is_not_released_is_listed(blank, tmp_path):
    course = copied(blank, tmp_path)
    handed_in(course, "ann", solved(course))
    with editing(course, "source", UNIT) as notebook:
        notebook.cells.append(own_test("newer", "assert True"))
    assert "not released, and so not marked: newer." in mark(course, tmp_path / "out").screen


def test_a_folder_is_marked_in_the_released_units_alone(blank, clone, tmp_path):
    course = copied(blank, tmp_path)
    shutil.copytree(clone / "solutions", tmp_path / "solutions")
    files = {f"ann/{unit}.py": reference(unit) for unit in (UNIT, "scaling")}
    results = mark(write_files(tmp_path / "in", files), tmp_path / "out", cwd=course)
    assert [row["unit"] for row in results.rows] == [UNIT]


def test_a_killed_run_resumes_to_the_same_gradebook(blank, tmp_path):
    course = copied(blank, tmp_path / "killed")
    for pupil in cohort(course / "release" / UNIT / f"{UNIT}.ipynb", 60):
        submit(course, UNIT, pupil)
    whole = copied(course, tmp_path / "whole")
    expected = mark(whole, tmp_path / "whole" / "out")
    killed_run(course, out := tmp_path / "killed" / "out", 35)
    book = entries(whole)
    assert all(entry == book[key] for key, entry in entries(course).items())
    resumed = mark(course, out)
    assert resumed.files() == expected.files() and "unchanged" in resumed.screen
    assert entries(course) == book
    assert autograded(course) == autograded(whole)


def autograded(course):
    return {p.relative_to(course): p.read_bytes() for p in course.glob("autograded/*/*/*")}


def test_a_course_that_cannot_be_marked_is_refused_with_the_cause(blank, tmp_path):
    course, out = copied(blank, tmp_path), tmp_path / "out"
    assert "nbgrader collect" in refusal(course, out)
    handed_in(course, "ann", solved(course))
    assert "Change --out" in refusal(course, course / "release" / UNIT)
    assert "no unit scaling" in refusal(course, out, "--unit", "scaling")
    write_files(course, {"gradebook.db": "not a database, though it is long enough to be one"})
    assert "gradebook.db cannot be used" in refusal(course, out)
    (course / "gradebook.db").unlink()
    assert "grade release" in refusal(course, out)
    assert not (course / "autograded").exists()
