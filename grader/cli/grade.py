"""`grade [TARGET...]`"""

import json
import shlex
from pathlib import Path

import click

from grader.cli.root import COMMANDS
from grader.cli.shared import course_option, targets_argument
from grader.recording import grade_and_record
from grader.report import terminal
from grader.report.model import Report
from grader.run.runner import Runner
from grader.targets import Selection, UnknownName, select


@click.command()
@targets_argument
@click.option("--json", "as_json", is_flag=True, help="Print one JSON report.")
@click.option("--strict", is_flag=True, help="Count advice as failure.")
@click.option("--seed", type=int, metavar="N", help="Use fresh cases; needs the course's source.")
@click.option("--exit-zero", is_flag=True, help="Exit with 0 even when work fails.")
@course_option
def command(
    words: tuple[str, ...],
    as_json: bool,
    strict: bool,
    seed: int | None,
    exit_zero: bool,
    course_path: Path | None,
) -> None:
    """Grade units, exercises, files or folders; with no TARGET, the whole workspace."""
    with Runner() as runner:
        try:
            selection = _select(words, seed, course_path)
        except UnknownName as error:
            error.known += COMMANDS
            raise
        report = grade_and_record(runner, selection, strict)
        if as_json:
            click.echo(json.dumps(report.to_json(), indent=2))
        else:
            click.echo(terminal.screen(report, _next_steps(report, selection, words)))
    click.get_current_context().exit(0 if report.passed or exit_zero else 1)


def _select(words: tuple[str, ...], seed: int | None, course_path: Path | None) -> Selection:
    if seed is None and course_path is None:
        return select(words)
    from grader.build.course import load_course
    from grader.build.packing import PRACTICE_SEED, build_pack

    return select(words, build_pack(load_course(course_path), seed or PRACTICE_SEED))


def _next_steps(
    report: Report, selection: Selection, words: tuple[str, ...]
) -> list[tuple[str, str]]:
    first = report.first_to_fix
    if first is None:
        is_everything = len(report.exercises) == len(selection.pack.exercises)
        if is_everything:
            return [("mistake-quiz", "make it stick")]
        return [("grade", "see the whole workspace")]
    # A path has to be repeated; inside the workspace a name is enough.
    paths = [word for word in words if Path(word).exists()]
    where = shlex.join(paths) if paths else first.id
    topics = dict.fromkeys(cause.mistake for cause in first.causes if cause.mistake)
    steps = [(f"grade hint {where}", "a hint; ask again for more")]
    if topics:
        steps.append((f"mistake-quiz {' '.join(topics)}", "drill the idea behind it"))
    return [*steps, (shlex.join(["grade", "watch", *words]), "regrade on every save")]
