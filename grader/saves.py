"""Noticing that a learner has saved.

A handful of files is polled by name. Unlike change notifications, that works the same for an
editor that saves by rename, on a network drive and in a container's mounted folder.
"""

import time
from collections.abc import Sequence
from pathlib import Path

from grader.submission import Submission
from grader.targets import Target

Stamp = tuple[int, int, int] | None
# An editor may empty or remove a file for a moment before it writes the new one.
GAP_SECONDS = 0.5


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_ino, status.st_mtime_ns, status.st_size) if status.st_size else None


class SaveWatcher:
    INTERVAL_SECONDS = 0.015

    def __init__(self, targets: Sequence[Target]) -> None:
        self._targets = targets
        self._known: dict[Path, dict[Path, Stamp]] = {}

    def changed(self) -> list[Path]:
        """The targets that were saved since the last call, or whose imports were. At first, all."""
        stale = [
            target
            for target in self._targets
            if target.path not in self._known
            or any(_stamp(path) != stamp for path, stamp in self._known[target.path].items())
        ]
        for target in stale:
            self._let_settle(self._known.get(target.path, {}))
            own = _stamp(target.path)
            self._known[target.path] = {**_import_stamps(target), target.path: own}
        return [target.path for target in stale]

    def _let_settle(self, before: dict[Path, Stamp]) -> None:
        deadline = time.monotonic() + GAP_SECONDS
        while before and time.monotonic() < deadline:
            first = [_stamp(path) for path in before if before[path]]
            time.sleep(self.INTERVAL_SECONDS / 3)
            if all(first) and first == [_stamp(path) for path in before if before[path]]:
                return


def _import_stamps(target: Target) -> dict[Path, Stamp]:
    work = target.attempt().work
    sources = work.siblings.values() if isinstance(work, Submission) else ()
    paths = [target.path.parent / source.filename for source in sources]
    return {path: _stamp(path) for path in paths}
