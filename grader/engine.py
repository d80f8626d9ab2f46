"""Grading one learner's work: every interface comes through `grade`."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.judge.evidence import line_details
from grader.judge.examination import Examination
from grader.leftovers import without_leftover_stubs
from grader.pack import Exercise, Pack
from grader.report.model import Report, Result
from grader.run.protocol import Fault, LiveSubmission, Observation, Work
from grader.run.runner import Runner
from grader.run.session import Session
from grader.submission import Submission


class Attempt(NamedTuple):
    work: Work
    exercises: Sequence[Exercise]


def grade(
    runner: Runner,
    pack: Pack,
    attempts: Iterable[Attempt],
    *,
    strict: bool = False,
    secret: bool = False,
) -> Report:
    """Grade one learner. `strict` fails work that earns advice; `secret` keeps the cases hidden."""
    if secret:  # a learner is told to delete a leftover stub, but by marking that is too late
        attempts = [_tidied(attempt, pack) for attempt in attempts]
    asked = [(work, exercise) for work, exercises in attempts for exercise in exercises]
    with Session(runner) as session:
        grading = _Grading(session, pack, secret)
        for work, exercise in asked:
            grading.verdict(work, exercise)
    with Session(runner) as unexposed:
        grading.place_secret_faults(unexposed)
    results = [grading.verdict(work, exercise) for work, exercise in asked]
    roots = {root for result in results for root in result.blocked_by}
    helpers = [r for r in grading.verdicts.values() if r and r.id in roots and r not in results]
    return Report(
        tuple(map(_strictly, results) if strict else results),
        tuple(sorted(grading.hand_in)),
        tuple(sorted(grading.missing)),
        tuple(result for result in helpers if not result.passed),
    )


def _tidied(attempt: Attempt, pack: Pack) -> Attempt:
    if not isinstance(attempt.work, Submission) or not attempt.exercises:
        return attempt
    unit = pack.units[attempt.exercises[0].unit]
    return attempt._replace(work=without_leftover_stubs(attempt.work, unit.exercises))


def _strictly(result: Result) -> Result:
    if not result.advice:
        return result
    return result._replace(status="wrong", message="It is right, but --strict counts its advice.")


class _Grading:
    def __init__(self, session: Session, pack: Pack, secret: bool) -> None:
        self._session, self._pack, self._secret = session, pack, secret
        # None while a verdict is under way, which ends a cycle of calls.
        self.verdicts: dict[tuple[str, object], Result | None] = {}
        self.hand_in: set[str] = set()
        self.missing: set[str] = set()
        self._unplaced: list[tuple[Work, Exercise]] = []

    def verdict(self, work: Work, exercise: Exercise) -> Result:
        key = self._key(work, exercise)
        if not (result := self.verdicts.get(key)):
            self.verdicts[key] = None
            result = self.verdicts[key] = self._examine(work, exercise)
        return result

    def place_secret_faults(self, unexposed: Session) -> None:
        """Repeat each fault on the worked example, in a worker that has seen no secret case.

        Code that has seen one could spell it out by the line or the import at which it fails.
        """
        for work, exercise in self._unplaced:
            public = self._pack.trials(exercise).cases[: ">>>" in exercise.task]
            seen = unexposed.observe(work, exercise.id, [case.arguments for case in public])
            faults = seen.faults if isinstance(seen, Observation) else []
            self._note_missing(work, faults)
            result = self.verdict(work, exercise)
            if faults and result.status == "error":
                placed = result._replace(details=tuple(line_details(work, faults[0].place)))
                self.verdicts[self._key(work, exercise)] = placed

    def _key(self, work: Work, exercise: Exercise) -> tuple[str, object]:
        return exercise.id, work.source if isinstance(work, Submission) else None

    def _examine(self, work: Work, exercise: Exercise) -> Result:
        if isinstance(work, Submission) and work.source.unreadable:
            return Result(exercise.id, "error", exercise.points, work.source.unreadable)
        examination = Examination(self._session, self._pack, work, exercise, self._secret)
        self._note_siblings(work, examination)
        if not self._secret:
            self._note_missing(work, examination.faults)
        elif examination.faults and not examination.is_unwritten:
            self._unplaced.append((work, exercise))
        if examination.passed or examination.is_unwritten:
            return examination.result()
        roots = [helper.id for helper in self._helpers(work, examination) if _is_root(helper)]
        if not roots:
            return examination.result()
        message = f"It depends on {' and '.join(roots)}. Get that to pass first."
        return Result(exercise.id, "blocked", exercise.points, message, blocked_by=tuple(roots))

    def _helpers(self, work: Work, examination: Examination) -> Iterable[Result]:
        """The verdicts on the other exercises that this one calls, asked for or not."""
        for helper in self._pack.exercises.values():
            home = work if helper.unit == examination.exercise.unit else work.sibling(helper.unit)
            if helper.id not in examination.reached or home is None:
                continue
            if isinstance(home, LiveSubmission) and helper.name not in home.functions:
                continue
            if self.verdicts.get(self._key(home, helper), True):
                yield self.verdict(home, helper)

    def _note_siblings(self, work: Work, examination: Examination) -> None:
        # A worker's word is only taken for names that the learner's own text bears out.
        if isinstance(work, Submission):
            modules = {name.rpartition(".")[0] for name in examination.reached}
            used = modules.intersection(work.siblings) - {examination.exercise.unit}
            self.hand_in.update(work.siblings[module].filename for module in used)

    def _note_missing(self, work: Work, faults: Sequence[Fault]) -> None:
        for name in {fault.missing_module for fault in faults} - {""}:
            imported = re.compile(rf"(\bfrom|\bimport|%run)\b.*(?<!\w){re.escape(name[:200])}\b")
            if any(imported.search(text) for _, text in work.texts().values()):
                self.missing.add(name[:200])


def _is_root(result: Result) -> bool:
    return result.status not in ("passed", "blocked")
