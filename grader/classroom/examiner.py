"""What every marking task works with: the secret cases, a source of workers, the ledger."""

from collections.abc import Collection
from functools import cache, lru_cache
from multiprocessing.util import Finalize
from pathlib import Path
from typing import Any, NamedTuple

from grader.classroom.candidates import listed
from grader.classroom.ledger import Ledger, digest
from grader.classroom.model import UnitMark
from grader.engine import Attempt, grade
from grader.pack import Pack
from grader.report.model import Report
from grader.run.runner import Runner
from grader.secret import pack_path, stored_pack
from grader.submission import Submission


class Setup(NamedTuple):
    """The same for every student of a run, and small enough to travel with each task."""

    cases: Path  # the folder that holds the secret cases
    title: str
    units: tuple[str, ...]
    out: Path
    marker: str  # a digest of the software, and of whether it confines
    run: str  # tells a process that outlives a run to load the cases again


@lru_cache(maxsize=1)
def load_cases(setup: Setup) -> tuple[Pack, dict[str, str]]:
    """The pack, and a digest of each unit in it."""
    pack = stored_pack(setup.cases, setup.title, setup.units)
    return pack, {unit: digest(pack_path(setup.cases, unit).read_bytes()) for unit in setup.units}


@cache
def process_runner() -> Runner:
    """Stays open for the life of the process, which skips `atexit` when it is a pool's."""
    runner = Runner()
    Finalize(runner, runner.close, exitpriority=0)
    return runner


class Examiner:
    """Serves one task. Unless that runs alone, a wall-clock timeout is not the last word."""

    def __init__(self, setup: Setup, student_id: str, is_alone: bool) -> None:
        self.setup, self._is_alone = setup, is_alone
        self.pack, self._digests = load_cases(setup)
        self.ledger = Ledger(setup.out, student_id)
        self.wants_retry = False

    def report(self, work: Submission, unit: str, only: Collection[str] | None = None) -> Report:
        exercises = [e for e in self.pack.units[unit].exercises if only is None or e.id in only]

        def compute() -> tuple[Any, bool]:
            attempt = Attempt(work, exercises)
            report = grade(process_runner(), self.pack, [attempt], secret=True)
            stalled = any(result.stalled for result in (*report.exercises, *report.helpers))
            # A missing library may have been installed by the next run.
            return report.to_json(), self.stands(stalled) and not report.missing

        cases = [self._digests.get(name) for name in (unit, *sorted(work.siblings))]
        key = digest(self.setup.marker, cases, [e.id for e in exercises], work)
        return Report.from_json(self.ledger.recall(unit, key, compute))

    def stands(self, stalled: bool) -> bool:
        """Whether a verdict counts as it is. If not, the task is run again alone."""
        is_doubtful = stalled and not self._is_alone
        self.wants_retry |= is_doubtful
        return not is_doubtful


def scored(unit: str, report: Report, file: str, notes: tuple[str, ...]) -> UnitMark:
    mark = UnitMark(unit, "graded", report.score, report.max_score, report, file, notes=notes)
    if not report.missing:
        return mark
    problem = (
        f"Its functions need {listed(report.missing)}, which was neither handed in nor is "
        "installed here, so the score may be too low."
    )
    return mark._replace(status="missing_module", problem=problem)
