"""The task of marking one student of an nbgrader course. It leaves the gradebook to its caller."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.classroom.candidates import (
    NOT_ATTEMPTED,
    Candidate,
    Choice,
    choose,
    nothing_usable,
    read_candidates,
)
from grader.classroom.contents import Contents, OverLimit
from grader.classroom.examiner import Examiner, Setup
from grader.classroom.fitting import naming_notes, units_of
from grader.classroom.model import Entry, Problem, Student
from grader.classroom.nbcourse.autograded import (
    SECRET,
    TIMESTAMP,
    has_other_answers,
    notebook_bytes,
    write_folder,
)
from grader.classroom.nbcourse.gradebook import Assignment, Notebook, is_copied
from grader.classroom.nbcourse.lateness import parse_timestamp
from grader.classroom.nbcourse.paper import Paper, Scores, mark_paper, unmarked_paper
from grader.classroom.nbcourse.restoring import read_cells
from grader.classroom.nbcourse.settings import Settings
from grader.classroom.pool import Done
from grader.errors import InputError
from grader.report.model import Report
from grader.run import limits
from grader.units import mentions

# What a notebook's files may take of a worker's scratch folder.
FILES_BYTES, FILES_COUNT = limits.SCRATCH_BYTES * 3 // 4, limits.SCRATCH_ENTRIES // 4


class Submitted(NamedTuple):
    """One student's assignment as it was marked, before manual scores and penalties."""

    scores: dict[str, Scores]  # by notebook key; empty when the gradebook is to stay as it is
    problem: Problem | None = None
    timestamp: datetime | None = None
    report: Report = Report(())
    file: str = ""
    notes: tuple[str, ...] = ()
    is_revised: bool = False  # since it was last marked, which no timestamp need show


Result = tuple[Student, dict[str, Submitted]]  # by assignment name


class CourseTask(NamedTuple):
    setup: Setup
    settings: Settings
    student: Student
    folders: tuple[tuple[Assignment, Path], ...]

    def __call__(self, is_alone: bool) -> Done[Result]:
        examiner = Examiner(self.setup, self.student.id, is_alone)
        results = {}
        for assignment, folder in self.folders:
            marking = _Marking(examiner, self.settings, assignment, folder)
            target = self.settings.folder("autograded", self.student.id, assignment.name)
            results[assignment.name] = marking.mark()._replace(is_revised=marking.revises(target))
            examiner.ledger.save()
            if not examiner.wants_retry:
                write_folder(target, marking.autograded_files())
        is_revised = any(submitted.is_revised for submitted in results.values())
        is_recalled = examiner.ledger.is_all_recalled and not is_revised
        return Done((self.student, results), is_recalled, examiner.wants_retry)

    def failed(self, problem: Problem) -> Result:
        return self.student, {each.name: Submitted({}, problem) for each, _ in self.folders}


