"""`pytest` in a workspace, and outside one."""

import subprocess
import sys

from tests.support import COST, NUMPY, PREDICT


def run_pytest(*arguments, cwd):
    command = [sys.executable, "-m", "pytest", "-q", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True).stdout


def test_each_exercise_is_a_test_with_the_same_message(workspace):
    source = NUMPY + PREDICT + COST.replace("2 * len", "len") + "open('ran', 'w')\n"
    (workspace / "linear.py").write_text(source)
    output = run_pytest(workspace.name, cwd=workspace.parent)
    assert "41 failed, 1 passed" in output
    assert "The result is 2 times too large" in output
    assert "1 passed in" in run_pytest("linear.py::predict", cwd=workspace)
    assert not list(workspace.parent.rglob("ran"))


def test_other_projects_are_left_alone(tmp_path):
    (tmp_path / "linear.py").write_text(PREDICT)
    (tmp_path / "test_mine.py").write_text(
        "import sys\ndef test_alone():\n    assert 'grader.engine' not in sys.modules"
    )
    assert "\n1 passed in" in run_pytest(cwd=tmp_path)
