"""One unit's pictures, drawn with HTML alone so that each part can be a link."""

import math
from collections.abc import Callable, Sequence
from html import escape

from grader.classroom.model import Student, shown
from grader.classroom.pages.layout import table
from grader.classroom.pages.tally import UnitTally
from grader.report.model import Cause

# Gives the address of a list of these students, under this heading.
LinkTo = Callable[[str, Sequence[Student]], str]
MAX_BARS = 21
COLOURS = {
    "passed": "#009e73",
    "wrong": "#d55e00",
    "error": "#cc79a7",
    "timeout": "#0072b2",
    "blocked": "#e69f00",
    "todo": "#999",
}
MEANINGS = {
    "error": "raised an error",
    "timeout": "ran out of time",
    "blocked": "calls a failing function",
    "todo": "not attempted",
}
STYLE = """
.histogram { display: flex; gap: 3px; align-items: end; max-width: 44em; font-size: .85em; }
.histogram > * { flex: 1; text-align: center; color: inherit; }
.histogram i { display: block; background: #0072b2; border-bottom: 1px solid #888; }
.stack { display: flex; width: min(24em, 35vw); height: 1.2em; margin-top: .15em; }
.legend i { display: inline-block; width: .8em; height: .8em; margin-right: .3em; }
.legend span { margin-right: 1em; font-size: .9em; white-space: nowrap; }
.rates td { white-space: nowrap; }
.heat td { width: 5em; min-width: 3em; padding: 1px; vertical-align: middle; }
.heat td:first-child { width: auto; min-width: 16em; padding-right: 1em; }
.heat th { font-size: .8em; padding: .3em; vertical-align: bottom; text-align: center; }
.heat th:first-child { text-align: left; padding-left: 0; }
.heat .cell { display: block; padding: .3em; text-align: center; color: inherit; }
.topic { border: 1px solid #888; border-radius: 1em; padding: 0 .5em; font-size: .85em;
  white-space: nowrap; }
"""


def histogram(unit: UnitTally, link_to: LinkTo) -> str:
    top = max(unit.max_score, *(score for score, _ in unit.scores))
    width = max(1, math.ceil((top + 1) / MAX_BARS))
    bins: list[list[Student]] = [[] for _ in range(int(top // width) + 1)]
    for score, student in unit.scores:
        bins[max(0, int(score // width))].append(student)
    tallest, bars = max(map(len, bins)), []
    for position, students in enumerate(bins):
        low = position * width
        bar = (
            f'{len(students) or ""}<i style="height:{8 * len(students) / tallest:.2f}em"></i>{low}'
        )
        heading = f"{unit.name}: at least {low} points, and fewer than {low + width}"
        bars.append(
            f'<a href="{link_to(heading, students)}">{bar}</a>' if students else f"<div>{bar}</div>"
        )
    return (
        f'<div class="histogram">{"".join(bars)}</div>'
        f'<p class="quiet">Students by points, out of {shown(unit.max_score)}</p>'
    )


def pass_rates(unit: UnitTally, link_to: LinkTo) -> str:
    rows = []
    for name, counts in sorted(unit.statuses.items(), key=lambda item: item[1]["passed"]):
        stack = "".join(
            f'<i style="flex:{counts[status]};background:{colour}" '
            f'title="{counts[status]} {status}"></i>'
            for status, colour in COLOURS.items()
            if counts[status]
        )
        failing, who = unit.failing[name], ""
        if failing:
            address = link_to(f"{unit.name}.{name}: not passed", failing)
            who = f'<a href="{address}">{len(failing)} did not</a>'
        rate = percentage(counts["passed"], counts.total())
        rows.append([escape(name), rate, f'<div class="stack">{stack}</div>', who])
    seen = [status for status in COLOURS if any(c[status] for c in unit.statuses.values())]
    legend = " ".join(
        f'<span><i style="background:{COLOURS[status]}"></i>{MEANINGS.get(status, status)}</span>'
        for status in seen
    )
    return table("rates", ["Exercise", "Passed", "", ""], rows) + f'<p class="legend">{legend}</p>'


def percentage(part: int, whole: int) -> str:
    """Rounded, but 0% only for nobody and 100% only for everybody."""
    rounded = math.floor(100 * part / whole + 0.5)
    return f"{min(max(rounded, 1), 99) if 0 < part < whole else rounded}%"


def heat_map(unit: UnitTally, link_to: LinkTo) -> str:
    exercises = [name for name in unit.statuses if any(name in e for e in unit.causes.values())]
    hottest = max(len(some) for each in unit.causes.values() for some in each.values())

    def cell(cause: Cause, exercise: str) -> str:
        if not (students := unit.causes[cause].get(exercise)):
            return ""
        address = link_to(f"{unit.name}.{exercise}: {cause.summary}", students)
        tint = f"background:rgb(213 94 0 / {0.12 + 0.68 * len(students) / hottest:.2f})"
        return f'<a class="cell" style="{tint}" href="{address}">{len(students)}</a>'

    rows = []
    for cause in unit.commonest_causes():
        students = unit.students_with(cause)
        address = link_to(f"{unit.name}: {cause.summary}", students)
        text = f"{len(students)} of {len(unit.scores)} {escape(cause.summary)}"
        topic = f' <span class="topic">{escape(cause.mistake)}</span>' if cause.mistake else ""
        label = f'<a href="{address}" title="{escape(cause.id)}">{text}</a>{topic}'
        rows.append([label, *(cell(cause, exercise) for exercise in exercises)])
    headings = [escape(name).replace("_", "_<wbr>") for name in exercises]
    return table("heat", ["Cause", *headings], rows)
