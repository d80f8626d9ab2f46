"""`grade watch [TARGET...]`"""

import shutil
import sys
from pathlib import Path

import click

from grader.cli.keys import key_reader
from grader.cli.shared import targets_argument
from grader.hints import next_hint
from grader.recording import grade_and_record
from grader.report import terminal
from grader.report.model import Report, Result
from grader.run.runner import Runner
from grader.saves import SaveWatcher
from grader.targets import Selection, select

KEYS = "Watching for saves.  h hint   l list   q quit"


@click.command()
@targets_argument
def command(words: tuple[str, ...]) -> None:
    """Regrade on every save, one exercise at a time."""
    selection = select(words)
    with Runner() as runner, key_reader() as next_key:
        saves = SaveWatcher(selection.targets)
        board = _Board(runner, selection)
        _show(board.regrade(saves.changed()))
        view = ""
        while (key := next_key(saves.INTERVAL_SECONDS).lower()) != "q":
            if changed := saves.changed():
                view = ""
                _show(board.regrade(changed))
            elif key == "h":
                view = key
                _show(board.hint())
            elif key == "l" and view != key:
                view = key
                _show(board.listing())
            elif key and view:
                view = ""
                _show(board.screen())


def _show(text: str) -> None:
    if sys.stdout.isatty():
        click.clear()
        # What matters most comes first, and must not scroll away.
        lines, room = text.split("\n"), max(shutil.get_terminal_size().lines - 3, 2)
        if len(lines) > room:
            text = "\n".join([*lines[: room - 1], "  ... (a taller window, or `grade`, shows all)"])
    click.echo(f"{text}\n\n{KEYS}")


class _Board:
    """The latest verdict on each file, and the exercise that is on screen."""

    def __init__(self, runner: Runner, selection: Selection) -> None:
        self._runner, self._selection = runner, selection
        self._reports: dict[Path, Report] = {}
        self._focus: Result | None = None
        self._newly_passed: list[Result] = []

    @property
    def report(self) -> Report:
        return Report.combine(self._reports.values())

    def regrade(self, paths: list[Path]) -> str:
        unfinished = {result.id for result in self.report.exercises if not result.passed}
        for target in self._selection.targets:
            if target.path in paths:
                one_file = self._selection._replace(targets=[target])
                self._reports[target.path] = grade_and_record(self._runner, one_file)
        saved = Report.combine(self._reports[path] for path in paths)
        self._newly_passed = [r for r in saved.exercises if r.passed and r.id in unfinished]
        self._focus = saved.first_to_fix or self.report.first_to_fix
        return self.screen()

    def screen(self) -> str:
        blocks = [terminal.total(self.report)]
        if self._newly_passed:
            names = ", ".join(result.name for result in self._newly_passed)
            blocks[0] += click.style("\n" + terminal.wrap(f"Passed: {names}", ""), fg="green")
            blocks += terminal.remarks(Report(tuple(self._newly_passed)))[:1]
        if self._focus:
            blocks += [terminal.heading(self._focus), terminal.explanation(self._focus)]
        else:
            blocks.append("All done. `mistake-quiz` makes it stick.")
        return "\n\n".join(blocks)

    def listing(self) -> str:
        """Every unit, and the exercises of the current one: all of them would not fit."""
        unit = self._focus and self._focus.unit
        current = Report(tuple(r for r in self.report.exercises if r.unit == unit))
        blocks = [terminal.progress(self.report)]
        if 0 < len(current.exercises) < len(self.report.exercises):
            blocks.append(terminal.statuses(current))
        return "\n\n".join(blocks)

    def hint(self) -> str:
        if not self._focus:
            return self.screen()
        path, (exercise,) = self._selection.target_of(self._focus.id)
        return next_hint(path.parent, exercise, self._focus)
