"""Where a sitting is shown and its answers are typed: a terminal, a pipe or a notebook."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import click

from mistakes_quiz.figures.model import Panel

WIDEST_TEXT = 88
LONGEST_ECHO = 70


class Quit(Exception):
    """The learner has left, or there is no more input."""


class Console:
    """A terminal or a pipe."""

    explain_call = "mistake-quiz explain {}"
    drill_call = "mistake-quiz {}"
    drawing_module = "mistakes_quiz.figures.text"

    def width(self) -> int:
        return max(20, min(WIDEST_TEXT, shutil.get_terminal_size().columns - 1))

    def say(self, text: str = "", colour: str | None = None, bold: bool | None = None) -> None:
        """Wrap paragraphs. Indented lines are tables or code, and stay as they are."""
        wrapper = textwrap.TextWrapper(self.width(), break_on_hyphens=False)
        lines = [line if line[:1] == " " else wrapper.fill(line) for line in text.split("\n")]
        click.secho("\n".join(lines), fg=colour, bold=bold)

    def warn(self, text: str) -> None:
        click.echo(text, err=True)

    def prepare(self) -> None:
        """Load the plotting library now, so that no reply has to wait for it."""
        import_module(self.drawing_module)

    def draw(self, figure: Sequence[Panel]) -> None:
        from mistakes_quiz.figures.text import draw

        click.echo(draw(figure) + "\n")

    def ask(self) -> str:
        if sys.stdin is None:
            raise Quit
        at_keyboard = sys.stdin.isatty()
        if at_keyboard and sys.stdout.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives input() line editing)
        try:
            typed = input("> ")
        except EOFError:
            click.echo()
            raise Quit from None
        if not at_keyboard:
            click.echo("".join(filter(str.isprintable, typed[:LONGEST_ECHO])))
        return typed


class NotebookConsole(Console):
    explain_call = 'from mistakes_quiz import explain; explain("{}")'
    drill_call = 'drill("{}")'
    drawing_module = "mistakes_quiz.figures.image"

    def width(self) -> int:
        return WIDEST_TEXT

    def warn(self, text: str) -> None:
        self.say(text)  # nbgrader counts anything on standard error as a failure

    def draw(self, figure: Sequence[Panel]) -> None:
        from IPython.display import Image, display

        from mistakes_quiz.figures.image import png

        display(Image(png(figure), alt="; ".join(panel.title for panel in figure)))

    def ask(self) -> str:
        try:
            return input("> ")
        except (NotImplementedError, EOFError):  # the first is how a kernel says it has no stdin
            self.say("Nobody can type here. Run this cell yourself to answer the questions.")
            raise Quit from None


def current_console() -> Console:
    ipython = sys.modules.get("IPython")
    in_kernel = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
    return NotebookConsole() if in_kernel else Console()
