"""`check` on live functions, in a real kernel."""

import json

import psutil
import pytest
from jupyter_client.manager import start_new_kernel

from tests.support import COST, NUMPY, PREDICT, eventually, notebook, run_grade

SITUATIONS = {
    "right": [PREDICT, COST],
    "wrong": [PREDICT, COST.replace("2 * len", "len")],
    "blocked": [PREDICT.replace("+ b", ""), COST],
    "blank": ["def compute_cost(X, y, w, b):\n    raise NotImplementedError"],
    "left-over size": ["m = 3", PREDICT, COST.replace("len(y)", "m")],
    "left-over data": ["y_train = np.ones(3)", PREDICT, COST.replace("- y", "- y_train")],
    "constant": ["HALF = 0.5", PREDICT, COST.replace("/ (2 * len(y))", "* HALF / len(y)")],
    "raises": [PREDICT, COST.replace("- y", "- y[99]")],
    "loops": [PREDICT.replace("X @ w + b", "np.array([x @ w + b for x in X])"), COST],
    "displays": [PREDICT.replace("return", "display(X); return"), COST],
    "crash": ["import os\ndef compute_cost(X, y, w, b):\n    os._exit(1)"],
}


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernel")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SLOPEWISE_HOME", str(folder))
        patch.setenv("TMPDIR", str(folder))
        manager, client = start_new_kernel(startup_timeout=120, cwd=str(folder))
    yield manager, client, folder
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def shown(client, *cells):
    """What the last cell displays."""
    for cell in cells:
        outputs = []
        reply = client.execute_interactive(cell, output_hook=outputs.append, timeout=120)
        assert reply["content"]["status"] == "ok", reply["content"]
    return [output["content"]["data"] for output in outputs if "data" in output["content"]]


@pytest.mark.parametrize("situation", SITUATIONS)
def test_the_verdict_is_the_commands(kernel, tmp_path, situation):
    cells = [NUMPY, *SITUATIONS[situation]]
    (tmp_path / "linear.ipynb").write_text(notebook(*cells))
    (expected,) = json.loads(run_grade("linear.compute_cost", "--json", cwd=tmp_path).stdout)[
        "exercises"
    ]
    call = "from grader import check\nverdict = check(compute_cost, 'linear.compute_cost')"
    (display,) = shown(kernel[1], "%reset -f", *cells, call)
    assert f"</strong>: {expected['status']} " in display["text/html"]
    (ids,) = shown(kernel[1], "[each.id for each in verdict.causes + verdict.advice]")
    assert ids["text/plain"] == repr([e["id"] for e in expected["causes"] + expected["advice"]])
    for detail in expected["details"]:
        assert detail["text"].split("\n")[-1] in display["text/plain"]


def test_a_learners_text_stays_text(kernel):
    (display,) = shown(
        kernel[1],
        "def predict(X, w, b): raise ValueError('<script>')",
        "from grader import check\ncheck(predict, 'linear.predict')",
    )
    assert "&lt;script&gt;" in display["text/html"]
    assert "<script>" not in display["text/html"]


def test_the_kernel_survives_an_interrupt(kernel):
    manager, client, folder = kernel
    endless = "def predict(X, w, b):\n    open(f'{os.getpid()}.pid', 'w')\n    while True: pass"
    shown(client, "import os\nfrom grader import check", endless)
    client.execute("check(predict, 'linear.predict')")
    (worker,) = eventually(lambda: list(folder.glob("*/*.pid")))
    manager.interrupt_kernel()
    assert client.get_shell_msg(timeout=60)["content"]["ename"] == "KeyboardInterrupt"
    assert not psutil.pid_exists(int(worker.stem))
    (display,) = shown(client, PREDICT, "check(predict, 'linear.predict')")
    assert "passed" in display["text/plain"]
