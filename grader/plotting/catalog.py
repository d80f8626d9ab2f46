"""A pack's figures, found from their source text so that listing them imports nothing slow."""

import ast
from typing import NamedTuple

from grader.errors import InputError
from grader.pack import Pack


class Entry(NamedTuple):
    unit: str
    name: str
    summary: str  # the first line of its docstring


def figures_of(pack: Pack, unit_name: str) -> list[Entry]:
    """Each public function of `figures/<unit>.py` draws one figure."""
    member = f"figures/{unit_name}.py"
    if member not in pack.names():
        return []
    try:
        module = ast.parse(pack.read(member), member)
    except SyntaxError as error:
        raise InputError(f"The course's {member} does not compile: {error}") from error
    return [
        Entry(unit_name, node.name, (ast.get_docstring(node) or "").partition("\n")[0])
        for node in module.body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    ]


def figure_names(pack: Pack, unit_name: str) -> list[str]:
    return [entry.name for entry in figures_of(pack, unit_name)]
