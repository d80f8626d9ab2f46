"""Driving a released course: the real nbgrader programs, and notebooks as people leave them."""

import os
import subprocess
import sys
import sysconfig
import textwrap
from contextlib import contextmanager

import nbformat
from click.testing import CliRunner
from nbgrader.api import Gradebook

from grader.cli.root import root

# None shares a line with the references, so that the search for leaks may read students' copies.
RIGHT = {
    "predict": "return np.dot(X, w) + b",
    "compute_cost": "return np.sum((predict(X, w, b) - y) ** 2) / (2 * len(y))",
    "compute_gradient": """
        miss = predict(X, w, b) - y
        return miss @ X / len(y), miss.mean()""",
    "gradient_descent": """
        weights, bias, costs = w_in, b_in, []
        while len(costs) < num_iters:
            slopes, slope = compute_gradient(X, y, weights, bias)
            weights, bias = weights - alpha * slopes, bias - alpha * slope
            costs.append(compute_cost(X, y, weights, bias))
        return weights, bias, costs""",
    "normal_equation": """
        *weights, bias = np.linalg.lstsq(np.c_[X, np.ones(len(y))], y, rcond=None)[0]
        return np.array(weights), bias""",
}
# The real program, less an optional import of jsonschema's that takes seconds at every start.
NBGRADER = """import sys
sys.modules["rfc3987_syntax"] = None
from nbgrader.apps.nbgraderapp import main
main()"""


def release(*arguments):
    """In this process, which spares each call the import of nbgrader."""
    return CliRunner().invoke(root, ["release", *map(str, arguments)], catch_exceptions=False)


def environment(home):
    """Keeps Jupyter and Slopewise away from the real user's settings and data."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "SLOPEWISE_HOME")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return {**os.environ, **{name: str(home / name.lower()) for name in names}, "PATH": path}


def nbgrader(*arguments, cwd, status=0):
    done = subprocess.run(
        [sys.executable, "-c", NBGRADER, *map(str, arguments)],
        cwd=cwd,
        env=environment(cwd.parent / "home"),
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def read(course, step, unit):
    return nbformat.read(course / step / unit / f"{unit}.ipynb", 4)


@contextmanager
def editing(course, step, unit):
    yield (notebook := read(course, step, unit))
    nbformat.write(notebook, course / step / unit / f"{unit}.ipynb")


def cell(notebook, grade_id):
    return next(
        c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == grade_id
    )


def answered(notebook, bodies):
    for name, body in bodies.items():
        head, marker, _ = cell(notebook, name).source.partition("    # YOUR CODE HERE")
        assert marker
        cell(notebook, name).source = head + textwrap.indent(textwrap.dedent(body), "    ")
    return notebook


def hand_in(course, student, unit, notebook):
    (folder := course / "submitted" / student / unit).mkdir(parents=True)
    nbformat.write(notebook, folder / f"{unit}.ipynb")


def gradebook(course):
    return Gradebook(f"sqlite:///{course}/gradebook.db", course.name)


def marks(course, student, unit):
    with gradebook(course) as book:
        grades = book.find_submission_notebook(unit, unit, student).grades
        return {grade.name.removeprefix("test_"): grade.score for grade in grades}


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
