"""Counting a class's marks: who scored what, passed what, and made which mistake."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from grader.classroom.model import Marked, Student, UnitMark
from grader.report.model import Cause


class UnitTally:
    def __init__(self, name: str, max_score: float) -> None:
        self.name, self.max_score = name, max_score
        self.scores: list[tuple[float, Student]] = []
        self.statuses: dict[str, Counter[str]] = defaultdict(Counter)  # by exercise
        self.failing: dict[str, list[Student]] = defaultdict(list)
        # For each cause, without its message: the students who show it in each exercise.
        self.causes: dict[Cause, dict[str, list[Student]]] = defaultdict(lambda: defaultdict(list))

    def add(self, student: Student, mark: UnitMark) -> None:
        if mark.score is None:
            return
        self.scores.append((mark.score, student))
        verdicts: list[tuple[str, str]] = [(r.name, r.status) for r in mark.report.exercises]
        tests = [item for item in mark.items if item.passed is not None]
        verdicts += [(test.label, "passed" if test.passed else "wrong") for test in tests]
        for exercise, status in verdicts:
            self.statuses[exercise][status] += 1
            if status != "passed":
                self.failing[exercise].append(student)
        for result in mark.report.exercises:
            for cause in dict.fromkeys(cause._replace(message="") for cause in result.causes):
                self.causes[cause][result.name].append(student)

    def students_with(self, cause: Cause) -> list[Student]:
        return sorted({student for some in self.causes[cause].values() for student in some})

    def commonest_causes(self) -> list[Cause]:
        return sorted(self.causes, key=lambda c: (-len(self.students_with(c)), c.id, c.summary))


def tally(students: Sequence[Marked]) -> list[UnitTally]:
    units: dict[str, UnitTally] = {}
    for student, marks, _ in students:
        for mark in marks:
            if mark.unit not in units:
                units[mark.unit] = UnitTally(mark.unit, mark.max_score)
            units[mark.unit].add(student, mark)
    return list(units.values())


def topics(units: Sequence[UnitTally]) -> list[tuple[str, list[str], list[Student]]]:
    """Each quiz topic with what was done and by whom, the commonest first."""
    done: dict[str, dict[str, None]] = defaultdict(dict)
    students: dict[str, set[Student]] = defaultdict(set)
    for unit in units:
        for cause in unit.commonest_causes():
            if cause.mistake:
                done[cause.mistake][cause.summary] = None
                students[cause.mistake].update(unit.students_with(cause))
    found = [(topic, list(done[topic]), sorted(students[topic])) for topic in done]
    return sorted(found, key=lambda entry: (-len(entry[2]), entry[0]))
