"""Running a notebook's cells inside a confined worker, as a kernel would."""

import ast
import base64
import builtins
import io
import linecache
import os
import re
import signal
import sys
import textwrap
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, NamedTuple

import grader
from grader.run.program import Notify
from grader.run.protocol import Request
from grader.run.splitting import Broken, split_cell

MAX_CHARACTERS = 20_000
MAX_FIGURES = 5


class Output(NamedTuple):
    kind: Literal["stdout", "stderr", "figure", "result", "error"]
    text: str
    error_name: str = ""


class CellTimeoutError(BaseException):
    """Named as nbgrader names it."""


class _Stream(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_CHARACTERS - self.tell())])
        return len(text)

    def close(self) -> None:
        """Later cells still need it."""

    def drain(self) -> str:
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return text


class _Inert:
    """Stands in for what cannot work in a worker, and on which no mark depends."""

    def __call__(self, *arguments: object, **options: object) -> "_Inert":
        return self

    def __getattr__(self, name: str) -> "_Inert":
        return self


@cache
def _start() -> tuple[dict[str, Any], _Stream, _Stream]:
    os.environ["NBGRADER_EXECUTION"] = "autograde"
    sys.path.insert(0, os.getcwd())
    vars(grader).update(check=_Inert(), plot=_Inert())
    graded = sys.modules["grader.release.graded"] = ModuleType("grader.release.graded")
    vars(graded).update(GradedTest=_Inert())
    vars(builtins).update(display=print, get_ipython=_Inert())
    main = sys.modules["__main__"] = ModuleType("__main__")
    streams = sys.stdout, sys.stderr = _Stream(), _Stream()
    return vars(main), *streams


def run_cell(request: Request, notify: Notify) -> list[Output]:
    options = request.options
    for name, content in options["files"].items():
        with suppress(OSError):  # a student's file may be named like another's folder
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
    namespace, stdout, stderr = _start()
    notify("reaches", [options["label"]])  # from here on, a failure is this cell's
    ending = []
    try:
        with _time_limit(options["seconds"]):
            value = _execute(options["source"], options["label"], namespace)
            if value is not None and not isinstance(value, _Inert):
                ending.append(Output("result", repr(value)[:MAX_CHARACTERS]))
    except BaseException as error:
        ending.append(Output("error", _traceback(error), type(error).__name__))
    printed = [Output("stdout", stdout.drain()), Output("stderr", stderr.drain())]
    figures = _figures()
    stderr.drain()  # drawing is not the cell's doing
    return [output for output in printed if output.text] + figures + ending


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Interrupts the cell and keeps what it has defined. The watchdog is the limit that binds."""
    if sys.platform == "win32":
        yield
        return

    def interrupt(*_: object) -> None:
        raise CellTimeoutError(f"The cell ran for more than {seconds:g} seconds.")

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _execute(source: str, label: str, namespace: dict[str, Any]) -> object:
    """The value of the last line, where a notebook would show it."""
    linecache.cache[label] = len(source), None, source.splitlines(keepends=True), label
    statements: list[ast.stmt] = []
    code = textwrap.dedent(re.sub(r"(?m)^([ \t]*)%time +", r"\1", source))
    for piece in split_cell(code, label):
        if isinstance(piece, Broken):
            raise piece.error
        statements.append(piece)
    last = statements[-1] if statements else None
    if not isinstance(last, ast.Expr):
        exec(compile(ast.Module(statements, []), label, "exec"), namespace)
        return None
    exec(compile(ast.Module(statements[:-1], []), label, "exec"), namespace)
    value = eval(compile(ast.Expression(last.value), label, "eval"), namespace)
    rest = code.split("\n")[(last.end_lineno or 1) - 1].encode()[last.end_col_offset :]
    return None if rest.lstrip().startswith(b";") else value


def _traceback(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename.startswith("<cell")]
    return "".join(report.format())[-MAX_CHARACTERS:]


def _figures() -> list[Output]:
    figures = []
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        with suppress(Exception):  # a figure that cannot be drawn costs no marks
            for number in pyplot.get_fignums()[:MAX_FIGURES]:
                pyplot.figure(number).savefig(image := io.BytesIO(), format="png", dpi=72)
                figures.append(Output("figure", base64.b64encode(image.getvalue()).decode()))
        pyplot.close("all")
    return figures
