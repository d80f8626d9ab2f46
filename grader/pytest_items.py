"""The collectors and tests that the pytest plugin makes of a workspace's unit files."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import click
import pytest

from grader.errors import InputError
from grader.live import shared_runner
from grader.pack import Exercise
from grader.recording import grade_and_record
from grader.report import terminal
from grader.report.model import Result
from grader.targets import Selection, select


@cache
def _workspace(folder: Path) -> Selection | None:
    try:
        return select([str(folder)])
    except InputError:
        return None


def _selection_of(path: Path) -> Selection | None:
    workspace = _workspace(path.parent)
    targets = [target for target in workspace.targets if target.path == path] if workspace else []
    return workspace._replace(targets=targets) if workspace and targets else None


def collect(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    selection = _selection_of(path)
    return UnitFile.from_parent(parent, path=path, selection=selection) if selection else None


def stand_in(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return NoTests.from_parent(parent, path=path) if _selection_of(path) else None


class NoTests(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return []


class UnitFile(pytest.File):
    def __init__(self, *, selection: Selection, **options: Any) -> None:
        super().__init__(**options)
        self._selection = selection

    def collect(self) -> Iterator[pytest.Item]:
        for exercise in self._selection.targets[0].exercises:
            yield ExerciseTest.from_parent(self, name=exercise.name, exercise=exercise, unit=self)

    @cached_property
    def results(self) -> dict[str, Result]:
        report = grade_and_record(shared_runner(), self._selection)
        return {result.id: result for result in report.exercises}


class ExerciseTest(pytest.Item):
    def __init__(self, *, exercise: Exercise, unit: UnitFile, **options: Any) -> None:
        super().__init__(**options)
        self._exercise, self._unit = exercise, unit

    def runtest(self) -> None:
        result = self._unit.results[self._exercise.id]
        if not result.passed:
            text = click.unstyle(terminal.explanation(result)).lstrip()
            pytest.fail(f"{result.status}: {text}", pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo, style: Any = None) -> Any:
        if isinstance(excinfo.value, pytest.fail.Exception):
            return excinfo.value.msg
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        """The line of the `def` lets an editor put its run button there."""
        text = self.path.read_bytes() if self.path.suffix == ".py" else b""
        definition = re.search(rb"^def %b\b" % self._exercise.name.encode(), text, re.MULTILINE)
        return (
            self.path,
            text.count(b"\n", 0, definition.start() if definition else 0),
            self._exercise.id,
        )
