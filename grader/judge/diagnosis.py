"""From wrong outputs to their causes: the form of the result, then the known mistakes."""

import itertools
from collections.abc import Sequence

from grader.judge import causes
from grader.judge.mistakes import KnownMistakes, column
from grader.pack import Exercise
from grader.report.model import Cause
from grader.values import Plain, agrees, close, flatten, shape_of, split

MAX_PERMUTED_PARTS = 4


def diagnose(
    exercise: Exercise, known: KnownMistakes, outputs: list[Plain], expected: list[Plain]
) -> list[Cause] | None:
    """The causes that explain the outputs of every case, or None when nothing does."""
    wrong = [
        output
        for output, right in zip(outputs, expected, strict=True)
        if not agrees(output, right, exercise.tolerances)
    ]
    if not wrong:
        return []
    count = len(exercise.parts)
    orders = itertools.permutations(range(count)) if count <= MAX_PERMUTED_PARTS else [range(count)]
    for number, order in enumerate(orders):
        actual = [column(outputs, part, count) for part in order]
        if (found := _explain_parts(known, actual, expected)) is not None:
            return [causes.SWAPPED_RETURN, *found] if number else found
    if _is_lookup(exercise, outputs, expected):
        return [causes.HARD_CODED]
    if all(output is None for output in wrong):
        return [causes.NO_RETURN]
    return [causes.ALWAYS_TRUNCATED] if _is_truncated(exercise, outputs, expected) else None


def _explain_parts(
    known: KnownMistakes, actual: list[list[Plain]], expected: list[Plain]
) -> list[Cause] | None:
    readings, is_misshapen = [], False
    for part, values in enumerate(actual):
        wanted = column(expected, part, len(actual))
        found = known.readings(part, values, wanted)
        for transposed in () if found else (False, True):
            mended = [_reshaped(v, w, transposed) for v, w in zip(values, wanted, strict=True)]
            if mended != values and (found := known.readings(part, mended, wanted)):
                is_misshapen = True
                break
        if not found:
            return None
        readings.append(found)
    named = known.simplest(readings)
    if named is None or not is_misshapen or any(c.id == "wrong_shape" for c in named):
        return named
    return [causes.WRONG_SHAPE, *named]


def _reshaped(value: Plain, like: Plain, transposed: bool) -> Plain:
    """The same numbers in the shape of `like`, when there are as many."""
    shape = shape_of(value)
    if shape is None or len(flatten(value)) != len(flatten(like)):
        return value
    if transposed and len(shape) == 2:
        value = [list(row) for row in zip(*value, strict=True)]
    numbers = iter(flatten(value))

    def fill(model: Plain) -> Plain:
        return [fill(item) for item in model] if isinstance(model, list) else next(numbers)

    return fill(like)


def _is_lookup(exercise: Exercise, outputs: list[Plain], expected: list[Plain]) -> bool:
    """Right on the worked example, and next to constant where the right answers all differ."""
    return (
        agrees(outputs[0], expected[0], exercise.tolerances)
        and any(isinstance(number, float) and number for number in flatten(expected[0]))
        and len(set(map(repr, outputs))) <= 2 < 0.7 * len(expected) < len(set(map(repr, expected)))
        and not any(isinstance(output, dict) for output in outputs)
    )


def _is_truncated(exercise: Exercise, outputs: list[Plain], expected: list[Plain]) -> bool:
    """Every wrong part holds the whole numbers next to the right ones, toward 0, and not all 0."""
    count = len(exercise.parts)
    cut: list[Plain] = []
    for part, tolerance in enumerate(exercise.tolerances):
        got, wanted = column(outputs, part, count), column(expected, part, count)
        if close(got, wanted, tolerance):
            continue
        if list(map(shape_of, got)) != list(map(shape_of, wanted)) or None in map(shape_of, got):
            return False
        cut += zip(flatten(got), flatten(wanted), strict=True)
    # Rounding can leave a whole number just short, so both neighbours count.
    return any(got for got, _ in cut) and all(
        got in (int(wanted * (1 - 1e-9)), int(wanted * (1 + 1e-9))) for got, wanted in cut
    )


def misshapen(exercise: Exercise, outputs: Sequence[Plain], expected: list[Plain]) -> list[Cause]:
    """What the shapes alone show, for values that nothing explains."""
    count = len(exercise.parts)
    pairs: list[tuple[tuple[int, ...] | None, tuple[int, ...] | None]] = []
    for output, right in zip(outputs, expected, strict=True):
        if output is None or isinstance(output, dict):
            continue
        parts = split(output, count)
        if parts is None:
            return [causes.WRONG_PART_COUNT]
        pairs += zip(map(shape_of, parts), map(shape_of, split(right, count) or []), strict=True)
    # A vector of another length is more often a loop's fault than a shape's, so it is not named.
    odd = [
        (got, wanted)
        for got, wanted in pairs
        if got is not None and wanted is not None and len(got) != len(wanted)
    ]
    if odd and all(len(got) == 2 > len(wanted) and got[0] == got[1] for got, wanted in odd):
        return [causes.BROADCAST]
    return [causes.WRONG_SHAPE] if odd else []
