"""Releasing the whole course, beside nbgrader making its student versions alone."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import ROOT, Command, Row, run, side_by_side

REPEATS = 3


def rows(scratch: Path) -> Iterator[Row]:
    ours, theirs = scratch / "ours", scratch / "theirs"
    run(Command(["grade", "release", theirs], ROOT))

    def leave_only_sources() -> None:
        shutil.rmtree(theirs / "release")
        (theirs / "gradebook.db").unlink()

    def start_afresh() -> None:
        shutil.rmtree(ours, ignore_errors=True)

    # One call for all the units is the stricter peer: a call a unit would start nbgrader each time.
    generate = ["nbgrader", "generate_assignment", "*"]
    costs = side_by_side(
        {
            "first": Command(["grade", "release", ours], ROOT, start_afresh),
            "again": Command(["grade", "release", ours], ROOT),
            "stock first": Command(generate, theirs, leave_only_sources),
            "stock again": Command([*generate, "--force"], theirs),
        },
        REPEATS,
    )
    peer = "`nbgrader generate_assignment`, all units in one call"
    yield Row("release of all units", costs["first"], peer, costs["stock first"])
    yield Row("the same again", costs["again"], "the same with `--force`", costs["stock again"])
