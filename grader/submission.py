"""A learner's file as text: a module or a notebook's code cells, with the files it imports."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError

SUFFIXES = (".py", ".ipynb")
MAX_CODE_BYTES = 2 * 2**20
MAX_CODE_LINES = 50_000  # reading more could use up a function's time
MAX_NOTEBOOK_BYTES = 128 * 2**20
MAX_SIBLINGS = 100
# The two magics that bring a learner's own code in.
RUN_MAGIC = re.compile(r"""^%run +(?:-\w+ +)*["']?(?:\./)?([^\W\d]\w*)(?![\w/-]).*""", re.MULTILINE)
WRITE_MAGIC = re.compile(r"\s*%%(?:write)?file +(?:\./)?([\w/]+\.py) *\n")


def with_runs_as_imports(text: str) -> str:
    return RUN_MAGIC.sub(r"from \1 import *", text) if "%run" in text else text


class Source(NamedTuple):
    filename: str
    cells: tuple[str, ...]  # a module is one cell; a notebook's text cells are empty
    is_notebook: bool = False
    unreadable: str = ""  # why an imported file could not be read

    def labelled_cells(self) -> Iterator[tuple[str, str]]:
        """Each cell with the name that tracebacks know it by."""
        for number, cell in enumerate(self.cells, 1):
            if cell:
                yield f"{self.filename}, cell {number}" if self.is_notebook else self.filename, cell


class Submission(NamedTuple):
    source: Source
    siblings: Mapping[str, Source]  # by module name
    folder_name: str = ""  # lets `from exercises.logistic import sigmoid` work too

    def texts(self) -> dict[str, tuple[str, str]]:
        """For each filename in the compiled code: what to call it, and its text."""
        sources = (*self.siblings.values(), self.source)
        return {label: (label, cell) for s in sources for label, cell in s.labelled_cells()}

    def sibling(self, module: str) -> "Submission | None":
        source = self.siblings.get(module)
        return source and self._replace(source=source)


def read_submission(path: Path) -> Submission:
    source, folder = read_source(path), path.parent
    names = {entry.name for entry in folder.iterdir()}

    def read_beside(relative: str) -> Source | None:
        is_there = relative.partition("/")[0] in names and os.path.isfile(folder / relative)
        return read_source(folder / relative, relative) if is_there else None

    return with_siblings(source, path.resolve().parent.name, read_beside)


def read_source(path: Path, filename: str | None = None) -> Source:
    is_notebook = path.suffix.lower() == ".ipynb"
    limit = MAX_NOTEBOOK_BYTES if is_notebook else MAX_CODE_BYTES
    if path.stat().st_size > limit:
        raise InputError(f"{path.name} is larger than the limit of {limit >> 20} MB.")
    return parse_source(filename or path.name, path.read_bytes())


def parse_source(filename: str, content: bytes) -> Source:
    is_notebook = filename.lower().endswith(".ipynb")
    if is_notebook:
        cells = _code_cells(filename, content)
    else:
        # A comment in a legacy encoding turns into replacement marks, which cost nothing.
        cells = [content.decode("utf-8-sig", errors="replace")]
        if "\0" in cells[0]:
            raise InputError(f"{filename} is not UTF-8 text (is it UTF-16?). Save it as UTF-8.")
    if sum(map(len, cells)) > MAX_CODE_BYTES:
        raise InputError(f"{filename} holds more than {MAX_CODE_BYTES >> 20} MB of code.")
    cells = [re.sub(r"\r\n?", "\n", cell) for cell in cells]
    if sum(cell.count("\n") + 1 for cell in cells) > MAX_CODE_LINES:
        raise InputError(f"{filename} holds more than {MAX_CODE_LINES:,} lines of code.")
    return Source(filename, tuple(cells), is_notebook)


def _code_cells(filename: str, content: bytes) -> list[str]:
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{filename} is not a readable notebook: {error}.") from error
    try:
        return [
            "".join(cell.get("source") or "") if cell["cell_type"] == "code" else ""
            for cell in notebook["cells"]
        ]
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{filename} has no list of cells in notebook format 4.") from error


def with_siblings(
    source: Source, folder_name: str, read_beside: Callable[[str], Source | None]
) -> Submission:
    """Only modules named on a line with `import` are read: the worker cannot open files itself."""
    matches = filter(None, map(WRITE_MAGIC.match, source.cells if source.is_notebook else ()))
    written = {found[1]: Source(found[1], (found.string[found.end() :],)) for found in matches}

    def read(relative: str) -> Source | None:
        return written.get(relative) or read_beside(relative)

    siblings: dict[str, Source] = {}
    waiting = [(source, "")]
    while waiting:
        importer, package = waiting.pop()
        for name in _imported_names(importer, package):
            module = name.removeprefix(f"{folder_name}.")
            if module in siblings or not (sibling := _read_module(module, read)):
                continue
            if len(siblings) == MAX_SIBLINGS:
                raise InputError(
                    f"{source.filename} imports more than {MAX_SIBLINGS} files of its own."
                )
            siblings[module] = sibling
            waiting.append((sibling, sibling.filename.rpartition("/")[0].replace("/", ".")))
    return Submission(source, siblings, folder_name)


def _read_module(module: str, read_beside: Callable[[str], Source | None]) -> Source | None:
    stem = module.replace(".", "/")
    for relative in (f"{stem}.py", f"{stem}/__init__.py"):
        try:
            if source := read_beside(relative):
                return source
        except InputError as error:
            # Only the functions that need this file pay for it.
            return Source(relative, (), unreadable=str(error))
    return None


def _imported_names(source: Source, package: str) -> set[str]:
    """Every module name that the import lines could mean. Too many does no harm."""
    names = set()
    cells = map(with_runs_as_imports, source.cells)
    for line in (line for cell in cells for line in cell.split("\n") if "import" in line):
        words = re.findall(r"\w+(?:\.\w+)*", line[:1000])
        parents = [package, words[1] if words[:1] == ["from"] and words[1:] else ""]
        names |= {*words, *(f"{parent}.{word}" for parent in parents if parent for word in words)}
    return names | {name.rpartition(".")[0] for name in names if "." in name}
