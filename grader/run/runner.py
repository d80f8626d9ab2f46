"""Starting and stopping workers: forked and confined on Linux, plain processes elsewhere."""

import contextlib
import json
import os
import select
import socket
import sys
from collections.abc import Callable
from typing import Any, NamedTuple, Self

from grader.errors import GraderFault
from grader.run import forkserver

CHUNK_BYTES = 2**16


class Worker(NamedTuple):
    pid: int
    scratch: str
    # Sends what it can of the bytes, waits up to the timeout, and returns what is left to send
    # and what came: None for nothing yet, b"" once the worker has gone.
    exchange: Callable[[memoryview, float], tuple[memoryview, bytes | None]]
    stop: Callable[[], int]  # kills it and gives its exit status


def python_command(module: str, *arguments: object) -> list[str]:
    """Call a module's `main` in a new interpreter that has no learner's folder on its path."""
    package_root = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    script = f"import sys; sys.path.append(sys.argv[1]); import {module} as m; m.main(*{arguments})"
    return [sys.executable, "-P", "-c", script, package_root]


class Runner:
    """The source of workers, one at a time. Keep one open to pay for NumPy's import once."""

    def __init__(self) -> None:
        self._control: socket.socket | None = None
        self._wait: Callable[[], object] = lambda: None
        self._unconfined: list[str] | None = None
        if forkserver.is_supported():
            self._start_server()
        else:
            self._unconfined = ["confinement needs Linux"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._control:
            self._control.close()
            self._control = None
            self._wait()

    def why_unconfined(self) -> list[str]:
        """What keeps workers from being fully confined here; empty when nothing does."""
        if self._unconfined is None:
            self.start_worker().stop()
        return self._unconfined or []

    def start_worker(self) -> Worker:
        if not forkserver.is_supported():
            from grader.run.portable import spawn_worker

            return spawn_worker(python_command("grader.run.worker"))
        control = self._control or self._start_server()
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        with contextlib.suppress(OSError):  # a dead server shows in `_hear`
            socket.send_fds(control, [forkserver.START], [their_requests, their_replies])
        os.close(their_requests)
        os.close(their_replies)
        os.set_blocking(requests, False)

        def stop() -> int:
            os.close(requests)
            os.close(replies)
            with contextlib.suppress(OSError):
                control.send(forkserver.STOP)
            return self._hear(control)["status"]

        started = self._hear(control)
        self._unconfined = started["unconfined"]
        return Worker(
            started["pid"], started["scratch"], lambda *a: _exchange(requests, replies, *a), stop
        )

    def _start_server(self) -> socket.socket:
        if early := forkserver.claim_early():
            self._control, self._wait = early[1], lambda: os.waitpid(early[0], 0)
            return self._control
        import subprocess

        self._control, theirs = forkserver.control_pair()
        with theirs:
            self._wait = subprocess.Popen(
                python_command(forkserver.__name__, theirs.fileno()),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=forkserver.environment(),
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C reaches the grader alone, which then cleans up
            ).wait
        return self._control

    def _hear(self, control: socket.socket) -> dict[str, Any]:
        try:
            message = json.loads(control.recv(CHUNK_BYTES) or b'{"failure": "it has gone"}')
        except OSError as error:
            message = {"failure": str(error)}
        except BaseException:  # interrupted: an answer left unread would be taken for the next
            self.close()
            raise
        if "failure" in message:
            self.close()
            raise GraderFault(f"The process that starts workers failed: {message['failure']}")
        return message


def _exchange(
    requests: int, replies: int, unsent: memoryview, timeout: float
) -> tuple[memoryview, bytes | None]:
    poller = select.poll()
    poller.register(replies, select.POLLIN)
    if unsent:
        poller.register(requests, select.POLLOUT)
    ready = dict(poller.poll(timeout * 1000))
    if requests in ready:
        try:
            unsent = unsent[os.write(requests, unsent) :]
        except BrokenPipeError:
            unsent = unsent[:0]
    return unsent, os.read(replies, CHUNK_BYTES) if replies in ready else None
