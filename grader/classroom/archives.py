"""Reading zips within limits. Nothing is ever unpacked to disk, so nothing can escape."""

import io
import re
import stat
import zipfile
import zlib
from contextlib import suppress
from typing import Any

from grader.errors import InputError

DIRECTORY_BYTES_A_FILE = 200
UTF8_NAME_FLAG, ENCRYPTED_FLAG = 0x800, 0x1
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class _Guarded(io.BufferedReader):
    """zipfile takes in a whole directory with one read, before its entries can be counted."""

    most: int | None = None
    refusal = ""

    def read(self, size: int | None = -1, /) -> bytes:
        if self.most is not None and size is not None and size > self.most:
            raise InputError(self.refusal)
        return super().read(size)


class Archive:
    def __init__(self, stream: Any, label: str, max_files: int) -> None:
        guarded = self._stream = _Guarded(stream)
        guarded.most = max_files * DIRECTORY_BYTES_A_FILE
        guarded.refusal = f"{label} holds more than the limit of {max_files:,} files."
        try:
            self._zip = zipfile.ZipFile(guarded)
        except DAMAGE as error:
            raise InputError(f"{label} is not a readable zip: {error}.") from error
        guarded.most = None
        self.members = self._zip.infolist()
        if len(self.members) > max_files:
            raise InputError(guarded.refusal)

    def close(self) -> None:
        self._stream.close()

    def read(self, member: zipfile.ZipInfo) -> bytes:
        """At most the size that the member declares. Raises OSError when it cannot be read."""
        if member.flag_bits & ENCRYPTED_FLAG:
            raise OSError("it is locked with a password")
        # zipfile puts no bound on what one block of the other methods unpacks to.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise OSError("it is compressed with a method other than deflate")
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except DAMAGE as error:
            raise OSError(f"its zip is damaged ({error})") from error


def member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & UTF8_NAME_FLAG:
        with suppress(UnicodeError):  # macOS and Canvas write UTF-8 without saying so
            name = name.encode("cp437").decode()
    return re.sub(r"(?<![^/])\./|(?<=/)/+", "", name.replace("\\", "/"))


def escapes(name: str) -> bool:
    return ".." in name.split("/") or bool(re.match(r"/|[A-Za-z]:/", name))


def is_link(member: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(member.external_attr >> 16)
