"""Grading a learner's own files, which also records their progress."""

import sys
from pathlib import Path

from grader import progress
from grader.engine import grade
from grader.report.model import Report, Result
from grader.run.runner import Runner
from grader.store import StoreUnavailable
from grader.targets import Selection


def grade_and_record(runner: Runner, selection: Selection, strict: bool = False) -> Report:
    attempts = [target.attempt() for target in selection.targets]
    report = grade(runner, selection.pack, attempts, strict=strict)
    folders = [target.path.parent for target in selection.targets for _ in target.exercises]
    by_folder: dict[Path, list[Result]] = {folders[0]: list(report.helpers)}
    for folder, result in zip(folders, report.exercises, strict=True):
        by_folder.setdefault(folder, []).append(result)
    try:
        for folder, results in by_folder.items():
            progress.record(folder, results)
    except StoreUnavailable as error:
        print(f"Progress was not saved: {error}", file=sys.stderr)
    return report
