"""One student's page: marks, causes and drills. It knows of no case and of no other student."""

from collections.abc import Iterator
from html import escape

from grader.classroom.model import Marked, UnitMark, shown
from grader.classroom.pages.layout import page, table
from grader.report import html

STYLE = html.STYLE + ".items td { white-space: pre-wrap; }"
NO_SCORE = "This has no score yet, which is not a zero. Ask your instructor."


def feedback_page(title: str, marked: Marked) -> str:
    body = [
        f"<h1>Feedback for <bdi>{escape(marked.student.name)}</bdi></h1>",
        f'<p class="quiet">{escape(title)}</p>',
        *(part for mark in marked.marks for part in _unit(mark)),
        *_drills(marked),
    ]
    return page(f"Feedback for {marked.student.name}", STYLE, body)


def _unit(mark: UnitMark) -> Iterator[str]:
    most = shown(mark.max_score)
    score = "no score" if mark.score is None else f"{shown(mark.score)} of {most} points"
    yield f"<h2>{escape(mark.unit)}: {score}</h2>"
    if mark.problem and mark.status != "fault":
        yield f"<p>{escape(mark.problem)}</p>"
    if mark.score is None and mark.status != "missing":
        yield f"<p>{NO_SCORE}</p>"
    if mark.file:
        yield f'<p class="quiet">Marked from {escape(mark.file)}</p>'
    by_hand = {item.exercise: item.text for item in mark.items}
    for result in (*mark.report.exercises, *mark.report.helpers):
        yield html.result_html(result, by_hand.get(result.id, ""))
    if mark.items:
        rows = [(escape(item.label), escape(item.text)) for item in mark.items]
        yield table("items", ["Also", ""], rows)
    if failed := [result for result in mark.report.exercises if not result.passed]:
        first = mark.report.first_to_fix or failed[0]
        yield (
            f"<p>Start with <strong>{escape(first.name)}</strong>. The marking cases stay hidden, "
            f"but <code>grade {escape(first.id)}</code>, or the notebook's <code>check</code> "
            "cell, shows a practice case with its numbers.</p>"
        )


def _drills(marked: Marked) -> Iterator[str]:
    topics: dict[str, dict[str, None]] = {}
    for result in (result for mark in marked.marks for result in mark.report.exercises):
        for cause in result.causes:
            if cause.mistake:
                topics.setdefault(cause.mistake, {})[f"{result.name} {cause.summary}"] = None
    if topics:
        rows = [
            (f"<code>mistake-quiz {escape(topic)}</code>", escape("; ".join(reasons)))
            for topic, reasons in topics.items()
        ]
        yield "<h2>Drills to do</h2>"
        yield table("drills", ["Run", "Because"], rows)
