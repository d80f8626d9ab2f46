"""Making hand-ins, running `grade class` on them, and reading what it wrote."""

import csv
import io
import json
import subprocess
import zipfile
from pathlib import Path
from typing import NamedTuple

import psutil

from grader.classroom.names import file_stem
from tests.support import GRADE, eventually, reference, run_grade

RIGHT = reference("linear")
FULL = "8"
# compute_cost loses its point, and gradient_descent, which records the cost, its two.
NO_HALF = RIGHT + "\ndef compute_cost(X, y, w, b):\n    return np.mean((X @ w + b - y) ** 2)\n"
PARTIAL = "5"


class Results(NamedTuple):
    out: Path
    screen: str

    @property
    def rows(self):
        with (self.out / "grades.csv").open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    @property
    def marks(self):
        """Each student's score and status, where there is one unit."""
        return {row["student"]: (row["score"], row["status"]) for row in self.rows}

    def report(self, student):
        return json.loads((self.out / "reports" / f"{file_stem(student)}.json").read_bytes())

    def feedback(self, student):
        return (self.out / "feedback" / f"{file_stem(student)}.html").read_text()

    def files(self):
        found = (path for path in self.out.rglob("*") if ".slopewise" not in path.parts)
        return {str(p.relative_to(self.out)): p.read_bytes() for p in found if p.is_file()}


def mark(source, out, *options, cwd=None, **environment):
    done = run_grade("class", source, "--out", out, *options, cwd=cwd or out.parent, **environment)
    assert done.returncode == 0, done.stderr
    return Results(out, done.stdout)


def refusal(source, out, *options, **environment):
    done = run_grade("class", source, "--out", out, *options, cwd=out.parent, **environment)
    assert done.returncode == 2 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def killed_run(source, out, marked, *options):
    """Kill the command once that many students are marked. Its other processes have to follow."""
    command = [*GRADE, "class", source, "--out", out, *options]
    with subprocess.Popen(command, cwd=out.parent) as process:
        eventually(lambda: len(list(out.glob(".slopewise/marked/*.json"))) >= marked)
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert family
    eventually(lambda: not any(map(_is_alive, family)))


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def with_predict(body):
    """Right in everything, provided that `body` runs to its end."""
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    own = f"def predict(X, w, b):\n{lines}    return X @ w + b\n"
    return f"import ctypes, os, signal, socket, time\n{RIGHT.replace('predict(', '_line(')}\n{own}"
