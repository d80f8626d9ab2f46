"""A worker as an ordinary child process, for macOS and Windows. It is watched, not confined."""

import contextlib
import os
import queue
import subprocess
import tempfile
import threading

import psutil

from grader.errors import GraderFault
from grader.run.forkserver import ONE_THREAD
from grader.run.runner import CHUNK_BYTES, Worker


def spawn_worker(command: list[str]) -> Worker:
    scratch = tempfile.TemporaryDirectory(prefix="slopewise-", ignore_cleanup_errors=True)
    process = psutil.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=scratch.name,
        env={**os.environ, **ONE_THREAD},
    )
    # Windows cannot poll a pipe, so a thread reads it.
    chunks: queue.Queue[bytes] = queue.Queue()

    def read() -> None:
        while chunk := process.stdout.read1(CHUNK_BYTES):
            chunks.put(chunk)
        chunks.put(b"")

    def exchange(unsent: memoryview, timeout: float) -> tuple[memoryview, bytes | None]:
        with contextlib.suppress(OSError):
            process.stdin.write(unsent)
            process.stdin.flush()
        try:
            return unsent[:0], chunks.get(timeout=timeout)
        except queue.Empty:
            return unsent[:0], None

    def stop() -> int:
        with contextlib.suppress(psutil.Error):
            for member in [*process.children(recursive=True), process]:
                member.kill()
        status = int(process.wait() or 0)
        for stream in (process.stdin, process.stderr):
            with contextlib.suppress(OSError):
                stream.close()
        scratch.cleanup()
        return status

    try:
        # In a Windows virtual environment the child is only a launcher, so the worker names itself.
        if not (pid := process.stdout.readline()):
            raise GraderFault(f"A worker did not start: {process.stderr.read().decode()[-2000:]}")
    except BaseException:
        stop()
        raise
    threading.Thread(target=read, daemon=True).start()
    return Worker(int(pid), scratch.name, exchange, stop)
