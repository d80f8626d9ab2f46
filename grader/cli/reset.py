"""`grade reset TARGET...`"""

import click

from grader.cli.shared import complete_targets
from grader.targets import select


@click.command()
@click.argument(
    "words", nargs=-1, required=True, metavar="TARGET...", shell_complete=complete_targets
)
def command(words: tuple[str, ...]) -> None:
    """Put a stub back, keeping a copy of your work.

    \b
    grade reset linear                the whole file
    grade reset linear.compute_cost   that function alone
    """
    from grader.starter import reset

    selection = select(words)
    for path, exercises in selection.targets:
        copy = reset(path, selection.pack, exercises)
        what = f"{exercises[0].name} in {path}" if len(exercises) == 1 else path
        click.echo(f"Reset {what}." + (f" Your work is kept in {copy}." if copy else ""))
