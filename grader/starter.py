"""Putting stubs into a workspace: all of them at first, or one back in place of some work."""

import ast
import itertools
import json
import re
from collections.abc import Sequence
from pathlib import Path

from grader.build.notebook import code_cell, practice_notebook
from grader.files import write_atomically
from grader.pack import PACK_FILENAME, Exercise, Pack, Unit
from grader.run.splitting import Broken, split_module
from grader.submission import parse_source

COPIES_FOLDER = "backups"


def starter_text(pack: Pack, unit: Unit, as_notebook: bool) -> str:
    if not as_notebook:
        return unit.stub
    from grader.plotting.catalog import figure_names

    return json.dumps(practice_notebook(unit, figure_names(pack, unit.name)), indent=1) + "\n"


def make_workspace(folder: Path, pack: Pack, notebooks: bool) -> tuple[list[Path], list[Path]]:
    """The unit files that were written, and those that were there already."""
    folder.mkdir(parents=True, exist_ok=True)
    written: list[Path] = []
    kept: list[Path] = []
    for unit in pack.units.values():
        path = folder / f"{unit.name}{'.ipynb' if notebooks else '.py'}"
        if path.exists() or path.is_symlink():
            kept.append(path)
        else:
            write_atomically(path, starter_text(pack, unit, notebooks))
            written.append(path)
    if not (folder / PACK_FILENAME).exists():
        write_atomically(folder / PACK_FILENAME, pack.content)
    return written, kept


def reset(path: Path, pack: Pack, exercises: Sequence[Exercise]) -> Path | None:
    """Put the stubs of these exercises back. Returns the copy of the work, if any was replaced."""
    unit, is_notebook = pack.units[exercises[0].unit], path.suffix.lower() == ".ipynb"
    before = path.read_bytes() if path.exists() else None
    if before is None or len(exercises) == len(unit.exercises):
        after = starter_text(pack, unit, is_notebook).encode()
    else:
        parse_source(path.name, before)  # refuses a file that cannot be edited safely
        after = (_reset_in_notebook if is_notebook else _reset_in_module)(before, exercises)
    copy = _keep_copy(path, before) if before not in (None, after) else None
    write_atomically(path, after)
    return copy


def _keep_copy(path: Path, content: bytes) -> Path:
    folder = path.parent / COPIES_FOLDER
    folder.mkdir(exist_ok=True)
    names = (folder / f"{path.stem}-{number}{path.suffix}" for number in itertools.count(1))
    copy = next(name for name in names if not name.exists())
    write_atomically(copy, content)
    return copy


def _reset_in_module(content: bytes, exercises: Sequence[Exercise]) -> bytes:
    text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", errors="surrogateescape"))
    for exercise in exercises:
        text = _with_stub(text, exercise) or f"{text.rstrip()}\n\n\n{exercise.stub}"
    return text.encode(errors="surrogateescape")


def _reset_in_notebook(content: bytes, exercises: Sequence[Exercise]) -> bytes:
    notebook = json.loads(content)
    for exercise in exercises:
        for cell in reversed([cell for cell in notebook["cells"] if cell["cell_type"] == "code"]):
            if text := _with_stub("".join(cell["source"]), exercise):
                cell.update(source=text, outputs=[], execution_count=None)
                break
        else:
            added = code_cell(f"reset-{len(notebook['cells'])}", exercise.stub)
            if not any("id" in cell for cell in notebook["cells"]):
                del added["id"]  # not allowed before notebook format 4.5
            notebook["cells"].append(added)
    return json.dumps(notebook, indent=1).encode()


def _with_stub(text: str, exercise: Exercise) -> str | None:
    """The text with the last definition of this function replaced, or None if it has none."""
    lines = text.split("\n")
    readable = text.encode(errors="replace").decode()
    for piece in reversed(split_module(readable, "")):
        if isinstance(piece, ast.FunctionDef) and piece.name == exercise.name:
            first = min([piece.lineno, *(decorator.lineno for decorator in piece.decorator_list)])
            last = piece.end_lineno
        elif isinstance(piece, Broken) and re.search(rf"def\s+{exercise.name}\b", piece.text):
            first, last = piece.first_line, piece.last_line
        else:
            continue
        return "\n".join([*lines[: first - 1], exercise.stub.rstrip(), *lines[last:]])
    return None
