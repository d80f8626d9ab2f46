"""Results as plain data: numbers, text, None and nested lists. Judging needs no NumPy.

Anything else a function returns stands as `{"type": name}`, an exception as `{"raises": name}`.
"""

import math
from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple

Plain = Any
NUMBER = (float, int)


class Tolerance(NamedTuple):
    """A number is right when it lies within `absolute + relative * |expected|`.

    The default admits float32 arithmetic and a guard epsilon, at about a hundred float32 roundings.
    """

    relative: float = 1e-5
    absolute: float = 1e-5


def close(actual: Plain, expected: Plain, tolerance: Tolerance) -> bool:
    """Whether the shapes are the same and every number agrees. Nothing broadcasts."""
    if type(actual) is float is type(expected) and math.isfinite(expected):  # nearly every call
        return abs(actual - expected) <= tolerance.absolute + tolerance.relative * abs(expected)
    if isinstance(expected, list):
        if not isinstance(actual, list) or len(actual) != len(expected):
            return False
        return all(map(close, actual, expected, repeat(tolerance)))
    if not isinstance(expected, NUMBER) or not isinstance(actual, NUMBER):
        return actual == expected
    if math.isfinite(expected):
        is_another_integer = isinstance(expected, int) and abs(actual - expected) >= 0.5
        return not is_another_integer and close(float(actual), float(expected), tolerance)
    # Only a known mistake's output can be infinite or NaN: a build refuses such a reference.
    return not math.isfinite(actual)


def shape_of(value: Plain) -> tuple[int, ...] | None:
    """The NumPy shape of a number or a regular nest of numbers, else None."""
    if not isinstance(value, list):
        return () if isinstance(value, NUMBER) else None
    inner = {shape_of(item) for item in value} or {()}
    only = inner.pop()
    return None if inner or only is None else (len(value), *only)


def flatten(value: Plain) -> list[Plain]:
    if not isinstance(value, list):
        return [value]
    return [leaf for item in value for leaf in flatten(item)]


def is_finite(value: Plain) -> bool:
    return all(math.isfinite(leaf) for leaf in flatten(value) if isinstance(leaf, float))


def split(value: Plain, count: int) -> list[Plain] | None:
    """A result as its `count` returned parts, or None when it has another number of them."""
    if count == 1:
        return [value]
    return value if isinstance(value, list) and len(value) == count else None


def agrees(actual: Plain, expected: Plain, tolerances: Sequence[Tolerance]) -> bool:
    """`close` for a whole result, with one tolerance a part."""
    actual_parts, expected_parts = split(actual, len(tolerances)), split(expected, len(tolerances))
    if actual_parts is None or expected_parts is None:
        return actual == expected
    return all(map(close, actual_parts, expected_parts, tolerances))


def show(value: Plain, most: int = 8) -> str:
    if isinstance(value, list):
        shown = [show(item, most) for item in value[:most]]
        return "[" + ", ".join(shown + ["..."] * (len(value) > most)) + "]"
    if isinstance(value, dict):
        return f"<{value.get('type')}>"
    if isinstance(value, float):
        return repr(float(f"{value:.6g}"))
    return repr(value)
