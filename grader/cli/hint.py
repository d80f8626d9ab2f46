"""`grade hint [TARGET]`"""

import click

from grader.cli.shared import targets_argument
from grader.hints import next_hint
from grader.recording import grade_and_record
from grader.run.runner import Runner
from grader.targets import select


@click.command()
@targets_argument
@click.option("--all", "everything", is_flag=True, help="Show all tiers at once.")
def command(words: tuple[str, ...], everything: bool) -> None:
    """Give a hint; ask again for a stronger one.

    The hint is for the exercise that you name, or else for the first thing to fix.
    """
    selection = select(words)
    with Runner() as runner:
        report = grade_and_record(runner, selection)
    result = report.first_to_fix if report.exercises[1:] else report.exercises[0]
    if result is None:
        click.echo("All of these pass. For one's hints, name it: grade hint UNIT.FUNCTION")
        return
    path, (exercise,) = selection.target_of(result.id)
    click.echo(next_hint(path.parent, exercise, result, everything))
