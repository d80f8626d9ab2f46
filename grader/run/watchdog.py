"""Measuring a worker from outside while it is busy, since its own code cannot be trusted to."""

import os
import time
from typing import Any, Literal

from grader.run import limits

Excess = Literal["cpu", "sleep", "memory", "threads", "disk"]
INTERVAL_SECONDS = 0.05


class Watchdog:
    """One request's meter. Most requests end before its first look, and never pay for one."""

    def __init__(self, pid: int, scratch: str) -> None:
        self._pid, self._scratch = pid, scratch
        self._looked = time.monotonic()
        self._process: Any = None
        self._first_cpu = self._last_cpu = self._asleep = self._watched = 0.0

    def excess(self, cpu_seconds: float, sleep_seconds: float) -> Excess | None:
        now = time.monotonic()
        if now - self._looked < INTERVAL_SECONDS:
            return None
        # A long gap means that this process was suspended, which says nothing of the worker.
        elapsed, self._looked = min(now - self._looked, 4 * INTERVAL_SECONDS), now
        import psutil

        try:
            is_first_look = self._process is None
            process = self._process = self._process or psutil.Process(self._pid)
            with process.oneshot():
                cpu, status = sum(process.cpu_times()[:2]), process.status()
                memory, threads = process.memory_info().rss, process.num_threads()
        except psutil.Error:
            return None  # it has just ended, which the reader sees next
        if is_first_look:
            self._first_cpu = cpu
        # Waiting for a busy processor is not sleep. Windows reports every process as running.
        if cpu == self._last_cpu if psutil.WINDOWS else status not in ("running", "disk-sleep"):
            self._asleep += elapsed
        self._last_cpu = cpu
        self._watched += elapsed
        checks: dict[Excess, bool] = {
            "memory": memory > limits.MEMORY_BYTES,
            "threads": threads > limits.THREADS,
            "disk": _overfull(self._scratch),
            "cpu": cpu - self._first_cpu > cpu_seconds,
            "sleep": self._asleep > sleep_seconds or self._watched > limits.WALL_SECONDS,
        }
        return next((kind for kind, is_over in checks.items() if is_over), None)


def _overfull(scratch: str) -> bool:
    size = entries = 0
    folders = [scratch]
    while folders:
        try:
            for entry in os.scandir(folders.pop()):
                size, entries = size + entry.stat().st_size, entries + 1
                if size > limits.SCRATCH_BYTES or entries > limits.SCRATCH_ENTRIES:
                    return True
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:
            return True  # a folder that cannot be measured could hide any amount
    return False
