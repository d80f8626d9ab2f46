"""`grade` on one unit and on all, beside other graders and the import of NumPy."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import FLOOR, IMPORT_NUMPY, Command, Row, side_by_side
from benchmarks.workspaces import UNIT, edit, failing, solved, tenfold, workspace, write_peer_tests
from grader.pack import bundled_pack

REPEATS, PEER_REPEATS = 21, 7
PASSING, FAILING = "one unit, passing, .py", "one unit, failing, .py"


def rows(scratch: Path) -> Iterator[Row]:
    everything = {unit: solved(unit) for unit in bundled_pack().units}
    situations = {
        "one unit, passing": ({UNIT: solved()}, [UNIT], 0),
        "one unit, failing": ({UNIT: failing()}, [UNIT], 1),
        "one unit, untouched": ({}, [UNIT], 1),
        "one unit, ten times the size": ({UNIT: tenfold(failing())}, [UNIT], 1),
        "all 42, solved with loops": (everything, [], 0),
    }
    commands = {}
    for label, (sources, targets, status) in situations.items():
        for suffix in (".py", ".ipynb"):
            folder = workspace(scratch / f"{label}{suffix}", sources, suffix == ".ipynb")
            change = partial(edit, folder / f"{UNIT}{suffix}")
            commands[f"{label}, {suffix}"] = Command(["grade", *targets], folder, change, status)
    costs = side_by_side({**commands, FLOOR: IMPORT_NUMPY}, REPEATS)
    yield from (Row(f"`grade`, {label}", costs[label], FLOOR, costs[FLOOR]) for label in commands)
    yield from _beside_peers(scratch / "right", commands[PASSING], PASSING, solved())
    yield from _beside_peers(scratch / "wrong", commands[FAILING], FAILING, failing())


def _beside_peers(folder: Path, ours: Command, label: str, code: str) -> Iterator[Row]:
    write_peer_tests(folder, code)
    change = partial(edit, folder / f"{UNIT}.py")
    # No plugins and one BLAS thread: pytest at its fastest.
    lean = {**IMPORT_NUMPY.environment, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    peers = {
        "pytest": Command(["pytest", "-q", f"test_{UNIT}.py"], folder, change, ours.status, lean),
        "`nbgrader validate`": Command(["nbgrader", "validate", f"{UNIT}.ipynb"], folder),
        "`otter check`": Command(["otter", "check", f"{UNIT}.py"], folder, change),
    }
    costs = side_by_side({**peers, label: ours}, PEER_REPEATS)
    yield from (Row(f"`grade`, {label}", costs[label], peer, costs[peer]) for peer in peers)
