"""nbgrader clears solutions from notebooks alone, and hands out every other file as it is."""

from pathlib import Path

from nbgrader import utils

from grader.errors import InputError

MARKERS = (b"### BEGIN SOLUTION", b"### BEGIN HIDDEN TESTS")
MAX_COPY_BYTES = 32 * 2**20  # a larger file is data


def refuse_copied_solutions(source: Path, ignore: list[str]) -> None:
    """Catches an editor's backup of a source notebook, or its export as a script."""
    for path in map(Path, utils.find_all_files(str(source), [*ignore, "*.ipynb"])):
        content = path.read_bytes() if path.stat().st_size <= MAX_COPY_BYTES else b""
        if any(marker in content for marker in MARKERS):
            raise InputError(
                f"{path} holds solutions or hidden tests, and nbgrader would hand it to students "
                "as it is. Move it out of that folder."
            )
