"""Style and clutter cost nothing."""

import pytest

from tests.support import COST, NUMPY, PREDICT, grade_file, notebook, results, text_of

RIGHT = NUMPY + PREDICT + COST
SUM = "np.sum((X @ w + b - y) ** 2)"

STYLES = {
    "constants": f"{NUMPY}HALF = 0.5\nK = HALF * 1\n"
    f"def compute_cost(X, y, w, b): return K * {SUM} / len(y)",
    "filled table": f"{NUMPY}T = {{}}\nfor k in 'ab':\n    T[k] = 2\nL = []\nL.append(1)\n"
    f"def compute_cost(X, y, w, b): return L[0] * {SUM} / len(y) / T['b']",
    "set-up call": f"{NUMPY}def setup():\n    global TWO\n    TWO = 2\nsetup()\n"
    f"def compute_cost(X, y, w, b): return {SUM} / len(y) / TWO",
    "registry": f"{NUMPY}LOSSES = {{}}\ndef loss(f):\n    LOSSES[f.__name__] = f\n    return f\n"
    "@loss\ndef square(e): return e * e / 2\n"
    "def compute_cost(X, y, w, b): return LOSSES['square'](X @ w + b - y).mean()",
    "dataclass": "from __future__ import annotations\nfrom dataclasses import dataclass\n"
    "@dataclass\nclass Model:\n    w: Undefined\n    b: float\n"
    "    def __call__(self, X): return X @ self.w + self.b\n"
    "def compute_cost(X, y, w, b): return ((Model(w, b)(X) - y) ** 2).mean() / 2",
    "decorator": f"{RIGHT}import functools\ndef logged(f):\n    @functools.wraps(f)\n"
    "    def inner(*a): print(a); return f(*a)\n    return inner\n"
    "compute_cost = logged(compute_cost)",
    "lambda": f"{NUMPY}compute_cost = lambda a, t, u, c, k=2: np.mean((a @ u + c - t) ** 2) / k",
    "star import": "from numpy import *\nfrom lab_utils import *\n"
    "def compute_cost(X, y, w, b): return array(mean(square(dot(X, w) + b - y)) / 2)",
    "one import missing": "import lab_utils, numpy as np\n" + PREDICT + COST,
    "float32": f"{NUMPY}def compute_cost(X, y, w, b): return np.float32({SUM} / len(y) / 2)",
    "threads": f"{NUMPY}from concurrent.futures import ThreadPoolExecutor\n"
    "def compute_cost(X, y, w, b):\n    with ThreadPoolExecutor(2) as pool:\n"
    "        return sum(pool.map(lambda e: e * e, X @ w + b - y)) / len(y) / 2",
    "eval": f"{NUMPY}def compute_cost(X, y, w, b): return eval('{SUM}') / len(y) / 2",
    "noise": f"{NUMPY}import sys, warnings\ndef compute_cost(X, y, w, b):\n"
    "    print('é' * 2_000_000); sys.stderr.write('x'); warnings.warn('x'); np.log(0)\n"
    f"    breakpoint(); open('log.txt', 'w').write('x')\n    return {SUM} / len(y) / 2",
    "plots inside": f"{NUMPY}import matplotlib.pyplot as plt\ndef compute_cost(X, y, w, b):\n"
    f"    plt.plot(y); plt.show()\n    return {SUM} / len(y) / 2",
    "top level": f"{RIGHT}X = np.load('missing.npy')\nimport matplotlib.pyplot as plt\n"
    "plt.plot(X)\nwhile True:\n    w = compute_cost(X, X, X, 0)\nname = input()\nexit()",
    "main block": f"{RIGHT}if __name__ == '__main__':\n    predict = None\n    while True: pass",
    "other syntax errors": f"print 'hi'\n{NUMPY}def broken(:\n    x = [\n{PREDICT}"
    f'"""\ndef predict(X, w, b):\n    return 0\n"""\n{COST}%matplotlib inline\n',
    "bom, crlf and scripts": ("\ufeff# 成本 стоимость\n" + RIGHT).replace("\n", "\r\n"),
    "legacy comment": ("# coût\n" + RIGHT).encode("cp1252"),
}


@pytest.mark.parametrize("style", STYLES)
def test_style_passes(tmp_path, style):
    source = STYLES[style]
    content = source if isinstance(source, bytes) else source.encode()
    result = results(tmp_path, content, only="compute_cost")["compute_cost"]
    assert result.passed, text_of(result)


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("from helpers import halve", "halve"),
        ("import helpers", "helpers.halve"),
        ("import helpers as h", "h.halve"),
        ("from helpers import *", "halve"),
        ("from .helpers import halve", "halve"),
        ("from . import helpers", "helpers.halve"),
        ("from work.helpers import halve", "halve"),
    ],
)
def test_sibling_imports_pass_and_are_to_be_handed_in(tmp_path, line, call):
    folder = tmp_path / "é x" / "work"
    (folder / "lib").mkdir(parents=True)
    (folder / "lib" / "numbers.py").write_text("TWO = 2")
    (folder / "helpers.py").write_text(
        "from lib.numbers import TWO\ndef halve(x): return x / TWO\nwhile True: pass"
    )
    path = folder / "linear.py"
    path.write_text(f"{NUMPY}{line}\ndef compute_cost(X, y, w, b): return {call}({SUM}) / len(y)")
    report = grade_file(path, only="compute_cost")
    assert report.passed, text_of(report.exercises[0])
    assert report.hand_in == ("helpers.py", "lib/numbers.py")


def test_a_missing_sibling_is_reported(tmp_path):
    path = tmp_path / "linear.py"
    path.write_text("from helpers import f\ndef predict(X, w, b): return f(X, w, b)")
    report = grade_file(path, only="predict")
    assert (report.exercises[0].status, report.missing) == ("error", ("helpers",))


def test_notebook_skips_magics_and_takes_the_last_definition(tmp_path):
    content = notebook(
        "%matplotlib inline\n!pip install x\nimport numpy as np",
        "def predict(X, w, b): return 0",
        "this is not (Python",
        "%%time\n" + PREDICT.replace("return", "display(X); return"),
        "%%bash\npredict = 3",
        COST + "compute_cost?",
    )
    assert results(tmp_path, content, "linear.ipynb")["compute_cost"].passed


def test_a_notebooks_cells_may_be_above_those_that_they_need(tmp_path):
    cells = [
        "def predict(X: np.ndarray, w, b, times=ONE): return times * X @ w + b",
        "ONE = np.sqrt(FOUR) / 2",
        "FOUR = 4",
        NUMPY,
    ]
    assert results(tmp_path, notebook(*cells), "linear.ipynb")["predict"].passed
    assert results(tmp_path, "\n".join(cells))["predict"].status == "error"


@pytest.mark.parametrize(
    "opening",
    [
        ["%run helpers.py"],
        ["%matplotlib inline\n%run -i ./helpers"],
        ["%%writefile own.py\ndef line(X, w, b): return X @ w + b", "from own import line"],
    ],
)
def test_a_notebook_may_run_or_write_its_helpers(tmp_path, opening):
    (tmp_path / "helpers.py").write_text("def line(X, w, b): return X @ w + b")
    content = notebook(*opening, "def predict(X, w, b): return line(X, w, b)")
    assert results(tmp_path, content, "linear.ipynb")["predict"].passed


def test_a_file_that_is_run_and_absent_is_reported(tmp_path):
    (path := tmp_path / "linear.ipynb").write_text(
        notebook("%run mine.py", "def predict(X, w, b): return line(X, w, b)")
    )
    assert grade_file(path, secret=True).missing == ("mine",)
