"""One file of one student, marked as one notebook of an assignment."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from grader.classroom.examiner import Examiner
from grader.classroom.nbcourse.autograded import cell_output
from grader.classroom.nbcourse.execution import doubts, is_harmless, run_notebook, score_test
from grader.classroom.nbcourse.gradebook import Notebook
from grader.classroom.nbcourse.kernel import Output
from grader.classroom.nbcourse.restoring import Cell, restore
from grader.classroom.nbcourse.settings import Settings
from grader.report import terminal
from grader.report.model import Report, Result
from grader.submission import Submission


class Scores(NamedTuple):
    """What the gradebook takes from one notebook, by grade id."""

    points: dict[str, float | None]  # None where a person has to decide
    unanswered: frozenset[str] = frozenset()


class Paper(NamedTuple):
    cells: list[Cell]
    scores: Scores
    report: Report = Report(())
    notes: tuple[str, ...] = ()

    @property
    def is_untouched(self) -> bool:
        answers = {c.role.name: c for c in self.cells if c.role and c.role.is_answer}
        changed = [cell for name, cell in answers.items() if name not in self.scores.unanswered]
        # An answer that was not found may be in another cell, which only its points can show.
        is_absent = not any(cell.is_found for cell in changed) and not any(
            self.scores.points.values()
        )
        is_blank = bool(answers) and (not changed or is_absent)
        return is_blank and all(result.status == "todo" for result in self.report.exercises)

    @property
    def score(self) -> float:
        return sum(points or 0.0 for points in self.scores.points.values())

    @property
    def signature(self) -> Hashable:
        by_hand = (c.source for c in self.cells if c.role and c.role.is_answer and c.role.grade_key)
        return *sorted(self.scores.points.items()), *by_hand


def mark_paper(
    examiner: Examiner,
    notebook: Notebook,
    work: Submission,
    cells: list[Cell],
    files: Callable[[], Mapping[str, bytes]],
    settings: Settings,
) -> Paper:
    restore(cells, notebook.cells, settings.without_hidden_tests)
    if work.source.is_notebook:
        work = work._replace(source=work.source._replace(cells=tuple(map(_code, cells))))
    wanted = {role.exercise for role in notebook.cells}
    report = Report.combine(examiner.report(work, unit, wanted) for unit in notebook.units)
    results = {result.id: result for result in report.exercises}
    real: dict[int, list[Output]] = {}
    if any(role.must_run for role in notebook.cells):
        real, shown = run_notebook(examiner, notebook.key, cells, files(), settings)
        for position, outputs in shown.items():
            cells[position].outputs = [cell_output(_calmed(o, settings)) for o in outputs]
    points: dict[str, float | None] = {}
    unanswered, notes = set(), []
    for position, cell in enumerate(cells):
        if not (role := cell.role):
            continue
        if role.is_answer and cell.source.strip() == role.source.strip():
            unanswered.add(role.name)
        score: float | str | None = 0.0 if role.name in unanswered else None
        if role.is_test:
            score = (
                role.points if role.is_generated else score_test(role, real.get(position), settings)
            )
        if result := results.get(role.exercise):
            cell.outputs.append(cell_output(_verdict(result)))
            score = score if result.passed else 0.0
        if isinstance(score, str):
            notes.append(score)
        if role.grade_key:
            points[role.name] = None if isinstance(score, str) else score
    if any(r.is_test and r.must_run and points[r.name] != r.points for r in notebook.cells):
        notes += doubts(cells, real)
    return Paper(cells, Scores(points, frozenset(unanswered)), report, tuple(notes))


def unmarked_paper(notebook: Notebook, reason: str, score: float | None) -> Paper:
    """Stands in for a notebook that is not there to mark, so that formgrader has one to show."""
    cells = [Cell("raw", reason)]
    restore(cells, notebook.cells, str)
    return Paper(cells, Scores({role.name: score for role in notebook.cells if role.grade_key}))


def _code(cell: Cell) -> str:
    return "" if cell.cell_type != "code" or (cell.role and cell.role.is_test) else cell.source


def _calmed(output: Output, settings: Settings) -> Output:
    is_calm = output.kind == "stderr" and is_harmless(output.text, settings)
    return output._replace(kind="stdout") if is_calm else output


def _verdict(result: Result) -> Output:
    text = terminal.cell_verdict(result.id, result)
    return Output("stdout", text) if result.passed else Output("error", text, "NotPassed")
