"""`python -m benchmarks.diagnosis [SET...]`: how labelled submissions are judged and diagnosed."""

import tomllib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import click

from grader.engine import Attempt, grade
from grader.pack import Pack, bundled_pack
from grader.report.model import Result
from grader.run.runner import Runner
from grader.submission import Source, Submission

FOLDER = Path(__file__).parent / "submissions"
SETS = sorted(path.stem for path in FOLDER.glob("*.toml"))
# The outcomes that need no second look.
AS_HOPED = ("passed", "named", "unlisted, unnamed")


class Labelled(NamedTuple):
    exercise: str
    code: str
    causes: list[str] | None = None  # None for correct work; "a|b" accepts either id


def read_set(name: str) -> list[Labelled]:
    entries = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))["submission"]
    return [Labelled(**entry) for entry in entries]


def verdict(runner: Runner, pack: Pack, exercise_id: str, code: str) -> Result:
    exercise = pack.exercises[exercise_id]
    work = Submission(Source(f"{exercise.unit}.py", (code,)), {})
    return grade(runner, pack, [Attempt(work, [exercise])]).exercises[0]


def outcome(submission: Labelled, result: Result) -> str:
    if submission.causes is None:
        return "passed" if result.passed else "rejected"
    if result.passed:
        return "missed"
    said = {cause.id for cause in result.causes}
    if not submission.causes:
        return "unlisted, named" if said else "unlisted, unnamed"
    hits = [bool(said.intersection(label.split("|"))) for label in submission.causes]
    if all(hits):
        return "named"
    if any(hits):
        return "one of two named"
    return "misnamed" if said else "unnamed"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(SETS))
@click.option("--show", is_flag=True, help="Print each submission that needs a second look.")
def main(names: tuple[str, ...], show: bool) -> None:
    """Count the outcomes on the named sets of submissions, or on all."""
    pack = bundled_pack()
    with Runner() as runner:
        for name in names or SETS:
            counts: Counter[str] = Counter()
            for submission in read_set(name):
                result = verdict(runner, pack, submission.exercise, submission.code)
                counts[kind := outcome(submission, result)] += 1
                if show and kind not in AS_HOPED:
                    said = [f"{cause.id} ({cause.summary})" for cause in result.causes]
                    click.echo(f"## {kind}: {result.id}, labelled {submission.causes}, said {said}")
                    click.echo(f"{result.message}\n{submission.code}")
            click.echo(f"{name}, {counts.total()} submissions: {dict(counts.most_common())}")


if __name__ == "__main__":
    main()
