"""Between NumPy objects and the plain data of packs and replies."""

import numbers
from collections import deque
from typing import Any

# By name, so that a learner who patches the module does not patch these.
from numpy import array, bool_, complexfloating, generic, ndarray

from grader.values import Plain

MAX_RESULT_NUMBERS = 200_000
MAX_RESULT_DEPTH = 8
MAX_RESULT_TEXT = 1000
LARGEST_EXACT_INTEGER = 2**53


class _Oversized(Exception):
    pass


def to_plain(result: object) -> Plain:
    """Copy the numbers out of a result, so that none of its own methods has a say in judging."""
    room = MAX_RESULT_NUMBERS

    def convert(value: Any, depth: int) -> Plain:
        nonlocal room
        room -= value.size if isinstance(value, ndarray) else 1
        if room < 0 or depth > MAX_RESULT_DEPTH:
            raise _Oversized
        if type(value) is ndarray and value.dtype.char in "?ilqfd":
            if value.ndim > MAX_RESULT_DEPTH:
                raise _Oversized
            return value.tolist()
        if value is None:
            return None
        if isinstance(value, str):
            return str(value)[:MAX_RESULT_TEXT]
        if isinstance(value, bool | bool_):
            return bool(value)
        if isinstance(value, numbers.Integral) and abs(int(value)) <= LARGEST_EXACT_INTEGER:
            return int(value)
        # A general eigenvalue routine may hand back real numbers as complex ones.
        if isinstance(value, complex | complexfloating):
            number = complex(value)
            if abs(number.imag) <= 1e-12 * abs(number):
                return number.real
        elif isinstance(value, numbers.Number) and hasattr(value, "__float__"):
            return float(value)
        if isinstance(value, list | tuple | deque | range):
            return [convert(item, depth + 1) for item in value]
        if hasattr(value, "tolist") and not isinstance(value, type):
            return convert(value.tolist(), depth + 1)
        if hasattr(value, "to_numpy"):
            return convert(value.to_numpy(), depth + 1)
        return {"type": type(value).__name__}

    try:
        return convert(result, 0)
    except (_Oversized, OverflowError):
        return {"type": "value too large to read"}


def encode_argument(value: Any) -> Plain:
    if isinstance(value, ndarray):
        return {"array": value.tolist(), "dtype": value.dtype.name, "shape": list(value.shape)}
    if isinstance(value, generic):
        return value.item()
    if isinstance(value, list | tuple):
        return [encode_argument(item) for item in value]
    if value is None or isinstance(value, int | float | str):
        return value
    raise TypeError(f"an argument is an array, a number, text or a list, not {type(value)}")


def decode_argument(value: Plain) -> Any:
    if isinstance(value, dict):
        return array(value["array"], dtype=value["dtype"]).reshape(value["shape"])
    if isinstance(value, list):
        return [decode_argument(item) for item in value]
    return value
