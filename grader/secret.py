"""The cases that count for marks, kept under `.slopewise/` with the seed that made them."""

import hashlib
import json
import os
import secrets
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from grader.errors import InputError
from grader.files import write_atomically
from grader.pack import INDEX, PACK_FORMAT, Pack
from grader.units import units_among
from grader.workspace import COURSE_SETTINGS, find_course

SECRET_FOLDER = ".slopewise"
SECRET_FORMAT = 1
SEED, CATALOGUE = "seed.json", "units.json"

Mapper = Callable[[Callable[[str], bytes], list[str]], Iterable[bytes]]  # `map`, or a pool's


def marking_pack(
    folder: Path, course_path: Path | None, units: Collection[str], mapper: Mapper
) -> Pack:
    """The secret cases of the named units, built where they are missing or stale.

    `folder` is an nbgrader course or a course's source root. Without `course_path`, the source
    is the one around `folder`; where there is none, the cases are used as they were last built.
    """
    cases = SecretCases(folder, course_path)
    return stored_pack(folder, cases.title, cases.prepare(units, mapper))


def stored_pack(folder: Path, title: str, units: Collection[str]) -> Pack:
    """The units as they were last built, in one pack."""
    parts = [Pack.open(pack_path(folder, unit)) for unit in units]
    entries = [entry for part in parts for entry in part.json(INDEX)["units"]]
    index = {"format": PACK_FORMAT, "title": title, "units": entries}
    members = {name: part.read(name) for part in parts for name in part.names()}
    return Pack.from_members({**members, INDEX: json.dumps(index).encode()})


def has_secret_cases(folder: Path) -> bool:
    return (folder / SECRET_FOLDER / CATALOGUE).is_file()


def stored_title(folder: Path) -> str:
    return _read(folder / SECRET_FOLDER / CATALOGUE)["title"]


def stored_seed(folder: Path) -> int:
    return _read(folder / SECRET_FOLDER / SEED)["seed"]


def private_folder(path: Path) -> Path:
    """Make a folder that only its owner can open and that git ignores."""
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (path / ".gitignore").exists():
        write_atomically(path / ".gitignore", "*\n")
    return path


class SecretCases:
    """One pack a unit, each with a digest of the source files that it was built from."""

    def __init__(self, folder: Path, course_path: Path | None) -> None:
        self.folder, self._store = folder, folder / SECRET_FOLDER
        self.root = find_course(course_path or folder)
        catalogue = _read(self._store / CATALOGUE) if has_secret_cases(folder) else {}
        self._digests: dict[str, str] = catalogue.get("digests", {})
        if self.root:
            from grader.build.course import read_settings

            self.title, self.units = read_settings(self.root / COURSE_SETTINGS)
        elif catalogue and not course_path:
            self.title = catalogue["title"]
            self.units = [unit for unit in catalogue["units"] if unit in self._digests]
        else:
            raise InputError(
                f"There is no course source ({COURSE_SETTINGS.as_posix()}) in or above "
                f"{course_path or folder}. Run this in a clone, or name one with --course PATH."
            )

    def prepare(self, units: Collection[str], mapper: Mapper = map) -> list[str]:
        """Bring these units up to date, and give their names in teaching order."""
        chosen = units_among(self.units, units)
        if self.root and chosen:
            self._refresh(self.root, chosen, mapper)
        return chosen

    def _path(self, unit: str) -> Path:
        return pack_path(self.folder, unit)

    def _refresh(self, root: Path, units: list[str], mapper: Mapper) -> None:
        seed = self._seed()
        digest = source_digest(root / COURSE_SETTINGS.parent, seed)
        stale = [u for u in units if self._digests.get(u) != digest or not self._path(u).exists()]
        if not stale:
            return
        for unit, content in zip(stale, mapper(partial(_build, root, seed), stale), strict=True):
            write_atomically(self._path(unit), content)
            self._digests[unit] = digest
        catalogue = {"title": self.title, "units": self.units, "digests": self._digests}
        write_atomically(self._store / CATALOGUE, _dump(catalogue))

    def _seed(self) -> int:
        path = private_folder(self._store) / SEED
        if not path.exists():
            draft = path.with_name(f".{SEED}.{os.getpid()}")
            draft.write_text(_dump({"seed": secrets.randbits(128)}))
            # A link never replaces a file, so two first runs agree on one seed.
            with suppress(OSError):
                os.link(draft, path)
            if not path.exists():  # a file system without links
                draft.replace(path)
            draft.unlink(missing_ok=True)
        return stored_seed(self.folder)


def pack_path(folder: Path, unit: str) -> Path:
    return folder / SECRET_FOLDER / f"{unit}.pack"


def _build(root: Path, seed: int, unit: str) -> bytes:
    from grader.build.course import load_course
    from grader.build.packing import build_pack

    return build_pack(load_course(root), seed, [unit]).content


def source_digest(solutions: Path, seed: int) -> str:
    """Units share helpers, so any file may bear on any unit. An unaffected unit builds the same."""
    digest = hashlib.sha256(f"{PACK_FORMAT}:{seed}".encode())
    for path in sorted(solutions.rglob("*")):
        name = path.relative_to(solutions)
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
            digest.update(name.as_posix().encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def _dump(record: dict[str, Any]) -> str:
    return json.dumps({"format": SECRET_FORMAT, **record})


def _read(path: Path) -> dict[str, Any]:
    try:
        record = json.loads(path.read_bytes())
        is_newer = record["format"] > SECRET_FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged ({error}). Restore it from a backup.") from error
    if is_newer:
        raise InputError(f"{path} has format {record['format']}, which needs a newer Slopewise.")
    return record
