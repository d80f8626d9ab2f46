"""A process that has NumPy loaded and forks confined workers, one at a time, on Linux.

It never sees a request or a reply: each worker gets a pair of pipes straight to the grader.
So no expected value, and nothing of an earlier submission, is in a worker's memory.
It ends, and takes its worker along, as soon as the grader's end of the control socket closes.
"""

import os
import socket
import sys

START, STOP = b"start", b"stop"
ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
KEPT_VARIABLES = ("PATH", "HOME", "TMPDIR", "LANG", "LC_", "LD_", "PYTHON", "OPENBLAS_", "NPY_")
# Names a user for workers to become, where the grader is root and confinement is incomplete.
WORKER_USER = "SLOPEWISE_WORKER_USER"

_forked_early: list[tuple[int, socket.socket]] = []


def is_supported() -> bool:
    return sys.platform == "linux" and not os.environ.get("SLOPEWISE_PORTABLE")


def control_pair() -> tuple[socket.socket, socket.socket]:
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)


def environment() -> dict[str, str]:
    """Enough to start Python, and none of the user's tokens or passwords."""
    prefixes = (*KEPT_VARIABLES, WORKER_USER)
    kept = {name: value for name, value in os.environ.items() if name.startswith(prefixes)}
    return {**kept, **ONE_THREAD, "PYTHONHASHSEED": "0"}


def fork_early() -> None:
    """Fork the server from a fresh interpreter, so that NumPy loads while the command starts."""
    ours, theirs = control_pair()
    if pid := os.fork():
        theirs.close()
        _forked_early.append((pid, ours))
        return
    try:
        ours.close()
        os.setsid()
        nowhere = os.open(os.devnull, os.O_RDWR)
        for standard in (0, 1, 2):
            os.dup2(nowhere, standard)
        kept = environment()
        os.environ.clear()
        os.environ.update(kept)
        main(theirs.detach())
    finally:
        os._exit(0)


def claim_early() -> tuple[int, socket.socket] | None:
    return _forked_early.pop() if _forked_early else None


def discard_early() -> None:
    if unused := claim_early():
        os.kill(unused[0], 9)
        os.waitpid(unused[0], 0)


def main(control_descriptor: int) -> None:
    import gc

    gc.disable()  # nothing imported here is garbage, and collections would slow the start
    control = socket.socket(fileno=control_descriptor)
    try:
        from grader.run import supervisor

        supervisor.supervise(control)
    except Exception:
        import json
        import traceback

        control.send(json.dumps({"failure": traceback.format_exc()[-2000:]}).encode())
