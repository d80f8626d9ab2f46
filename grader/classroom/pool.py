"""Running the tasks on an executor, so that no failure of one touches another."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import closing
from itertools import islice
from typing import Generic, NamedTuple, Protocol, TypeVar

from grader.classroom.model import Problem
from grader.errors import InputError
from grader.run.limits import MEMORY_BYTES

T = TypeVar("T")
QUEUED_A_PROCESS = 4


class Done(NamedTuple, Generic[T]):
    result: T
    is_recalled: bool = False  # from an earlier run, without running any code
    wants_retry: bool = False


class Task(Protocol[T]):
    """Picklable, and in need of nothing but the files that it names."""

    def __call__(self, is_alone: bool) -> Done[T]: ...

    def failed(self, problem: Problem) -> T: ...


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def process_pool(processes: int) -> Executor:
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    return ProcessPoolExecutor(processes, context, initializer=_prepare_process)


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_follow_parent, daemon=True).start()
    if sys.platform == "linux":
        import resource

        # JSON can take twenty times its size to parse.
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= soft <= MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, hard))


def _follow_parent() -> None:
    """Left alone, a pool's process would outlive a killed parent for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def run_tasks(
    tasks: Iterable[Task[T]], processes: int, make_pool: Callable[[int], Executor] = process_pool
) -> Iterator[Done[T]]:
    """One result a task, as they finish. What stalls or fails in company is tried again alone."""
    doubtful: list[Task[T]] = []
    with closing(_attempts(iter(tasks), processes, False, make_pool)) as attempts:
        for task, done in attempts:
            if isinstance(done, Done) and not done.wants_retry:
                yield done
            else:
                doubtful.append(task)
    with closing(_attempts(iter(doubtful), 1, True, make_pool)) as attempts:
        for task, done in attempts:
            if isinstance(done, InputError):
                raise done
            if not isinstance(done, Done):
                message = f"Marking failed, which says nothing about the work: {done!r:.300}"
                done = Done(task.failed(Problem("fault", message)))
            yield done


def _attempts(
    tasks: Iterator[Task[T]], processes: int, is_alone: bool, make_pool: Callable[[int], Executor]
) -> Generator[tuple[Task[T], Done[T] | BaseException], None, None]:
    """A pool that breaks, as when a process is killed for its memory, is replaced."""
    window = 1 if is_alone else processes * QUEUED_A_PROCESS
    running: dict[Future[Done[T]], Task[T]] = {}
    pool = make_pool(processes)
    try:
        while True:
            for task in islice(tasks, window - len(running)):
                try:
                    running[pool.submit(task, is_alone)] = task
                except BrokenExecutor:
                    pool.shutdown()
                    pool = make_pool(processes)
                    running[pool.submit(task, is_alone)] = task
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.exception() or future.result()
    finally:
        pool.shutdown(cancel_futures=True)
