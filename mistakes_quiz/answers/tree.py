"""A parsed answer: its value, always in floating point, and its echo."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from mistakes_quiz.answers.base import Unreadable


class Node(NamedTuple):
    kind: str  # number, name, call, list, negative, or the sign of an operation
    parts: tuple["Node", ...] = ()
    text: str = ""


def _multiply(left: Any, right: Any) -> Any:
    return left @ right if np.ndim(left) and np.ndim(right) else left * right


def _divide(left: Any, right: Any) -> Any:
    if np.ndim(right):
        raise Unreadable("it divides by a vector or a matrix")
    return np.divide(left, right)


def _gather(*items: Any) -> np.ndarray:
    if len({np.shape(item) for item in items}) == 1:
        return np.array(items)
    return np.concatenate([np.ravel(item) for item in items])


CONSTANTS = {"e": math.e, "pi": math.pi, "inf": math.inf}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "ln": np.log,
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "ceil": np.ceil,
    "sum": np.sum,
    "norm": np.linalg.norm,
    "transpose": np.transpose,
    "dot": _multiply,
    "matmul": _multiply,
}
OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": _multiply,
    "/": _divide,
    "^": np.power,
    "negative": np.negative,
    "list": _gather,
}
BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "negative": 2, "^": 3}
ATOM = 4


def evaluate(tree: Node, variables: Mapping[str, Any] | None = None) -> Any:
    known = CONSTANTS | {name.lower(): value for name, value in (variables or {}).items()}
    try:
        with np.errstate(all="raise", under="ignore"):
            return _value(tree, known)
    except FloatingPointError as error:
        if "overflow" in str(error):
            raise Unreadable("a number in it is too large") from None
        raise Unreadable("it has no value, like 1/0, ln(0) or sqrt(-1)") from None
    except (ValueError, TypeError):
        raise Unreadable("the shapes of its parts do not fit together") from None


def _value(tree: Node, known: Mapping[str, Any]) -> Any:
    if tree.kind == "number":
        if math.isinf(number := float(tree.text)):
            raise FloatingPointError("overflow")
        return number
    if tree.kind == "name":
        return np.asarray(known[tree.text], dtype=float)
    operation = FUNCTIONS[tree.text] if tree.kind == "call" else OPERATIONS[tree.kind]
    parts = tree.parts[0].parts if tree.text in ("dot", "matmul") else tree.parts
    return operation(*[_value(part, known) for part in parts])


def unparse(tree: Node, spellings: Mapping[str, str], binding: int = 0) -> str:
    """The tree with every operator written out, and brackets where they matter."""
    own = BINDING.get(tree.kind, ATOM)

    def part(index: int, needs: int) -> str:
        return unparse(tree.parts[index], spellings, needs)

    if not tree.parts:
        return spellings.get(tree.text, tree.text)
    if tree.kind == "list":
        text, own = ", ".join([part(i, 0) for i in range(len(tree.parts))]), 0
    elif tree.text == "transpose":
        text, own = f"{part(0, ATOM)}^T", BINDING["^"]
    elif tree.kind == "call":
        text = f"{tree.text}({part(0, 0)})"
    elif tree.kind == "negative":
        text = f"-{part(0, own)}"
    elif tree.kind == "^":
        text = f"{part(0, ATOM)}^{part(1, ATOM)}"
    else:
        text = f"{part(0, own)} {tree.kind} {part(1, own + 1)}"
    return f"({text})" if own < binding else text
