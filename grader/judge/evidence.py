"""Saying what was observed: the call, expected and actual, and the learner's own line."""

import math
import re

from grader.pack import Case, Exercise
from grader.report.model import Detail
from grader.run.protocol import Place, Work
from grader.values import Plain, Tolerance, close, flatten, is_finite, shape_of, show, split

MAX_LINE_SHOWN = 200


def printable(text: str) -> str:
    """Learners' text without control codes, which could redraw a terminal."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def locate(work: Work, place: Place | None) -> tuple[str, str] | None:
    """Where a place is, and its line, both taken from the grader's own copy of the code."""
    label, text = work.texts().get(place.filename, ("", "")) if place else ("", "")
    lines = text.split("\n")
    if not place or not label or not 0 < place.line <= len(lines):
        return None
    code = lines[place.line - 1].strip()[:MAX_LINE_SHOWN]
    return printable(f"{label}, line {place.line}"), printable(code)


def has_code_beside(work: Work, place: Place | None) -> bool:
    """Whether the function has a statement of its own just before or after this line."""
    if not place or not locate(work, place):
        return False
    lines = work.texts()[place.filename][1].split("\n")
    is_code = re.compile(r"\s*[^\s#]").match
    before = next(filter(is_code, reversed(lines[: place.line - 1])), ":").rstrip()
    after = next(filter(is_code, lines[place.line :]), "")
    is_alone_on_its_line = lines[place.line - 1].lstrip().startswith("raise")
    opens_the_body = before.endswith((":", '"""', "'''"))
    return is_alone_on_its_line and (not opens_the_body or after[:1].isspace())


def line_details(work: Work, place: Place | None) -> list[Detail]:
    found = locate(work, place)
    return [Detail("at", "\n".join(found).strip())] if found else []


def call_detail(exercise: Exercise, case: Case) -> Detail:
    names = exercise.parameters[: len(case.arguments)]
    lines = [f"{exercise.name}({', '.join(names)}) with"]
    for name, argument in zip(names, case.arguments, strict=False):
        if not isinstance(argument, dict):
            lines.append(f"{name} = {show(_unwrapped(argument))}")
            continue
        kind = ", integers" if argument["dtype"].startswith("int") else ""
        lines.append(f"{name} = {show(argument['array'])}  # {tuple(argument['shape'])}{kind}")
    return Detail("call", "\n".join(lines))


def _unwrapped(argument: Plain) -> Plain:
    if isinstance(argument, list):
        return [_unwrapped(item) for item in argument]
    return argument["array"] if isinstance(argument, dict) else argument


def show_result(exercise: Exercise, value: Plain) -> str:
    parts = split(value, len(exercise.parts))
    if len(exercise.parts) == 1 or parts is None:
        return printable(show(value))
    named = zip(exercise.parts, parts, strict=True)
    return printable("\n".join(f"{name} = {show(part)}" for name, part in named))


def describe_difference(exercise: Exercise, actual: Plain, expected: Plain, secret: bool) -> str:
    """Such as "dj_db is right; dj_dw is 3 times too large". With `secret`, no numbers at all."""
    count = len(exercise.parts)
    parts = split(actual, count)
    if actual is None:
        return "It returned None"
    if parts is None:
        return f"It should return {count} values, ({', '.join(exercise.parts)})"
    right, wrong = [], []
    for name, got, wanted, tolerance in zip(
        exercise.parts, parts, split(expected, count) or [], exercise.tolerances, strict=True
    ):
        if close(got, wanted, tolerance):
            right.append(f"{name} is right")
        else:
            wrong.append(f"{name} {'is wrong' if secret else _how(got, wanted, tolerance)}")
    sentence = "; ".join(right + wrong)
    return sentence[0].upper() + sentence[1:] if count == 1 else sentence


def _how(actual: Plain, expected: Plain, tolerance: Tolerance) -> str:
    shape, wanted_shape = shape_of(actual), shape_of(expected)
    if wanted_shape is None:
        return "is wrong"
    if shape is None:
        return f"is {printable(show(actual, 3))}, not {_shape_words(wanted_shape)}"
    if shape != wanted_shape:
        return f"is {_shape_words(shape)}, not {_shape_words(wanted_shape)}"
    if not is_finite(actual):
        return "holds NaN or inf"
    got, wanted = flatten(actual), flatten(expected)
    largest = max(range(len(wanted)), key=lambda index: abs(wanted[index]))
    if isinstance(wanted[largest], float) and wanted[largest] and got[largest]:
        ratio = got[largest] / wanted[largest]
        if close(got, [ratio * number for number in wanted], tolerance):
            if math.isclose(ratio, -1, rel_tol=1e-3):
                return "has the wrong sign"
            times = max(ratio, 1 / ratio) if ratio > 0 else 0
            # One number is always some multiple of another; only a round one means anything.
            if times > 1.1 and (len(got) > 1 or abs(times - round(times)) < 1e-3):
                return f"is {times:.3g} times too {'large' if ratio > 1 else 'small'}"
        shift = got[largest] - wanted[largest]
        if len(got) > 1 and close(got, [number + shift for number in wanted], tolerance):
            return f"is too {'high' if shift > 0 else 'low'} by {abs(shift):.4g} in every entry"
    misses = sum(not close(g, w, tolerance) for g, w in zip(got, wanted, strict=True))
    return f"is wrong in {misses} of {len(got)} entries" if misses < len(got) else "is wrong"


def _shape_words(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "one number"
