"""The progress store: what it records, and how it copes."""

import sqlite3
import subprocess
from contextlib import closing

from grader import progress
from tests.support import GRADE, NUMPY, PREDICT, reference, run_grade

REFIT = NUMPY + (
    "def zscore_train_test(a, b):\n"
    "    return (a - a.mean(0)) / a.std(0), (b - b.mean(0)) / b.std(0)\n"
)


def test_a_slip_counts_once_until_it_is_fixed(workspace):
    for source in (REFIT, REFIT, reference("scaling"), REFIT):
        (workspace / "scaling.py").write_text(source)
        run_grade("scaling.zscore_train_test", cwd=workspace)
    assert [(slip.topic, slip.cause) for slip in progress.slips()] == [("M9", "refit_on_test")] * 2
    assert progress.has_passed(workspace, "scaling.zscore_train_test")
    assert not progress.has_passed(workspace.parent, "scaling.zscore_train_test")


def test_commands_at_once_lose_nothing(workspace):
    units = ["univariate", "linear", "scaling", "logistic"]
    for unit in units:
        (workspace / f"{unit}.py").write_text(reference(unit))
    runs = [subprocess.Popen([*GRADE, u], cwd=workspace, stdout=subprocess.DEVNULL) for u in units]
    assert [run.wait() for run in runs] == [0] * len(units)
    passes = progress.STORE.transact(lambda store: store.execute("SELECT * FROM passes").fetchall())
    assert len(passes) == 25


def test_a_damaged_store_is_set_aside(workspace, slopewise_home):
    (slopewise_home / "progress.sqlite").write_bytes(b"scribbles" * 200)
    (workspace / "linear.py").write_text(PREDICT)
    run = run_grade("linear.predict", cwd=workspace)
    (kept,) = slopewise_home.glob("*.damaged-*")
    assert (run.returncode, str(kept) in run.stderr) == (0, True)
    assert kept.read_bytes() == b"scribbles" * 200
    assert progress.has_passed(workspace, "linear.predict")


def test_a_newer_store_is_left_alone(workspace, slopewise_home):
    path = slopewise_home / "progress.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    (workspace / "linear.py").write_text(PREDICT)
    run = run_grade("linear.predict", cwd=workspace)
    assert (run.returncode, "newer Slopewise" in run.stderr) == (0, True)
    assert path.read_bytes() == before


def test_an_unwritable_home_does_not_stop_grading(workspace):
    (workspace / "linear.py").write_text(PREDICT)
    below_a_file = str(workspace / "linear.py" / "home")  # root could write a read-only folder
    run = run_grade("linear.predict", cwd=workspace, SLOPEWISE_HOME=below_a_file)
    assert (run.returncode, "Progress was not saved" in run.stderr) == (0, True)
