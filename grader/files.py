"""Writing a file so that a kill leaves either the old content or the new."""

import os
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, content: str | bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def write_if_changed(path: Path, content: str | bytes) -> None:
    encoded = content.encode(errors="replace") if isinstance(content, str) else content
    with suppress(FileNotFoundError):
        if path.read_bytes() == encoded:
            return
    write_atomically(path, encoded)
