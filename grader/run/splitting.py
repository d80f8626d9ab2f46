"""Parsing a file piece by piece, so that a syntax error spoils one statement and not the rest."""

import ast
import re
import textwrap
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from grader.submission import with_runs_as_imports

DEFINITION_START = re.compile(r"(?:async\s+)?def\b|class\b|@")
STATEMENT_START = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
MAGIC_LINE = re.compile(r"^([ \t]*)(?:%[a-zA-Z]|![^=\n]).*", re.MULTILINE)
CELL_MAGIC = re.compile(r"\s*%%(\w+)")
MAGICS_THAT_RUN_PYTHON = ("time", "capture", "prun")
# How many pieces one string or bracket may span before it counts as never closed.
MAX_JOINED = 30


class Broken(NamedTuple):
    text: str
    error: SyntaxError
    first_line: int
    last_line: int


Piece = ast.stmt | Broken


def split_cell(text: str, filename: str) -> list[Piece]:
    """Like `split_module`, for a notebook cell: `%run` imports, and other magics are skipped."""
    if (magic := CELL_MAGIC.match(text)) and magic[1] not in MAGICS_THAT_RUN_PYTHON:
        return []
    if magic:
        text = text.replace("%%", "#", 1)
    text = textwrap.dedent(text)
    try:
        return list(_parse(text, filename, 0))
    except SyntaxError:
        return split_module(MAGIC_LINE.sub(r"\1pass", with_runs_as_imports(text)), filename)


def split_module(text: str, filename: str) -> list[Piece]:
    """The top-level statements in order, with each stretch that does not parse as a `Broken`."""
    try:
        pieces = list(_parse(text, filename, 0))
    except SyntaxError:
        pieces = list(_recover(text.split("\n"), filename))
    return _blame_dedented_bodies(pieces, filename)


def _parse(text: str, filename: str, lines_before: int) -> list[Piece]:
    try:
        tree = ast.parse(text, filename)
    except SyntaxError as error:
        message = re.sub(r"(?<=line )\d+", lambda n: str(int(n[0]) + lines_before), error.msg)
        raise type(error)(message, (filename, (error.lineno or 1) + lines_before, 1, "")) from None
    except (ValueError, RecursionError, MemoryError) as error:
        reason = str(error) if isinstance(error, ValueError) else "the code is nested too deeply"
        raise SyntaxError(reason, (filename, lines_before + 1, 1, "")) from None
    return list(ast.increment_lineno(tree, lines_before).body if lines_before else tree.body)


def _recover(lines: list[str], filename: str) -> Iterator[Piece]:
    """Go from definition to definition; through a stretch that fails, statement by statement."""
    definitions, statements = _cuts(lines, DEFINITION_START), _cuts(lines, STATEMENT_START)
    starts, first = set(definitions), 0
    while first < len(lines):
        for cuts in (definitions, statements) if first in starts else (statements,):
            following = bisect_right(cuts, first)
            pieces, end = _stretch(lines, first, cuts[following : following + MAX_JOINED], filename)
            if not any(isinstance(piece, Broken) for piece in pieces):
                break
        yield from pieces
        first = end


def _stretch(
    lines: list[str], first: int, ends: list[int], filename: str
) -> tuple[list[Piece], int]:
    """The shortest stretch that parses, or else the very shortest as a `Broken`; and its end."""
    errors = []
    for end in ends:
        try:
            return _parse("\n".join(lines[first:end]), filename, first), end
        except SyntaxError as error:
            errors.append(error)
            # The cut may have fallen inside a string or brackets.
            if "triple-quoted" not in error.msg and "never closed" not in error.msg:
                break
    text = "\n".join(lines[first : ends[0]]).rstrip()
    return [Broken(text, errors[0], first + 1, first + 1 + text.count("\n"))], ends[0]


def _cuts(lines: list[str], start: re.Pattern) -> list[int]:
    cuts, decorating = [0], False
    for number, line in enumerate(lines):
        if start.match(line):
            if number and not decorating:
                cuts.append(number)
            decorating = line.startswith("@")
    return [*cuts, len(lines)]


def _blame_dedented_bodies(pieces: list[Piece], filename: str) -> list[Piece]:
    """A `return` that has slipped out to the margin belongs to the function above it."""
    last_function = None
    for index, piece in enumerate(pieces):
        if isinstance(piece, ast.FunctionDef):
            last_function = None if _returns(piece) else (index, piece)
        elif isinstance(piece, Broken) and DEFINITION_START.match(piece.text.lstrip()):
            last_function = None
        elif last_function is not None and (error := _stray_return(piece, filename)):
            position, function = last_function
            end = piece.last_line if isinstance(piece, Broken) else piece.end_lineno or 0
            pieces[position] = Broken(f"def {function.name}", error, function.lineno, end)
            last_function = None
    return pieces


def _returns(function: ast.FunctionDef) -> bool:
    return isinstance(function.body[-1], ast.Return) or any(
        isinstance(node, ast.Return) for node in ast.walk(function)
    )


def _stray_return(piece: Piece, filename: str) -> SyntaxError | None:
    if isinstance(piece, Broken):
        is_body = re.search(r"^\s*return\b", piece.text, re.MULTILINE) and "def" not in piece.text
        return piece.error if is_body else None
    if isinstance(piece, ast.Return):
        return IndentationError("'return' is outside the function", (filename, piece.lineno, 1, ""))
    return None
