"""What a learner has passed, been hinted and got wrong, per workspace. The quiz reads the slips.

Every function raises `StoreUnavailable` when the data folder cannot be used.
"""

import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from grader.report.model import Result
from grader.store import Store

STORE = Store(
    "progress.sqlite",
    1,
    (
        """CREATE TABLE passes (workspace TEXT, exercise TEXT, at REAL NOT NULL,
           PRIMARY KEY (workspace, exercise))""",
        """CREATE TABLE hints (workspace TEXT, exercise TEXT, shown INTEGER NOT NULL,
           PRIMARY KEY (workspace, exercise))""",
        """CREATE TABLE slips (workspace TEXT NOT NULL, exercise TEXT NOT NULL,
           topic TEXT NOT NULL, cause TEXT NOT NULL, summary TEXT NOT NULL, at REAL NOT NULL,
           fixed INTEGER NOT NULL DEFAULT 0)""",
        "CREATE UNIQUE INDEX open_slips ON slips (workspace, exercise, topic) WHERE NOT fixed",
    ),
)
# A folder that holds this file, such as a shipped example, leaves no trace in the store.
NO_PROGRESS_MARKER = ".no-progress"


class Slip(NamedTuple):
    """A misconception that showed in code. It counts once until that exercise passes."""

    workspace: str
    exercise: str
    topic: str
    cause: str
    summary: str
    at: float  # seconds since the epoch


def _key(workspace: Path) -> str:
    return str(workspace.resolve()).encode(errors="backslashreplace").decode()


def record(workspace: Path, results: Iterable[Result]) -> None:
    news = [r for r in results if r.passed or any(cause.mistake for cause in r.causes)]
    if not news or (workspace / NO_PROGRESS_MARKER).exists():
        return
    key, now = _key(workspace), time.time()

    def write(database: sqlite3.Connection) -> None:
        for result in news:
            place = (key, result.id)
            if result.passed:
                database.execute("INSERT OR IGNORE INTO passes VALUES (?, ?, ?)", (*place, now))
                database.execute(
                    "UPDATE slips SET fixed = 1 WHERE workspace = ? AND exercise = ? AND NOT fixed",
                    place,
                )
            database.executemany(
                "INSERT OR IGNORE INTO slips VALUES (?, ?, ?, ?, ?, ?, 0)",
                [(*place, c.mistake, c.id, c.summary, now) for c in result.causes if c.mistake],
            )

    STORE.transact(write)


def has_passed(workspace: Path, exercise: str) -> bool:
    query = "SELECT 1 FROM passes WHERE workspace = ? AND exercise = ?"
    place = (_key(workspace), exercise)
    return STORE.transact(lambda database: bool(database.execute(query, place).fetchall()))


def count_hint(workspace: Path, exercise: str) -> int:
    """Note one more request for a hint, and return how many there have been."""
    place = (_key(workspace), exercise)

    def write(database: sqlite3.Connection) -> int:
        database.execute("INSERT OR IGNORE INTO hints VALUES (?, ?, 0)", place)
        where = "WHERE workspace = ? AND exercise = ?"
        database.execute(f"UPDATE hints SET shown = shown + 1 {where}", place)
        return database.execute(f"SELECT shown FROM hints {where}", place).fetchone()[0]

    return STORE.transact(write)


def slips() -> list[Slip]:
    """Every slip in every workspace, oldest first."""
    query = "SELECT workspace, exercise, topic, cause, summary, at FROM slips ORDER BY at"
    return STORE.transact(lambda database: [Slip(*row) for row in database.execute(query)])
