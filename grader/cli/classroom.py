"""`grade class`"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from grader.cli.shared import course_option
from grader.errors import InputError

if TYPE_CHECKING:
    from grader.classroom.running import Outcome

T = TypeVar("T")
MAX_CONCERNS_SHOWN = 12
EXAMPLES = """\b
Examples:
  grade class ml101 --out marks                  an nbgrader course
  grade class handins --out marks --unit linear  a subfolder a student
  grade class submissions.zip --out marks --fill canvas-export.csv

Exit status: 0 once the results are written, whatever the marks; 2 when the input cannot be used.
"""


@click.command(epilog=EXAMPLES)
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the results go. Name it again to resume or to update them.",
)
@click.option(
    "--unit",
    "units",
    multiple=True,
    metavar="NAME",
    help="Only this unit or assignment. Repeat it, or list several with commas.",
)
@click.option(
    "--workers",
    "--jobs",
    "-j",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="How many students to mark at once.  [default: all cores]",
)
@click.option(
    "--fill",
    "export",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="EXPORT.csv",
    help="Write a copy of this Canvas or Moodle grade export with the marks filled in.",
)
@click.option("--column", metavar="NAME", help="The export's column that takes the total.")
@click.option(
    "--unconfined", is_flag=True, help="Run students' code even where it is not confined."
)
@course_option
def command(
    source: Path,
    out: Path,
    units: tuple[str, ...],
    workers: int | None,
    export: Path | None,
    column: str | None,
    unconfined: bool,
    course_path: Path | None,
) -> None:
    """Mark a whole class, and show what it misunderstood.

    SOURCE is an nbgrader course, a folder with a subfolder a student, or the zip of submissions
    from Canvas or Moodle.
    """
    from grader.classroom.exports import check_export, fill_export
    from grader.classroom.outputs import marks_to_upload, write_outputs
    from grader.classroom.pool import usable_cores
    from grader.classroom.running import Order, mark_class
    from grader.classroom.uptake import minority_units

    if export:
        check_export(export, column)
    elif column:
        raise InputError("--column names a column of the export that is given with --fill.")
    names = tuple(name.strip() for option in units for name in option.split(",") if name.strip())
    processes = workers or usable_cores()
    order = Order(source.resolve(), out.resolve(), names, course_path, processes, unconfined)
    outcome = mark_class(order, _with_bar)
    kept = write_outputs(out, outcome.title, outcome.students, outcome.strays)
    _say(_summary(outcome, out))
    if kept:
        _say([f"The marks have changed. The earlier results and any upload file are in {kept}."])
        if export and not export.exists():  # it was the last run's upload file
            export = kept / export.name
    if export:
        minority = [] if names else minority_units(outcome.students)
        filled = fill_export(export, marks_to_upload(outcome.students), out, column, minority)
        unmatched = f"Not matched with a row, so not filled in: {'; '.join(filled.unmatched)}."
        notes = [*filled.notes, *([unmatched] if filled.unmatched else [])]
        _say(["", f"Ready to upload: {filled.path}", *(f"  {note}" for note in notes)])


def _with_bar(results: Iterable[T], count: int) -> Iterator[T]:
    is_hidden = not sys.stderr.isatty()
    with click.progressbar(
        results, count, "Marking", hidden=is_hidden, show_pos=True, file=sys.stderr
    ) as bar:
        yield from bar


def _say(lines: list[str]) -> None:
    from grader.judge.evidence import printable

    click.echo("\n".join(printable(line.replace("\n", " ")) for line in lines))


def _summary(outcome: "Outcome", out: Path) -> list[str]:
    from grader.classroom.attention import concerns
    from grader.classroom.candidates import listed
    from grader.classroom.model import shown
    from grader.classroom.pages.tally import tally

    count, units = len(outcome.students), tally(outcome.students)
    kept = f", {outcome.unchanged} unchanged since the last run" if outcome.unchanged else ""
    lines = [f"{count} in the class{kept}"]
    width = max(len(unit.name) for unit in units)
    for unit in units:
        scores = [score for score, _ in unit.scores]
        mean = (
            f", mean {sum(scores) / len(scores):.1f} of {shown(unit.max_score)}" if scores else ""
        )
        lines.append(f"  {unit.name.ljust(width)}  {len(scores)} scored{mean}")
    if found := list(concerns(outcome.students, outcome.strays).items()):
        lines += ["", "Needs your attention:"]
        for (kind, unit_name, message), students in found[:MAX_CONCERNS_SHOWN]:
            who = listed([student.id for student in students]) if students else ""
            about = ", ".join(filter(None, [unit_name, kind]))
            lines.append(f"  {who} ({about}): {message}" if who else f"  {message}")
        if more := len(found[MAX_CONCERNS_SHOWN:]):
            lines.append(f"  ... and {more} more in class.html")
    return [
        *lines,
        "",
        f"Open {out / 'class.html'}. Beside it are grades.csv, feedback/, reports/.",
    ]
