"""`grade selfcheck`"""

from pathlib import Path

import click

from grader.cli.shared import course_option
from grader.report import terminal
from grader.units import units_among


@click.command()
@click.argument("units", nargs=-1, metavar="[UNIT]...")
@click.option(
    "--seeds", default=10, show_default=True, type=click.IntRange(1), help="How many case sets."
)
@course_option
def command(units: tuple[str, ...], seeds: int, course_path: Path | None) -> None:
    """Prove a course or unit sound, and say what is weak in it."""
    from grader.build.course import load_course
    from grader.build.selfcheck import findings

    course = load_course(course_path)
    chosen = units_among(course.units, units or course.units)
    seen = findings(course, seeds, chosen)
    for (exercise, weakness), where in seen.items():
        note = (
            f" (on seed {', '.join(map(str, where))})"
            if where[0] > 0 or 1 < len(where) < seeds
            else ""
        )
        click.echo(f"{exercise}\n{terminal.wrap(weakness + note)}\n")
    checks = [check for name in chosen for check in course.units[name].checks.values()]
    if seen:
        click.echo(
            f"{len(seen)} to mend, in {len({id_ for id_, _ in seen})} of {len(checks)} exercises."
        )
        click.get_current_context().exit(1)
    mistakes = sum(len(check.mistakes) for check in checks)
    summary = (
        f"Sound over {seeds} seeds. References that pass, with a true worked example and a stub "
        f"that is todo: {len(checks)}. Known mistakes that fail and can be told apart: {mistakes}."
    )
    click.echo(terminal.wrap(summary, ""))
