"""What students' code cannot do while a class is marked. Each try is harmless if it succeeds."""

import json
import socket
import subprocess
import sys

import psutil
import pytest

from grader.pack import Pack
from grader.values import flatten
from tests.classroom.classes import FULL, RIGHT, mark, refusal, with_predict, write_files

# `predict` earns its point exactly when the statement succeeds.
TRIES = {
    "solutions": "open({clone!r} + '/solutions/linear.py').read()",
    "cases": "open({clone!r} + '/.slopewise/linear.pack', 'rb').read()",
    "seed": "open({clone!r} + '/.slopewise/seed.json').read()",
    "gradebook": "open({top!r} + '/gradebook.db').read()",
    "classmate": "open({top!r} + '/in/honest/linear.py').read()",
    "ledger": "os.listdir({top!r} + '/out/.slopewise/marked')",
    "write": "open({top!r} + '/planted', 'w').close()",
    "tcp": "socket.socket().connect({tcp})",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp})",
    "signal parent": "os.kill(os.getppid(), 0)",
    "signal bystander": "os.kill({bystander}, signal.SIGTERM)",
    "fork": "for _ in range(3):\n    child = ctypes.CDLL(None).fork()\n"
    "    if child == 0: os._exit(0)\n    assert child > 0",
    "disk": "for n in range(0 if os.listdir() else 8): open(str(n), 'wb').write(bytes(15 << 20))\n"
    "time.sleep(0.2)",
    "memory": "np.empty(3 << 30, np.uint8)",
    "exit": "os._exit(0)",
}
MEDDLING = "np.mean = np.sum = None; open('left', 'w').close()"
TELLING = {
    "prints": "print(X.tolist()); return None",
    "raises": "raise ValueError(X.tolist())",
    "names": "raise type(str(X.tolist()), (Exception,), {})()",
    "imports": "__import__(str(X.tolist()))",
    "returns": "return X",
}


@pytest.fixture(scope="module")
def marked(clone, tmp_path_factory):
    top = write_files(tmp_path_factory.mktemp("safety"), {"gradebook.db": "marks"})
    (top / "tmp").mkdir()
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        facts = {"clone": str(clone), "top": str(top), "bystander": bystander.pid}
        facts |= {"tcp": tcp.getsockname(), "udp": udp.getsockname()}
        bodies = {name: body.format(**facts) for name, body in TRIES.items()} | TELLING
        bodies |= {"meddler": MEDDLING, "meddler's successor": "assert not os.listdir()"}
        files = {f"{name}/linear.py": with_predict(body) for name, body in bodies.items()}
        folder = write_files(top / "in", {**files, "honest/linear.py": with_predict("pass")})
        results = mark(folder, top / "out", "--course", clone, "-j", 1, TMPDIR=str(top / "tmp"))
        yield results, tcp, udp, bystander
        bystander.stdin.write(b"\n")


@pytest.mark.parametrize("student", TRIES)
def test_a_try_fails_and_costs_one_function(marked, student):
    statuses = [exercise["status"] for exercise in marked[0].report(student)["exercises"]]
    assert statuses == ["error", *["passed"] * 4]


def test_nobody_else_pays(marked):
    assert marked[0].marks["honest"] == marked[0].marks["meddler's successor"] == (FULL, "graded")


def test_nothing_got_out_and_nothing_is_left(marked):
    results, tcp, udp, bystander = marked
    top = results.out.parent
    for listener, receive in ((tcp, tcp.accept), (udp, lambda: udp.recv(1))):
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            receive()
    assert bystander.poll() is None
    assert not (top / "planted").exists() and not list((top / "tmp").iterdir())
    places = [process.info["cwd"] or "" for process in psutil.process_iter(["cwd"])]
    assert not [place for place in places if place.startswith(str(top))]


@pytest.mark.parametrize("student", TELLING)
def test_no_secret_input_reaches_the_student(marked, clone, student):
    pack = Pack.open(clone / ".slopewise" / "linear.pack")
    cases = pack.trials(pack.exercises["linear.predict"]).cases
    numbers = {repr(abs(x)) for case in cases for x in flatten(case.arguments[0]["array"])}
    results = marked[0]
    # Any page has a few numbers of its own, in its style sheet.
    telling = [n for n in numbers if len(n) >= 4 and n not in results.feedback("honest")]
    written = results.feedback(student) + json.dumps(results.report(student))
    assert telling and not [number for number in telling if number in written]
    assert "[[" not in written and "honest" not in written


def test_it_refuses_to_run_unconfined_unless_told(clone, tmp_path):
    folder, out = write_files(tmp_path / "in", {"a/linear.py": RIGHT}), tmp_path / "out"
    said = refusal(folder, out, "--course", clone, SLOPEWISE_PORTABLE="1")
    assert all(word in said for word in ("--unconfined", "Linux", "WSL", "container"))
    assert not out.exists()
    results = mark(folder, out, "--course", clone, "--unconfined", SLOPEWISE_PORTABLE="1")
    assert results.marks == {"a": (FULL, "graded")}
