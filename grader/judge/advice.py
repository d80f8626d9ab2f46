"""Unscored remarks on code that passes."""

from grader.judge.evidence import locate
from grader.pack import Exercise, Trials
from grader.report.model import Advice
from grader.run.protocol import Growth, Observation, Work
from grader.run.session import Session
from grader.values import is_finite


def advise(
    session: Session, work: Work, exercise: Exercise, trials: Trials, secret: bool
) -> tuple[Advice, ...]:
    found: dict[str, str] = {}
    if trials.probes:
        seen = session.observe(work, exercise.id, [probe.arguments for probe in trials.probes])
        calls = seen.calls if isinstance(seen, Observation) else ()
        for probe, call in zip(trials.probes, calls, strict=False):
            if call.fault or not is_finite(call.value) or (probe.warnings_count and call.warned):
                found.setdefault(probe.advice, probe.message)
    growth = session.count_lines(work, exercise.id, trials.growth) if trials.growth else None
    if isinstance(growth, Growth) and (place := locate(work, growth.place)):
        loop = "A loop" if secret else f"The loop at {place[0]}"
        found["not_vectorized"] = (
            f"{loop} runs in Python once per example or feature. "
            "One NumPy operation on the whole array does the same much faster."
        )
    return tuple(Advice(*item) for item in found.items())
