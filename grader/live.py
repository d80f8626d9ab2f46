"""`check`: grading a live function in a notebook, by the same engine as the command."""

import atexit
import contextlib
import functools
import os
import sys
from pathlib import Path
from typing import Any

from grader import progress
from grader.engine import Attempt, grade
from grader.errors import InputError
from grader.pack import Pack
from grader.report import html, terminal
from grader.report.model import Result
from grader.run.capture import capture
from grader.run.runner import Runner
from grader.store import StoreUnavailable
from grader.targets import exercises_named, unknown_name
from grader.workspace import pack_for


class Verdict:
    """True when the function passed. It has the fields of `result`, such as `status`."""

    def __init__(self, result: Result) -> None:
        self.result = result

    def __bool__(self) -> bool:
        return self.result.passed

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__dict__.get("result"), name)

    def __repr__(self) -> str:
        return f"{self.result.id}: {self.result.status}\n\n{terminal.explanation(self.result)}"

    def _repr_html_(self) -> str:
        return f"<style>{html.STYLE}</style>{html.result_html(self.result)}"

    def _ipython_display_(self) -> None:
        """`check` has shown it already, so that it also appears from the middle of a cell."""


def check(function: object, exercise: str) -> Verdict:
    """Grade `function` as the exercise with this id, such as "linear.compute_cost"."""
    verdict = Verdict(judge_live(function, exercise, pack_for(Path())))
    # Under nbgrader the notebook is someone else's, and the progress is not the marker's.
    if "NBGRADER_EXECUTION" not in os.environ:
        with contextlib.suppress(StoreUnavailable):
            progress.record(Path(), [verdict.result])
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        from IPython.display import display

        display({"text/html": verdict._repr_html_(), "text/plain": repr(verdict)}, raw=True)
    else:
        print(verdict)
    return verdict


def judge_live(function: object, exercise_id: str, pack: Pack) -> Result:
    named = exercises_named(exercise_id, pack)
    if not named:
        raise unknown_name(exercise_id, pack)
    exercise = named[0]
    if len(named) > 1:
        raise InputError(f"{exercise_id} is a unit. Name one exercise, such as {exercise.id}.")
    if not callable(function):
        message = f"That is not a function. Write `{exercise.name}` without brackets after it."
        return Result(exercise.id, "error", exercise.points, message)
    try:
        work = capture({exercise.name: function}, pack.units[exercise.unit])
    except InputError as error:
        return Result(exercise.id, "error", exercise.points, str(error))
    return grade(shared_runner(), pack, [Attempt(work, [exercise])]).exercises[0]


@functools.cache
def shared_runner() -> Runner:
    """One for the life of the interpreter, so that only the first check waits for NumPy."""
    runner = Runner()
    atexit.register(runner.close)
    return runner
