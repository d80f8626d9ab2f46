"""Asking things of one learner's code, in a worker that is replaced whenever it breaks."""

import contextlib
import os
import pickle
import signal
import time
from typing import Any, Literal, NamedTuple, Self, TypeVar

from grader.errors import GraderFault
from grader.run import limits
from grader.run.protocol import Growth, Observation, Request, Whereabouts, Work
from grader.run.replies import MAX_REPLY_BYTES, Garbled, decode_reply, typed
from grader.run.runner import Runner, Worker
from grader.run.watchdog import INTERVAL_SECONDS, Excess, Watchdog
from grader.values import Plain

T = TypeVar("T")
LAST_WORDS_SECONDS = 0.3
MAX_NOTICES = 10_000


class Stopped(NamedTuple):
    """The worker gave no answer."""

    reason: Excess | Literal["died", "garbled"]
    status: int = 0  # the exit status; a signal's number when negative
    whereabouts: Whereabouts = Whereabouts()


class Session:
    """Use one session for one learner: its worker may keep what it has seen.

    With `cell_seconds` the worker serves as a notebook's kernel: each request may take that
    long, and what one request leaves behind is there for the next.
    """

    def __init__(self, runner: Runner, cell_seconds: float = 0) -> None:
        self._runner, self._cell_seconds = runner, cell_seconds
        self._worker: Worker | None = None
        self._received = bytearray()
        self._has_libraries = False
        self._stuck: set[str] = set()
        # "module.name" for each top-level name that the last request's function needed.
        self.reached: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()

    def observe(
        self,
        work: Work,
        exercise: str,
        calls: list[list[Plain]],
        overrides: list[dict[str, Plain]] | None = None,
    ) -> Observation | Stopped:
        options = {"calls": calls, "overrides": overrides}
        seen = self.ask(Request("grader.run.calls:observe", work, exercise, options), Observation)
        if isinstance(seen, Observation) and len(seen.calls) not in (0, len(calls)):
            return Stopped("garbled", self._stop())
        return seen

    def count_lines(self, work: Work, exercise: str, calls: list[list[Plain]]) -> Growth | Stopped:
        request = Request("grader.run.calls:count_lines", work, exercise, {"calls": calls})
        return self.ask(request, Growth)

    def ask(self, request: Request, answer_type: type[T]) -> T | Stopped:
        is_fresh = self._worker is None
        worker = self._worker = self._worker or self._runner.start_worker()
        self.reached = set()
        try:
            outcome = self._converse(worker, request, answer_type)
        except Garbled:
            outcome = Stopped("garbled")
        except GraderFault:
            if is_fresh:
                raise
            outcome = Stopped("died")
        if not isinstance(outcome, Stopped):
            return outcome
        status = self._stop()
        if not is_fresh and not self.reached:
            # It broke before this function was loaded, so an earlier one is to blame.
            return self.ask(request, answer_type)
        return outcome._replace(status=status)

    def _converse(self, worker: Worker, request: Request, answer_type: type[T]) -> T | Stopped:
        unsent = memoryview(pickle.dumps(request))
        watchdog = Watchdog(worker.pid, worker.scratch)
        is_spent, notices = False, 0
        while True:
            unsent, chunk = worker.exchange(unsent, INTERVAL_SECONDS)
            if chunk == b"":
                return Stopped("died")
            for kind, payload in self._replies(chunk):
                notices += 1
                if kind == "answer":
                    answer = typed(payload, answer_type)
                    if (is_spent and not self._cell_seconds) or self._received:
                        self._stop()
                    return answer
                if kind == "failure" and not self.reached:
                    # No learner's code has been loaded for this request, so the fault is ours.
                    raise GraderFault(f"The worker failed: {str(payload)[-2000:]}")
                if kind == "reaches":
                    self.reached.update(typed(payload, list[str]))
                elif kind not in ("library", "spent") or notices > MAX_NOTICES:
                    raise Garbled
                self._has_libraries |= kind == "library"
                is_spent |= kind == "spent"
            if excess := watchdog.excess(*self._allowance()):
                return Stopped(excess, whereabouts=self._last_words(worker, request))

    def _replies(self, chunk: bytes | None) -> list[tuple[str, Any]]:
        self._received += chunk or b""
        if len(self._received) > MAX_REPLY_BYTES:
            raise Garbled
        if not chunk or b"\n" not in chunk:
            return []
        *lines, self._received = self._received.split(b"\n")
        return [decode_reply(bytes(line)) for line in lines]

    def _allowance(self) -> tuple[float, float]:
        if self._cell_seconds:
            return self._cell_seconds, self._cell_seconds
        is_suspect = any(name.partition(".")[2] in self._stuck for name in self.reached)
        share = limits.SHARE_AFTER_TIMEOUT if is_suspect else 1
        if self._has_libraries:
            return limits.CPU_SECONDS_WITH_LIBRARIES, limits.SLEEP_SECONDS * share
        return limits.CPU_SECONDS * share, limits.SLEEP_SECONDS * share

    def _last_words(self, worker: Worker, request: Request) -> Whereabouts:
        """Ask where the worker is. It cannot say on Windows, or from inside one long C call."""
        found = Whereabouts()
        with contextlib.suppress(AttributeError, OSError, Garbled):
            os.kill(worker.pid, signal.SIGUSR1)
            deadline, chunk = time.monotonic() + LAST_WORDS_SECONDS, None
            while chunk != b"" and time.monotonic() < deadline:
                _, chunk = worker.exchange(memoryview(b""), INTERVAL_SECONDS)
                for kind, payload in self._replies(chunk):
                    found = typed(payload, Whereabouts) if kind == "whereabouts" else found
        self._stuck |= {request.exercise.partition(".")[2], *(p.function for p in found.stack)}
        return found

    def _stop(self) -> int:
        worker, self._worker = self._worker, None
        self._received, self._has_libraries = bytearray(), False
        return worker.stop() if worker else 0
