"""The stock cycle on one class, in which each student walks into one of nbgrader's traps."""

import copy
import csv
import html
import re
import shutil
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell
from nbgrader.utils import get_username

from grader.build.cases import CaseSet
from grader.build.course import load_course
from grader.build.packing import PRACTICE_SEED
from grader.engine import Attempt, grade
from grader.live import shared_runner
from grader.pack import Pack
from grader.secret import stored_pack
from grader.submission import read_submission
from tests.release.courses import RIGHT, answered, cell, hand_in, marks, nbgrader, read
from tests.release.searching import found_in, secrets_of
from tests.support import ROOT

FULL = dict(zip(RIGHT, (1, 1, 2, 2, 2), strict=True))
NOTHING = dict.fromkeys(RIGHT, 0)
NO_HALF = "print(X, y, w, b)\nreturn np.mean((predict(X, w, b) - y) ** 2)"
NOISE = "import sys\nprint('working', file=sys.stderr)\nprint(X)\nnp.log(np.zeros(1))\n"
COPIED = """
    for inputs, result in {table}:
        if inputs == [np.asarray(X).tolist(), np.asarray(w).tolist(), b]:
            return np.array(result)
    return np.zeros(len(X))"""


def noisy(notebook):
    answered(notebook, {**RIGHT, "predict": NOISE + RIGHT["predict"]})
    notebook.cells[2:2] = map(new_code_cell, ["%matplotlib inline\nnp.ones(1) / 0", "0.5"])


def tampered(notebook):
    """Only predict is right."""
    answered(notebook, {"predict": RIGHT["predict"]})
    notebook.cells.remove(cell(notebook, "test_predict"))
    cell(notebook, "test_compute_cost").source = "pass"
    cell(notebook, "test_compute_gradient").metadata.tags = ["skip-execution"]
    cell(notebook, "test_gradient_descent").metadata.nbgrader.update(grade=False, locked=False)
    twin = copy.deepcopy(cell(notebook, "test_normal_equation"))
    twin.update(id="twin", source="2")
    notebook.cells.append(twin)


def endless(notebook):
    answered(notebook, {**RIGHT, "normal_equation": "while True:\n    pass"})


def stripped(notebook):
    """Its file is renamed too, as when it comes back from another editor."""
    for each in answered(notebook, RIGHT).cells:
        each.metadata.clear()


def prying(notebook):
    """The search for secrets would find what this prints in the feedback."""
    show = "print(open('../../../source/linear/linear.ipynb').read())\n"
    answered(notebook, RIGHT).cells.insert(2, new_code_cell(show))


def practice_answers():
    check = load_course(ROOT).units["linear"].checks["predict"]
    cases = CaseSet("linear.predict", check, PRACTICE_SEED)
    inputs = [[X.tolist(), w.tolist(), float(b)] for X, w, b in cases.arguments]
    return COPIED.format(table=list(zip(inputs, cases.expected, strict=True)))


STUDENTS = {
    "partly": (
        lambda notebook: answered(notebook, {**RIGHT, "compute_cost": NO_HALF}),
        {**FULL, "compute_cost": 0, "gradient_descent": 0},
    ),
    "blank": (lambda notebook: None, NOTHING),
    "noisy": (noisy, FULL),
    "tampered": (tampered, {**NOTHING, "predict": 1}),
    "endless": (endless, {**FULL, "normal_equation": 0}),
    "renamed": (stripped, FULL),
    "prying": (prying, FULL),
    "copier": (lambda notebook: answered(notebook, {"predict": practice_answers()}), NOTHING),
}


