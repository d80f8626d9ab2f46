"""A student's code files as submissions, and the choice among several for one unit."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from grader.classroom.contents import Contents, File, OverLimit
from grader.classroom.model import Problem, shown
from grader.errors import InputError
from grader.starter import COPIES_FOLDER
from grader.submission import Source, Submission, parse_source, with_siblings

MAX_CODE_FILES = 500
MAX_CODE_CHARACTERS = 32 * 2**20
MAX_CANDIDATES = 20
MAX_NAMES_SHOWN = 5
NOT_HANDED_IN = "Nothing was handed in."
NOT_ATTEMPTED = "Nothing was attempted, so it may be the wrong file."
# Browsers and mail programs add .txt or .json to a name that they do not know.
CODE_NAME = re.compile(r"(.*\.(?:py|ipynb))(?:\.txt|\.json)?", re.IGNORECASE | re.DOTALL)
RESET_COPY = re.compile(rf"(.*/|){COPIES_FOLDER}/([^/]+?)(?:-\d+)?\.\w+", re.DOTALL)


class Candidate(NamedTuple):
    file: File
    work: Submission  # its source is marked `unreadable` where the file is
    is_named: bool = False  # it has the name that was asked for

    @property
    def rank(self) -> tuple[int, bool]:
        return self.file.attempt, self.is_named

    def outranks(self, other: "Candidate") -> bool:
        """By its name, unless the other came later. Coming later alone may be one upload."""
        return self.is_named > other.is_named and self.file.attempt >= other.file.attempt


class Comparable(Protocol):
    @property
    def is_untouched(self) -> bool: ...

    @property
    def score(self) -> float: ...

    @property
    def signature(self) -> Hashable:
        """Equal for two files where it cannot matter which of them counts."""


V = TypeVar("V", bound=Comparable)


class Choice(NamedTuple, Generic[V]):
    candidate: Candidate
    verdict: V
    notes: tuple[str, ...]


def read_candidates(contents: Contents, provided: Mapping[str, bytes]) -> list[Candidate]:
    """Every module and notebook. The `provided` files replace the student's own when imported."""
    files = _current_code(contents.files)
    if len(files) > MAX_CODE_FILES:
        raise OverLimit(f"It holds more than the limit of {MAX_CODE_FILES} modules and notebooks.")
    sources, room = [], MAX_CODE_CHARACTERS
    for file in files:
        sources.append(_read(contents, file))
        if (room := room - sum(map(len, sources[-1].cells))) < 0:
            raise OverLimit(f"It holds more than {MAX_CODE_CHARACTERS >> 20} MB of code.")
    paths = (CODE_NAME.sub(r"\1", f.name if "/" in f.name else f.upload) for f in files)
    by_path = dict(zip(paths, sources, strict=True))

    by_basename: dict[str, list[Source]] = {}
    for path, source in by_path.items():
        by_basename.setdefault(path.rpartition("/")[2], []).append(source)

    def read_beside(folder: str, extends_path: bool, relative: str) -> Source | None:
        if relative in provided:
            return parse_source(relative, provided[relative])
        source = by_path.get(f"{folder}/{relative}".lstrip("/"))
        if not source and extends_path and len(elsewhere := by_basename.get(relative, [])) == 1:
            source = elsewhere[0]
        return source and source._replace(filename=relative)

    candidates = []
    for file, source in zip(files, sources, strict=True):
        folder = file.name.rpartition("/")[0]
        try:
            # A workspace is called `exercises` until it is handed in.
            package = folder.rpartition("/")[2] if folder.isidentifier() else "exercises"
            extends_path = any("sys.path" in cell for cell in source.cells)
            work = with_siblings(source, package, partial(read_beside, folder, extends_path))
        except InputError as error:
            work = Submission(source._replace(unreadable=str(error)), {})
        candidates.append(Candidate(file, work))
    return candidates


def _current_code(files: Sequence[File]) -> list[File]:
    """Without what was uploaded again, and without the copies that `grade reset` keeps."""
    latest = {file.upload: file.attempt for file in sorted(files, key=lambda file: file.attempt)}
    code = [f for f in files if f.attempt == latest[f.upload] and CODE_NAME.fullmatch(f.name)]
    stems = {file.name.rpartition(".")[0] for file in code}
    copies = ((file, RESET_COPY.fullmatch(file.name)) for file in code)
    return [file for file, copy in copies if not copy or copy[1] + copy[2] not in stems]


def _read(contents: Contents, file: File) -> Source:
    name = CODE_NAME.sub(r"\1", file.basename)
    try:
        return parse_source(name, contents.read(file))
    except OverLimit:
        raise
    except InputError as error:
        return Source(name, (), unreadable=str(error))
    except MemoryError:
        return Source(name, (), unreadable=f"{name} needs too much memory to be read.")


def choose(
    candidates: Sequence[Candidate], examine: Callable[[Candidate], V]
) -> Choice[V] | Problem:
    """The file that counts: the rightly named, where they differ. File times are never asked."""
    if len(candidates) > MAX_CANDIDATES:
        return Problem("ambiguous", f"More than {MAX_CANDIDATES} files could be the work.")
    broken = [c for c in candidates if c.work.source.unreadable]
    examined = [(c, examine(c)) for c in candidates if not c.work.source.unreadable]
    attempted = [(c, verdict) for c, verdict in examined if not verdict.is_untouched]
    leading = [(c, v) for c, v in attempted if not any(o.outranks(c) for o, _ in attempted)]
    # A damaged file that came later, or is better named, may be the one that was meant.
    if blocking := [
        b for b in broken if all(b.rank > c.rank or b.is_named > c.is_named for c, _ in leading)
    ]:
        return Problem("unreadable", max(blocking, key=lambda c: c.rank).work.source.unreadable)
    chosen, verdict = max(leading, key=lambda pair: pair[0].rank, default=examined[0])
    if any(other.signature != verdict.signature for _, other in leading):
        names = listed([_with_score(*pair) for pair in leading])
        message = f"{names} earn different marks, and nothing says which of them counts."
        return Problem("ambiguous", f"{message} Remove all but one.")
    notes = [f"{c.work.source.unreadable} {chosen.file.name} was marked." for c in broken]
    if rivals := [_with_score(c, v) for c, v in attempted if v.signature != verdict.signature]:
        notes.append(f"{_with_score(chosen, verdict)} was marked, and not {listed(rivals)}.")
    return Choice(chosen, verdict, tuple(notes))


def _with_score(candidate: Candidate, verdict: Comparable) -> str:
    return f"{candidate.file.name} (score {shown(verdict.score)})"


def nothing_usable(contents: Contents, files: Sequence[File], wanted: str) -> Problem:
    """Why no file could be taken for the work."""
    if contents.problems:
        return Problem("unreadable", " ".join(contents.problems[:MAX_NAMES_SHOWN]))
    if not files:
        return Problem("missing", NOT_HANDED_IN)
    names = listed([file.name for file in files])
    return Problem("unrecognized", f"It holds {names}, but no .py or .ipynb file for {wanted}.")


def listed(names: Sequence[str]) -> str:
    some = list(names[:MAX_NAMES_SHOWN])
    if len(names) > len(some):
        some.append(f"{len(names) - len(some)} more")
    return " and ".join(filter(None, [", ".join(some[:-1]), some[-1]]))
