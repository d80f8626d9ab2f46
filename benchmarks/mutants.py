"""`python -m benchmarks.mutants`: do the cases catch every small edit of a loop-style solution?

A mutant that passes must be listed in equivalent_mutants.toml, with the reason why it is right.
"""

import ast
import copy
import random
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.measure import ROOT
from grader.engine import Attempt, grade
from grader.pack import Pack, bundled_pack
from grader.run.runner import Runner
from grader.submission import Source, Submission

SOLUTIONS = ROOT / "tests" / "course" / "loop_style"
EQUIVALENT = Path(__file__).with_name("equivalent_mutants.toml")
OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.And: [ast.Or],
    ast.USub: [ast.UAdd],
}
SIBLING_CALLS = {"min": "max", "max": "min", "all": "any", "any": "all", "abs": "float"}


class Mutant(NamedTuple):
    unit: str
    label: str  # the function, and the changed line
    code: str


def _edits(node: ast.AST, variables: list[str], rng: random.Random) -> Iterator[ast.AST]:
    """Each changed form of this one node."""

    def with_fields(**fields: object) -> ast.AST:
        changed = copy.copy(node)
        vars(changed).update(fields)
        return changed

    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp | ast.UnaryOp):
        yield from (with_fields(op=other()) for other in OPERATORS.get(type(node.op), []))
    if isinstance(node, ast.BinOp):
        yield from (node.left, node.right)
    if isinstance(node, ast.AugAssign):
        yield from (ast.Assign([node.target], node.value, lineno=0), ast.Pass())
    if isinstance(node, ast.Compare):
        for at, operator in enumerate(node.ops):
            for other in OPERATORS.get(type(operator), []):
                yield with_fields(ops=[*node.ops[:at], other(), *node.ops[at + 1 :]])
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield from (ast.Constant(node.value + 1), ast.Constant(node.value - 1))
    if isinstance(node, ast.For):
        for part in ("1:", ":-1", ":1"):
            shortened = ast.parse(f"list({ast.unparse(node.iter)})[{part}]", mode="eval")
            yield with_fields(iter=shortened.body)
    if isinstance(node, ast.Name) and node.id in SIBLING_CALLS:
        yield with_fields(id=SIBLING_CALLS[node.id])
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in variables:
        others = [name for name in variables if name != node.id]
        yield from (with_fields(id=name) for name in rng.sample(others, min(2, len(others))))


class _Replace(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self._old, self._new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self._new if node is self._old else self.generic_visit(copy.copy(node))

    def generic_visit(self, node: ast.AST) -> ast.AST:
        # The lists are copied too, so that the original tree stays whole.
        vars(node).update({k: list(v) for k, v in ast.iter_fields(node) if isinstance(v, list)})
        return super().generic_visit(node)


def mutants(unit: str, seed: int) -> Iterator[Mutant]:
    tree = ast.parse((SOLUTIONS / f"{unit}.py").read_text(encoding="utf-8"))
    rng, original = random.Random(f"{seed}:{unit}"), ast.unparse(tree)
    seen = {original}
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
        assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        variables = sorted(assigned | {argument.arg for argument in function.args.args})
        for node in ast.walk(function):
            for edit in _edits(node, variables, rng):
                code = ast.unparse(_Replace(node, edit).visit(tree))
                if code not in seen:
                    seen.add(code)
                    lines = zip(original.split("\n"), code.split("\n"), strict=True)
                    changed = next(new.strip() for old, new in lines if old != new)
                    yield Mutant(unit, f"{unit}.{function.name}: {changed}", code)


def judged(runner: Runner, pack: Pack, mutant: Mutant) -> str:
    work = Submission(Source(f"{mutant.unit}.py", (mutant.code,)), {})
    report = grade(runner, pack, [Attempt(work, pack.units[mutant.unit].exercises)])
    if not (first := report.first_to_fix):
        return "survived"
    return "caught, with a cause" if first.causes else f"caught, as {first.status}"


@click.command()
@click.option("--seed", default=0, show_default=True, help="Chooses the swapped variables.")
def main(seed: int) -> None:
    """Grade every mutant. Exit with 1 if one survives that is not known to be equivalent."""
    equivalent = tomllib.loads(EQUIVALENT.read_text(encoding="utf-8"))
    pack = bundled_pack()
    counts: Counter[str] = Counter()
    with Runner() as runner:
        for mutant in (mutant for unit in pack.units for mutant in mutants(unit, seed)):
            kind = judged(runner, pack, mutant)
            if kind == "survived" and mutant.label in equivalent:
                kind = "equivalent"
            elif kind == "survived":
                click.echo(mutant.label)
            counts[kind] += 1
    click.echo(f"{counts.total()} mutants: {dict(counts.most_common())}")
    click.get_current_context().exit(bool(counts["survived"]))


if __name__ == "__main__":
    main()
