"""One student's files, through folders and nested zips, read on demand and within limits."""

import io
import os
import stat
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipInfo

from grader.classroom.archives import Archive, escapes, is_link, member_name
from grader.classroom.model import Entry
from grader.classroom.names import as_uploaded, is_clutter
from grader.classroom.sources import open_class_zip
from grader.errors import InputError
from grader.submission import MAX_NOTEBOOK_BYTES

MAX_FILES = 20_000
MAX_FILE_BYTES = MAX_NOTEBOOK_BYTES
MAX_READ_BYTES = 512 * 2**20
MAX_ZIP_BYTES = 128 * 2**20
MAX_ZIP_DEPTH = 3
MAX_FOLDER_DEPTH = 30
IS_LINK = "it is a symbolic link, and those are not followed"


class File(NamedTuple):
    name: str  # its path in the student's folder, where a zip counts as a folder
    size: int
    attempt: int
    load: Callable[[], bytes]
    is_in_zip: bool = False

    @property
    def basename(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def upload(self) -> str:
        """The student's own name for the file or zip at the top of this path."""
        top = self.name.partition("/")[0]
        return as_uploaded(top) if self.attempt else top


class OverLimit(InputError):
    """The whole submission is refused, not just one file of it."""


@lru_cache(maxsize=1)
def _class_zip(path: Path, modified: int) -> Archive:
    """Opened once a process: its directory is as long as the class."""
    return open_class_zip(path)


class Contents:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.files: list[File] = []
        self.problems: list[str] = []  # about folders and zips that could not be looked into
        self._seen = self._zip_bytes = self._read_bytes = 0
        self._read: set[File] = set()
        for entry in entries:
            name = entry.name.rstrip("/")
            if entry.member is None:
                self._add_path(name, entry.path, entry.attempt)
            else:
                archive = _class_zip(entry.path, entry.path.stat().st_mtime_ns)
                self._add_member(name, archive, archive.members[entry.member], entry.attempt, 0)
        self.files.sort(key=lambda file: (file.name, file.attempt))

    def read(self, file: File) -> bytes:
        if file.size > MAX_FILE_BYTES:
            raise InputError(f"{file.name} is larger than the limit of {MAX_FILE_BYTES >> 20} MB.")
        self._read_bytes += 0 if file in self._read else file.size
        self._read.add(file)
        if self._read_bytes > MAX_READ_BYTES:
            raise OverLimit(f"Its files come to more than the limit of {MAX_READ_BYTES >> 20} MB.")
        try:
            return file.load()
        except OSError as error:
            raise InputError(f"{file.name} cannot be read: {error.strerror or error}.") from error

    def _count(self) -> None:
        self._seen += 1
        if self._seen > MAX_FILES:
            raise OverLimit(f"It holds more than the limit of {MAX_FILES:,} files.")

    def _add_path(self, name: str, path: Path, attempt: int) -> None:
        self._count()
        if name.count("/") > MAX_FOLDER_DEPTH:
            raise OverLimit(f"Its folders nest deeper than the limit of {MAX_FOLDER_DEPTH}.")
        try:
            found = path.lstat()
            if stat.S_ISDIR(found.st_mode):
                with os.scandir(path) as children:
                    for child in (c for c in children if not is_clutter(c.name)):
                        self._add_path(f"{name}/{child.name}".lstrip("/"), Path(child), attempt)
            elif stat.S_ISREG(found.st_mode):
                self._add(File(name, found.st_size, attempt, path.read_bytes), 0)
            else:
                is_symbolic = stat.S_ISLNK(found.st_mode)
                self._refuse(name, attempt, IS_LINK if is_symbolic else "it is not a plain file")
        except OSError as error:
            self.problems.append(f"{name or 'The folder'} cannot be read: {error.strerror}.")

    def _add_member(
        self, name: str, archive: Archive, member: ZipInfo, attempt: int, depth: int
    ) -> None:
        self._count()
        if is_link(member):
            self._refuse(name, attempt, IS_LINK)
        elif not member_name(member).endswith("/"):
            load = partial(archive.read, member)
            self._add(File(name, member.file_size, attempt, load, depth > 0), depth)

    def _refuse(self, name: str, attempt: int, reason: str) -> None:
        def load() -> bytes:
            raise OSError(reason)

        if name.lower().endswith((".py", ".ipynb")):
            self.files.append(File(name, 0, attempt, load))
        else:
            self.problems.append(f"{name or 'The folder'} cannot be read: {reason}.")

    def _add(self, file: File, depth: int) -> None:
        self.files.append(file)
        if file.name.lower().endswith(".zip"):
            try:
                self._open_zip(file, depth + 1)
            except OverLimit:
                raise
            except InputError as error:
                self.problems.append(str(error))

    def _open_zip(self, file: File, depth: int) -> None:
        if depth > MAX_ZIP_DEPTH:
            raise InputError(
                f"{file.name} is nested deeper than the limit of {MAX_ZIP_DEPTH} zips."
            )
        if self._zip_bytes + file.size > MAX_ZIP_BYTES:
            raise InputError(f"{file.name} is past the limit of {MAX_ZIP_BYTES >> 20} MB of zips.")
        self._zip_bytes += file.size
        archive = Archive(io.BytesIO(self.read(file)), file.name, MAX_FILES)
        for member in archive.members:
            name = member_name(member)
            if escapes(name):
                self._count()
                self.problems.append(f"{file.name} holds {name}, which points outside it.")
            elif not is_clutter(name):
                self._add_member(f"{file.name}/{name}", archive, member, file.attempt, depth)
