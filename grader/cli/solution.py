"""`grade solution TARGET...`"""

import ast
from pathlib import Path

import click

from grader import progress
from grader.cli.shared import complete_targets, course_option
from grader.errors import InputError
from grader.pack import Exercise
from grader.recording import grade_and_record
from grader.run.runner import Runner
from grader.store import StoreUnavailable
from grader.submission import read_source
from grader.targets import select
from grader.workspace import COURSE_SETTINGS, find_course


@click.command()
@click.argument(
    "words", nargs=-1, required=True, metavar="TARGET...", shell_complete=complete_targets
)
@course_option
def command(words: tuple[str, ...], course_path: Path | None) -> None:
    """Show the reference for an exercise that you have passed."""
    selection = select(words)
    root = find_course(course_path or selection.targets[0].path.parent) or find_course(Path())
    if root is None:
        raise InputError(
            "The references are in the course's source, which is not here. If you have it, "
            "name it with --course PATH."
        )
    with Runner() as runner:
        report = grade_and_record(runner, selection)
    withheld = False
    for result in report.exercises:
        path, (exercise,) = selection.target_of(result.id)
        if result.passed or _passed_before(path.parent, exercise):
            click.echo(f"# {exercise.id}\n{_reference(root, exercise)}\n")
        else:
            click.echo(f"Pass {exercise.id} first; `grade hint {exercise.id}` can help.")
            withheld = True
    click.get_current_context().exit(int(withheld))


def _passed_before(workspace: Path, exercise: Exercise) -> bool:
    try:
        return progress.has_passed(workspace, exercise.id)
    except StoreUnavailable:
        return False


def _reference(root: Path, exercise: Exercise) -> str:
    """The function and the private helpers that it names, without the task's text."""
    (text,) = read_source(root / COURSE_SETTINGS.with_name(f"{exercise.unit}.py")).cells
    functions = {
        node.name: node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)
    }
    if exercise.name not in functions:
        raise InputError(f"The course in {root} has no {exercise.id}.")
    own = functions[exercise.name]
    names = {node.id for node in ast.walk(own) if isinstance(node, ast.Name)}
    helpers = [node for name, node in functions.items() if name in names and name.startswith("_")]
    lines = text.split("\n")
    body = (
        lines[own.lineno - 1 : own.body[0].lineno - 1]
        + lines[own.body[0].end_lineno : own.end_lineno]
    )
    return "\n\n\n".join(
        [*(ast.get_source_segment(text, h) or "" for h in helpers), "\n".join(body)]
    )
