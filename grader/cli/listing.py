"""`grade list`"""

import click

from grader.cli.shared import targets_argument
from grader.recording import grade_and_record
from grader.report import terminal
from grader.run.runner import Runner
from grader.targets import select


@click.command()
@targets_argument
def command(words: tuple[str, ...]) -> None:
    """Show every exercise with its status."""
    with Runner() as runner:
        click.echo(terminal.listing(grade_and_record(runner, select(words))))
