"""init, hint, reset, solution and list."""

import json

import nbformat
import pytest

from tests.support import COST, GRADIENT, NUMPY, PREDICT, ROOT, pack, run_grade


def test_init_keeps_work_and_hands_out_no_solution(tmp_path):
    (tmp_path / "linear.py").write_text("mine")
    assert "Kept as they are: linear.py" in run_grade("init", tmp_path).stdout
    assert (tmp_path / "linear.py").read_text() == "mine"
    assert len(list(tmp_path.iterdir())) == len(pack().units) + 1
    assert "    return " not in "".join(path.read_text() for path in tmp_path.glob("*.py"))


def test_notebooks_are_valid_and_all_todo(tmp_path):
    run_grade("init", tmp_path, "--notebooks")
    for unit in pack().units:
        nbformat.validate(nbformat.read(tmp_path / f"{unit}.ipynb", 4))
    assert run_grade("list", cwd=tmp_path).stdout.count("todo") == 42


def test_hints_come_one_tier_at_a_time_after_the_cause(workspace):
    (workspace / "linear.py").write_text(NUMPY + PREDICT + COST.replace("2 * len", "len"))
    screens = [run_grade("hint", "linear", cwd=workspace).stdout for _ in range(4)]
    assert [screen.count("/3") for screen in screens] == [1, 2, 3, 3]
    assert screens[0].index("why") < screens[0].index("hint 1/3")
    assert "Hints for linear.compute_cost" in screens[0]


def test_reset_keeps_every_copy(workspace):
    for work in ("first = 1\n", "second = 2\n"):
        (workspace / "linear.py").write_text(work)
        run_grade("reset", "linear", cwd=workspace)
    assert (workspace / "linear.py").read_text() == pack().units["linear"].stub
    copies = sorted(path.read_text() for path in (workspace / "backups").iterdir())
    assert copies == ["first = 1\n", "second = 2\n"]


@pytest.mark.parametrize("cost", [COST, "def compute_cost(X, y, w, b):\n    return (\n"])
def test_reset_of_one_function_leaves_the_others(workspace, cost):
    (workspace / "linear.py").write_text(NUMPY + PREDICT + cost + GRADIENT)
    run_grade("reset", "linear.compute_cost", cwd=workspace)
    graded = json.loads(run_grade("linear", "--json", cwd=workspace).stdout)["exercises"]
    assert [entry["status"] for entry in graded[:3]] == ["passed", "todo", "passed"]


@pytest.mark.parametrize(
    ("options", "name"), [([], "linear.py"), (["--notebooks"], "linear.ipynb")]
)
def test_a_deleted_file_comes_back(tmp_path, options, name):
    run_grade("init", tmp_path, *options)
    stub = (tmp_path / name).read_bytes()
    (tmp_path / name).unlink()
    assert "grade reset linear" in run_grade("linear", cwd=tmp_path).stdout
    run_grade("reset", "linear", cwd=tmp_path)
    assert (tmp_path / name).read_bytes() == stub


def test_the_solution_needs_a_pass_and_the_source(workspace):
    words = ("solution", "linear.predict", "--course", ROOT)
    early = run_grade(*words, cwd=workspace)
    assert (early.returncode, "return" in early.stdout) == (1, False)
    (workspace / "linear.py").write_text("def predict(X, w, b): return X.dot(w) + b")
    assert "return X @ w + b" in run_grade(*words, cwd=workspace).stdout
    assert "--course PATH" in run_grade(*words[:2], cwd=workspace).stderr
