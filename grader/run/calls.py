"""The worker's tasks: call a function and note what it does; count the lines that it runs."""

import contextlib
import dis
import inspect
import io
import sys
import traceback
import warnings
from collections import Counter
from collections.abc import Iterator
from types import FrameType
from typing import Any

# By name, so that a learner who patches the module does not patch these.
from numpy import errstate, ndarray, number

from grader.run.encoding import decode_argument, to_plain
from grader.run.program import PACKAGE, Loaded, Notify, Program
from grader.run.protocol import Call, Fault, Growth, Observation, Place, Request
from grader.values import Plain

MAX_PRINTED_BYTES = 400
MAX_FAULT_TEXT = 300
# The large input has six more features and eight more examples than the small one.
GROWTH_IN_LINES = 6
DOING_NOTHING = {
    "RESUME",
    "NOP",
    "LOAD_CONST",
    "LOAD_COMMON_CONSTANT",
    "RETURN_VALUE",
    "RETURN_CONST",
}
EXHAUSTION = ("MemoryError", "RecursionError")
# Set during a task, for the handler that reports where a stopped worker was.
current_case: int | None = None


class _Sink(io.RawIOBase):
    """Keeps the start of what is printed and drops the rest."""

    kept = b""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.kept += bytes(data[: MAX_PRINTED_BYTES - len(self.kept)])
        return len(data)


@contextlib.contextmanager
def quietly() -> Iterator[_Sink]:
    sink = _Sink()
    stream = io.TextIOWrapper(io.BufferedWriter(sink), encoding="utf-8", errors="replace")
    sys.stdout = sys.stderr = stream
    sys.stdin = io.StringIO()
    try:
        yield sink
    finally:
        with contextlib.suppress(ValueError):  # the learner closed it
            stream.flush()


@contextlib.contextmanager
def _loaded(request: Request, notify: Notify) -> Iterator[tuple[Program, Loaded]]:
    unit, _, name = request.exercise.partition(".")
    with Program(request.work, unit, notify) as program, warnings.catch_warnings(), quietly():
        warnings.simplefilter("ignore")
        yield program, program.load(name)


def observe(request: Request, notify: Notify) -> Observation:
    """Options: `calls`, a list of argument lists; `overrides`, numbers to give globals in each."""
    global current_case
    name = request.exercise.partition(".")[2]
    overrides = request.options.get("overrides")
    with _loaded(request, notify) as (program, loaded):
        if loaded.function is None:
            error = program.failures.get(name)
            return Observation(fault=describe(error, program) if error else None)
        variables = _variables(loaded)
        originals = {variable: loaded.namespace[variable] for variable in variables}
        calls: list[Call] = []
        for current_case, arguments in enumerate(request.options["calls"]):
            # Running out of stack or memory is slow, and once says it all.
            if calls and calls[-1].fault and calls[-1].fault.type in EXHAUSTION:
                calls.append(calls[-1])
                continue
            if overrides:
                loaded.namespace.update(originals, **overrides[current_case])
            calls.append(_call(loaded.function, arguments, program))
        current_case = None
        is_constant = all(call.value == calls[0].value for call in calls)
        operations = _operations(loaded.function) if is_constant else None
        return Observation(
            tuple(calls),
            variables=variables,
            is_blank=bool(operations and operations <= DOING_NOTHING and calls[0].value is None),
            ignores_arguments=bool(operations and not any(map(_reads_local, operations))),
            replaces_attempt=loaded.definitions > 1,
        )


def _call(function: Any, encoded: list[Plain], program: Program) -> Call:
    arguments = decode_argument(encoded)
    before = [_snapshot(argument) for argument in arguments]
    warned: set[str] = set()
    value = fault = None
    notice = errstate(all="call", under="ignore", call=lambda kind, _: warned.add(kind))
    with quietly() as sink:
        try:
            with notice:
                value = to_plain(function(*arguments))
        except BaseException as error:
            fault = describe(error, program)
    changed = tuple(i for i, argument in enumerate(arguments) if _snapshot(argument) != before[i])
    return Call(value, fault, changed, bool(warned), sink.kept.decode(errors="replace"))


def _snapshot(argument: Any) -> object:
    if isinstance(argument, ndarray):
        return argument.shape, argument.dtype, argument.tobytes()
    if isinstance(argument, list):
        return [_snapshot(item) for item in argument]
    return repr(argument)


def describe(error: BaseException, program: Program) -> Fault:
    undefined = getattr(error, "name", None) if type(error) is NameError else None
    if undefined in program.failures:
        # Taken out while it is described, so that two failures cannot lead to each other.
        cause = program.failures.pop(undefined)
        fault = describe(cause, program)
        program.failures[undefined] = cause
        return fault
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    if isinstance(error, SyntaxError) and error.filename in program.filenames:
        return Fault(kind, error.msg, Place(error.filename, error.lineno or 1), is_syntax=True)
    places = [
        Place(frame.f_code.co_filename, line or 1, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in program.filenames
    ]
    try:
        text = str(error)[:MAX_FAULT_TEXT]
    except BaseException:  # the learner's own exception class has a broken __str__
        text = ""
    at_top_level = undefined in program.top_level_names
    missing = error.name if isinstance(error, ModuleNotFoundError) else None
    if undefined and not at_top_level:
        missing = program.missing_star_module
    return Fault(
        kind,
        text,
        places[-1] if places else None,
        top_level_name=str(undefined) if at_top_level else "",
        missing_module=str(missing or "").removeprefix(f"{PACKAGE}."),
    )


def _variables(loaded: Loaded) -> dict[str, str]:
    kinds = {}
    for name in sorted(loaded.reads):
        value = loaded.namespace.get(name)
        is_number = isinstance(value, int | float | number)
        if isinstance(value, ndarray | list) or (is_number and name in loaded.writes):
            kinds[name] = "data"
        elif is_number:
            kinds[name] = "number"
    return kinds


def _operations(function: Any) -> set[str] | None:
    if not inspect.isfunction(function):
        return None
    return {instruction.opname for instruction in dis.get_instructions(function)}


def _reads_local(operation: str) -> bool:
    return "LOAD_FAST" in operation or operation in ("LOAD_DEREF", "MAKE_CELL")


class _Grew(BaseException):
    pass


def count_lines(request: Request, notify: Notify) -> Growth:
    """Options: `calls`, a small and a large input. Stops at the first line that runs more often."""
    runs: Counter[tuple[str, int]] = Counter()
    allowed: Counter[tuple[str, int]] = Counter()
    grew: list[Place] = []

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            line = frame.f_code.co_filename, frame.f_lineno
            runs[line] += 1
            if line in allowed and runs[line] >= allowed[line] + GROWTH_IN_LINES:
                grew.append(Place(*line, frame.f_code.co_name))
                raise _Grew
        return on_line

    with _loaded(request, notify) as (program, loaded), errstate(all="ignore"):
        filenames = program.filenames
        for arguments in map(decode_argument, request.options["calls"]):
            sys.settrace(lambda f, *_: on_line if f.f_code.co_filename in filenames else None)
            try:
                loaded.function(*arguments)
            except BaseException:
                break
            finally:
                sys.settrace(None)
            allowed, runs = runs, Counter()
    return Growth(*grew[:1])
