"""The names that Canvas and Moodle give to files, and the names that we give to ours."""

import hashlib
import re
from typing import NamedTuple

from grader.classroom.model import Student

# Canvas strips `_123_` out of a user's name, so the first such number is the user's id.
CANVAS = re.compile(
    r"(?:(?P<late>LATE_)?(?P<anonymous>anon_(?P<code>[A-Za-z0-9]{5}|\d+))"
    r"|(?P<name>[^/]*?)(?P<named_late>_LATE|_late)?_(?P<id>\d+))"
    r"_(?:(?P<attachment>\d{1,30})_(?P<file>.+)|(?P<page>(?:text|link)\.html))",
    re.DOTALL,
)
MOODLE = re.compile(
    r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_?/|_?$|_)(?P<file>.*)", re.DOTALL
)
CLUTTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"}
UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*%\ud800-\udfff]|^[. ]|[. ]$')
MAX_STEM_BYTES = 180


class Upload(NamedTuple):
    student: Student
    filename: str
    attempt: int = 0


def canvas_upload(name: str) -> Upload | None:
    if not (match := CANVAS.fullmatch(name)):
        return None
    label = match["anonymous"] or f"{match['name']}_{match['id']}"
    is_late = bool(match["late"] or match["named_late"])
    student = Student(label, match["name"] or label, match["code"] or match["id"], is_late)
    return Upload(student, match["file"] or match["page"], int(match["attachment"] or 0))


def as_uploaded(filename: str) -> str:
    """Canvas gives `linear.py` back as `linear-1.py` when it is uploaded again."""
    return re.sub(r"(?<=[^/])(?:-\d{1,3})+(\.\w+)$", r"\1", filename)


def moodle_upload(name: str) -> Upload | None:
    if not (match := MOODLE.fullmatch(name)):
        return None
    student = Student(f"{match['name']}_{match['id']}", match["name"], match["id"])
    return Upload(student, match["file"])


def is_clutter(path: str) -> bool:
    """What editors and operating systems leave about, `.ipynb_checkpoints` among it."""
    return any(part in CLUTTER or re.match(r"\.[^.]", part) for part in path.split("/"))


def file_stem(student_id: str) -> str:
    """The id as one harmless file name. Different ids get different names."""
    stem = UNSAFE.sub(lambda match: "".join(f"%{byte:02X}" for byte in _raw(match[0])), student_id)
    if len(stem.encode()) <= MAX_STEM_BYTES:
        return stem
    return f"{stem[:36]}%-{hashlib.sha256(_raw(student_id)).hexdigest()[:24]}"


def _raw(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
