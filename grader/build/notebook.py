"""A unit as a notebook, in plain data: importing nbformat would take most of a second."""

import hashlib
import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from grader.pack import Exercise, Unit

Cell = dict[str, Any]
Notebook = dict[str, Any]

KERNEL = "python3"
HOW_TO_WORK = (
    "Run the cells from the top. Write each function in its cell, run that cell, then run the "
    "`check` below it: it tries your function on practice cases and says what to fix."
)


def practice_notebook(unit: Unit, figures: Sequence[str] = ()) -> Notebook:
    return notebook_of(unit_cells(unit, figures))


def unit_cells(unit: Unit, figures: Sequence[str]) -> list[Cell]:
    title, _, idea = unit.introduction.partition("\n")
    opening = [f"# {as_markdown(title)}", as_markdown(idea.strip()), HOW_TO_WORK]
    tools = "from grader import check, plot" if figures else "from grader import check"
    cells = [
        text_cell("introduction", _paragraphs(opening)),
        code_cell("imports", _paragraphs([unit.imports, tools])),
    ]
    for exercise in unit.exercises:
        cells += [
            text_cell(f"task-{exercise.name}", _task_text(exercise)),
            code_cell(answer_name(exercise), exercise.stub.rstrip()),
            code_cell(f"check-{exercise.name}", f'check({exercise.name}, "{exercise.id}")'),
        ]
    if figures:
        cells.append(text_cell("figures", "## Figures\n\nThese are drawn with your own functions."))
        cells += [code_cell(f"figure-{name}", f'plot("{name}")') for name in figures]
    return cells


def answer_name(exercise: Exercise) -> str:
    return f"answer-{exercise.name}"


def notebook_of(cells: list[Cell]) -> Notebook:
    kernel = {"display_name": "Python 3", "language": "python", "name": KERNEL}
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}


def text_cell(name: str, source: str) -> Cell:
    return {"cell_type": "markdown", "id": cell_id(name), "metadata": {}, "source": source}


def code_cell(name: str, source: str) -> Cell:
    return {**text_cell(name, source), "cell_type": "code", "execution_count": None, "outputs": []}


def cell_id(name: str) -> str:
    """The same id at every build. The format allows up to 64 ASCII letters, digits, - and _."""
    if re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name):
        return name
    return hashlib.sha256(name.encode()).hexdigest()[:32]


def as_markdown(prose: str) -> str:
    """Docstring prose, with what Markdown or MathJax would act on made literal."""

    def literal(match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        return "<span>&#36;</span>" if match[0] == "$" else f"\\{match[0]}"

    code = r"(?P<code>`[^`]+`|^ {4}.*)"
    return re.sub(rf"{code}|[*<$~]|\b_|(?<=\])\(", literal, prose, flags=re.MULTILINE)


def points_text(points: int) -> str:
    return f"{points} point{'' if points == 1 else 's'}"


def _task_text(exercise: Exercise) -> str:
    """The idea that opens the docstring, leading into the formula. The stub holds the details."""
    summary, *rest = exercise.task.split("\n\n")
    idea = list(takewhile(lambda text: not text.startswith((" ", ">>>", "Example")), rest))
    formula = [*map(as_markdown, idea), f"$${exercise.formula}$$"] if exercise.formula else []
    heading = f"## `{exercise.name}` ({points_text(exercise.points)})"
    return _paragraphs([heading, as_markdown(summary), *formula])


def _paragraphs(texts: Sequence[str]) -> str:
    return "\n\n".join(filter(None, texts))
