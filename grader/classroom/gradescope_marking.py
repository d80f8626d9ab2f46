"""What a Gradescope autograder runs: one submission is marked, and results.json written."""

import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from grader.classroom.examiner import Setup
from grader.classroom.ledger import ledger_folder
from grader.classroom.marking import HandinTask, with_every_unit
from grader.classroom.model import Entry, Handin, Marked, Student
from grader.classroom.safety import readable_to_workers
from grader.errors import GraderFault
from grader.files import write_atomically
from grader.pack import Pack
from grader.release.gradescope import CASES_FILENAME
from grader.report import terminal
from grader.report.model import Result
from grader.run.forkserver import WORKER_USER
from grader.run.libraries import library_folders
from grader.run.runner import Runner
from grader.secret import pack_path

UNPRIVILEGED_USER = "nobody"
STUDENT = Student("student", "", "")


def main(root: Path) -> None:
    pack = Pack.open(root / "source" / CASES_FILENAME)
    with tempfile.TemporaryDirectory(prefix="slopewise-marking-") as folder:
        _shield([root / "source", root / "results", Path(folder)])
        marked = _mark(pack, root / "submission", Path(folder))
    write_atomically(
        root / "results" / "results.json", json.dumps(_results(marked, pack), indent=1)
    )


def _shield(private: list[Path]) -> None:
    """Where the kernel cannot confine workers fully, file permissions take over."""
    with Runner() as runner:
        reasons = runner.why_unconfined()
    if reasons:
        print(f"{'; '.join(reasons)}. Students' code runs as {UNPRIVILEGED_USER}.")
        if os.geteuid():
            raise GraderFault("Only root can run students' code as another user.")
        os.environ[WORKER_USER] = UNPRIVILEGED_USER
    libraries = {*map(Path, library_folders())}
    with Runner() as runner:
        readable = {*map(Path, readable_to_workers(runner, [*private, *libraries]))}
    if exposed := readable.intersection(private):
        raise GraderFault(f"Students' code could read {min(exposed)}.")
    if closed := libraries - readable:
        raise GraderFault(f"Students' code could not import from {min(closed)}.")


def _mark(pack: Pack, submission: Path, folder: Path) -> Marked:
    """As `grade class` would, with `folder` standing in for its course and its output."""
    (unit,) = pack.units
    ledger_folder(folder).mkdir(parents=True)
    pack_path(folder, unit).write_bytes(pack.content)
    setup = Setup(folder, pack.title, (unit,), folder, marker="", run="")
    task = HandinTask(setup, Handin(STUDENT, (Entry("", submission),)), (unit,))
    return with_every_unit(task(is_alone=True).result, pack, [unit])


def _results(marked: Marked, pack: Pack) -> dict[str, Any]:
    (mark,) = marked.marks
    if mark.score is None:
        opening = "This submission could not be marked. Fix this, then submit again:"
        results = [Result(e.id, "todo", e.points, "Not marked.") for e in pack.exercises.values()]
    else:
        opening = f"{mark.file}: {terminal.total(mark.report)}."
        results = list(mark.report.exercises)
    remarks = [mark.problem, *mark.notes, *(problem.message for problem in marked.problems)]
    return {
        "score": mark.score or 0,
        "output": "\n".join(filter(None, [opening, *remarks])),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": [*map(_test, results)],
    }


def _test(result: Result) -> dict[str, Any]:
    return {
        "name": result.id,
        "score": result.score,
        "max_score": result.max_score,
        "status": "passed" if result.passed else "failed",
        "output": terminal.explanation(result),
        "visibility": "visible",
    }


if __name__ == "__main__":
    main(Path(sys.argv[1]))
