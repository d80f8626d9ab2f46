"""class.html: what needs attention, how the class did, and what it misunderstood."""

import statistics
from collections.abc import Iterator, Sequence
from html import escape
from urllib.parse import quote

from grader.classroom.attention import concerns
from grader.classroom.model import Marked, Student, shown
from grader.classroom.names import file_stem
from grader.classroom.pages import charts
from grader.classroom.pages.layout import page, table
from grader.classroom.pages.tally import UnitTally, tally, topics

MAX_NAMES_IN_LINE = 4
STYLE = """
nav a { margin-right: 1em; }
.attention td:nth-child(-n+2) { white-space: nowrap; }
.attention td:nth-child(3) { min-width: 11em; }
.group { display: none; position: fixed; inset: auto 0 0; max-height: 45vh; overflow: auto;
  padding: 0 max(1em, 50vw - 31em) 1em; background: Canvas; border-top: 3px solid #0072b2;
  box-shadow: 0 0 1.5em #0006; }
.group:target { display: block; }
.group ul { columns: 12em; list-style: none; padding: 0; margin: 0; }
.close { float: right; margin: 1em 0 0 1em; }
"""


def overview_page(title: str, students: Sequence[Marked], strays: Sequence[str]) -> str:
    units, groups = tally(students), _Groups()
    sections = [("attention", "Needs your attention")]
    sections += [(f"unit-{number}", unit.name) for number, unit in enumerate(units)]
    links = (f'<a href="#{at}">{escape(text)}</a>' for at, text in [*sections, ("all", "Students")])
    body = [
        f"<h1>{escape(title)}</h1>",
        f'<p class="quiet">{len(students)} in the class. Click a number to see its students.</p>',
        f"<nav>{' '.join(links)}</nav>",
        *_attention(students, strays, groups),
        *_topics(units, groups),
        *(part for number, unit in enumerate(units) for part in _unit(number, unit, groups)),
        '<h2 id="all">Students</h2>',
        table("", ["Student", *(escape(unit.name) for unit in units)], map(_row, students)),
        *groups.panels,
    ]
    return page(f"{title}: class results", charts.STYLE + STYLE, body)


class _Groups:
    """Lists of students, each shown as a panel while the address names it."""

    def __init__(self) -> None:
        self.panels: list[str] = []

    def link_to(self, heading: str, students: Sequence[Student]) -> str:
        anchor = f"group-{len(self.panels)}"
        names = "".join(f"<li>{_named(student)}</li>" for student in students)
        self.panels.append(
            # No element has the id "none", so closing does not scroll.
            f'<section class="group" id="{anchor}"><a class="close" href="#none">Close</a>'
            f"<h3>{escape(heading)} ({len(students)})</h3><ul>{names}</ul></section>"
        )
        return f"#{anchor}"


def _named(student: Student) -> str:
    address = f"feedback/{quote(file_stem(student.id))}.html"
    return f'<a href="{address}"><bdi>{escape(student.id)}</bdi></a>'


def _attention(students: Sequence[Marked], strays: Sequence[str], groups: _Groups) -> Iterator[str]:
    yield '<h2 id="attention">Needs your attention</h2>'
    rows = []
    for concern, affected in concerns(students, strays).items():
        if len(affected) > MAX_NAMES_IN_LINE:
            address = groups.link_to(concern.message, affected)
            who = f'<a href="{address}">{len(affected)} students</a>'
        else:
            who = ", ".join(map(_named, affected))
        rows.append([concern.kind, escape(concern.unit), who, escape(concern.message)])
    headings = ["Status", "Unit", "Who", "What"]
    yield table("attention", headings, rows) if rows else "<p>Nothing.</p>"


def _topics(units: Sequence[UnitTally], groups: _Groups) -> Iterator[str]:
    rows = []
    for topic, done, students in topics(units):
        homes = (unit for unit in units if any(cause.mistake == topic for cause in unit.causes))
        scored = len({student for unit in homes for _, student in unit.scores})
        text = " or ".join(done)
        address = groups.link_to(f"{topic}: {text}", students)
        link = f'<a href="{address}">{len(students)} of {scored} {escape(text)}</a>'
        drill = f"<code>mistake-quiz {escape(topic)}</code>"
        rows.append([f'<span class="topic">{escape(topic)}</span>', link, drill])
    if rows:
        yield "<h2>Ideas to teach again</h2>"
        yield table("", ["Mistake", "Students", "Drill"], rows)


def _unit(number: int, unit: UnitTally, groups: _Groups) -> Iterator[str]:
    yield f'<h2 id="unit-{number}">{escape(unit.name)}</h2>'
    if not (scores := [score for score, _ in unit.scores]):
        yield "<p>Nobody has a score.</p>"
        return
    mean, median = statistics.fmean(scores), shown(statistics.median(scores))
    yield f"<p>{len(scores)} scored: mean {mean:.1f}, median {median}.</p>"
    yield charts.histogram(unit, groups.link_to)
    if unit.statuses:
        yield "<h3>Exercises, hardest first</h3>"
        yield charts.pass_rates(unit, groups.link_to)
    if unit.causes:
        yield "<h3>Diagnosed causes</h3>"
        yield charts.heat_map(unit, groups.link_to)


def _row(marked: Marked) -> list[str]:
    cells = [_named(marked.student)]
    for mark in marked.marks:
        score = "" if mark.score is None else f"{shown(mark.score)} of {shown(mark.max_score)} "
        flags: list[str] = [mark.status] * (mark.status != "graded")
        flags += ["late"] * (mark.late or marked.student.is_late)
        cells.append(score + (f'<span class="quiet">{", ".join(flags)}</span>' if flags else ""))
    return cells
