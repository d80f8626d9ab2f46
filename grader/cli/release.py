"""`grade release`"""

import shlex
from datetime import UTC
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.shared import course_option
from grader.errors import InputError
from grader.report import terminal
from grader.units import units_among

if TYPE_CHECKING:
    from grader.release.merging import OnConflict
    from grader.release.releasing import Outcome

EXAMPLES = """\b
Examples:
  grade release ml101
  grade release ml101 --unit linear --due "2027-03-01 17:00"
  grade release ml101 --due linear=2027-03-01 --due scaling=2027-03-08
"""


@click.command(epilog=EXAMPLES)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--unit",
    "--units",
    "chosen",
    multiple=True,
    metavar="NAME",
    help="Only this unit. Repeat it, or list several with commas.",
)
@click.option(
    "--due",
    multiple=True,
    metavar="[UNIT=]DATE",
    help='A due date, in local time unless it names a zone; "none" clears one.',
)
@click.option(
    "--on-conflict",
    type=click.Choice(["stop", "keep", "replace"]),
    default="stop",
    show_default=True,
    help="What to do with an edit of yours that the release would overwrite.",
)
@click.option("--gradescope", is_flag=True, help="Also write Gradescope autograders.")
@course_option
def command(
    folder: Path,
    chosen: tuple[str, ...],
    due: tuple[str, ...],
    on_conflict: "OnConflict",
    gradescope: bool,
    course_path: Path | None,
) -> None:
    """Make or update an nbgrader course, one assignment a unit.

    Releasing again keeps the secret seed, the submissions, the marks and your own edits.
    """
    from grader.build.course import load_course
    from grader.release.releasing import Order, release

    course = load_course(course_path)
    known = list(course.units)
    names = [name for option in chosen for name in option.replace(",", " ").split()]
    units = units_among(known, names, str.lower) if chosen else known
    if not units:
        raise InputError(f"--unit needs a name. The course's units are {', '.join(known)}.")
    order = Order(folder.resolve(), course.root, known, units, due, on_conflict, gradescope)
    click.echo(_screen(folder, release(order)))


def _screen(folder: Path, outcome: "Outcome") -> str:
    def listed(title: str, paths: list[Path]) -> str:
        lines = [f"  {folder / path.relative_to(folder.resolve())}" for path in paths]
        return "\n".join([title, *lines]) if paths else ""

    width = max(len(unit.name) for unit in outcome.units)
    rows = [f"Assignments in {folder}:"]
    for unit in outcome.units:
        local = unit.due and unit.due.replace(tzinfo=UTC).astimezone()
        due = f"due {local:%a %Y-%m-%d %H:%M %Z}" if local else "no due date"
        rows.append(f"  {unit.name.ljust(width)}  {unit.points:3g} points  {due}")
    stale = ", ".join(unit.name for unit in outcome.units if unit.has_stale_marks)
    notes = [
        f"Changed since it was marked, so mark it again: {stale}." if stale else "",
        "Unless your hub sets the exchange folder, name it in nbgrader_config.py.",
    ]
    steps = [
        (f"cd {shlex.quote(str(folder))}", "nbgrader runs there"),
        (f"nbgrader release_assignment {outcome.units[0].name}", "hand it out"),
        ("grade class . --out marks", "mark what you collect"),
    ]
    blocks = [
        "\n".join(rows),
        listed("Give these to students:", outcome.handouts),
        listed("For Gradescope only, as they hold the hidden cases:", outcome.autograders),
        listed("Your replaced edits are kept in:", [outcome.backup] if outcome.backup else []),
        *notes,
        terminal.commands(steps),
    ]
    return "\n\n".join(filter(None, blocks))
