"""From what a learner types (units, exercises, files, folders) to the work to grade."""

import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.engine import Attempt
from grader.errors import InputError
from grader.pack import PACK_FILENAME, Exercise, Pack
from grader.submission import SUFFIXES, Source, Submission, read_source, read_submission
from grader.units import defined_functions, fitting_units, unit_named, unit_of
from grader.workspace import pack_for, workspace_in


class Target(NamedTuple):
    path: Path
    exercises: Sequence[Exercise]

    def attempt(self) -> Attempt:
        return Attempt(_read(self.path), self.exercises)


def _read(path: Path) -> Submission:
    """A file that cannot be read fails its own exercises and no others."""
    try:
        return read_submission(path)
    except FileNotFoundError:
        if renamed := _renamed(path):
            advice = f"There is no {path.name}. If {renamed} is your work, give it that name."
            return Submission(Source(path.name, (), unreadable=advice), {})
        return Submission(Source(path.name, ()), {})
    except (InputError, OSError) as error:
        return Submission(Source(path.name, (), unreadable=str(error)), {})


def _renamed(path: Path) -> str | None:
    """A file such as `linear (1).py` or `linear.py.txt`."""
    pattern = re.compile(rf"(?i)(?!\.).*{re.escape(path.stem)}.*\.(py|ipynb)(\.txt)?")
    return min((p.name for p in path.parent.glob("*") if pattern.fullmatch(p.name)), default=None)


def _where_to_go(folder: Path) -> str:
    nearby = [*folder.resolve().parents, *sorted(folder.glob("*"))]
    if found := next((p for p in nearby if os.path.isfile(p / PACK_FILENAME)), None):
        return f"There is a workspace nearby: cd {shlex.quote(os.path.relpath(found))}"
    return "Go to your workspace, or make one with `grade init DIR`."


class Selection(NamedTuple):
    pack: Pack
    targets: list[Target]

    def target_of(self, exercise_id: str) -> Target:
        """The file that holds an exercise: one asked for, or one beside it that it imports."""
        exercise = self.pack.exercises[exercise_id]
        paths = [t.path for t in self.targets if t.exercises[0].unit == exercise.unit]
        beside = self.targets[0].path.with_name(f"{exercise.unit}.py")
        return Target(paths[0] if paths else beside, [exercise])


def select(words: Sequence[str], pack: Pack | None = None) -> Selection:
    workspace = workspace_in(Path())
    first = next((path for path in map(Path, words) if path.exists()), workspace)
    pack = pack or pack_for(workspace_in(first) if first.is_dir() else first.parent)
    targets = [t for word in words for t in _resolve(word, workspace, pack)]
    merged: dict[Path, dict[str, Exercise]] = {}
    for path, exercises in targets if words else _in_folder(workspace, pack, by_content=False):
        merged.setdefault(path, {}).update((exercise.id, exercise) for exercise in exercises)
    return Selection(pack, [Target(path, list(chosen.values())) for path, chosen in merged.items()])


def _resolve(word: str, workspace: Path, pack: Pack) -> list[Target]:
    path = Path(word)
    if path.is_file() and path.suffix.lower() in SUFFIXES:
        return [_of_file(path, pack)]
    if exercises := exercises_named(word, pack):
        unit_file = _unit_files(workspace, pack).get(exercises[0].unit)
        if unit_file:
            return [Target(unit_file, exercises)]
        if not path.is_dir():
            raise InputError(
                f"There is no {exercises[0].unit}.py in {workspace.resolve()}. "
                f"{_where_to_go(workspace)}"
            )
    if path.is_dir():
        return _in_folder(workspace_in(path), pack, by_content=True)
    if path.exists():
        raise InputError(f"{word} is neither a .py nor an .ipynb file.")
    if path.suffix.lower() in SUFFIXES and (workspace / path).is_file():
        return [_of_file(workspace / path, pack)]
    raise unknown_name(word, pack)


def exercises_named(word: str, pack: Pack) -> list[Exercise]:
    """A unit's exercises, or the one with this id or, where that is unique, this function name."""
    word = word.casefold()
    everything = pack.exercises.values()
    named = [e for e in everything if word in (e.unit.casefold(), e.id.casefold())]
    functions = [e for e in everything if word == e.name.casefold()]
    if not named and len(functions) > 1:
        raise InputError(f"{word} could be {' or '.join(e.id for e in functions)}.")
    return named or functions


class UnknownName(InputError):
    def __init__(self, word: str, known: list[str]) -> None:
        super().__init__(word)
        self.word, self.known = word, known

    def __str__(self) -> str:
        from difflib import get_close_matches

        swapped = [name for name in self.known if sorted(name) == sorted(self.word)]
        near = swapped or get_close_matches(self.word, self.known, n=1)
        advice = f"Did you mean {near[0]}?" if near else "`grade list` shows the names."
        return f"There is no unit, exercise, file or folder named {self.word}. {advice}"


def unknown_name(word: str, pack: Pack) -> UnknownName:
    names = [*pack.units, *pack.exercises, *(e.name for e in pack.exercises.values())]
    return UnknownName(word, names)


def _of_file(path: Path, pack: Pack) -> Target:
    return Target(path, pack.units[unit_of(read_source(path), pack)].exercises)


def _in_folder(folder: Path, pack: Pack, by_content: bool) -> list[Target]:
    files = _unit_files(folder, pack)
    targets = [Target(files[u], pack.units[u].exercises) for u in pack.units if u in files]
    if not targets and by_content:
        sources = {path: _read(path).source for path in _code_files(folder)}
        targets = [
            _of_file(p, pack) for p, source in sources.items() if fitting_units(source, pack)
        ]
    if not targets:
        raise InputError(
            f"There are no unit files, such as {next(iter(pack.units))}.py, in "
            f"{folder.resolve()}. {_where_to_go(folder)}"
        )
    return targets


def _code_files(folder: Path) -> list[Path]:
    return sorted(p for p in folder.iterdir() if p.suffix.lower() in SUFFIXES and p.is_file())


def _unit_files(folder: Path, pack: Pack) -> dict[str, Path]:
    """Each unit's file. Of a module and a notebook, the one with more written in it counts.

    A workspace, known by its pack, is due every unit: a deleted file is named all the same.
    """
    found: dict[str, list[Path]] = {}
    for path in _code_files(folder):
        if unit := unit_named(path.name, pack):
            found.setdefault(unit, []).append(path)
    files = {u: max(paths, key=_effort) if paths[1:] else paths[0] for u, paths in found.items()}
    if not files or not (folder / PACK_FILENAME).exists():
        return files
    suffix = next(iter(files.values())).suffix
    return {unit: files.get(unit, folder / f"{unit}{suffix}") for unit in pack.units}


def _effort(path: Path) -> tuple[int, float]:
    source = _read(path).source
    blanks = sum(cell.count("raise NotImplementedError") for cell in source.cells)
    return len(defined_functions(source)) - blanks, path.stat().st_mtime
