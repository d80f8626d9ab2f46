"""Hints for one exercise: the diagnosed cause first, then one more tier at each request."""

from pathlib import Path

from grader import progress
from grader.pack import Exercise
from grader.report import terminal
from grader.report.model import Result
from grader.store import StoreUnavailable


def next_hint(workspace: Path, exercise: Exercise, result: Result, everything: bool = False) -> str:
    total = len(exercise.hints)
    try:
        shown = total if everything else min(total, progress.count_hint(workspace, exercise.id))
    except StoreUnavailable:
        shown = total  # requests cannot be counted, and the later tiers must stay within reach
    blocks = [f"Hints for {exercise.id}"]
    if result.status in ("blocked", "error", "timeout") and not result.causes:
        blocks.append(terminal.labelled("first", result.message))
    blocks += [terminal.why(cause) for cause in result.causes]
    blocks += [
        terminal.labelled(f"hint {tier}/{total}", hint)
        for tier, hint in enumerate(exercise.hints[:shown], 1)
    ]
    if not total:
        blocks.append(terminal.wrap("This exercise has no hints beyond its docstring."))
    elif shown < total:
        blocks.append("Ask again for the next hint.")
    return "\n\n".join(blocks)
