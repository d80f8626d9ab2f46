"""A three-way merge of cells: as last generated, as the instructor has them, as generated now."""

import hashlib
from typing import Any, Literal, NamedTuple

from grader.build.notebook import Cell

OnConflict = Literal["stop", "keep", "replace"]
Baseline = dict[str, dict[str, Any]]  # the fields of each generated cell, by its key


class Merge(NamedTuple):
    cells: list[Cell]
    conflicts: list[str]  # the cells that both sides changed


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def key_of(cell: Cell) -> str:
    """A grade id outlives a cut and paste, which a cell's own id may not."""
    return cell["metadata"].get("nbgrader", {}).get("grade_id") or f"#{cell.get('id')}"


def baseline_of(cells: list[Cell]) -> Baseline:
    return {key_of(cell): _fields(cell) for cell in cells}


def merge(baseline: Baseline, edited: list[Cell], fresh: list[Cell], keep_edits: bool) -> Merge:
    """Each side's changes, in the instructor's order. `keep_edits` settles the conflicts."""
    generated = {key_of(cell): cell for cell in fresh}
    merged = Merge([], [])
    for cell in edited:
        key, has = key_of(cell), _fields(cell)
        had, update = baseline.get(key, {}), generated.get(key)
        if update:
            wants = _fields(update)
            changed = [field for field in has if wants[field] not in (had.get(field), has[field])]
            clashing = [field for field in changed if has[field] != had.get(field)]
            taken = [field for field in changed if not (keep_edits and field in clashing)]
            merged.cells.append(_updated(cell, update, taken))
            is_conflict = bool(clashing)
        else:  # the instructor's own cell, or one that the course has dropped
            is_conflict = bool(had) and has != had
            if not had or (is_conflict and keep_edits):
                merged.cells.append(cell)
        if is_conflict:
            merged.conflicts.append(key.removeprefix("#"))
    _insert_new(merged.cells, generated, baseline)
    return merged


def _fields(cell: Cell) -> dict[str, Any]:
    points = cell["metadata"].get("nbgrader", {}).get("points")
    return {"text": digest(cell["cell_type"] + cell["source"]), "points": points}


def _updated(cell: Cell, update: Cell, fields: list[str]) -> Cell:
    metadata = dict(cell["metadata"])
    if "points" in fields:
        metadata["nbgrader"] = update["metadata"]["nbgrader"]
    return {**(update if "text" in fields else cell), "metadata": metadata}


def _insert_new(cells: list[Cell], generated: dict[str, Cell], baseline: Baseline) -> None:
    """A new cell follows the one that it follows in the course. A deleted one stays deleted."""
    position = 0
    for key, cell in generated.items():
        keys = [key_of(each) for each in cells]
        if key in keys:
            position = keys.index(key) + 1
        elif key not in baseline:
            cells.insert(position, cell)
            position += 1
