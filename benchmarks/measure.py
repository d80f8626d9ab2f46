"""Timing commands side by side.

Each benchmark module has `rows(scratch: Path) -> Iterator[Row]`, and `python -m benchmarks NAME`
prints them.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

import psutil

K = TypeVar("K")
ROOT = Path(__file__).parent.parent
PROGRAMS = Path(sys.executable).parent
SAMPLE_SECONDS = 0.005


class Cost(NamedTuple):
    seconds: float
    megabytes: float | None = None  # the peak of all of its processes together


class Row(NamedTuple):
    feature: str
    cost: Cost
    peer: str  # the peer or floor, measured in the same run
    peer_cost: Cost


class Command(NamedTuple):
    """The first word is a program of this environment, such as "grade" or "python"."""

    words: Sequence[str | Path]
    cwd: Path | None = None
    before: Callable[[], object] = lambda: None  # untimed, before every run
    status: int = 0  # any other exit status ends the benchmark
    environment: Mapping[str, str] = {}


FLOOR = "`import numpy`"
# One BLAS thread makes the import fastest, so this is the stricter floor.
IMPORT_NUMPY = Command(["python", "-c", "import numpy"], environment={"OPENBLAS_NUM_THREADS": "1"})


def run(command: Command, sample_seconds: float | None = None) -> Cost:
    """One run. Sampling memory takes processor time, so a short run is timed without it."""
    command.before()
    program, *arguments = command.words
    path = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    peak = 0
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            [PROGRAMS / program, *arguments],
            cwd=command.cwd,
            env={**os.environ, "PATH": path, **command.environment},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
        while sample_seconds and process.poll() is None:
            peak = max(peak, _memory(process.pid))
            time.sleep(sample_seconds)
        status = process.wait()
        seconds = time.perf_counter() - start
        if status != command.status:
            output.seek(0)
            said = output.read().decode(errors="replace")[-2000:]
            raise RuntimeError(f"{command.words} exited with {status}:\n{said}")
    return Cost(seconds, peak / 2**20 if peak else None)


def side_by_side(commands: Mapping[K, Command], repeats: int) -> dict[K, Cost]:
    """Median times of runs taken in turns, after one untimed run each that gives the memory."""
    memory = {name: run(command, SAMPLE_SECONDS).megabytes for name, command in commands.items()}
    rounds = [{name: run(c).seconds for name, c in commands.items()} for _ in range(repeats)]
    return {name: Cost(median(times[name] for times in rounds), memory[name]) for name in commands}


def _memory(pid: int) -> int:
    """Proportional set size where the system has it, so that shared pages count once."""
    total = 0
    with contextlib.suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                usage = process.memory_full_info()
                total += getattr(usage, "pss", usage.rss)
    return total
