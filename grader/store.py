"""Versioned SQLite files in the user's data folder. SQLite gives atomic writes and locking."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")
LOCK_WAIT_SECONDS = 10
DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StoreUnavailable(Exception):
    """The store cannot be used now. Callers say so and carry on without it."""


def data_home() -> Path:
    if chosen := os.environ.get("SLOPEWISE_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("slopewise", appauthor=False)


class Store(NamedTuple):
    """One file: its name, its format version and the statements that create its tables."""

    filename: str
    version: int
    schema: tuple[str, ...]

    def transact(self, action: Callable[[sqlite3.Connection], T]) -> T:
        """Run `action` in one transaction. A damaged file is set aside and a new one begun."""
        path = data_home() / self.filename
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            opened = path.stat() if path.exists() else None
            try:
                return self._attempt(path, action)
            except sqlite3.DatabaseError as error:
                if not opened or getattr(error, "sqlite_errorcode", 0) & 0xFF not in DAMAGE_CODES:
                    raise
                _set_aside(path, opened, error)
                return self._attempt(path, action)
        except (OSError, sqlite3.DatabaseError) as error:
            raise StoreUnavailable(f"{path} cannot be used: {error}") from error

    def _attempt(self, path: Path, action: Callable[[sqlite3.Connection], T]) -> T:
        connection = sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        with closing(connection) as database:
            database.execute("BEGIN IMMEDIATE")
            (found,) = database.execute("PRAGMA user_version").fetchone()
            if found > self.version:
                raise StoreUnavailable(
                    f"{path} was written by a newer Slopewise (format {found}); upgrade to use it"
                )
            if found == 0:
                for statement in (*self.schema, f"PRAGMA user_version = {self.version}"):
                    database.execute(statement)
            result = action(database)
            database.execute("COMMIT")
            return result


def _set_aside(path: Path, opened: os.stat_result, error: Exception) -> None:
    kept = path.with_name(f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}")
    # Another command may have met the same damage and already begun a new file.
    with suppress(FileNotFoundError):
        if os.path.samestat(opened, path.stat()):
            path.rename(kept)
            print(f"{path.name} was damaged ({error}). It is kept as {kept}.", file=sys.stderr)
