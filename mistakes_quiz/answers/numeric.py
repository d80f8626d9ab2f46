"""Answers made of numbers: one, a vector, a matrix, or anything that has a stated property."""

import math
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mistakes_quiz.answers.base import Answer, Trap, Unreadable
from mistakes_quiz.answers.parser import parse
from mistakes_quiz.answers.spelling import one_number, several_numbers
from mistakes_quiz.answers.tree import evaluate
from mistakes_quiz.notation import num, vec

NOISE = 1e-9
LARGEST_CONSTRUCTED = 1e12
MOST_ROWS = 12
SYNONYMS = {
    "weight": "w",
    "slope": "w",
    "bias": "b",
    "intercept": "b",
    "label": "y",
    "prediction": "yhat",
    "det": "determinant",
    "var": "variance",
    "kappa": "conditionnumber",
}
# The claim that what a construction asks for does not exist.
NONE = "none"
DENIAL = re.compile(
    r"(there (is|are) )?(none|no|no others?|impossible|(it is )?unique|it does not exist)"
)


def close(value: float, key: float) -> bool:
    """Whether a value is the key, allowing for rounding on paper."""
    if math.isclose(value, key, rel_tol=NOISE, abs_tol=NOISE**1.5):
        return True
    if key == 0 or math.isinf(key) or math.isinf(value):
        return False
    gap = abs(value - key)
    third_figure = 10.0 ** (math.floor(math.log10(abs(key)) + NOISE) - 2)
    needs_rounding = not math.isclose(float(num(key, 3)), key, rel_tol=NOISE)
    if gap < (max(third_figure, 0.005 * abs(key)) if needs_rounding else 0.15 * third_figure):
        return True
    # Two figures are enough for a small number: .33 is a third.
    two_figures = math.isclose(float(num(value, 2)), value) and gap <= 5.000001 * third_figure
    return two_figures and abs(key) < (10 if needs_rounding else 1)


def vanishes(residual: float, size: float) -> bool:
    """Whether a residual is no more than the rounding of typed numbers of about this size."""
    return abs(residual) <= max(min(0.02, 0.005 * size), 1e-14 * size)


def _plain_name(label: str) -> str:
    name = re.sub(r"new|[^a-z0-9]", "", label.lower())
    return SYNONYMS.get(name, name)


class Numbers(Answer):
    """A number, vector or matrix, in the shape of the key. `names` label a vector's entries."""

    def __init__(self, key: Any, *traps: Trap, names: Sequence[str] = (), whole: bool = False):
        self.key = np.asarray(key, dtype=float)
        self.traps = traps
        self.names = names
        self.whole = whole
        precision = "" if whole else " Fractions, expressions or 3 significant figures will do."
        self.instruction = f"Type {self.layout()}.{precision}"

    def layout(self) -> str:
        kind = "whole number" if self.whole else "number"
        if self.key.ndim == 0:
            return f"one {kind}"
        if self.key.ndim == 1:
            return f"{self.key.size} {kind}s" + (f": {', '.join(self.names)}" if self.names else "")
        return "the rows, with ; between them"

    def read(self, text: str) -> Any:
        if self.key.ndim == 0:
            return self.shaped(np.asarray(evaluate(parse(one_number(text)))))
        text, labels = several_numbers(text, self.key.size, [*self.names, *SYNONYMS])
        tree = parse(text, spaces_split=True)
        values = np.asarray(evaluate(tree))
        if values.ndim == 1 < self.key.ndim and any(part.kind == "list" for part in tree.parts):
            raise Unreadable(f"each row needs {self.key.shape[1]} numbers")
        return self.in_order(self.shaped(values), labels)

    def in_order(self, values: np.ndarray, labels: list[str]) -> np.ndarray:
        """`b = 1, w = [2, 3]` means the same as `w1 = 2, w2 = 3, b = 1`."""
        wanted = [_plain_name(name) for name in self.names]
        typed = [
            name
            for label in map(_plain_name, labels)
            for name in [due for due in wanted if due.rstrip("123") == label] or [label]
        ]
        if wanted and sorted(typed) == sorted(wanted):
            return values[[typed.index(name) for name in wanted]]
        if len(typed) == len(wanted) and any(
            name in wanted and name != due for name, due in zip(typed, wanted, strict=True)
        ):
            raise Unreadable("its labels leave the order unclear")
        return values

    def shaped(self, values: np.ndarray) -> np.ndarray:
        if values.size != self.key.size:
            raise Unreadable(f"it has {_count(values.size)}, not {self.key.size}")
        return values.reshape(self.key.shape)

    def write(self, value: Any) -> str:
        return vec(value) if np.ndim(value) else num(float(value))

    def matches(self, value: Any, target: Any) -> bool:
        if np.shape(value) != np.shape(target):
            return False
        pairs = zip(np.ravel(value).tolist(), np.ravel(target).tolist(), strict=True)
        return all(self.agrees(*pair) for pair in pairs)

    def agrees(self, value: float, target: float) -> bool:
        exact = self.whole and target % 1 == 0
        return math.isclose(value, target, abs_tol=NOISE) if exact else close(value, target)

    def fault(self, value: Any) -> str | None:
        if self.matches(value, self.key):
            return None
        if self.key.ndim != 1 or not self.names:
            return ""
        entries = zip(self.names, value, self.key, strict=True)
        right = [name for name, typed, key in entries if self.matches(typed, key)]
        return f"This much is right: {', '.join(right)}." if right else ""


class Construction(Numbers):
    """Any numbers with a property. `check` says what they lack, or returns None."""

    key_title = "One answer"

    def __init__(
        self,
        example: Any,
        check: Callable[[Any], str | None],
        *traps: Trap,
        names: Sequence[str] = (),
    ) -> None:
        super().__init__(example, *traps, names=names)
        self.check = check
        self.instruction = f"Type {self.layout()}. Any valid answer passes; do not round it."

    def read(self, text: str) -> Any:
        if DENIAL.fullmatch(text):
            return NONE
        values = super().read(text)
        if np.abs(values).max() > LARGEST_CONSTRUCTED:
            raise Unreadable("a number in it is larger than 1e12")
        return values

    def shaped(self, values: np.ndarray) -> np.ndarray:
        if self.key.ndim < 2:
            return super().shaped(values)
        columns = self.key.shape[1]
        if values.size % columns or (values.ndim > 1 and values.shape[-1] != columns):
            raise Unreadable(f"each row needs {columns} numbers")
        if values.size > MOST_ROWS * columns:
            raise Unreadable(f"it has more than {MOST_ROWS} rows")
        return values.reshape(-1, columns)

    def write(self, value: Any) -> str:
        return NONE if value is NONE else super().write(value)

    def matches(self, value: Any, target: Any) -> bool:
        return (
            value is target if value is NONE or target is NONE else super().matches(value, target)
        )

    def fault(self, value: Any) -> str | None:
        return "It can be done." if value is NONE else self.check(np.asarray(value, dtype=float))


def _count(size: int) -> str:
    return "1 number" if size == 1 else f"{size} numbers"
