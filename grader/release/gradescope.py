"""Gradescope autograders: a zip a unit, with its secret cases and Slopewise's wheel."""

import io
import stat
import zipfile
from importlib.resources import files
from pathlib import Path

from grader.files import write_atomically
from grader.pack import Pack

CASES_FILENAME = "secret.pack"
SCRIPTS = ("setup.sh", "run_autograder")


def write_autograder(dest: Path, pack: Pack, wheel: Path) -> list[Path]:
    """Write `<unit>.zip` into the folder `dest` for each unit of the pack."""
    folder = files("grader.release") / "gradescope_scripts"
    # Read as text, so that a checkout with Windows line ends still gives scripts that run.
    shared = {name: (folder / name).read_text(encoding="utf-8").encode() for name in SCRIPTS}
    shared[wheel.name] = wheel.read_bytes()
    dest.mkdir(parents=True, exist_ok=True)
    paths = {unit: dest / f"{unit}.zip" for unit in pack.units}
    for unit, path in paths.items():
        write_atomically(path, _zipped({**shared, CASES_FILENAME: pack.only([unit]).content}))
    return list(paths.values())


def _zipped(members: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in members.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, without which the mode is ignored
            entry.external_attr = (stat.S_IFREG | (0o755 if name in SCRIPTS else 0o600)) << 16
            archive.writestr(entry, data)
    return content.getvalue()
