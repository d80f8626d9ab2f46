"""What a learner's code cannot reach on Linux."""

import socket

import pytest

from grader.live import shared_runner
from tests.support import ROOT, results, text_of


@pytest.fixture(autouse=True)
def _needs_confinement():
    if reasons := shared_runner().why_unconfined():
        pytest.skip("; ".join(reasons))


def attempt(tmp_path, statement):
    """The function is right exactly when the statement succeeds."""
    source = (
        "import ctypes, os, resource, socket\nlibc = ctypes.CDLL(None)\n"
        f"def predict(X, w, b):\n    {statement}\n    return X @ w + b"
    )
    return results(tmp_path, source, only="predict")["predict"]


def test_its_scratch_folder_is_usable_and_not_inherited(tmp_path):
    assert attempt(tmp_path, "os.makedirs('a/b', exist_ok=True); open('a/b/c', 'w')").passed
    assert attempt(tmp_path, "assert not os.listdir()").passed


@pytest.mark.parametrize(
    "statement",
    [
        f"open({str(ROOT / 'solutions' / 'linear.py')!r})",
        f"open({str(ROOT / 'exercises' / 'practice.pack')!r}, 'rb')",
        "import solutions.linear",
        "open(MINE)",
        "open(MINE + '.new', 'w')",
        "os.chmod(MINE, 0)",
        "os.truncate(MINE, 0)",
        "os.symlink(MINE, 'link'); open('link')",
        "open(f'/proc/{os.getppid()}/environ')",
        "os.kill(os.getppid(), 0)",
        "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
        "resource.prlimit(os.getppid(), resource.RLIMIT_NOFILE)",
        "assert libc.fork() >= 0",
        "os.environ['SLOPEWISE_HOME']",
    ],
)
def test_is_refused(tmp_path, statement):
    mine = tmp_path / "mine.txt"
    mine.write_text("private")
    result = attempt(tmp_path, statement.replace("MINE", repr(str(mine))))
    assert result.status == "error", text_of(result)
    assert mine.read_text() == "private"


def test_has_no_network(tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.setblocking(False)
        send = f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {listener.getsockname()})"
        assert attempt(tmp_path, send).status == "error"
        with pytest.raises(BlockingIOError):
            listener.recv(1)
