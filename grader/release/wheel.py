"""The wheel that students install, repacked from the Slopewise that is running.

An installed Slopewise has no pyproject.toml to build from, and a build would need the network.
"""

import base64
import hashlib
import io
import re
import zipfile
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from grader.files import write_atomically
from grader.pack import PACK_FILENAME, bundled_pack

PACKAGES = ("grader", "mistakes_quiz")
TAG = "py3-none-any"


def write_wheel(folder: Path) -> Path:
    installed = distribution("slopewise")
    stem = f"slopewise-{installed.version}"
    # The description and the links lead to the repository, which holds the solutions.
    headers = (installed.read_text("METADATA") or "").partition("\n\n")[0].strip()
    about = {
        "METADATA": re.sub(r"(?im)^(Project-URL|Home-page):.*\n", "", f"{headers}\n"),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: slopewise\nRoot-Is-Purelib: true\nTag: {TAG}\n",
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
    }
    code = {name: data for package in PACKAGES for name, data in _package_files(package).items()}
    code[f"grader/{PACK_FILENAME}"] = bundled_pack().content
    members = {
        **dict(sorted(code.items())),
        **{f"{stem}.dist-info/{name}": text.encode() for name, text in about.items()},
    }
    record = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={_hash(data)},{len(data)}\n" for name, data in members.items()]
    members[record] = "".join([*rows, f"{record},,\n"]).encode()
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in members.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    path = folder / f"{stem}-{TAG}.whl"
    write_atomically(path, content.getvalue())
    for earlier in set(folder.glob(f"slopewise-*-{TAG}.whl")) - {path}:
        earlier.unlink()
    return path


def _package_files(package: str) -> dict[str, bytes]:
    root = Path(str(files(package)))
    paths = (path.relative_to(root.parent) for path in root.rglob("*") if path.is_file())
    return {
        path.as_posix(): (root.parent / path).read_bytes()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def _hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
