"""Verdicts from earlier runs, each under a digest of all that it depends on."""

import hashlib
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import grader
from grader.classroom.names import file_stem
from grader.errors import InputError
from grader.files import write_atomically
from grader.secret import SECRET_FOLDER

LEDGER_FORMAT = 1


def ledger_folder(out: Path) -> Path:
    return out / SECRET_FOLDER / "marked"


def holds_results(out: Path) -> bool:
    return ledger_folder(out).is_dir()


def digest(*parts: Any) -> str:
    def plain(content: bytes) -> str:
        return hashlib.sha256(content).hexdigest()

    return plain(json.dumps(parts, sort_keys=True, default=plain).encode())


@cache
def marker_digest() -> str:
    """Another Slopewise, Python or NumPy may reach another verdict."""
    files = sorted(Path(grader.__file__).parent.rglob("*.py"))
    return digest(sys.version, version("numpy"), [path.read_bytes() for path in files])


class Ledger:
    """One file a student, so that no two tasks ever write the same one."""

    def __init__(self, out: Path, student_id: str) -> None:
        self._path = ledger_folder(out) / f"{file_stem(student_id)}.json"
        self._earlier: dict[str, dict[str, Any]] = {}
        self._now: dict[str, dict[str, Any]] = {}
        self._has_computed = False
        with suppress(OSError, ValueError, KeyError, TypeError):  # it is only a shortcut
            record = json.loads(self._path.read_bytes())
            if record["format"] > LEDGER_FORMAT:
                raise InputError(f"{self._path} was written by a newer Slopewise.")
            self._earlier = dict(record["verdicts"])

    @property
    def is_all_recalled(self) -> bool:
        return bool(self._now) and not self._has_computed

    def recall(self, topic: str, key: str, compute: Callable[[], tuple[Any, bool]]) -> Any:
        """`compute` gives plain data, and whether another run would surely give the same."""
        kept = self._now.setdefault(topic, {})
        if key not in kept and key in self._earlier.get(topic, {}):
            kept[key] = self._earlier[topic][key]
        if key in kept:
            return kept[key]
        verdict, is_settled = compute()
        self._has_computed = True
        if is_settled:
            kept[key] = verdict
        return verdict

    def save(self) -> None:
        verdicts = {**self._earlier, **self._now}
        if verdicts != self._earlier or not self._path.exists():
            record = {"format": LEDGER_FORMAT, "verdicts": verdicts}
            write_atomically(self._path, json.dumps(record))
