"""Stubs cut from a reference file: its docstrings and signatures, and none of its bodies."""

import ast
import re
from typing import NamedTuple

from grader.build.course import UnitSource
from grader.errors import InputError

BLANK_BODY = "    # YOUR CODE HERE (replace the line below)\n    raise NotImplementedError\n"
PLAIN_NAMES = {"np", "math", "int", "float", "str"}
WHAT_COUNTS = (
    "# Only the values and the shape of a result count: a list is as good as an\n"
    "# array, True as good as 1, and rounding in the last digits costs nothing."
)


class FunctionStub(NamedTuple):
    parameters: list[str]
    task: str
    text: str


class UnitStub(NamedTuple):
    introduction: str
    imports: str
    functions: dict[str, FunctionStub]
    text: str


def make_stub(unit: UnitSource) -> UnitStub:
    tree = ast.parse(unit.text)
    lines = unit.text.split("\n")
    introduction = ast.get_docstring(tree) or unit.name
    # Relative imports lead to other references, which a learner does not have.
    imports = "\n".join(
        ast.unparse(node)
        for node in tree.body
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level)
    )
    definitions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    functions = {}
    for name in unit.checks:
        node = definitions.get(name)
        task = node and ast.get_docstring(node)
        if not node or not task or node.body[-1].lineno == node.body[0].end_lineno == node.lineno:
            raise InputError(f"{unit.name}.{name} must be a `def` whose docstring is the task.")
        if node.args.kwonlyargs:
            raise InputError(f"{unit.name}.{name}: cases go by position, so remove the `*`.")
        head = "\n".join(lines[node.lineno - 1 : node.body[0].end_lineno])
        parameters = [argument.arg for argument in node.args.posonlyargs + node.args.args]
        functions[name] = FunctionStub(parameters, task, f"{head}\n{BLANK_BODY}")
    shown = "\n".join([introduction, *(function.text for function in functions.values())])
    imports = "\n\n".join(filter(None, [imports, _constants_named_in(shown, tree)]))
    has_docstring = ast.get_docstring(tree) is not None
    opening = ast.get_source_segment(unit.text, tree.body[0]) if has_docstring else ""
    header = "\n\n".join(filter(None, [opening, imports, WHAT_COUNTS]))
    text = "\n\n".join([header + "\n", *(function.text for function in functions.values())])
    return UnitStub(introduction, imports, functions, text.lstrip())


def _constants_named_in(text: str, tree: ast.Module) -> str:
    """Upper-case constants that the learner is told of, where they rest on no other name."""
    told = set(re.findall(r"\b[A-Z][A-Z0-9_]+\b", text))
    return "\n".join(
        ast.unparse(node)
        for node in tree.body
        if isinstance(node, ast.Assign | ast.AnnAssign)
        and len(names := {n.id for n in ast.walk(node) if isinstance(n, ast.Name)} - PLAIN_NAMES)
        == 1
        and names <= told
    )
