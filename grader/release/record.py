"""What the last release generated. It marks a folder as ours, and tells edits from updates."""

from pathlib import Path

import msgspec

from grader.errors import InputError
from grader.files import write_atomically
from grader.release.merging import Baseline
from grader.secret import SECRET_FOLDER, private_folder

RECORD_FORMAT = 1


class Versioned(msgspec.Struct):
    format: int


class Record(Versioned):
    units: dict[str, Baseline]


def record_path(folder: Path) -> Path:
    return folder / SECRET_FOLDER / "release.json"


def read_baselines(folder: Path) -> dict[str, Baseline]:
    if not (path := record_path(folder)).is_file():
        return {}
    content = path.read_bytes()
    try:
        if msgspec.json.decode(content, type=Versioned).format > RECORD_FORMAT:
            raise InputError(f"{path} was written by a newer Slopewise. Upgrade this one.")
        return msgspec.json.decode(content, type=Record).units
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged ({error}). Restore it from a backup.") from error


def write_baselines(folder: Path, baselines: dict[str, Baseline]) -> None:
    private_folder(folder / SECRET_FOLDER)
    write_atomically(record_path(folder), msgspec.json.encode(Record(RECORD_FORMAT, baselines)))
