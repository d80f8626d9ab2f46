"""`grade watch`, driven through a pseudo-terminal."""

import os
import select
import subprocess
import time

import pytest

from tests.support import COST, GRADE, NUMPY, PREDICT, eventually

pty = pytest.importorskip("pty")


class Terminal:
    def __init__(self, workspace):
        self.keyboard, theirs = pty.openpty()
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
        self.process = subprocess.Popen([*GRADE, "watch"], cwd=workspace, **streams)
        os.close(theirs)

    def await_screen(self, words):
        """Everything printed up to the end of the first screen that holds the words."""
        text = ""

        def has_come():
            nonlocal text
            while select.select([self.keyboard], [], [], 0)[0]:
                text += os.read(self.keyboard, 65536).decode()
            return "q quit" in text.partition(words)[2]

        eventually(has_come)
        return text

    def press(self, key):
        os.write(self.keyboard, key.encode())


@pytest.fixture
def terminal(workspace):
    terminal = Terminal(workspace)
    terminal.await_screen("Write next: univariate.predict")
    yield terminal
    terminal.process.kill()
    terminal.process.wait()
    os.close(terminal.keyboard)


def test_a_sitting(workspace, terminal):
    (workspace / "linear.py").write_text(NUMPY + PREDICT + COST.replace("2 * len", "len"))
    assert "Passed: predict" in terminal.await_screen("Fix first: linear.compute_cost")
    terminal.press("h")
    terminal.await_screen("hint 1/3")
    terminal.press("l")
    assert terminal.await_screen("linear.normal_equation").count("\n") <= 24
    (workspace / "draft").write_text(NUMPY + PREDICT + COST)
    (workspace / "draft").replace(workspace / "linear.py")
    terminal.await_screen("Write next: linear.compute_gradient")
    terminal.press("q")
    assert terminal.process.wait(60) == 0


def test_it_survives_a_file_that_is_half_written_or_gone(workspace, terminal):
    path = workspace / "univariate.py"
    path.write_text("def predict(x, w, b):\n    return (w * x")
    terminal.await_screen("never closed")
    path.unlink()
    time.sleep(0.1)
    path.write_text("def predict(x, w, b):\n    return w * x + b")
    terminal.await_screen("Passed: predict")


def test_saving_an_imported_file_regrades(workspace, terminal):
    (workspace / "tools.py").write_text("def line(x, w, b): return w * x")
    (workspace / "univariate.py").write_text("from tools import line as predict")
    terminal.await_screen("Fix first: univariate.predict")
    (workspace / "tools.py").write_text("def line(x, w, b): return w * x + b")
    terminal.await_screen("Passed: predict")
