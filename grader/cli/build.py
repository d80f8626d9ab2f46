"""`grade build`"""

from pathlib import Path

import click

from grader.cli.shared import course_option


@click.command()
@click.option("--check", is_flag=True, help="Only report drift; exit with 1 if there is any.")
@course_option
def command(check: bool, course_path: Path | None) -> None:
    """Generate exercises/ from solutions/. A file with work in it is left alone."""
    from grader.build import exercises
    from grader.build.course import load_course

    course = load_course(course_path)
    updates = exercises.pending_updates(course)
    if not check:
        exercises.apply(updates)
    for update in updates:
        name = update.path.relative_to(course.root).as_posix()
        if update.holds_work:
            click.echo(f"{name} has been edited and is kept; `grade reset` brings its stub back.")
        else:
            click.echo(f"{name} is out of date; run `grade build`." if check else f"Wrote {name}")
    if not updates:
        click.echo("exercises/ is up to date.")
    click.get_current_context().exit(1 if check and updates else 0)
