"""Which units a class worked on, as against those that only came along in a workspace."""

from collections.abc import Sequence

from grader.classroom.candidates import NOT_ATTEMPTED, listed
from grader.classroom.model import Marked, Problem, UnitMark


def units_worked_on(students: Sequence[Marked], units: Sequence[str]) -> list[str]:
    """A file without a score may hold an attempt, so it counts as one."""
    marks = [mark for marked in students for mark in marked.marks]
    tried = {mark.unit for mark in marks if NOT_ATTEMPTED not in mark.notes}
    found = tried or {mark.unit for mark in marks} or set(units)
    return [unit for unit in units if unit in found]


def narrowed(marked: Marked, units: Sequence[str]) -> Marked:
    """Without the untouched files of other units."""
    kept = tuple(mark for mark in marked.marks if mark.unit in units)
    if kept or marked.problems or not marked.marks:
        return marked._replace(marks=kept)
    files = listed([mark.file for mark in marked.marks])
    message = f"It holds {files}, untouched, but no file for {listed(units)}."
    return Marked(marked.student, (), (Problem("unrecognized", message),))


def minority_units(students: Sequence[Marked]) -> list[str]:
    """Those attempted by no more than half of the students who attempted anything."""
    active = [tried for m in students if (tried := {u.unit for u in m.marks if _is_attempt(u)})]
    units = dict.fromkeys(mark.unit for marked in students for mark in marked.marks)
    return [u for u in units if active and 2 * sum(u in tried for tried in active) <= len(active)]


def _is_attempt(mark: UnitMark) -> bool:
    return mark.score is not None and NOT_ATTEMPTED not in mark.notes
