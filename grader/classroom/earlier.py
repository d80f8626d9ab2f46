"""Keeping the results that a later run into the same folder would replace or leave stale."""

import itertools
import re
import shutil
from collections.abc import Iterable
from datetime import date
from pathlib import Path

EARLIER_FOLDER = "earlier"
UPLOADS = ("canvas-upload.csv", "moodle-upload.csv")
WITHOUT_SCORE = re.compile(rb",,[\d.]+,\w+$")


def keep_earlier(table: Path, new_table: bytes, others: Iterable[Path]) -> Path | None:
    """Copy the results into a dated folder if they have to be, and move the uploads there."""
    out, rows = table.parent, set(new_table.splitlines())
    before = set(table.read_bytes().splitlines()) if table.is_file() else set()
    stale = [out / name for name in UPLOADS if before != rows and (out / name).is_file()]
    if not stale and all(WITHOUT_SCORE.search(row) for row in before - rows):
        return None
    names = (out / EARLIER_FOLDER / f"{date.today()}-{n}" for n in itertools.count(1))
    folder = next(name for name in names if not name.exists())
    folder.mkdir(parents=True)
    for path in (*others, table):
        if path.is_dir():
            shutil.copytree(path, folder / path.name, symlinks=True)
        elif path.is_file():
            shutil.copy2(path, folder)
    for upload in stale:
        upload.replace(folder / upload.name)
    return folder
