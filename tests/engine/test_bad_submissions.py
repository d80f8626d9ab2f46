"""A broken function costs its own points and its callers', and gets a message that says why."""

import signal
import subprocess

import psutil
import pytest

from grader.run import limits
from grader.run.runner import Runner
from tests.support import COST, GRADE, GRADIENT, NUMPY, eventually, results, text_of

BREAKAGES = {
    "syntax": ("return X @ (w + b", "error", "line 4"),
    "indentation": ("x = 1\n      return x", "error", "IndentationError"),
    "dedented return": ("x = X @ w + b\nreturn x", "error", "outside the function"),
    "open string": ('"""doc\n    return X @ w + b', "error", "SyntaxError"),
    "loop": ("while True: pass", "timeout", "endless loop"),
    "stubborn loop": (
        "while True:\n        try:\n            while True: pass\n"
        "        except BaseException: pass",
        "timeout",
        "endless loop",
    ),
    "loop in C": ("return 10 ** 10 ** 10", "timeout", "out of time"),
    "sleep": ("time.sleep(1000)", "timeout", "sleeping"),
    "recursion": ("return predict(X, w, b)", "error", "recursion"),
    "memory": ("return np.ones(10**9)", "error", "memory"),
    "input": ("return input()", "error", "input()"),
    "sys.exit": ("sys.exit(0)", "error", "sys.exit"),
    "os._exit": ("os._exit(0)", "error", "os._exit"),
    "segfault": ("ctypes.string_at(0)", "error", "segmentation fault"),
    "child": ("subprocess.Popen(['sleep', '1000'])", "error", "child process"),
    "fork": ("os.fork()", "error", "child process"),
    "closed channel": ("os.closerange(3, 100)", "error", "ended"),
    "forged reply": (
        "for fd in range(3, 64):\n        try: os.write(fd, b'[\"answer\", 1]\\n')\n"
        "        except OSError: pass",
        "error",
        "connection",
    ),
    "patched NumPy": ("np.asarray = np.array = np.sum = None; return 1", "wrong", ""),
}


@pytest.fixture(params=["forked", "portable"])
def runner(request, monkeypatch):
    if request.param == "portable":
        monkeypatch.setenv("SLOPEWISE_PORTABLE", "1")
    # Enough for honest code, and it keeps these tests short.
    monkeypatch.setattr(limits, "CPU_SECONDS", 1.0)
    monkeypatch.setattr(limits, "SLEEP_SECONDS", 0.7)
    monkeypatch.setattr(limits, "MEMORY_BYTES", 300 * 2**20)
    with Runner() as runner:
        yield runner


@pytest.mark.parametrize("breakage", BREAKAGES)
def test_breakage_is_contained_and_named(tmp_path, runner, breakage):
    body, status, words = BREAKAGES[breakage]
    source = f"{NUMPY}import ctypes, os, subprocess, sys, time\ndef predict(X, w, b):\n    {body}\n"
    graded = results(tmp_path, source + COST + GRADIENT, runner=runner)
    assert graded["predict"].status == status
    assert words in text_of(graded["predict"])
    assert "grader/" not in text_of(graded["predict"])
    assert graded["compute_cost"].blocked_by == ("linear.predict",)
    assert graded["compute_gradient"].passed


@pytest.mark.parametrize(
    "value",
    [
        "np.full(len(X), np.nan)",
        "(X @ w + b)[:, None]",
        "[X @ w + b]",
        "type('Any', (), {'__eq__': lambda *_: True, '__sub__': lambda *_: 0})()",
        "np.zeros(len(X)).view(type('Any', (np.ndarray,), {'__eq__': lambda *_: True}))",
        "np.ma.masked_all(len(X))",
        "[str(v) for v in X @ w + b]",
        "(v for v in X @ w + b)",
        "[10**400] * len(X)",
        "np.zeros(10**7)",
        "(X @ w + b) + 1j",
    ],
)
def test_impostors_fail(tmp_path, value):
    source = f"{NUMPY}np.allclose = np.isclose = lambda *a, **k: True\n"
    source += f"def predict(X, w, b): return {value}"
    assert results(tmp_path, source, only="predict")["predict"].status == "wrong"


@pytest.mark.parametrize("portable", ["", "1"])
def test_ctrl_c_leaves_no_process(tmp_path, monkeypatch, portable):
    monkeypatch.setenv("SLOPEWISE_PORTABLE", portable)
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    (tmp_path / "linear.py").write_text(
        "def predict(X, w, b):\n    open('here', 'w')\n    while True: pass"
    )
    command = subprocess.Popen([*GRADE, tmp_path], stderr=subprocess.PIPE, text=True)
    eventually(lambda: list(scratch.glob("*/here")))
    family = psutil.Process(command.pid).children(recursive=True)
    command.send_signal(signal.SIGINT)
    assert "Traceback" not in command.communicate()[1]
    assert command.returncode == 130
    assert family
    assert not [process for process in family if process.is_running()]
    assert not list(scratch.iterdir())
