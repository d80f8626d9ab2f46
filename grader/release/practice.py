"""Practice packs are most of a release's work, so each is kept until its source changes."""

from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from grader.build.course import Course
from grader.build.packing import PRACTICE_SEED, build_pack
from grader.files import write_atomically
from grader.pack import Pack
from grader.secret import SECRET_FOLDER, source_digest
from grader.workspace import COURSE_SETTINGS


class PracticePacks(NamedTuple):
    store: Path
    version: str  # of the course's source and of the code that builds it

    def of(self, course: Course, unit: str) -> Pack:
        path = self._path(unit)
        return Pack.open(path) if path.exists() else build_pack(course, units=[unit])

    def keep(self, unit: str, content: bytes) -> None:
        self.store.mkdir(exist_ok=True)
        for earlier in self.store.glob(f"{unit}-*.pack"):
            earlier.unlink()
        write_atomically(self._path(unit), content)

    def _path(self, unit: str) -> Path:
        return self.store / f"{unit}-{self.version}.pack"


def practice_packs(folder: Path, course_root: Path) -> PracticePacks:
    sources = course_root / COURSE_SETTINGS.parent, Path(str(files("grader")))
    version = "".join(source_digest(source, PRACTICE_SEED)[:12] for source in sources)
    return PracticePacks(folder / SECRET_FOLDER / "practice", version)