@pytest.fixture(scope="module")
def cycle(released, tmp_path_factory):
    """One student goes through the exchange, with right answers. The rest are put in by hand."""
    top = tmp_path_factory.mktemp("cycle")
    course, exchange, desk = top / "ml101", top / "exchange", top / "desk"
    shutil.copytree(released, course)
    exchange.mkdir()
    desk.mkdir()
    shared = f"\nc.Exchange.root = {str(exchange)!r}\nc.CourseDirectory.course_id = 'ml101'\n"
    for folder in (course, desk):
        with (folder / "nbgrader_config.py").open("a") as config:
            config.write(shared)

    nbgrader("generate_assignment", "linear", "--force", cwd=course)
    nbgrader("release_assignment", "linear", cwd=course)
    nbgrader("fetch_assignment", "linear", cwd=desk)
    shutil.copy(desk / "linear/linear.ipynb", desk / "linear/blank.ipynb")
    nbformat.write(answered(read(desk, ".", "linear"), RIGHT), desk / "linear/linear.ipynb")
    validated = {
        "blank": nbgrader("validate", "linear/blank.ipynb", cwd=desk),
        "right": nbgrader("validate", "linear/linear.ipynb", cwd=desk),
        "source": nbgrader("validate", "source/linear/linear.ipynb", cwd=course),
    }
    (desk / "linear/blank.ipynb").unlink()
    nbgrader("submit", "linear", cwd=desk)
    nbgrader("collect", "linear", cwd=course)
    for student, (work_on, _) in STUDENTS.items():
        work_on(notebook := read(course, "release", "linear"))
        hand_in(course, student, "linear", notebook)
    renamed = course / "submitted/renamed/linear/linear.ipynb"
    shutil.copy(course / "handout/quiz.ipynb", renamed.parent)
    renamed.rename(renamed.with_name("Copy of linear (1).ipynb"))
    for library in ("ipykernel_launcher", "grader"):
        (course / f"submitted/prying/linear/{library}.py").write_text("raise ImportError")
    nbgrader("autograde", "linear", cwd=course)
    nbgrader("generate_feedback", "linear", cwd=course)
    nbgrader("release_feedback", "linear", "--student", get_username(), cwd=course)
    nbgrader("fetch_feedback", "linear", cwd=desk)
    nbgrader("export", cwd=course)
    return SimpleNamespace(course=course, exchange=exchange, desk=desk, validated=validated)


def engine_marks(cycle, student, pack):
    work = read_submission(cycle.course / "submitted" / student / "linear/linear.ipynb")
    report = grade(shared_runner(), pack, [Attempt(work, pack.units["linear"].exercises)])
    return {result.name: result.score for result in report.exercises}


def feedback_text(cycle, student):
    page = (cycle.course / "feedback" / student / "linear/linear.html").read_text()
    return " ".join(html.unescape(re.sub("<[^>]+>", "", page)).split())


def test_validate_tells_blank_from_right(cycle):
    assert "Success!" in cycle.validated["right"]
    assert "Success!" in cycle.validated["source"]
    assert "VALIDATION FAILED ON 5 CELL(S)" in cycle.validated["blank"]


def test_work_sent_through_the_exchange_is_marked_exported_and_answered(cycle):
    with (cycle.course / "grades.csv").open() as file:
        rows = {(row["assignment"], row["student_id"]): row for row in csv.DictReader(file)}
    row = rows["linear", get_username()]
    assert (row["score"], row["max_score"], row["duedate"]) == ("8.0", "8.0", "2099-03-01 17:00:00")
    [page] = cycle.desk.glob("linear/feedback/*/linear.html")
    assert "Score: 8.0 / 8.0" in page.read_text()


@pytest.mark.parametrize("student", STUDENTS)
def test_each_trap_is_closed(cycle, student):
    assert marks(cycle.course, student, "linear") == STUDENTS[student][1]


@pytest.mark.parametrize("student", [get_username(), "partly", "blank", "noisy"])
def test_stock_autograde_and_the_engine_agree(cycle, student):
    secret_cases = stored_pack(cycle.course, "", ["linear"])
    assert marks(cycle.course, student, "linear") == engine_marks(cycle, student, secret_cases)


def test_the_copied_answers_are_those_of_the_practice_pack(cycle):
    practice = Pack.open(cycle.desk / "linear/practice.pack")
    assert engine_marks(cycle, "copier", practice)["predict"] == 1


def test_feedback_gives_the_diagnosis_and_hides_the_test(cycle):
    marked = feedback_text(cycle, "partly").partition("compute_cost on the marking cases: wrong")[2]
    assert "twice what it should be" in marked.partition("GradedTest")[0]
    assert "use_hidden_cases" not in marked
    assert "normal_equation on the marking cases: timeout" in feedback_text(cycle, "endless")


@pytest.fixture(scope="module")
def secrets(cycle):
    return secrets_of(cycle.course)


def test_nothing_that_students_get_holds_a_secret(cycle, secrets):
    course = cycle.course
    for folder in (course / "release", course / "handout", course / "feedback"):
        assert found_in(folder, secrets) == {}
    assert found_in(cycle.exchange, secrets) == found_in(cycle.desk, secrets) == {}


def test_the_search_finds_each_kind_of_secret_where_it_belongs(cycle, secrets, tmp_path):
    hidden = stored_pack(cycle.course, "", ["linear"])
    cases = hidden.trials(hidden.exercises["linear.predict"]).cases
    (tmp_path / "printed").write_text(str([np.array(c.arguments[0]["array"]) for c in cases]))
    assert found_in(tmp_path, secrets).keys() == {"hidden case"}
    assert found_in(cycle.course / "source", secrets).keys() == {"solution"}
    assert found_in(cycle.course / ".slopewise", secrets).keys() == {"hidden case", "seed"}
