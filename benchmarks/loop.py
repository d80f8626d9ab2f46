"""The rest of a learner's loop: watch, check, pytest, init, hint, plot and --help."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measure import FLOOR, IMPORT_NUMPY, PROGRAMS, Command, Cost, Row, side_by_side
from benchmarks.workspaces import UNIT, edit, failing, solved, tenfold, workspace
from grader.cli.watch import KEYS
from grader.pack import bundled_pack

REPEATS = 9
PYPLOT = "`import matplotlib.pyplot`"


def rows(scratch: Path) -> Iterator[Row]:
    wrong = workspace(scratch / "wrong", {UNIT: failing()})
    large = workspace(scratch / "large", {UNIT: tenfold(failing())})
    right = workspace(scratch / "right", {unit: solved(unit) for unit in bundled_pack().units})
    clear = partial(shutil.rmtree, scratch / "new", ignore_errors=True)
    no_plugins = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    pytest = ["pytest", "-q", "-p", "grader.pytest_plugin"]
    commands = {
        "`grade --help`": Command(["grade", "--help"]),
        "`grade init`": Command(["grade", "init", "new"], scratch, clear),
        "`grade init --notebooks`": Command(
            ["grade", "init", "new", "--notebooks"], scratch, clear
        ),
        "`grade hint`": Command(["grade", "hint", UNIT], wrong),
        "`pytest`, all 42": Command(pytest, right, environment=no_plugins),
    }
    figures = {
        f"`grade plot {name}`": Command(["grade", "plot", name, "--out", f"{name}.png"], right)
        for name in ("fit", "descent", "penguins")
    }
    pyplot = IMPORT_NUMPY._replace(words=["python", "-c", "import matplotlib.pyplot"])
    costs = side_by_side({**commands, **figures, FLOOR: IMPORT_NUMPY, PYPLOT: pyplot}, REPEATS)
    timed = {
        **{label: costs[label] for label in commands},
        "`grade watch`, save to verdict": _watch(wrong),
        "the same, ten times the size": _watch(large),
        **_checks(wrong),
    }
    yield from (Row(label, cost, FLOOR, costs[FLOOR]) for label, cost in timed.items())
    yield from (Row(label, costs[label], PYPLOT, costs[PYPLOT]) for label in figures)


def _watch(folder: Path) -> Cost:
    pipe, waits = subprocess.PIPE, []
    with subprocess.Popen(
        [PROGRAMS / "grade", "watch"], cwd=folder, stdin=pipe, stdout=pipe
    ) as run:
        assert run.stdout
        screens = (line for line in run.stdout if KEYS.encode() in line)
        next(screens)
        for turn in range(3 * REPEATS):
            time.sleep(0.05 + turn / 1000)  # out of step with its polling
            edit(folder / f"{UNIT}.py")
            start = time.perf_counter()
            next(screens)
            waits.append(time.perf_counter() - start)
        run.communicate(b"q")
    return Cost(median(waits))


def _checks(folder: Path) -> dict[str, Cost]:
    """From sending the cell to a real kernel until its reply."""
    from jupyter_client.manager import start_new_kernel

    manager, client = start_new_kernel(cwd=str(folder))
    cell = f"from grader import check\ncheck(compute_cost, '{UNIT}.compute_cost')"
    waits = []
    try:
        for code in (failing(), *[cell] * (1 + REPEATS)):
            start = time.perf_counter()
            reply = client.execute_interactive(code, output_hook=lambda _: None)
            waits.append(time.perf_counter() - start)
            assert reply["content"]["status"] == "ok", reply
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    return {
        "`check()`, a kernel's first": Cost(waits[1]),
        "`check()`, later": Cost(median(waits[2:])),
    }
