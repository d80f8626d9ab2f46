"""Writing a class's results: the table of marks, a report and a page a student, the overview."""

import csv
import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from grader.classroom.earlier import keep_earlier
from grader.classroom.exports import Mark, as_text
from grader.classroom.ledger import ledger_folder
from grader.classroom.model import Marked, shown
from grader.classroom.names import file_stem
from grader.classroom.pages.feedback import feedback_page
from grader.classroom.pages.overview import overview_page
from grader.files import write_if_changed
from grader.report.model import Report

PER_STUDENT = {"reports": ".json", "feedback": ".html"}


def write_outputs(
    out: Path, title: str, students: Sequence[Marked], strays: list[str]
) -> Path | None:
    """Gives the folder in which earlier results were kept, if any had to be."""
    table, overview, grades = out / "grades.csv", out / "class.html", _grades(students)
    kept = keep_earlier(table, grades, [overview, *(out / name for name in PER_STUDENT)])
    for folder in PER_STUDENT:
        (out / folder).mkdir(exist_ok=True)
    for marked in students:
        stem = file_stem(marked.student.id)
        report = json.dumps(_report(marked), ensure_ascii=False).encode(errors="replace")
        write_if_changed(out / "reports" / f"{stem}.json", msgspec.json.format(report) + b"\n")
        write_if_changed(out / "feedback" / f"{stem}.html", feedback_page(title, marked))
    write_if_changed(overview, overview_page(title, students, strays))
    write_if_changed(table, grades)
    _remove_leftovers(out, {file_stem(marked.student.id) for marked in students})
    return kept


def marks_to_upload(students: Sequence[Marked]) -> list[Mark]:
    """A score that waits for a person, or may be too low, is not final and is not uploaded."""
    return [
        Mark(student.name, student.platform_id, mark.unit, score, mark.max_score, mark.status)
        for student, marks, _ in students
        for mark in marks
        for score in [mark.score if mark.status == "graded" else None]
    ]


def _grades(students: Sequence[Marked]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["student", "unit", "score", "max_score", "status"])
    for marked in students:
        for mark in marked.marks:
            names = as_text(marked.student.id), as_text(mark.unit)
            score = "" if mark.score is None else shown(mark.score)
            table.writerow([*names, score, shown(mark.max_score), mark.status])
    return text.getvalue().encode(errors="replace")


def _report(marked: Marked) -> dict[str, Any]:
    """A learner's report, with the totals that count and with each unit's standing."""
    student, marks, problems = marked
    scores = [mark.score for mark in marks if mark.score is not None]
    return {
        **Report.combine(mark.report for mark in marks).to_json(),
        "score": sum(scores) if scores else None,
        "max_score": sum(mark.max_score for mark in marks),
        "student": student.id,
        "name": student.name,
        "late": marked.is_late,
        "units": [
            {
                **{key: value for key, value in mark._asdict().items() if key != "report"},
                "items": [item._asdict() for item in mark.items],
            }
            for mark in marks
        ],
        "problems": [problem._asdict() for problem in problems],
    }


def _remove_leftovers(out: Path, stems: set[str]) -> None:
    """What a killed run half wrote, and the results of students who are no longer in the source."""
    for folder in (out, ledger_folder(out), *(out / name for name in PER_STUDENT)):
        for draft in folder.glob(".*.part"):
            draft.unlink(missing_ok=True)
    for ledger in ledger_folder(out).glob("*.json"):
        for folder_name, suffix in PER_STUDENT.items() if ledger.stem not in stems else ():
            (out / folder_name / f"{ledger.stem}{suffix}").unlink(missing_ok=True)
