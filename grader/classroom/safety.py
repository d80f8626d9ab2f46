"""Making sure, before any student's code runs, that it will be confined."""

import os
from collections.abc import Iterable
from pathlib import Path

from grader.errors import GraderFault, InputError
from grader.run.protocol import LiveSubmission, Request
from grader.run.runner import Runner
from grader.run.session import Session, Stopped

HOW_TO_CONFINE = (
    "Confinement needs Linux 5.13 or later with Landlock switched on, and libseccomp. Use Linux, "
    "WSL 2 on Windows, or a Linux container. With --unconfined, students' code runs with all of "
    "your rights, and can read the solutions and change any mark."
)


def require_confinement(runner: Runner, private: Iterable[Path]) -> None:
    if reasons := runner.why_unconfined():
        raise InputError(
            f"Students' code cannot be confined here: {'; '.join(reasons)}. {HOW_TO_CONFINE}"
        )
    if exposed := readable_to_workers(runner, private):
        raise InputError(
            f"{exposed[0]} lies among Python's or the system's libraries, which students' code "
            "can read. Move it elsewhere."
        )


def readable_to_workers(runner: Runner, paths: Iterable[Path]) -> list[str]:
    options = {"folders": [str(_nearest_folder(path)) for path in paths]}
    with Session(runner) as session:
        request = Request(f"{__name__}:list_readable", LiveSubmission({}, {}), "", options)
        exposed = session.ask(request, list[str])
    if isinstance(exposed, Stopped):
        raise GraderFault("A worker stopped before any student's code had run.")
    return exposed


def _nearest_folder(path: Path) -> Path:
    return next(folder for folder in (path, *path.parents) if folder.is_dir())


def list_readable(request: Request, notify: object) -> list[str]:
    """Runs in a worker, and so asks the kernel's own rules."""
    readable = []
    for folder in request.options["folders"]:
        try:
            os.listdir(folder)
        except OSError:
            continue
        readable.append(folder)
    return readable
