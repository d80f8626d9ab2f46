"""A reference as an answer cell: everything that it needs sits inside its solution region."""

import ast
import textwrap
from collections.abc import Collection, Iterator
from pathlib import Path

from grader.build.stubs import BLANK_BODY
from grader.pack import Exercise

INDENT = "    "


def solved_source(solutions: Path, unit_text: str, exercise: Exercise, given: set[str]) -> str:
    """`given` are the unit's exercises, which other cells define."""
    module = ast.parse(unit_text)
    definitions = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    function = definitions[exercise.name]
    docstring, *statements = function.body
    body = "\n".join(unit_text.split("\n")[docstring.end_lineno : function.end_lineno])
    # The notebook's first cell has the unit's own absolute imports.
    module.body = [node for node in module.body if not _is_library_import(node)]
    wanted = _reads(*statements) - set(exercise.parameters)
    helpers = "\n".join(_definitions(solutions, module, wanted, given, ()))
    indent = body.lstrip("\n").removesuffix(body.lstrip()).rpartition("\n")[2]
    region = ["### BEGIN SOLUTION", *filter(None, [helpers])]
    return (
        exercise.stub.removesuffix(BLANK_BODY)
        + textwrap.indent("\n".join(region), indent)
        + f"\n{body}\n{indent}### END SOLUTION"
    )


def _definitions(
    solutions: Path,
    module: ast.Module,
    wanted: set[str],
    given: Collection[str],
    entered: tuple[str, ...],
) -> Iterator[str]:
    """The module's statements that the wanted names rest on, in their order."""
    needed: list[ast.stmt] = []
    while fresh := [
        node for node in module.body if node not in needed and _binds(node) & wanted - set(given)
    ]:
        needed += fresh
        wanted = wanted | _reads(*fresh)
    for node in (node for node in module.body if node in needed):
        if not (isinstance(node, ast.ImportFrom) and node.level):
            yield ast.unparse(node)
            continue
        for alias in (alias for alias in node.names if (alias.asname or alias.name) in wanted):
            yield from _inlined_import(solutions, module, node.module, alias, entered)


def _inlined_import(
    solutions: Path,
    importer: ast.Module,
    origin: str | None,
    alias: ast.alias,
    entered: tuple[str, ...],
) -> Iterator[str]:
    """An import from another of the course's files, as a function with a scope of its own."""
    name, file = alias.asname or alias.name, origin or alias.name
    path = solutions / f"{file.replace('.', '/')}.py"
    if file in entered or not path.is_file():
        return
    attributes = (node for node in ast.walk(importer) if isinstance(node, ast.Attribute))
    used = {node.attr for node in attributes if getattr(node.value, "id", None) == name}
    module = ast.parse(path.read_bytes())
    lines = _definitions(solutions, module, {alias.name} if origin else used, (), (*entered, file))
    ending = f"return {alias.name}" if origin else "return SimpleNamespace(**locals())"
    opening = [] if origin else ["from types import SimpleNamespace"]
    yield f"def _import_{name}():"
    yield textwrap.indent("\n".join([*opening, *lines, ending]), INDENT)
    yield f"{name} = _import_{name}()"


def _is_library_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level)


def _reads(*nodes: ast.stmt) -> set[str]:
    return {name.id for node in nodes for name in ast.walk(node) if isinstance(name, ast.Name)}


def _binds(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
