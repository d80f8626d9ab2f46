"""The worker's life: take requests and answer them, until one leaves the process unfit."""

import builtins
import importlib
import math
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Collection
from types import FrameType
from typing import Any, BinaryIO, NoReturn

import numpy as np

from grader.run import calls
from grader.run.libraries import library_folders
from grader.run.protocol import Place, Request, Whereabouts, encode_reply

RECURSION_LIMIT = sys.getrecursionlimit()
REFUSED_EVENTS = {
    "builtins.input": "wait for keyboard input",
    **dict.fromkeys(
        ["os.fork", "os.forkpty", "os.exec", "os.system", "os.spawn", "os.posix_spawn"],
        "start another process",
    ),
    "subprocess.Popen": "start another process",
    "socket.connect": "use the network",
    "socket.getaddrinfo": "use the network",
}


class Refused(PermissionError):
    """Names the attempt on every system. The kernel's confinement is what enforces it."""


def _refuse(event: str, _: object) -> None:
    if event in REFUSED_EVENTS:
        raise Refused(REFUSED_EVENTS[event])


def prepare() -> None:
    """Set up what every worker shares. Only installed libraries stay importable."""
    libraries = tuple(library_folders())
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry).startswith(libraries)]
    sys.dont_write_bytecode = True
    sys.breakpointhook = lambda *_, **__: None


def serve(requests: BinaryIO, replies: BinaryIO, scratch: str) -> NoReturn:
    os.chdir(scratch)
    os.environ.update(TMPDIR=scratch, MPLCONFIGDIR=scratch, MPLBACKEND="agg")
    filenames: Collection[str] = ()

    def notify(kind: str, payload: object) -> None:
        replies.write(encode_reply(kind, payload))
        replies.flush()

    def report_whereabouts(_: int, frame: FrameType | None) -> None:
        stack = tuple(
            Place(outer.f_code.co_filename, line or 1, outer.f_code.co_name)
            for outer, line in traceback.walk_stack(frame)
            if outer.f_code.co_filename in filenames
        )
        notify("whereabouts", Whereabouts(stack, calls.current_case))
        os._exit(0)

    if hasattr(signal, "SIGUSR1"):
        signal.signal(signal.SIGUSR1, report_whereabouts)
    sys.addaudithook(_refuse)
    clean = _shared_state()
    try:
        while True:
            request: Request = pickle.load(requests)
            filenames = request.work.texts()
            module, _, function = request.task.partition(":")
            answer = getattr(importlib.import_module(module), function)(request, notify)
            if _is_altered(clean):
                notify("spent", None)
            notify("answer", answer)
    except EOFError:
        pass
    except BaseException:
        notify("failure", traceback.format_exc())
    finally:
        os._exit(0)


def _shared_state() -> list[tuple[dict[str, Any], dict[str, Any]]]:
    modules = (np, np.linalg, math, builtins)
    return [(vars(module), vars(module).copy()) for module in modules]


def _is_altered(clean: list[tuple[dict[str, Any], dict[str, Any]]]) -> bool:
    """Whether the next exercise could suffer from what this one left behind."""
    return (
        threading.active_count() > 1
        or sys.getrecursionlimit() != RECURSION_LIMIT
        or any(now.get(k) is not value for now, before in clean for k, value in before.items())
    )


def main() -> NoReturn:
    """Serve on standard input and output, moved out of the reach of `print` and `input`."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "r+b") as nowhere:
        for standard in (0, 1, 2):
            os.dup2(nowhere.fileno(), standard)
    prepare()
    replies.write(b"%d\n" % os.getpid())
    replies.flush()
    serve(requests, replies, os.getcwd())
