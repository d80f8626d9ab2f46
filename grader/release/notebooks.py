"""What a release generates from the course: each unit's source notebook and practice pack."""

from pathlib import Path
from typing import NamedTuple

from grader.build.course import Course, load_course
from grader.build.notebook import (
    Cell,
    Notebook,
    answer_name,
    cell_id,
    code_cell,
    notebook_of,
    text_cell,
    unit_cells,
)
from grader.pack import Pack
from grader.plotting.catalog import figure_names
from grader.release.generated import TEST_SOURCE
from grader.release.practice import PracticePacks
from grader.release.references import solved_source

SETUP = (
    "This notebook needs Slopewise, from the `.whl` file that your instructor hands out, and the "
    "`practice.pack` that came in the same folder."
)
MARKING = """\
## Marking

The cells below carry the points. Here they try the practice cases, so **Validate** shows how you \
stand. For marks they try other cases of the same kind. The last definition of each function in \
the saved notebook counts, and only what it needs is run.

Keep this notebook's name. If you import a file of your own, keep it in this folder and hand it \
in too."""
QUIZ = """\
# Practice quiz

Short questions on the ideas behind the commonest mistakes. Run the cell and type each answer. \
Run it again on another day to review what is due. Nothing here is marked or handed in."""


class Assignment(NamedTuple):
    name: str
    notebook: Notebook
    practice_pack: bytes
    has_quiz_topics: bool


def build_assignment(course_root: Path, practice: PracticePacks, unit: str) -> Assignment:
    course = load_course(course_root)
    pack = practice.of(course, unit)
    return Assignment(unit, source_notebook(course, pack, unit), pack.content, _names_topics(pack))


def source_notebook(course: Course, pack: Pack, name: str) -> Notebook:
    unit = pack.units[name]
    cells = {cell["id"]: cell for cell in unit_cells(unit, figure_names(pack, name))}
    cells["introduction"]["source"] += f"\n\n{SETUP}"
    functions = {exercise.name for exercise in unit.exercises}
    # Tests come last, so that Validate sees the last definition of each function.
    tests = [text_cell("marking", MARKING)]
    for exercise in unit.exercises:
        answer = cells[cell_id(answer_name(exercise))]
        answer["source"] = solved_source(
            course.solutions, course.units[name].text, exercise, functions
        )
        _track(answer, exercise.name, solution=True)
        test = code_cell(f"test-{exercise.name}", TEST_SOURCE.format(exercise_id=exercise.id))
        _track(test, f"test_{exercise.name}", grade=True, locked=True, points=exercise.points)
        tests.append(test)
    return notebook_of([*cells.values(), *tests])


def quiz_notebook() -> Notebook:
    drill = code_cell("drill", "from mistakes_quiz import drill\n\ndrill()")
    return notebook_of([text_cell("introduction", QUIZ), drill])


def _track(cell: Cell, grade_id: str, **role: int) -> None:
    no_role = dict.fromkeys(("grade", "solution", "locked", "task"), False)
    cell["metadata"]["nbgrader"] = {"schema_version": 3, "grade_id": grade_id, **no_role, **role}


def _names_topics(pack: Pack) -> bool:
    tables = (pack.mistakes(exercise) for exercise in pack.exercises.values())
    return any(cause["mistake"] for table in tables for cause in table["causes"])
