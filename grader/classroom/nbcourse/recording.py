"""Entering marks in gradebook.db as nbgrader does, and reading back what a student ends up with."""

import sqlite3
import uuid
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from grader.classroom.candidates import NOT_HANDED_IN, listed
from grader.classroom.examiner import scored
from grader.classroom.model import Item, Problem, UnitMark, shown, unscored
from grader.classroom.nbcourse.gradebook import Assignment, Notebook, Tracked
from grader.classroom.nbcourse.lateness import LatePolicy
from grader.classroom.nbcourse.paper import Scores
from grader.classroom.nbcourse.task import Submitted

EPOCH = datetime(1970, 1, 1)  # SQLAlchemy stores an interval as a time after this
NO_FILES = "Its files are no longer in submitted/, so the gradebook's marks stand."


class Grade(NamedTuple):
    auto: float | None
    manual: float | None
    extra: float | None
    needs_manual: bool

    @property
    def score(self) -> float:
        given = self.auto if self.manual is None else self.manual
        return 0.0 if given is None else given + (self.extra or 0.0)


class Record:
    """One student's rows for one assignment. Whatever a person entered is left as it is."""

    def __init__(self, database: sqlite3.Connection, assignment: Assignment, student: str) -> None:
        self._database, self._assignment, self._student = database, assignment, student
        self._owner = {"assignment_id": assignment.key, "student_id": student}

    def enter(self, submitted: Submitted, policy: LatePolicy) -> None:
        self._database.execute("INSERT OR IGNORE INTO student (id) VALUES (?)", [self._student])
        key = self._ensure("submitted_assignment", self._owner)
        before, extension = self._find("submitted_assignment", "timestamp, extension", {"id": key})
        earlier = before and datetime.fromisoformat(before)
        timestamp = submitted.timestamp or earlier
        stored = timestamp.isoformat(" ", "microseconds") if timestamp else None
        self._set("submitted_assignment", key, timestamp=stored)
        late = self._seconds_late(stored, extension)
        is_new = submitted.is_revised or timestamp != earlier
        for notebook in self._assignment.notebooks:
            owner = {"assignment_id": key, "notebook_id": notebook.key}
            paper = self._ensure("submitted_notebook", owner, flagged=False)
            score = self._enter_cells(paper, notebook, submitted.scores[notebook.key], is_new)
            # Without a policy, a penalty was set by hand: only an extension can lift it.
            if policy.is_set or (_interval(extension) and late <= 0):
                penalty = policy.penalty(self._student, score, late)
                self._set("submitted_notebook", paper, late_submission_penalty=penalty)

    def _seconds_late(self, timestamp: str | None, extension: str | None) -> float:
        if not timestamp or not (due := self._assignment.due):
            return 0.0
        return (datetime.fromisoformat(timestamp) - due - _interval(extension)).total_seconds()

    def _enter_cells(self, paper: str, notebook: Notebook, scores: Scores, is_new: bool) -> float:
        total = 0.0
        for cell in notebook.cells:
            if cell.comment_key:
                key = self._ensure("comment", {"notebook_id": paper, "cell_id": cell.comment_key})
                remark = "No response." if cell.name in scores.unanswered else None
                self._set("comment", key, auto_comment=remark)
            if cell.grade_key:
                owner = {"notebook_id": paper, "cell_id": cell.grade_key}
                key = self._ensure("grade", owner, needs_manual_grade=True)
                grade, auto = self._grade(paper, cell), scores.points[cell.name]
                # A manual score needs another look only if what it was given for has changed.
                if is_new or auto != grade.auto:
                    needs_manual = auto is None or grade.manual is not None
                    self._set("grade", key, auto_score=auto, needs_manual_grade=needs_manual)
                total += grade._replace(auto=auto).score
        return total

    def standing(self, submitted: Submitted | None) -> UnitMark:
        """The score that `nbgrader export` gives, unless there is none to give."""
        found = self._find("submitted_assignment", "id, timestamp, extension", self._owner)
        key, timestamp, extension = found or ("", None, None)
        is_late = self._seconds_late(timestamp, extension) > 0
        return self._mark(key, submitted, is_late)._replace(late=is_late)

    def _mark(self, key: str, submitted: Submitted | None, is_late: bool) -> UnitMark:
        name, most = self._assignment.name, self._assignment.max_score
        submitted = submitted or Submitted({}, notes=(NO_FILES,))
        problem = submitted.problem
        if not key or (problem and not submitted.scores):
            return unscored(name, most, problem or Problem("missing", NOT_HANDED_IN))
        grades, items, penalty = self._read(key)
        is_settled = all(g.auto is not None or g.manual is not None for _, g in grades)
        if problem and not is_settled:
            return unscored(name, most, problem)._replace(notes=submitted.notes)
        if penalty:
            items.append(Item("Late penalty", f"{shown(penalty)} taken off"))
        earned = sum(grade.score for _, grade in grades)
        score, notes = max(0.0, earned - penalty), submitted.notes
        if is_late:
            loss = f"The penalty takes the score from {shown(earned)} to {shown(score)}."
            notes += (f"Handed in late. {loss if penalty else 'No penalty is taken.'}",)
        mark = scored(name, submitted.report, submitted.file, notes)
        mark = mark._replace(score=score, max_score=most, items=tuple(items))
        waiting = [(cell.name, grade) for cell, grade in grades if grade.needs_manual]
        if stale := [cell for cell, grade in waiting if grade.manual is not None]:
            note = f"The manual score of {listed(stale)} stands, but the work has changed since."
            mark = mark._replace(notes=(*mark.notes, note))
        if unmarked := [cell for cell, g in waiting if g.manual is None and g.auto is None]:
            message = f"Still to be marked by hand: {listed(unmarked)}."
            return mark._replace(status="needs_manual", problem=message)
        return mark

    def _read(self, key: str) -> tuple[list[tuple[Tracked, Grade]], list[Item], float]:
        grades, items, penalty = [], [], 0.0
        for notebook in self._assignment.notebooks:
            owner = {"assignment_id": key, "notebook_id": notebook.key}
            found = self._find("submitted_notebook", "id, late_submission_penalty", owner)
            paper, taken = found or ("", None)
            penalty += taken or 0.0
            prefix = f"{notebook.name}: " if self._assignment.notebooks[1:] else ""
            for cell in notebook.cells:
                if cell.grade_key:
                    grades.append((cell, grade := self._grade(paper, cell)))
                    items += _score_item(prefix + cell.name, cell, grade)
                owner = {"notebook_id": paper, "cell_id": cell.comment_key or ""}
                said = cell.comment_key and self._find("comment", "manual_comment", owner)
                if said and said[0]:
                    items.append(Item(f"Comment on {prefix}{cell.name}", said[0]))
        return grades, items, penalty

    def _grade(self, paper: str, cell: Tracked) -> Grade:
        columns = "auto_score, manual_score, extra_credit, needs_manual_grade"
        row = self._find("grade", columns, {"notebook_id": paper, "cell_id": cell.grade_key})
        return Grade(*row) if row else Grade(None, None, None, True)

    def _find(self, table: str, columns: str, owner: dict[str, Any]) -> Any:
        condition = " AND ".join(f"{column} = :{column}" for column in owner)
        query = f"SELECT {columns} FROM {table} WHERE {condition}"
        return self._database.execute(query, owner).fetchone()

    def _ensure(self, table: str, owner: dict[str, Any], **defaults: Any) -> str:
        if found := self._find(table, "id", owner):
            return found[0]
        row = {"id": uuid.uuid4().hex, **owner, **defaults}
        query = f"INSERT INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})"
        self._database.execute(query, row)
        return row["id"]

    def _set(self, table: str, key: str, **values: Any) -> None:
        settings = ", ".join(f"{column} = :{column}" for column in values)
        self._database.execute(
            f"UPDATE {table} SET {settings} WHERE id = :id", {**values, "id": key}
        )


def _interval(stored: str | None) -> timedelta:
    return datetime.fromisoformat(stored) - EPOCH if stored else timedelta()


def _score_item(label: str, cell: Tracked, grade: Grade) -> list[Item]:
    """Nothing for a cell that an exercise's own verdict already accounts for."""
    is_by_hand = grade.manual is not None or bool(grade.extra)
    if cell.is_generated and not is_by_hand:
        return []
    if grade.auto is None and grade.manual is None:
        return [Item(label, "not marked yet")]
    text = f"{shown(grade.score)} of {shown(cell.points or 0)}{', set by hand' * is_by_hand}"
    is_own_test = cell.is_test and not cell.is_generated
    passed = grade.score >= (cell.points or 0) if is_own_test else None
    return [Item(label, text, passed, cell.exercise if is_by_hand else "")]
