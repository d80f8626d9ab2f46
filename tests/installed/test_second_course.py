"""The engine is general: a course on another subject, from its source to its marks."""

import json
import shutil

import pytest

from tests.release.courses import answered, hand_in, marks, nbgrader, read
from tests.support import NUMPY, ROOT, run_grade

SOFTMAX = "return np.exp(Z) / np.exp(Z).sum(axis=1, keepdims=True)"
SUMMED_IN_BASE_TEN = "return -sum(np.log10(p[c]) for p, c in zip(softmax(Z), y))"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clustering")
    shutil.copytree(ROOT / "examples" / "clustering" / "solutions", folder / "source" / "solutions")
    for words in (["selfcheck"], ["build"], ["release", folder / "course"]):
        done = run_grade(*words, cwd=folder / "source")
        assert done.returncode == 0, done.stdout + done.stderr
    return folder


def test_a_learner_needs_only_the_wheel_and_the_handout(home, install, tmp_path):
    run = install(next((home / "course").rglob("*.whl")))
    handout = shutil.copytree(home / "source" / "exercises", tmp_path / "handout")
    assert "0 of 4 passed" in run("grade", cwd=handout).stdout
    (handout / "softmax.py").write_text(
        f"{NUMPY}def softmax(Z): {SOFTMAX}\ndef cross_entropy(Z, y): {SUMMED_IN_BASE_TEN}"
    )
    first, second = json.loads(run("grade", "softmax", "--json", cwd=handout).stdout)["exercises"]
    assert (first["status"], first["advice"][0]["id"]) == ("passed", "unstable")
    assert {cause["id"] for cause in second["causes"]} == {"log_base", "missing_mean"}


def test_nbgrader_and_grade_class_give_the_same_marks(home):
    course = home / "course"
    answers = {"softmax": SOFTMAX, "cross_entropy": SUMMED_IN_BASE_TEN}
    hand_in(course, "s1", "softmax", answered(read(course, "release", "softmax"), answers))
    nbgrader("autograde", "softmax", cwd=course)
    assert marks(course, "s1", "softmax") == {"softmax": 1, "cross_entropy": 0}
    run_grade("class", course, "--out", home / "marks", "--unconfined", cwd=home / "source")
    assert "s1,softmax,1,3," in (home / "marks" / "grades.csv").read_text()
