"""Keeping `exercises/` in step with the course's source, without touching a learner's work."""

from pathlib import Path
from typing import Any, NamedTuple

from grader.build.course import Course
from grader.build.packing import build_pack
from grader.errors import InputError
from grader.files import write_atomically
from grader.pack import PACK_FILENAME, Pack
from grader.values import Tolerance, close
from grader.workspace import EXERCISES_FOLDER

# Another BLAS rounds differently; that is not drift.
PLATFORM_NOISE = Tolerance(relative=1e-6, absolute=1e-6)


class Update(NamedTuple):
    path: Path
    content: bytes
    holds_work: bool  # the file is neither the old stub nor the new


def pending_updates(course: Course) -> list[Update]:
    """The files of `exercises/` that differ from what the source generates."""
    folder = course.root / EXERCISES_FOLDER
    fresh = build_pack(course)
    try:
        built: Pack | None = Pack.open(folder / PACK_FILENAME)
    except (FileNotFoundError, InputError):
        built = None
    updates = []
    for unit in fresh.units.values():
        path = folder / f"{unit.name}.py"
        text = path.read_text(encoding="utf-8-sig", errors="replace") if path.exists() else None
        old_stub = built.units[unit.name].stub if built and unit.name in built.units else None
        if text != unit.stub:
            updates.append(Update(path, unit.stub.encode(), text not in (None, old_stub)))
    # The pack goes last: after a kill, the old one still tells old stubs from work.
    if not built or not _same_pack(built, fresh):
        updates.append(Update(folder / PACK_FILENAME, fresh.content, holds_work=False))
    return updates


def apply(updates: list[Update]) -> None:
    for update in updates:
        if not update.holds_work:
            update.path.parent.mkdir(exist_ok=True)
            write_atomically(update.path, update.content)


def _same_pack(first: Pack, second: Pack) -> bool:
    return first.names() == second.names() and all(
        first.read(name) == second.read(name)
        or (
            name.startswith(("trials/", "mistakes/"))
            and _same_data(first.json(name), second.json(name))
        )
        for name in first.names()
    )


def _same_data(first: Any, second: Any) -> bool:
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(_same_data(first[k], second[k]) for k in first)
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(_same_data, first, second))
    return close(first, second, PLATFORM_NOISE)