class _Marking:
    def __init__(
        self, examiner: Examiner, settings: Settings, assignment: Assignment, folder: Path
    ) -> None:
        self._examiner, self._settings, self._assignment = examiner, settings, assignment
        self._folder = folder
        self._contents = Contents([])
        self._papers: dict[str, Paper] = {}

    def mark(self) -> Submitted:
        notebooks = self._assignment.notebooks
        outcomes = self._outcomes()
        chosen = [outcome for outcome in outcomes if isinstance(outcome, Choice)]
        notes = [note for choice in chosen for note in (*choice.notes, *choice.verdict.notes)]
        for choice in chosen:
            notes += naming_notes(choice.candidate.work.source, self._examiner.pack)
        problems = []
        for notebook, outcome in zip(notebooks, outcomes, strict=True):
            if isinstance(outcome, Choice):
                self._papers[notebook.key] = outcome.verdict
            elif chosen and outcome.status == "unrecognized":
                notes.append(f"{notebook.name}.ipynb was not handed in, and counts as zero.")
                self._papers[notebook.key] = unmarked_paper(notebook, notes[-1], 0.0)
            else:
                problems.append(outcome)
                self._papers[notebook.key] = unmarked_paper(notebook, outcome.message, None)
        if chosen and all(choice.verdict.is_untouched for choice in chosen):
            notes.append(NOT_ATTEMPTED)
        notes += self._contents.problems[:1] if chosen else []
        timestamp = None
        for file in (file for file in self._contents.files if file.name == TIMESTAMP):
            try:
                timestamp = parse_timestamp(self._contents.read(file))
            except InputError as error:
                notes.append(str(error))
        return Submitted(
            {key: paper.scores for key, paper in self._papers.items()},
            problems[0] if problems else None,
            timestamp,
            Report.combine(choice.verdict.report for choice in chosen),
            ", ".join(dict.fromkeys(choice.candidate.file.name for choice in chosen)),
            tuple(dict.fromkeys(notes)),
        )

    def revises(self, autograded: Path) -> bool:
        return any(
            has_other_answers(autograded / f"{each.name}.ipynb", self._papers[each.key].cells)
            for each in self._assignment.notebooks
        )

    def _outcomes(self) -> list[Choice[Paper] | Problem]:
        provided = self._assignment.provided
        modules = {name: path.read_bytes() for name, path in provided.items() if name[-3:] == ".py"}
        try:
            self._contents = Contents([Entry("", self._folder)])
            found = [
                c for c in read_candidates(self._contents, modules) if c.file.name not in provided
            ]
            return [self._outcome(notebook, found) for notebook in self._assignment.notebooks]
        except OverLimit as error:
            return [Problem("unreadable", str(error))] * len(self._assignment.notebooks)

    def _outcome(self, notebook: Notebook, found: list[Candidate]) -> Choice[Paper] | Problem:
        filename = f"{notebook.name}.ipynb"
        fitting = [
            c._replace(is_named=c.file.name == filename) for c in found if self._fits(c, notebook)
        ]
        if not fitting and not self._assignment.notebooks[1:]:
            # The only notebook of an assignment may have any name, unless it is another unit's.
            fitting = [
                c
                for c in found
                if c.work.source.unreadable or (c.work.source.is_notebook and not notebook.units)
            ]
        if not fitting:
            files = [f for f in self._contents.files if f.name not in (TIMESTAMP, SECRET)]
            return nothing_usable(self._contents, files, notebook.name)
        return choose(fitting, partial(self._paper, notebook))

    def _fits(self, candidate: Candidate, notebook: Notebook) -> bool:
        source = candidate.work.source
        if candidate.file.name in (f"{each.name}.ipynb" for each in self._assignment.notebooks):
            return candidate.file.name == f"{notebook.name}.ipynb"
        named = [n.name for n in self._assignment.notebooks if mentions(source.filename, n.name)]
        if named and source.is_notebook:
            return max(named, key=len) == notebook.name
        return bool({*notebook.units} & {*units_of(source, self._examiner.pack)})

    def _paper(self, notebook: Notebook, candidate: Candidate) -> Paper:
        cells = read_cells(candidate.work.source, self._contents.read(candidate.file))
        files = partial(
            self._working_files, candidate.file.name.removesuffix(candidate.file.basename)
        )
        return mark_paper(self._examiner, notebook, candidate.work, cells, files, self._settings)

    def _working_files(self, folder: str) -> dict[str, bytes]:
        """The instructor's files, and as many of those beside the notebook as there is room for."""
        files = {name: path.read_bytes() for name, path in self._assignment.provided.items()}
        room = FILES_BYTES - sum(map(len, files.values()))
        for file in sorted(self._contents.files, key=lambda file: file.size):
            name = file.name.removeprefix(folder)
            fits = file.size <= min(room, limits.FILE_BYTES) and len(files) < FILES_COUNT
            is_wanted = is_copied(self._settings, name) and name not in (*files, TIMESTAMP, SECRET)
            if file.name.startswith(folder) and fits and is_wanted:
                with suppress(InputError):
                    files[name] = self._contents.read(file)
                    room -= file.size
        return files

    def autograded_files(self) -> Iterator[tuple[str, bytes]]:
        provided = self._assignment.provided
        for notebook in self._assignment.notebooks:
            yield (
                f"{notebook.name}.ipynb",
                notebook_bytes(notebook, self._papers[notebook.key].cells),
            )
        yield from ((name, path.read_bytes()) for name, path in provided.items())
        for file in self._contents.files:
            if (
                not file.is_in_zip
                and file.name not in provided
                and is_copied(self._settings, file.name)
            ):
                with suppress(InputError):  # it is still in submitted/
                    yield file.name, self._contents.read(file)
