"""Finding out who handed in what, in a folder or a zip. No student's file is opened here."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from grader.classroom.archives import Archive, escapes, member_name
from grader.classroom.ledger import holds_results
from grader.classroom.model import Entry, Handin, Roll, Student
from grader.classroom.names import Upload, canvas_upload, is_clutter, moodle_upload
from grader.errors import InputError

MAX_CLASS_FILES = 250_000
MAX_CLASS_BYTES = 64 * 2**30
WORK_SUFFIXES = (".py", ".ipynb", ".zip")


def open_class_zip(path: Path) -> Archive:
    return Archive(path.open("rb", buffering=0), path.name, MAX_CLASS_FILES)


def find_handins(source: Path, out: Path) -> Roll:
    """A folder's entries end in a slash here, as they do in a zip."""
    entries = _folder_entries(source, out) if source.is_dir() else _zip_entries(source)
    strays = [
        f"{e.name} points outside the zip, and is ignored." for e in entries if escapes(e.name)
    ]
    entries = [e for e in entries if e.name and not escapes(e.name) and not is_clutter(e.name)]
    if not source.is_dir():
        entries = _unwrapped(entries)
    parse = _layout(entries)
    students: dict[str, Student] = {}
    owned: dict[str, list[Entry]] = {}
    for entry in entries:
        if upload := parse(entry.name):
            key = upload.student.platform_id
            students[key] = max(students.get(key, upload.student), upload.student)
            mine = entry._replace(name=upload.filename, attempt=upload.attempt)
            owned.setdefault(key, []).append(mine)
        elif entry.name.lower().endswith((*WORK_SUFFIXES, "/")):
            strays.append(f"{entry.name} belongs to no student, and is not marked.")
    if not students:
        raise InputError(
            f"{source} holds no submissions. It should be an nbgrader course, a folder with a "
            "subfolder a student, or the zip that Canvas or Moodle gives."
        )
    handins = [Handin(student, tuple(owned[key])) for key, student in students.items()]
    return Roll(sorted(handins, key=lambda handin: handin.student), strays)


def _folder_entries(source: Path, out: Path) -> list[Entry]:
    if out.is_relative_to(source) and out.parent != source:
        raise InputError(f"The results would be mixed with the work in {source}. Change --out.")
    paths = [path for path in sorted(source.iterdir()) if path != out]
    if out.parent == source and out.is_dir() and any(out.iterdir()) and not holds_results(out):
        raise InputError(f"{out} may be a student's folder. Change --out.")
    return [Entry(path.name + "/" * path.is_dir(), path) for path in paths]


def _zip_entries(source: Path) -> list[Entry]:
    with closing(open_class_zip(source)) as archive:
        members = archive.members
    if sum(member.file_size for member in members) > MAX_CLASS_BYTES:
        limit = f"{MAX_CLASS_BYTES >> 30} GB"
        raise InputError(f"{source.name} unpacks to more than the limit of {limit}.")
    return [Entry(member_name(member), source, at) for at, member in enumerate(members)]


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Without the one folder that holds everything when a folder has been zipped."""
    if len({entry.name.partition("/")[0] for entry in entries}) != 1:
        return entries
    if _layout(entries) is not _in_subfolder:
        return entries
    inner = [e._replace(name=rest) for e in entries if (rest := e.name.partition("/")[2])]
    is_one_student = any("/" not in e.name and e.name.endswith(WORK_SUFFIXES) for e in inner)
    has_folders = len({e.name.partition("/")[0] for e in inner if "/" in e.name}) > 1
    is_class = _layout(inner) is not _in_subfolder or has_folders or not is_one_student
    return inner if is_class else entries


def _layout(entries: list[Entry]) -> Callable[[str], Upload | None]:
    """The reading of names that fits most of the top level."""
    tops = {"".join(entry.name.partition("/")[:2]) for entry in entries}
    if 2 * sum(bool(moodle_upload(top)) for top in tops) >= len(tops) > 0:
        return moodle_upload
    uploads = sum(bool(canvas_upload(top)) for top in tops if not top.endswith("/"))
    return canvas_upload if uploads > sum(top.endswith("/") for top in tops) else _in_subfolder


def _in_subfolder(name: str) -> Upload | None:
    folder, slash, rest = name.partition("/")
    return Upload(Student(folder, folder, folder), rest) if slash else None
