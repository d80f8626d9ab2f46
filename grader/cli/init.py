"""`grade init DIR`"""

import shlex
from pathlib import Path

import click

from grader.starter import make_workspace
from grader.workspace import pack_for


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--notebooks", is_flag=True, help="Notebooks instead of .py files.")
def command(folder: Path, notebooks: bool) -> None:
    """Make a workspace of stubs. Files already there are kept."""
    written, kept = make_workspace(folder, pack_for(folder), notebooks)
    if written:
        click.echo(f"Wrote {len(written)} files in {folder}. Start with {written[0].name}.")
    if kept:
        click.echo(f"Kept as they are: {', '.join(path.name for path in kept)}")
    click.echo(f"\nNext:\n  cd {shlex.quote(str(folder))}\n  grade")
