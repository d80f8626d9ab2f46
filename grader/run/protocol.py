"""What the grader asks of a worker, and what comes back.

Requests are pickled. Replies are lines of JSON, `[kind, payload]`.
"""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from grader.submission import Submission


class LiveFunction(NamedTuple):
    pickled: bytes
    reads: frozenset[str]  # the global names that it and its helpers read
    writes: frozenset[str]


class LiveSubmission(NamedTuple):
    """Functions taken from a running interpreter instead of a file."""

    functions: Mapping[str, LiveFunction]
    files: Mapping[str, tuple[str, str]]

    def texts(self) -> dict[str, tuple[str, str]]:
        return dict(self.files)

    def sibling(self, module: str) -> None:
        return None


Work = Submission | LiveSubmission


class Request(NamedTuple):
    task: str  # "module:function", called in the worker as function(request, notify)
    work: Work
    exercise: str
    options: Mapping[str, Any]


class Place(NamedTuple):
    filename: str
    line: int
    function: str = ""


class Fault(NamedTuple):
    """An exception, at the last line of the learner's that it passed through."""

    type: str
    text: str
    place: Place | None = None
    is_syntax: bool = False
    top_level_name: str = ""  # undefined here, though the file's top level assigns it
    missing_module: str = ""


class Call(NamedTuple):
    value: Any = None
    fault: Fault | None = None
    changed: tuple[int, ...] = ()  # the positions of arguments that it altered
    warned: bool = False
    printed: str = ""


class Observation(NamedTuple):
    """What a function did. No calls and no fault means that it is not defined."""

    calls: tuple[Call, ...] = ()
    fault: Fault | None = None  # why it could not be loaded
    variables: dict[str, str] = {}  # noqa: RUF012 (top-level ones it reads: "data" or "number")
    is_blank: bool = False
    ignores_arguments: bool = False
    replaces_attempt: bool = False  # an earlier definition of the same name exists

    @property
    def faults(self) -> list[Fault]:
        return [fault for fault in (self.fault, *(call.fault for call in self.calls)) if fault]


class Growth(NamedTuple):
    """The line whose count of runs grew with the input, if one did."""

    place: Place | None = None


class Whereabouts(NamedTuple):
    """Where a worker was when it was told to stop."""

    stack: tuple[Place, ...] = ()
    case: int | None = None


def encode_reply(kind: str, payload: object) -> bytes:
    return json.dumps([kind, payload]).encode() + b"\n"
