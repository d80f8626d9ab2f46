"""A report as text: progress, the one thing to fix first, and what to type next."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

import click

from grader.report.model import Cause, Report, Result

WIDTH = 79
LABEL_WIDTH = 12
BAR_WIDTH = 10
COLOURS = {"passed": "green", "wrong": "red", "error": "red", "timeout": "red", "blocked": "yellow"}


def wrap(text: str, indent: str = "  ", hanging: str | None = None) -> str:
    hanging = indent if hanging is None else hanging
    return "\n".join(
        textwrap.fill(
            line,
            WIDTH,
            initial_indent=hanging if number else indent,
            subsequent_indent=hanging,
            break_on_hyphens=False,
        )
        for number, line in enumerate(text.split("\n"))
    )


def labelled(label: str, text: str) -> str:
    return wrap(text, f"  {label}".ljust(LABEL_WIDTH), " " * LABEL_WIDTH)


def status_word(result: Result, width: int = 0) -> str:
    return click.style(result.status.ljust(width), fg=COLOURS.get(result.status))


def total(report: Report) -> str:
    passed = sum(result.passed for result in report.exercises)
    return (
        f"{passed} of {len(report.exercises)} passed, {report.score} of {report.max_score} points"
    )


def statuses(report: Report) -> str:
    return "\n".join(f"  {status_word(result, 9)}{result.id}" for result in report.exercises)


def listing(report: Report) -> str:
    return f"{statuses(report)}\n\n  {total(report)}"


def progress(report: Report) -> str:
    """A line an exercise for one unit, a line a unit for more."""
    units = [(unit, list(results)) for unit, results in groupby(report.exercises, lambda r: r.unit)]
    if len(units) == 1:
        return listing(report)
    width = max(len(unit) for unit, _ in units)
    lines = [f"  {unit.ljust(width)}  {_unit_progress(results)}" for unit, results in units]
    return "\n".join([*lines, "", f"  {total(report)}"])


def _unit_progress(results: list[Result]) -> str:
    counts = Counter(result.status for result in results)
    done = BAR_WIDTH * counts["passed"] // len(results)
    bar = click.style("#" * done, fg="green") + "." * (BAR_WIDTH - done)
    rest = ", ".join(
        click.style(f"{count} {status}", fg=COLOURS[status])
        for status, count in counts.items()
        if status not in ("passed", "todo")
    )
    return f"[{bar}]  {counts['passed']}/{len(results)}  {rest}".rstrip()


def why(cause: Cause) -> str:
    tag = f" ({cause.mistake})" if cause.mistake and cause.mistake not in cause.message else ""
    return labelled("why", cause.message + tag)


def explanation(result: Result) -> str:
    """Everything known about one result: what happened, why, and the evidence."""
    blocks = [
        wrap(result.message),
        *map(why, result.causes),
        "\n".join(labelled(*detail) for detail in result.details),
        *(labelled("advice", advice.message) for advice in result.advice),
    ]
    return "\n\n".join(filter(None, blocks))


def cell_verdict(title: str, result: Result) -> str:
    """What a notebook's test cell shows. A plain pass needs no explanation."""
    line = f"{title}: {result.status}"
    return f"{line}\n\n{explanation(result)}" if result.advice or not result.passed else line


def heading(result: Result) -> str:
    lead = "Write next" if result.status == "todo" else "Fix first"
    return f"{click.style(f'{lead}: {result.id}', bold=True)} ({status_word(result)})"


def remarks(report: Report) -> list[str]:
    """One piece of advice of each kind, and which other files belong to this work."""
    advised: dict[str, list[tuple[str, str]]] = {}
    for result in report.exercises:
        for advice in result.advice if result.passed else ():
            advised.setdefault(advice.id, []).append((result.id, advice.message))
    blocks = []
    is_calm = all(result.status in ("passed", "todo") for result in report.exercises)
    for (exercise, message), *others in advised.values() if is_calm else ():
        more = f" The same goes for {len(others)} more." if others else ""
        blocks.append(wrap(f"Advice on {exercise} (costs no points): {message}{more}", "", "  "))
    if report.hand_in:
        names = ", ".join(report.hand_in)
        blocks.append(wrap(f"Your code imports {names}, which must be handed in too.", "", "  "))
    return blocks


def commands(pairs: Iterable[tuple[str, str]]) -> str:
    """Commands are never wrapped, so that they can be copied."""
    rows = list(pairs)
    width = max(len(command) for command, _ in rows)
    lines = [
        f"  {command.ljust(width)}  # {purpose}"
        if width + len(purpose) + 6 <= WIDTH
        else f"  {command}"
        for command, purpose in rows
    ]
    return "\n".join(["Next:", *lines])


def screen(report: Report, next_steps: Sequence[tuple[str, str]]) -> str:
    blocks = [progress(report)]
    if first := report.first_to_fix:
        blocks.append(f"{heading(first)}\n\n{explanation(first)}")
    return "\n\n".join([*blocks, *remarks(report), commands(next_steps)])
