"""`grade plot`, and `plot` in a real kernel."""

import base64
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from grader.pack import PACK_FILENAME, Pack
from tests.support import notebook, pack, reference, run_grade

PNG = b"\x89PNG"


def plot(*arguments, cwd):
    return run_grade("plot", *arguments, cwd=cwd, MPLBACKEND="agg")


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "univariate.py").write_text(reference("univariate"))
    (tmp_path / "linear.py").write_text(pack().units["linear"].stub)
    return tmp_path


def test_without_a_display_what_can_be_drawn_is_saved_and_named(workspace):
    done = plot(cwd=workspace)
    assert (done.returncode, done.stderr) == (1, "")
    assert sorted(os.listdir(workspace / "plots")) == ["descent.png", "fit.png"]
    assert os.path.join("plots", "fit.png") in done.stdout
    assert "Not drawn: gradient_descent is not written yet." in done.stdout
    assert (workspace / "plots" / "fit.png").read_bytes().startswith(PNG)


def test_a_notebook_with_any_name_and_a_setting(tmp_path):
    (tmp_path / "mine.ipynb").write_text(notebook("%matplotlib inline", reference("univariate")))
    done = plot("Descent", "mine.ipynb", "--set", "alpha=0.6", "--out", "a/b.svg", cwd=tmp_path)
    assert done.returncode == 0
    assert "At α = 0.6 the cost diverges" in (tmp_path / "a" / "b.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["decent"], "Did you mean descent?"),
        (["convergence"], "There is no figure for convergence."),
        (["boundary"], "There is no logistic.py"),
        (["boundary", "linear.py"], "boundary needs the unit logistic"),
        (["univariate", "--out", "one.png"], "can hold one figure"),
        (["fit", "--out", "linear.py"], "neither a folder nor"),
        (["fit", "--set", "beta=1"], "you can set alpha"),
        (["fit", "--set", "alpha=0,5"], "must be a number"),
    ],
)
def test_a_bad_call_is_explained_and_writes_nothing(workspace, arguments, expected):
    before = {path: path.read_bytes() for path in workspace.iterdir()}
    done = plot(*arguments, cwd=workspace)
    assert done.returncode == 2
    assert expected in done.stderr
    assert {path: path.read_bytes() for path in workspace.iterdir()} == before


def test_the_list_has_each_figure_and_its_settings(tmp_path):
    shown = plot("--list", cwd=tmp_path).stdout
    assert "learning_curves  Learning curves for five learning rates." in shown
    assert "(capstone, alpha=0.3, lambda_=1.0)" in shown


def test_no_code_in_someone_elses_folder_runs_in_the_drawing_process(tmp_path):
    theirs, trace = tmp_path / "theirs", tmp_path / "trace"
    theirs.mkdir()
    members = {name: pack().read(name) for name in pack().names()}
    members["figures/univariate.py"] += f"\nopen({str(trace)!r}, 'w')".encode()
    (theirs / PACK_FILENAME).write_bytes(Pack.from_members(members).content)
    predict = """
def predict(x, w, b):
    import sys
    assert "grader.plotting.drawing" not in sys.modules
    return w * x + b
"""
    (theirs / "univariate.py").write_text(reference("univariate") + predict)
    assert plot("fit", "theirs", cwd=tmp_path).returncode == 0
    assert not trace.exists()


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs a virtual display")
def test_with_a_display_each_figure_gets_a_window(workspace):
    pytest.importorskip("tkinter")
    script = """
from matplotlib import pyplot
from grader.cli.root import root
figures = lambda: map(pyplot.figure, pyplot.get_fignums())
pyplot.show = lambda: print([figure.canvas.manager.window.title() for figure in figures()])
root(["plot"])
"""
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    command = ["xvfb-run", "-a", "-s", "-noreset", sys.executable, "-c", script]
    done = subprocess.run(command, cwd=workspace, env=environment, capture_output=True, text=True)
    assert "['univariate.fit', 'univariate.descent']" in done.stdout
    assert not (workspace / "plots").exists()


def executed(book, folder):
    NotebookClient(book, coalesce_streams=True).execute(cwd=folder)
    return [cell.outputs for cell in book.cells if cell.cell_type == "code"]


def test_a_blank_notebook_runs_to_its_end_and_a_solved_one_draws(tmp_path):
    run_grade("init", tmp_path, "--notebooks")
    book = nbformat.read(tmp_path / "univariate.ipynb", 4)
    later = [reference("univariate"), 'plot("descent", alpha=0.1)', 'plot("penguins")']
    book.cells += map(nbformat.v4.new_code_cell, later)
    *_, (blank,), _, (solved,), (absent,) = executed(book, tmp_path)
    assert (blank.name, "is not written yet" in blank.text) == ("stdout", True)
    assert base64.b64decode(solved.data["image/png"]).startswith(PNG)
    assert "There is no function named predict_sex" in absent.text


def test_in_a_script_it_saves_a_file_and_under_nbgrader_it_loads_nothing(tmp_path):
    script = tmp_path / "script.py"
    ending = "import sys; from grader import plot; plot('fit'); print('matplotlib' in sys.modules)"
    script.write_text(reference("univariate") + ending)

    def output(**environment):
        environment = {**os.environ, "MPLBACKEND": "agg", **environment}
        command = [sys.executable, script]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert output(NBGRADER_EXECUTION="autograde") == ["False"]
    assert output() == ["fit:", os.path.join("plots", "fit.png"), "True"]
