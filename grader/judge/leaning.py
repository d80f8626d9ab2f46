"""Finding out whether a function leans on a number of its own where an argument gives one."""

import itertools
from collections.abc import Callable

from grader.pack import Case
from grader.values import Plain

MAX_VARIABLES = 6
# An argument's position, and which of its sizes; None stands for the argument itself.
Origin = tuple[int, int | None]
Experiment = Callable[[list[Case], list[dict[str, Plain]]], list[bool]]


def stand_ins(numbers: list[str], cases: list[Case], failing: Case, run: Experiment) -> list[str]:
    """The variables that make every case pass once they follow the arguments.

    That tells `m = 100` left at top level from a constant such as `EPSILON = 1e-9`.
    """
    numbers = numbers[:MAX_VARIABLES]
    origins = _origins(failing)
    sizes = [origin for origin in origins if origin[1] is not None][:2]
    guesses = [{name: origin} for name in numbers for origin in origins] + [
        dict(zip(names, sizes, strict=True))
        for names in itertools.permutations(numbers, 2)
        if len(sizes) == 2
    ]
    if not guesses or any(_origins(case) != origins for case in cases):
        return []
    outcomes = run([failing] * len(guesses), [_values(guess, failing) for guess in guesses])
    for guess in itertools.compress(guesses, outcomes):
        if all(run(cases, [_values(guess, case) for case in cases])):
            return list(guess)
    return []


def fits_one_size(cases: list[Case], wrong: list[int]) -> bool:
    """Whether the passing cases are exactly those with some size that the worked example has."""
    origins = _origins(cases[0])
    if 0 in wrong or any(_origins(case) != origins for case in cases):
        return False
    for origin in (origin for origin in origins if origin[1] is not None):
        sizes = [_value(origin, case) for case in cases]
        others = [index for index, size in enumerate(sizes) if size != sizes[0]]
        # Much goes right by luck with a single row or column, and on a single case.
        if others == wrong and sizes[0] > 1 and len(cases) - len(wrong) > 1 and len(wrong) > 1:
            return True
    return False


def _origins(case: Case) -> list[Origin]:
    origins: list[Origin] = []
    for position, argument in enumerate(case.arguments):
        if isinstance(argument, dict):
            origins += [(position, axis) for axis in range(len(argument["shape"]))]
        elif isinstance(argument, int | float):
            origins.append((position, None))
    return origins


def _values(guess: dict[str, Origin], case: Case) -> dict[str, Plain]:
    return {name: _value(origin, case) for name, origin in guess.items()}


def _value(origin: Origin, case: Case) -> Plain:
    position, axis = origin
    return case.arguments[position] if axis is None else case.arguments[position]["shape"][axis]
