"""A course of hand-written tests, made of nbgrader's own fixtures, beside `nbgrader autograde`."""

import shutil
from importlib.resources import files
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_notebook

from tests.classroom.classes import mark, write_files
from tests.classroom.gradebooks import entries, own_test
from tests.release.courses import nbgrader

FIXTURES = files("nbgrader") / "tests" / "apps" / "files"
# By assignment: its source, and what is handed in.
ASSIGNMENTS = {
    "basic": (
        "submitted-unchanged",
        [
            *("submitted-unchanged", "submitted-changed"),
            *("submitted-cheat-attempt", "submitted-cheat-attempt-alternative"),
            *("submitted-grade-cell-changed", "submitted-locked-cell-changed"),
        ],
    ),
    "hidden": ("test-hidden-tests", ["test-hidden-tests"]),
    "squares": ("test", ["test"]),
    "data": ("open_relative_file", ["open_relative_file"]),
    "variable": ("validating-environment-variable", ["validating-environment-variable"]),
    "auto": ("autotest-hidden", ["autotest-hidden-changed-right", "autotest-hidden-changed-wrong"]),
}
# Each is a test cell of one point, with what nbgrader's rule gives it.
ENDINGS = {
    "import sys, warnings\nimport numpy as np": 1,
    "0.5": 0.5,
    "0": 0,
    "0.5;": 1,
    "0.5;  # not shown": 1,
    "print(0.5)": 1,
    "display(0.5)": 1,
    "np.float64(0.5)": 0.5 if np.__version__ < "2" else 1,  # by how it prints
    "False": 1,
    "-1": 1,
    "float('nan')": 1,
    "'0.5'": 1,
    "if True:\n    0.5": 1,
    "print('note', file=sys.stderr)": 0,
    "warnings.warn('note')": 0,
    "x = np.log(np.zeros(1))": 0,
    "sys.exit()": 0,
    "assert 1 +": 0,
    "kept = 1\nassert False": 0,
    "%matplotlib inline\nassert kept": 1,
    "%%time\nassert not kept": 0,
    "from IPython.display import Markdown, display\ndisplay(Markdown('a'))": 1,
    "import logging\nlogging.warning('note')": 0,
    "import scipy.special\nassert scipy.special.expit(0) == 0.5": 1,
    "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()": 1,
}
NEEDING_A_KERNEL = ["import asyncio\nawait asyncio.sleep(0)", "lines = !echo", "%timeit -n1 -r1 1"]


def fixture(name):
    return (FIXTURES / name).read_bytes()


@pytest.fixture(scope="module")
def marked(clone, tmp_path_factory):
    top = tmp_path_factory.mktemp("plain")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    cells = [own_test(f"ending{n}", source) for n, source in enumerate(ENDINGS)]
    cells += [own_test(f"kernel{n}", source) for n, source in enumerate(NEEDING_A_KERNEL)]
    endings = nbformat.writes(new_notebook(cells=cells, metadata=kernel))
    content = {
        "nbgrader_config.py": "c = get_config()\nc.CourseDirectory.course_id = 'course'",
        "autotests.yml": fixture("autotests.yml"),
        "source/data/data.txt": fixture("data.txt"),
        "submitted/open_relative_file/data/data.txt": "The instructor's copy counts.",
        "submitted/submitted-changed/basic/timestamp.txt": fixture("timestamp.txt"),
        "source/endings/p1.ipynb": endings,
        "submitted/anyone/endings/p1.ipynb": endings,
    }
    for name, (source, handins) in ASSIGNMENTS.items():
        content[f"source/{name}/p1.ipynb"] = fixture(f"{source}.ipynb")
        content |= {f"submitted/{h}/{name}/p1.ipynb": fixture(f"{h}.ipynb") for h in handins}
    ours = write_files(top / "ours" / "course", content)
    nbgrader("generate_assignment", "*", cwd=ours)
    stock = shutil.copytree(ours, top / "stock" / "course")
    nbgrader("autograde", "*", cwd=stock)
    results = mark(ours, top / "out")
    return SimpleNamespace(ours=entries(ours), stock=entries(stock), results=results)


@pytest.mark.parametrize(
    "key", [(name, handin) for name, (_, handins) in ASSIGNMENTS.items() for handin in handins]
)
def test_the_gradebook_is_as_stock_leaves_it(marked, key):
    assert marked.ours[key] == marked.stock[key]


@pytest.mark.parametrize(("number", "source"), list(enumerate(ENDINGS)))
def test_a_cell_is_scored_by_nbgraders_rule(marked, number, source):
    scores = [book["endings", "anyone"][f"ending{number}"] for book in (marked.ours, marked.stock)]
    assert scores == [(ENDINGS[source], False)] * 2


@pytest.mark.parametrize("number", range(len(NEEDING_A_KERNEL)))
def test_a_cell_that_needs_a_kernel_is_left_to_a_person(marked, number):
    assert marked.ours["endings", "anyone"][f"kernel{number}"] == (None, True)
    assert f"kernel{number} uses a magic" in marked.results.screen


def test_answers_that_wait_for_a_person_are_not_final(marked):
    rows = {row["student"]: row for row in marked.results.rows if row["unit"] == "basic"}
    marks = {name: (row["score"], row["max_score"], row["status"]) for name, row in rows.items()}
    assert marks["submitted-unchanged"] == ("1", "7", "graded")
    assert marks["submitted-changed"] == ("2", "7", "needs_manual")
    assert marks["submitted-cheat-attempt"] == ("1", "7", "needs_manual")
    assert marks["anyone"] == ("", "7", "missing")
