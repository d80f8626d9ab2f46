"""The fork server's loop: fork a worker, and on request kill it and clear its scratch folder."""

import contextlib
import gc
import json
import os
import pwd
import signal
import socket
import subprocess
import tempfile
from typing import NoReturn

from grader.run import worker
from grader.run.confinement import Confinement
from grader.run.forkserver import WORKER_USER
from grader.run.protocol import encode_reply


def supervise(control: socket.socket) -> None:
    worker.prepare()
    # Nothing is made on disk before the first request: an unused server is simply killed.
    _, pipes, _, _ = socket.recv_fds(control, 16, 2)
    while pipes:
        scratch = tempfile.mkdtemp(prefix="slopewise-")
        try:
            with contextlib.closing(Confinement(scratch)) as confinement:
                gc.freeze()
                while pipes and not os.listdir(scratch):
                    _run_worker(control, pipes, confinement, scratch)
                    _, pipes, _, _ = socket.recv_fds(control, 16, 2)
        finally:
            _remove(scratch)


def _run_worker(
    control: socket.socket, pipes: list[int], confinement: Confinement, scratch: str
) -> None:
    pid = os.fork()
    if not pid:
        _become_worker(pipes, confinement, scratch)
    try:
        for pipe in pipes:
            os.close(pipe)
        started = {"pid": pid, "scratch": scratch, "unconfined": confinement.missing}
        control.send(json.dumps(started).encode())
        control.recv(16)  # a request to stop, or the grader is gone
    finally:
        for kill in (os.kill, os.killpg):
            with contextlib.suppress(ProcessLookupError):
                kill(pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    control.send(json.dumps({"status": status}).encode())


def _become_worker(pipes: list[int], confinement: Confinement, scratch: str) -> NoReturn:
    try:
        os.setpgid(0, 0)
        try:
            if user := os.environ.get(WORKER_USER):
                _become_user(user, scratch)
            confinement.apply()
        except Exception as error:
            os.write(pipes[1], encode_reply("failure", f"confinement failed: {error!r}"))
            raise
        low, high = sorted(pipes)
        for first, last in ((3, low), (low + 1, high), (high + 1, 1024)):
            os.closerange(first, last)
        os.environ["HOME"] = tempfile.tempdir = scratch
        gc.enable()
        worker.serve(os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb"), scratch)
    finally:
        os._exit(1)


def _become_user(name: str, scratch: str) -> None:
    """The scratch folder stays root's, so that the worker cannot put another in its place."""
    user = pwd.getpwnam(name)
    os.chown(scratch, -1, user.pw_gid)
    os.chmod(scratch, 0o770)
    os.setgroups([])
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)


def _remove(scratch: str) -> None:
    try:
        os.rmdir(scratch)
    except OSError:
        # Unlike shutil.rmtree, these cope with unreadable folders and with any depth.
        subprocess.run(["chmod", "-R", "u+rwx", scratch], check=False)
        subprocess.run(["rm", "-rf", scratch], check=False)
