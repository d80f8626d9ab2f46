"""Reading a worker's replies, which are never trusted: learners' code can write them."""

import json
from typing import Any, TypeVar

import msgspec

from grader.run.protocol import Observation

T = TypeVar("T")
MAX_REPLY_BYTES = 32 * 2**20
MAX_VALUE_DEPTH = 20


class Garbled(Exception):
    """The bytes are not a reply that a worker would send."""


def decode_reply(line: bytes) -> tuple[str, Any]:
    try:
        return typed(json.loads(line), tuple[str, Any])
    except (ValueError, RecursionError) as error:
        raise Garbled from error


def typed(payload: Any, kind: type[T]) -> T:
    try:
        reply = msgspec.convert(payload, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Garbled from error
    if isinstance(reply, Observation):
        for call in reply.calls:
            _require_plain(call.value, MAX_VALUE_DEPTH)
    return reply


def _require_plain(value: Any, depth: int) -> None:
    if isinstance(value, list):
        if not depth:
            raise Garbled
        for item in value:
            if type(item) is not float:
                _require_plain(item, depth - 1)
    elif isinstance(value, dict):
        if value.keys() != {"type"} or not isinstance(value["type"], str):
            raise Garbled
    elif isinstance(value, int) and value.bit_length() > 64:
        raise Garbled
