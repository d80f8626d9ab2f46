"""Which global names a piece of compiled code reads and writes."""

from opcode import opmap
from types import CodeType
from typing import NamedTuple

_LOAD_GLOBAL, _LOAD_NAME = opmap["LOAD_GLOBAL"], opmap["LOAD_NAME"]
_STORE_GLOBAL, _STORE_NAME = opmap["STORE_GLOBAL"], opmap["STORE_NAME"]
_EXTENDED_ARG = opmap["EXTENDED_ARG"]
_OF_INTEREST = frozenset({_LOAD_GLOBAL, _LOAD_NAME, _STORE_GLOBAL, _STORE_NAME, _EXTENDED_ARG})


class Names(NamedTuple):
    now: set[str]  # read by this code itself, before it assigns them
    later: set[str]  # read by the functions and classes inside it
    writes: set[str]  # assigned under a `global` statement, at any depth


def global_names(code: CodeType) -> Names:
    # `dis.get_instructions` gives the same answer (a test compares them) at twenty times the cost.
    names = Names(set(), set(), set())
    assigned = set()
    high = 0
    raw = code.co_code
    for operation, argument in zip(raw[::2], raw[1::2], strict=True):
        if operation not in _OF_INTEREST:
            high = 0
            continue
        argument, high = argument | high, 0
        if operation == _EXTENDED_ARG:
            high = argument << 8
        elif operation == _LOAD_GLOBAL:
            names.now.add(code.co_names[argument >> 1])
        elif operation == _STORE_GLOBAL:
            names.writes.add(code.co_names[argument])
        elif operation == _STORE_NAME:
            assigned.add(code.co_names[argument])
        elif code.co_names[argument] not in assigned:
            names.now.add(code.co_names[argument])
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            inner = global_names(constant)
            names.later.update(inner.now, inner.later)
            names.writes.update(inner.writes)
    return names
