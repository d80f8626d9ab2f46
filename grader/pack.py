"""The pack: a course as data, in one zip file. It holds inputs, outputs and texts, no solutions."""

import io
import json
import zipfile
import zlib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from grader.errors import InputError
from grader.values import Plain, Tolerance

PACK_FORMAT = 1
PACK_FILENAME = "practice.pack"
INDEX = "course.json"
MAX_UNPACKED_BYTES = 256 * 2**20


class Exercise(NamedTuple):
    id: str
    parameters: list[str]
    parts: list[str]  # the names of a returned tuple's parts, or just "the result"
    tolerances: list[Tolerance]  # one a part
    points: int
    hints: list[str]
    task: str  # the docstring
    formula: str  # LaTeX, or empty
    stub: str

    @property
    def unit(self) -> str:
        return self.id.partition(".")[0]

    @property
    def name(self) -> str:
        return self.id.partition(".")[2]


class Unit(NamedTuple):
    name: str
    introduction: str  # the module's docstring; its first line is the title
    imports: str
    exercises: list[Exercise]
    stub: str  # the whole file


class Case(NamedTuple):
    arguments: list[Plain]
    expected: Plain
    as_floats: list[Plain] | None  # the same call without integer data, where it has any


class Probe(NamedTuple):
    advice: str
    message: str
    arguments: list[Plain]
    warnings_count: bool


class Trials(NamedTuple):
    """Every input of one exercise. Only `cases` are scored; the first is the worked example."""

    cases: list[Case]
    probes: list[Probe]
    growth: list[list[Plain]]  # a small and a large call, or none where loops are fine


class Pack:
    """Members are read on demand, so a passing exercise never loads its known mistakes."""

    def __init__(self, content: bytes, origin: str = "The pack") -> None:
        self.content = content
        self._origin = origin
        self._parsed: dict[str, Any] = {}
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(content))
        except zipfile.BadZipFile as error:
            raise self._damaged(error) from error
        if sum(member.file_size for member in self._archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{origin} unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB.")
        index = self.json(INDEX)
        if index["format"] > PACK_FORMAT:
            raise InputError(
                f"{origin} has format {index['format']}, which needs a newer Slopewise."
            )
        self.title: str = index["title"]
        self.units = {unit["name"]: _unit(unit) for unit in index["units"]}
        self.exercises = {e.id: e for unit in self.units.values() for e in unit.exercises}

    @classmethod
    def open(cls, path: Path) -> "Pack":
        return cls(path.read_bytes(), str(path))

    @classmethod
    def from_members(cls, members: Mapping[str, bytes]) -> "Pack":
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for name in sorted(members):
                # A bare ZipInfo carries a fixed date, so equal content gives equal bytes.
                archive.writestr(zipfile.ZipInfo(name), members[name], zipfile.ZIP_DEFLATED)
        return cls(content.getvalue())

    def only(self, units: Collection[str]) -> "Pack":
        """The same pack cut down to some units."""
        index = self.json(INDEX)
        index = {**index, "units": [unit for unit in index["units"] if unit["name"] in units]}
        dropped = tuple(
            f"{folder}/{unit}."
            for folder in ("trials", "mistakes", "figures")
            for unit in self.units.keys() - units
        )
        members = {name: self.read(name) for name in self.names() if not name.startswith(dropped)}
        return Pack.from_members({**members, INDEX: json.dumps(index).encode()})

    def names(self) -> list[str]:
        return self._archive.namelist()

    def read(self, member: str) -> bytes:
        try:
            return self._archive.read(member)
        except (KeyError, zipfile.BadZipFile, zlib.error) as error:
            raise self._damaged(error) from error

    def json(self, member: str) -> Any:
        if member not in self._parsed:
            self._parsed[member] = json.loads(self.read(member))
        return self._parsed[member]

    def trials(self, exercise: Exercise) -> Trials:
        data = self.json(f"trials/{exercise.id}.json")
        return Trials(
            [Case(**case) for case in data["cases"]],
            [Probe(**probe) for probe in data["probes"]],
            data["growth"],
        )

    def mistakes(self, exercise: Exercise) -> dict[str, Any]:
        return self.json(f"mistakes/{exercise.id}.json")

    def _damaged(self, error: Exception) -> InputError:
        return InputError(f"{self._origin} is damaged ({error}). Replace it with a fresh copy.")


def _unit(data: dict[str, Any]) -> Unit:
    exercises = [
        Exercise(**{**entry, "tolerances": [Tolerance(*pair) for pair in entry["tolerances"]]})
        for entry in data["exercises"]
    ]
    return Unit(**{**data, "exercises": exercises})


def bundled_pack() -> Pack:
    """Slopewise's own course: package data in a wheel, `exercises/` in an editable install."""
    package = Path(__file__).parent
    installed = package / PACK_FILENAME
    return Pack.open(
        installed if installed.exists() else package.parent / "exercises" / PACK_FILENAME
    )
