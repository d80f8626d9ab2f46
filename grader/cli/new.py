"""`grade new NAME`"""

import os
from pathlib import Path

import click

from grader.workspace import find_course


@click.command()
@click.argument("name")
@click.option(
    "--course",
    "course_path",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="PATH",
    help="The course that gets the unit NAME. It is made if it does not exist.",
)
def command(name: str, course_path: Path | None) -> None:
    """Start a unit, or a course, that already passes selfcheck.

    \b
    grade new trees       inside a course: a unit; anywhere else: a course
    grade new ../stats    a path: a course
    """
    from grader.build import exercises, scaffold
    from grader.build.course import load_course

    is_path = Path(name).name != name
    root = None if is_path else find_course(course_path or Path())
    if root:
        written = scaffold.new_unit(root, name)
    elif course_path and not is_path:
        written = scaffold.new_course(root := course_path, name)
    else:
        written = scaffold.new_course(root := Path(name))
    exercises.apply(exercises.pending_updates(load_course(root)))
    for path in written:
        click.echo(f"Wrote {os.path.relpath(path)}")
    click.echo(f"\nEdit them, then run in {root}:\n  grade selfcheck\n  grade build")
