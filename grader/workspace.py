"""Where things are: a learner's workspace, the pack that serves it, a course's source."""

from pathlib import Path

from grader.pack import PACK_FILENAME, Pack, bundled_pack

EXERCISES_FOLDER = "exercises"
COURSE_SETTINGS = Path("solutions", "course.toml")


def find_course(start: Path) -> Path | None:
    """The folder at or above `start` that holds a course's source."""
    start = start.resolve()
    return next((f for f in (start, *start.parents) if (f / COURSE_SETTINGS).is_file()), None)


def workspace_in(folder: Path) -> Path:
    nested = folder / EXERCISES_FOLDER
    return nested if nested.is_dir() and not (folder / PACK_FILENAME).exists() else folder


def pack_for(folder: Path) -> Pack:
    """The pack in `folder`, else the current workspace's, else Slopewise's own course."""
    for place in (folder, workspace_in(Path())):
        if (place / PACK_FILENAME).is_file():
            return Pack.open(place / PACK_FILENAME)
    return bundled_pack()
