"""Giving a student's cells their roles again, however they were copied, moved or stripped."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.classroom.nbcourse.gradebook import Tracked
from grader.submission import Source

NOT_FOUND = "This cell was not found in the submission."


@dataclass(eq=False)
class Cell:
    cell_type: str
    source: str
    claims: tuple[object, ...] = ()  # the grade id and the cell ids that it came with
    attachments: Any = None
    role: Tracked | None = None
    is_found: bool = True
    outputs: list[dict[str, Any]] = field(default_factory=list)


def read_cells(source: Source, content: bytes) -> list[Cell]:
    """`source` was parsed from `content`, so the list of cells and their code are sound."""
    if not source.is_notebook:
        return [Cell("code", source.cells[0])]
    cells = []
    for code, raw in zip(source.cells, json.loads(content)["cells"], strict=True):
        metadata = _mapping(raw.get("metadata"))
        claims = (
            _mapping(metadata.get("nbgrader")).get("grade_id"),
            raw.get("id"),
            metadata.get("id"),
        )
        kind = raw["cell_type"] if raw["cell_type"] in ("code", "markdown") else "raw"
        lines = raw.get("source") or ""
        text = code or "".join(map(str, lines if isinstance(lines, list) else [lines]))
        cells.append(Cell(kind, text, claims, raw.get("attachments")))
    return cells


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def restore(cells: list[Cell], tracked: Sequence[Tracked], visible: Callable[[str], str]) -> None:
    """Afterwards each tracked cell is there once, and the locked ones are the instructor's."""
    placed: dict[str, Cell] = {}

    def assign(roles: Sequence[Tracked], fits: Callable[[Tracked, Cell], bool]) -> None:
        for role in reversed(roles):
            # Of two copies the later counts, as it does when the notebook runs.
            free = (cell for cell in reversed(cells) if not cell.role and fits(role, cell))
            if role.name not in placed and (cell := next(free, None)):
                cell.role, placed[role.name] = role, cell

    _drop_blank_copies(cells, tracked)
    assign(tracked, lambda role, cell: role.name in cell.claims[:1])
    assign([r for r in tracked if r.released_id], lambda r, cell: r.released_id in cell.claims[1:])
    texts = {role.name: visible(role.source).strip() for role in tracked}
    assign([r for r in tracked if texts[r.name]], lambda r, c: c.source.strip() == texts[r.name])
    answers = [role for role in tracked if role.is_answer and role.cell_type == "code"]
    may_be_merged = any(role.name not in placed for role in answers)
    for role in (role for role in tracked if role.name in placed and not role.is_answer):
        _reset(cells, placed[role.name], role, keeps_edits=may_be_merged or role.is_generated)
    assign(answers, _defines_the_same)
    _arrange(cells, tracked, placed)
    for role in tracked:
        placed[role.name].cell_type = role.cell_type


def _drop_blank_copies(cells: list[Cell], tracked: Sequence[Tracked]) -> None:
    """An answer cell may have been duplicated first, and then only one of the two filled in."""
    for role in (role for role in tracked if role.is_answer):
        copies = [cell for cell in cells if role.name in cell.claims[:1]]
        blanks = {cell for cell in copies if cell.source.strip() == role.source.strip()}
        if 0 < len(blanks) < len(copies):
            cells[:] = [cell for cell in cells if cell not in blanks]


def _reset(cells: list[Cell], cell: Cell, role: Tracked, keeps_edits: bool) -> None:
    added = set(map(str.strip, cell.source.split("\n"))) - {
        "",
        *map(str.strip, role.source.split("\n")),
    }
    if added and keeps_edits:
        cells.insert(cells.index(cell), Cell(cell.cell_type, cell.source))
    cell.source = role.source


def _defines_the_same(role: Tracked, cell: Cell) -> bool:
    first = re.search(r"^(def|class) +(\w+)", role.source, re.MULTILINE)
    pattern = first and rf"(?m)^{first[1]} +{first[2]}\b"
    return cell.cell_type == "code" and bool(pattern and re.search(pattern, cell.source))


def _arrange(cells: list[Cell], tracked: Sequence[Tracked], placed: dict[str, Cell]) -> None:
    """Bring back what is missing, and move a test below the cells that were above it."""
    last: Cell | None = None
    for role in tracked:
        floor = cells.index(last) if last else -1
        cell = placed.get(role.name)
        if cell and role.is_test and cells.index(cell) < floor:
            cells.remove(cell)
            floor -= 1
        elif cell:
            last = cell if cells.index(cell) > floor else last
            continue
        if not cell:
            # The stub would replace the student's function, wherever that is now.
            notice = f"# {NOT_FOUND}" if role.cell_type == "code" else NOT_FOUND
            text = notice if role.is_answer else role.source
            cell = placed[role.name] = Cell(role.cell_type, text, role=role, is_found=False)
        # An answer may be in any cell without a role, so its test goes below all of those.
        later = (
            at
            for at in range(floor + 1, len(cells))
            if cells[at].role or not (role.is_answer or role.is_test)
        )
        cells.insert(next(later, len(cells)), last := cell)
