"""What a released notebook's test cells run. Students import this, so it needs no nbgrader."""

import functools
from collections.abc import Mapping
from pathlib import Path

from grader.engine import Attempt, grade
from grader.errors import GraderFault, InputError
from grader.live import judge_live, shared_runner
from grader.report import terminal
from grader.report.model import Result
from grader.secret import has_secret_cases, stored_pack, stored_title
from grader.submission import read_submission
from grader.workspace import pack_for


class NotPassed(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return str(self).split("\n")


class GradedTest:
    def __init__(self, exercise_id: str, namespace: Mapping[str, object]) -> None:
        self._id, self._namespace = exercise_id, namespace
        self._is_hidden = False

    def use_hidden_cases(self) -> None:
        self._is_hidden = True

    def run(self) -> None:
        """Show the verdict. nbgrader gives the cell's points unless it raises."""
        result = self._on_hidden_cases() if self._is_hidden else self._on_practice_cases()
        cases = "marking" if self._is_hidden else "practice"
        verdict = terminal.cell_verdict(f"{result.id} on the {cases} cases", result)
        if not result.passed:
            raise NotPassed(verdict)
        print(verdict)

    def _on_practice_cases(self) -> Result:
        name = self._id.partition(".")[2]
        if not callable(function := self._namespace.get(name)):
            raise NotPassed(f"There is no function named {name}. Run the cell that defines it.")
        return judge_live(function, self._id, pack_for(Path()))

    def _on_hidden_cases(self) -> Result:
        notebook = Path.cwd() / f"{self._id.partition('.')[0]}.ipynb"
        try:
            return _mark(notebook, notebook.stat().st_mtime_ns)[self._id]
        except (InputError, OSError, KeyError) as error:
            raise GraderFault(f"{self._id} cannot be marked: {error}") from error


@functools.lru_cache(maxsize=1)
def _mark(notebook: Path, saved_at: int) -> dict[str, Result]:
    """Mark the saved file as `grade class` does, so that the kernel's state cannot part the two.

    The whole unit is marked at once, so that an endless loop in a helper is waited for once.
    """
    # The notebook's own folder holds whatever was handed in, so cases there do not count.
    course = next(filter(has_secret_cases, notebook.parent.parents), None)
    if course is None:
        raise InputError("no folder above this notebook holds the cases. Run `grade release`.")
    pack = stored_pack(course, stored_title(course), [notebook.stem])
    try:
        attempt = Attempt(read_submission(notebook), pack.units[notebook.stem].exercises)
    except InputError as error:
        raise NotPassed(str(error)) from error
    report = grade(shared_runner(), pack, [attempt], secret=True)
    return {result.id: result for result in report.exercises}
