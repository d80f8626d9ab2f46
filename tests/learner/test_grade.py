"""The `grade` command: its targets, its screen, its report and its exit status."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.support import COST, NUMPY, PREDICT, ROOT, notebook, reference, run_grade

LOOPS = ROOT / "tests" / "course" / "loop_style"


def report(*arguments, cwd=None):
    return json.loads(run_grade(*arguments, "--json", cwd=cwd).stdout)


def statuses(*arguments, cwd=None):
    return {entry["id"]: entry["status"] for entry in report(*arguments, cwd=cwd)["exercises"]}


def test_a_new_workspace_is_all_todo(workspace):
    assert list(statuses(cwd=workspace).values()) == ["todo"] * 42
    run = run_grade(cwd=workspace)
    assert run.returncode == 1
    assert "Write next: univariate.predict" in run.stdout
    assert run_grade("--exit-zero", cwd=workspace).returncode == 0


def test_the_first_attempt_reads_well_through_a_pipe(slopewise_home):
    run = run_grade(ROOT / "examples" / "first_attempt", cwd=ROOT)
    screen, _, commands = run.stdout.partition("Next:")
    assert screen.count("Fix first") == 1
    assert "(M12)" in screen
    assert "mistake-quiz M12" in commands
    assert "\x1b" not in run.stdout
    assert max(map(len, screen.splitlines())) < 80
    assert not list(slopewise_home.iterdir())


def test_the_report_has_its_documented_fields(workspace):
    (workspace / "linear.py").write_text(NUMPY + PREDICT + COST.replace("2 * len", "len"))
    graded = report("linear", cwd=workspace)
    assert (graded["format"], graded["score"]) == (1, 1)
    cost = graded["exercises"][1]
    assert (cost["id"], cost["status"], cost["score"]) == ("linear.compute_cost", "wrong", 0)
    assert [(cause["id"], cause["mistake"]) for cause in cost["causes"]] == [("missing_half", None)]
    assert "expected" in cost["message"]


@pytest.mark.parametrize(
    ("target", "count"),
    [("linear", 5), ("LINEAR", 5), ("linear.py", 5), ("linear.predict", 1), ("normal_equation", 1)],
)
def test_targets(workspace, target, count):
    (workspace / "linear.py").write_text(reference("linear"))
    assert list(statuses(target, cwd=workspace).values()) == ["passed"] * count
    assert run_grade(target, cwd=workspace).returncode == 0


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("lineer", "Did you mean linear?"),
        ("wach", "Did you mean watch?"),
        ("compute_cost", "univariate.compute_cost or linear.compute_cost"),
        ("practice.pack", "neither a .py nor an .ipynb"),
        ("mine.py", "fits several units: univariate, linear, logistic"),
    ],
)
def test_an_unusable_target_names_the_cause(workspace, target, words):
    (workspace / "mine.py").write_text(PREDICT)
    run = run_grade(target, cwd=workspace)
    assert (run.returncode, run.stdout) == (2, "")
    assert words in run.stderr


def test_a_folder_without_work_points_to_init(tmp_path):
    run = run_grade(cwd=tmp_path)
    assert run.returncode == 2
    assert "grade init" in run.stderr


def test_a_notebook_is_known_by_its_content(tmp_path):
    cells = [
        "%matplotlib inline\n!ls",
        "def predict(X, w, b): return 0",
        "x = (",
        reference("linear"),
    ]
    (tmp_path / "week 2.ipynb").write_text(notebook(*cells))
    assert set(statuses("week 2.ipynb", cwd=tmp_path).values()) == {"passed"}


def test_advice_costs_points_only_when_strict(workspace):
    shutil.copy(LOOPS / "linear.py", workspace)
    lenient = run_grade("linear.predict", cwd=workspace)
    assert (lenient.returncode, "costs no points" in lenient.stdout) == (0, True)
    assert run_grade("linear.predict", "--strict", cwd=workspace).returncode == 1


def test_a_seed_gives_fresh_cases_where_the_source_is(workspace):
    (workspace / "linear.py").write_text("def predict(X, w, b):\n    return X @ w + 1.0")
    calls = {
        report("linear.predict", "--seed", seed, "--course", ROOT, cwd=workspace)["exercises"][0][
            "message"
        ]
        for seed in (1, 2)
    }
    assert len(calls) == 2
    assert "--course PATH" in run_grade("--seed", 1, cwd=workspace).stderr


def test_a_damaged_pack_is_named(workspace):
    (workspace / "practice.pack").write_bytes(b"not a zip")
    run = run_grade(cwd=workspace)
    assert (run.returncode, "practice.pack is damaged" in run.stderr) == (2, True)


def test_help_lists_every_command_and_examples():
    text = run_grade("--help").stdout
    assert all(
        word in text for word in ("Examples:", "--json", "watch", "plot", "release", "class")
    )


def test_completion_offers_commands_and_exercises(workspace):
    def offered(word):
        words = {"COMP_WORDS": f"grade {word}", "COMP_CWORD": "1"}
        return run_grade(cwd=workspace, _GRADE_COMPLETE="bash_complete", **words).stdout.split()

    assert offered("li") == ["plain,list", "plain,linear"]
    assert offered("linear.n") == ["plain,linear.normal_equation"]


def test_slow_libraries_stay_off_the_grading_path(workspace):
    command = [sys.executable, "-X", "importtime", "-m", "grader", "linear"]
    imported = subprocess.run(command, cwd=workspace, capture_output=True, text=True).stderr
    assert "grader.engine" in imported
    assert not [name for name in ("matplotlib", "nbformat", "nbgrader") if name in imported]


def test_a_workspace_next_door_and_a_renamed_file_are_pointed_to(tmp_path):
    run_grade("init", "my ml", cwd=tmp_path)
    assert "cd 'my ml'" in run_grade(cwd=tmp_path).stderr
    (tmp_path / "my ml" / "linear.py").rename(tmp_path / "my ml" / "linear.py.txt")
    assert "linear.py.txt" in run_grade("linear", cwd=tmp_path / "my ml").stdout
