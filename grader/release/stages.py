"""The steps that a released course's nbgrader_config.py adds to nbgrader's own."""

import os
import shutil
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from nbgrader import utils
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearHiddenTests, Execute, NbGraderPreprocessor
from traitlets import List

from grader.errors import GraderFault
from grader.release.generated import is_generated_test
from grader.release.graded import NotPassed
from grader.release.leaks import refuse_copied_solutions
from grader.release.merging import digest
from grader.secret import pack_path

Resources = dict[str, Any]
Processed = tuple[NotebookNode, Resources]
STAMP = "slopewise_release"


def stamp_of(notebook: NotebookNode) -> str:
    return digest("\0".join(cell.source for cell in notebook.cells if cell.source.strip()))


class SealRelease(NbGraderPreprocessor):
    """Lets no solution out, and lets `grade release` notice a later edit of the student version."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Processed:
        ignore = CourseDirectory(config=self.config).ignore
        refuse_copied_solutions(Path(resources["metadata"]["path"]), ignore)
        nb.metadata[STAMP] = stamp_of(nb)
        return nb, resources


def adopt_renamed_notebook(notebooks: list[str], **_: str) -> None:
    """Copy `Copy of linear (1).ipynb` to the name that nbgrader marks, where there is no doubt.

    nbgrader calls this in the course's folder, and goes on with the list as it is left.
    """
    folder = Path(notebooks[0]).parent
    unit, expected = folder.name, folder / f"{folder.name}.ipynb"
    fitting = [path for path in notebooks if unit in Path(path).stem.lower()] or notebooks
    if len(fitting) == 1 and pack_path(Path(), unit).exists() and not expected.exists():
        notebooks.append(str(shutil.copyfile(fitting[0], expected)))


class RestoreCells(NbGraderPreprocessor):
    """Gives every tracked cell its role from the gradebook, once, and brings back missing tests.

    It stands in for DeduplicateIds, whose output fails nbgrader's own validation, and for
    `add_missing_cells`, which fails where a test follows a read-only cell.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Processed:
        missing = _tracked_cells(**resources["nbgrader"])
        for cell in reversed(nb.cells):  # of two copies, the later counts
            claim = cell.metadata.pop("nbgrader", None)
            grade_id = str(claim.get("grade_id")) if isinstance(claim, dict) else ""
            if original := missing.pop(grade_id, None):
                cell.metadata["nbgrader"] = original.metadata.nbgrader
                cell.metadata.pop("tags", None)  # a test that is skipped earns its points
                if _is_ours(original):  # else nbgrader warns of every honest test as changed
                    cell.source = original.source
        for cell in missing.values():
            if "points" in cell.metadata.nbgrader:
                self.log.warning("Restoring the missing cell %s", cell.metadata.nbgrader.grade_id)
                if nb.nbformat_minor < 5:
                    del cell["id"]
                nb.cells.append(cell)
        return nb, resources


def _tracked_cells(db_url: str, assignment: str, notebook: str, **_: str) -> dict[str, Any]:
    cells = {}
    with Gradebook(db_url) as gradebook:
        record = gradebook.find_notebook(notebook, assignment)
        tests = {cell.name: cell.max_score for cell in record.grade_cells}
        tasks = {cell.name: cell.max_score for cell in record.task_cells}
        answers, points = {cell.name for cell in record.solution_cells}, tests | tasks
        for source in record.source_cells:
            role = {
                "schema_version": 3,
                "grade_id": source.name,
                "grade": source.name in tests,
                "task": source.name in tasks,
                "solution": source.name in answers,
                "locked": source.locked,
                **({"points": points[source.name]} if source.name in points else {}),
            }
            new_cell = new_code_cell if source.cell_type == "code" else new_markdown_cell
            cells[source.name] = new_cell(source.source)
            cells[source.name].metadata["nbgrader"] = NotebookNode(role)
    return cells


class ExecuteTestsFirst(Execute):
    """Our tests read the saved notebook and run its functions in confined workers.

    The kernel is not confined, so a student's cells run there afterwards, and only where a graded
    cell of the instructor's own may rest on them.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Processed:
        in_order = nb.cells
        self._runs_students_cells = any(map(_needs_students_cells, in_order))
        self._is_kernel_lost = False
        others = [cell for cell in in_order if self._runs_students_cells and not _is_ours(cell)]
        nb.cells = [*filter(_is_ours, in_order), *others]
        # The engine limits each function itself.
        self.timeout_func = lambda cell: None if _is_ours(cell) else self.timeout
        super().preprocess(nb, resources)
        nb.cells = in_order
        return nb, resources

    def setup_kernel(self, **options: Any) -> Any:
        if not self._runs_students_cells:  # nor may a handed-in file pass for a library
            options["env"] = {**os.environ, "PYTHONSAFEPATH": "1"}
            self.extra_arguments.append("--InteractiveShellApp.ignore_cwd=True")
        return super().setup_kernel(**options)

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> Processed:
        if cell.cell_type != "code":
            return cell, resources
        if self._is_kernel_lost:
            cell.outputs = [_error("NotRun", "An earlier cell stopped the kernel.")]
        else:
            self._run(cell, resources, index)
        errors = [output for output in cell.outputs if output.output_type == "error"]
        if utils.is_grade(cell):
            for output in cell.outputs:
                if output.output_type == "stream":
                    output.name = "stdout"  # nbgrader gives no points beside stderr
        # A failed submission is reported and can be run again. A zero would pass unnoticed.
        if _is_ours(cell) and (faults := [e for e in errors if e.ename != NotPassed.__name__]):
            raise GraderFault(f"No mark was given. {faults[0].ename}: {faults[0].evalue}")
        return cell, resources

    def _run(self, cell: NotebookNode, resources: Resources, index: int) -> None:
        try:
            super().preprocess_cell(cell, resources, index)
        except (DeadKernelError, CellTimeoutError):
            self._is_kernel_lost, self.shutdown_kernel = True, "immediate"
            cell.outputs.append(_error("KernelLost", "This cell ended the kernel, or never ended."))


def _needs_students_cells(cell: NotebookNode) -> bool:
    is_graded_code = cell.cell_type == "code" and utils.is_grade(cell)
    return utils.is_task(cell) or (is_graded_code and not _is_ours(cell))


def _is_ours(cell: NotebookNode) -> bool:
    return utils.is_grade(cell) and utils.is_locked(cell) and is_generated_test(cell.source)


def _error(name: str, text: str) -> NotebookNode:
    return new_output("error", ename=name, evalue=text, traceback=[text])


class HideTests(ClearHiddenTests):
    """Keeps hidden tests out of feedback, and with them the errors that would quote them."""

    # Feedback sets this for every stage, and warns of one that does not take it.
    display_data_priority: List = List().tag(config=True)

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> Processed:
        if utils.is_locked(cell) and self._remove_hidden_test_region(cell) and "outputs" in cell:
            cell.outputs = [
                _error(output.ename, f"A test failed with {output.ename}.")
                if output.output_type == "error" and output.ename != NotPassed.__name__
                else output
                for output in cell.outputs
            ]
        return cell, resources
