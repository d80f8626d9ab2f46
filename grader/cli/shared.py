"""Arguments and steps that several commands have in common."""

from pathlib import Path

import click
from click.shell_completion import CompletionItem

from grader.errors import InputError
from grader.workspace import pack_for, workspace_in


def complete_targets(
    ctx: click.Context, param: click.Parameter | None, incomplete: str
) -> list[CompletionItem]:
    try:
        pack = pack_for(workspace_in(Path()))
    except (InputError, OSError):
        return []
    names = pack.exercises if "." in incomplete else pack.units
    matches = [CompletionItem(name) for name in names if name.startswith(incomplete)]
    return matches if matches or not incomplete else [CompletionItem(incomplete, type="file")]


targets_argument = click.argument(
    "words", nargs=-1, metavar="[TARGET]...", shell_complete=complete_targets
)
course_option = click.option(
    "--course",
    "course_path",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="PATH",
    help="The course's source, when you are not inside it.",
)
