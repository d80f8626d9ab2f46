"""A file's top-level statements, each with the names that it provides and needs."""

import __future__

import ast
import re
from collections.abc import Iterator
from functools import cached_property
from types import CodeType

from grader.run.names import Names, global_names
from grader.run.splitting import Broken, Piece, split_cell, split_module
from grader.submission import Source

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
# What a broken stretch was meant to define, `def` misspelt or left out included.
INTENDED_NAME = re.compile(
    r"^[ \t]{0,3}(?:def|class)\s+(\w+)|^(\w+)\s*=|^(?:\w+ +)?(\w+)\s*\([^()\n]*\)[^:\n(]*:", re.M
)


class Statement:
    """`binds` are names that it always assigns; `touches` are those it may assign or alter."""

    def __init__(self, piece: Piece, filename: str, flags: int = 0) -> None:
        self.piece, self.filename, self.flags = piece, filename, flags
        self.binds: set[str] = set()
        self.touches: set[str] = set()
        self.calls_methods_of: set[str] = set()
        self.decorators: set[str] = set()
        self.is_definition = isinstance(piece, (*DEFINITIONS, Broken))
        self.is_import = isinstance(piece, IMPORTS)
        self.star_module = ""
        # Under `if __name__ == "__main__":`, which does not run on import.
        self.is_main_block = False
        if isinstance(piece, Broken):
            self.binds = {"".join(groups) for groups in INTENDED_NAME.findall(piece.text)[:1]}
        elif isinstance(piece, DEFINITIONS):
            self.binds = {piece.name}
            self.decorators = {_root(decorator) for decorator in piece.decorator_list}
            self.calls_methods_of = {
                _root(decorator)
                for decorator in piece.decorator_list
                if isinstance(getattr(decorator, "func", decorator), ast.Attribute)
            }
        else:
            self._survey(piece)

    @cached_property
    def compiled(self) -> CodeType | SyntaxError:
        if isinstance(self.piece, Broken):
            return self.piece.error
        module = ast.Module([self.piece], [])
        try:
            return compile(module, self.filename, "exec", self.flags, dont_inherit=True)
        except SyntaxError as error:
            return error
        except RecursionError:
            place = (self.filename, self.piece.lineno, 1, "")
            return SyntaxError("the code is nested too deeply", place)

    @cached_property
    def names(self) -> Names:
        code = self.compiled
        return global_names(code) if isinstance(code, CodeType) else Names(set(), set(), set())

    def _survey(self, top: ast.stmt) -> None:
        certain = isinstance(top, (*IMPORTS, ast.Assign)) or bool(
            isinstance(top, ast.AnnAssign) and top.value
        )
        assigned = self.binds if certain else self.touches
        for node in _own_scope(top):
            if isinstance(node, ast.Name):
                if not isinstance(node.ctx, ast.Load | ast.Del):
                    assigned.add(node.id)
            elif isinstance(node, ast.Attribute | ast.Subscript):
                if isinstance(node.ctx, ast.Store):
                    self.touches.add(_root(node))
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
                if isinstance(node.value.func, ast.Attribute):
                    self.calls_methods_of.add(_root(node.value))
            elif isinstance(node, DEFINITIONS):
                self.touches.add(node.name)
            elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
                self.star_module = node.module or "."
            elif isinstance(node, ast.alias):
                # `import a.b` adds to `a` without replacing an earlier `import a.c`.
                adds = "." in node.name and not node.asname
                (self.touches if adds else assigned).add(node.asname or node.name.split(".")[0])


def _own_scope(top: ast.stmt) -> Iterator[ast.AST]:
    """The nodes of a statement, short of those in the functions and comprehensions inside it."""
    waiting: list[ast.AST] = [top]
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, (*DEFINITIONS, ast.Lambda, ast.comprehension)):
            waiting.extend(ast.iter_child_nodes(node))


def _root(node: ast.expr) -> str:
    """`table` in `table[0].append(x)`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def statements_of(source: Source) -> list[Statement]:
    split = split_cell if source.is_notebook else split_module
    statements, flags = [], 0
    for filename, text in source.labelled_cells():
        for piece in split(text, filename):
            if isinstance(piece, ast.ImportFrom) and piece.module == "__future__":
                flags = __future__.annotations.compiler_flag
                continue
            for part in _one_name_each(piece):
                statements.append(Statement(part, filename, flags))
                statements[-1].is_main_block = not source.is_notebook and _is_main_block(part)
    return statements


def _one_name_each(piece: Piece) -> list[Piece]:
    """`import numpy, lab_utils` as two statements, so that the missing one is never run."""
    if isinstance(piece, ast.Import):
        return [ast.copy_location(ast.Import([alias]), piece) for alias in piece.names]
    if isinstance(piece, ast.ImportFrom):
        return [
            ast.copy_location(ast.ImportFrom(piece.module, [alias], piece.level), piece)
            for alias in piece.names
        ]
    return [piece]


def _is_main_block(piece: Piece) -> bool:
    return (
        isinstance(piece, ast.If)
        and not piece.orelse
        and ast.unparse(piece.test) in ("__name__ == '__main__'", "'__main__' == __name__")
    )
