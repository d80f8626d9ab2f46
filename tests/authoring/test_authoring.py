"""What selfcheck tells an author, and what build and new do to their files."""

import pytest

from tests.support import ROOT, run_grade

REFERENCE, CHECK = "solutions/basics.py", "solutions/checks/basics.py"
SUMMING = "like=lambda predictions, y: np.sum(np.abs(predictions - y))"
WEAKNESSES = {
    "constant": (CHECK, "draw.weights(draw.m), draw.data(draw.m)", "np.ones(2), np.ones(2) * 2.5"),
    "No case exposes": (CHECK, "np.sum(np.abs", "np.mean(np.abs"),
    "No case tells": (CHECK, "[SUMMED]", f"[SUMMED, Mistake('other', 'did', 'So.', {SUMMING})]"),
    "not deterministic": (REFERENCE, "return float(", "return np.random.rand() * 1e-9 + float("),
    "example is not true": (REFERENCE, "\n    1.5\n", "\n    2.5\n"),
    "from build to build": (CHECK, "draw.data(draw.m)", "np.random.rand(draw.m)"),
    "0 passes": (REFERENCE, "return float(", "return 1e-9 * float("),
    "does not take": (CHECK, "lambda predictions, y:", "lambda predictions, y, z:"),
    "no worked example": (REFERENCE, ">>> ", ""),
    "changed its argument": (
        REFERENCE,
        "    return float(np.mean(np.abs(predictions - y)))",
        "    error = np.mean(np.abs(predictions - y))\n    y *= 0\n    return error",
    ),
}


@pytest.fixture
def course(tmp_path):
    assert run_grade("new", tmp_path / "stats").returncode == 0
    return tmp_path / "stats"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def selfcheck(course):
    run = run_grade("selfcheck", "--seeds", 2, cwd=course)
    return run.returncode, " ".join((run.stdout + run.stderr).split())


def test_slopewises_own_course_is_sound():
    status, said = selfcheck(ROOT)
    assert (status, "todo: 42." in said) == (0, True), said


def test_a_new_course_and_a_new_unit_are_sound(course, slopewise_home):
    assert run_grade("new", "trees", cwd=course).returncode == 0
    assert selfcheck(course)[0] == 0
    assert run_grade("build", "--check", cwd=course).returncode == 0
    assert run_grade("list", cwd=course).stdout.count("todo") == 2
    assert not list(slopewise_home.iterdir())


def test_an_example_may_name_an_argument_and_a_stub_gets_the_constants_that_it_names(course):
    edit(course / REFERENCE, "as np\n", "as np\n\nPOWER = 1\nHIDDEN = 2\n")
    edit(course / REFERENCE, "y: np.ndarray)", "y: np.ndarray, p=POWER, unused=0)")
    edit(course / REFERENCE, "3.0]))", "3.0]), unused=5)")
    edit(course / CHECK, "lambda predictions, y:", "lambda predictions, y, *rest:")
    assert run_grade("selfcheck", "basics", "--seeds", 1, cwd=course).returncode == 0
    run_grade("build", cwd=course)
    stub = (course / "exercises" / "basics.py").read_text()
    assert ("POWER = 1" in stub, "HIDDEN" in stub) == (True, False)


@pytest.mark.parametrize("words", WEAKNESSES)
def test_a_weakness_is_named(course, words):
    name, old, new = WEAKNESSES[words]
    edit(course / name, old, new)
    status, said = selfcheck(course)
    assert (status, words in said) == (1, True), said


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        (CHECK, "draw.data(draw.m)", "draw.rows", "checks/basics.py, line"),
        (CHECK, "    return draw", "    draw.require(False)\n    return draw", "Loosen it"),
        (CHECK, "draw.data(draw.m)", "draw.data(draw.m, low=10)", "give both"),
        (CHECK, "[SUMMED],", "[SUMMED], tolerance=1e-9,", "Tolerance(relative"),
        (CHECK, "[SUMMED],", "[SUMMED], tolerance={'absent': None},", "Tolerance(relative"),
        (CHECK, "[SUMMED],", "[SUMMED], points='2',", "whole number"),
        (CHECK, "[SUMMED],", "[SUMMED], returns='wb',", "two or more names"),
        (CHECK, "    like=", "    topic='acids', like=", "the quiz's ids"),
        (REFERENCE, ", y: np.ndarray)", ", y: np.ndarray, *, k=1)", "by position"),
        (REFERENCE, "import numpy as np", "import numpy as", "does not load"),
        ("solutions/course.toml", "basics", "absent", "absent.py does not exist"),
        ("solutions/course.toml", "format = 1", "format = 2", "format = 1"),
    ],
)
def test_an_authors_error_is_named_without_a_traceback(course, name, old, new, words):
    edit(course / name, old, new)
    status, said = selfcheck(course)
    assert (status, words in said, "Traceback" in said) == (2, True, False), said


@pytest.mark.parametrize("name", ["basics", "two words", "checks"])
def test_new_refuses_a_name_that_is_taken_or_unfit(course, name):
    before = {path: path.read_bytes() for path in course.rglob("*.*") if path.is_file()}
    assert run_grade("new", name, cwd=course).returncode == 2
    assert before == {path: path.read_bytes() for path in course.rglob("*.*") if path.is_file()}


def test_build_follows_the_source_but_keeps_work(course):
    stub = course / "exercises" / "basics.py"
    edit(course / REFERENCE, "on average", "as a mean")
    assert run_grade("build", "--check", cwd=course).returncode == 1
    assert "as a mean" not in stub.read_text()
    run_grade("build", cwd=course)
    assert "as a mean" in stub.read_text()
    edit(stub, "raise NotImplementedError", "return 0")
    edit(course / REFERENCE, "as a mean", "typically")
    assert "is kept" in run_grade("build", cwd=course).stdout
    assert "return 0" in stub.read_text()
