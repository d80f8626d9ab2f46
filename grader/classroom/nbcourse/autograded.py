"""Writing autograded/<student>/<assignment>, which formgrader and generate_feedback read."""

import json
import re
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.classroom.nbcourse.gradebook import Notebook, Tracked
from grader.classroom.nbcourse.kernel import Output
from grader.classroom.nbcourse.restoring import Cell
from grader.files import write_if_changed

TIMESTAMP, SECRET = "timestamp.txt", "submission_secret.txt"
BASE64 = re.compile(r"[A-Za-z0-9+/=\s]*")


def cell_output(output: Output) -> dict[str, Any]:
    kind, text, name = output
    if kind == "error":
        lines = text.rstrip().split("\n")
        return {"output_type": "error", "ename": name, "evalue": lines[-1], "traceback": lines}
    if kind in ("stdout", "stderr"):
        return {"output_type": "stream", "name": kind, "text": text}
    data = {"image/png" if kind == "figure" and BASE64.fullmatch(text) else "text/plain": text}
    if kind == "figure":
        return {"output_type": "display_data", "data": data, "metadata": {}}
    return {"output_type": "execute_result", "data": data, "metadata": {}, "execution_count": None}


def notebook_bytes(notebook: Notebook, cells: Sequence[Cell]) -> bytes:
    """Built afresh, so that nothing odd in a student's file can stop nbgrader later."""
    content = {
        "cells": [_cell_json(position, cell) for position, cell in enumerate(cells)],
        "metadata": {
            **({"kernelspec": notebook.kernelspec} if notebook.kernelspec else {}),
            "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(content, ensure_ascii=False).encode(errors="replace")


def _cell_json(position: int, cell: Cell) -> dict[str, Any]:
    metadata = {"nbgrader": _role_json(cell.role)} if cell.role else {}
    plain = {"cell_type": cell.cell_type, "id": f"cell-{position}", "source": cell.source}
    if cell.cell_type == "code":
        return {**plain, "metadata": metadata, "outputs": cell.outputs, "execution_count": None}
    images = _images(cell.attachments)
    return {**plain, "metadata": metadata, **({"attachments": images} if images else {})}


def _role_json(role: Tracked) -> dict[str, Any]:
    return {
        "schema_version": 3,
        "grade_id": role.name,
        "cell_type": role.cell_type,
        "checksum": role.checksum,
        "grade": bool(role.grade_key) and not role.is_task,
        "solution": role.is_answer,
        "task": bool(role.is_task),
        "locked": bool(role.is_locked),
        **({} if role.points is None else {"points": role.points}),
    }


def _images(attachments: Any) -> dict[str, dict[str, str]]:
    """A photo of a handwritten answer is one."""
    images = {}
    with suppress(AttributeError, TypeError):
        for name, forms in attachments.items():
            for kind, data in forms.items():
                if re.fullmatch(r"image/[\w+]+", kind) and BASE64.fullmatch("".join(data)):
                    images[name] = {kind: "".join(data)}
    return images


def has_other_answers(path: Path, cells: Sequence[Cell]) -> bool:
    """Whether the notebook that was marked last time, if there is one, answered otherwise."""
    answers = {cell.role.name: cell.source for cell in cells if cell.role and cell.role.is_answer}
    with suppress(OSError, ValueError, KeyError, TypeError):
        for cell in json.loads(path.read_bytes())["cells"]:
            name = cell["metadata"].get("nbgrader", {}).get("grade_id")
            if name in answers and "".join(cell["source"]) != answers[name]:
                return True
    return False


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Make the folder hold these files and no others. Of two that collide, the first stays."""
    folder.mkdir(parents=True, exist_ok=True)
    stale = {path for path in folder.rglob("*") if not path.is_dir()}
    for name, content in files:
        path = folder / name
        with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
            if "/" in name:
                path.parent.mkdir(parents=True, exist_ok=True)
            write_if_changed(path, content)
            stale.discard(path)
    # `nbgrader release_feedback` stops at work that did not come through the exchange, for these.
    for name, text in ((TIMESTAMP, ""), (SECRET, secrets.token_hex(32))):
        if not (folder / name).exists():
            write_if_changed(folder / name, text)
    for path in stale - {folder / TIMESTAMP, folder / SECRET}:
        path.unlink(missing_ok=True)
