"""Telling which unit is meant: by a name, or by a file's name or else its content."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from pathlib import PurePath

from grader.errors import InputError
from grader.pack import Pack
from grader.submission import Source


def defined_functions(source: Source) -> set[str]:
    return {name for cell in source.cells for name in re.findall(r"^ ?def +(\w+)", cell, re.M)}


def unit_named(filename: str, pack: Pack) -> str | None:
    stem = PurePath(filename).stem.casefold()
    return next((unit for unit in pack.units if unit.casefold() == stem), None)


def mentions(filename: str, name: str) -> bool:
    return bool(re.search(rf"(?<![a-z]){re.escape(name.casefold())}(?![a-z])", filename.casefold()))


def units_among(
    known: Collection[str], names: Iterable[str], fold: Callable[[str], str] = str
) -> list[str]:
    """The named units, in teaching order. Names are compared after `fold`."""
    asked = set(map(fold, names))
    if unknown := sorted(asked - set(map(fold, known))):
        raise InputError(f"The course has no unit {unknown[0]}. Its units are {', '.join(known)}.")
    return [unit for unit in known if fold(unit) in asked]


def fitting_units(source: Source, pack: Pack) -> list[str]:
    """The units that the file could be: none, one, or several that fit equally."""
    if exact := unit_named(source.filename, pack):
        return [exact]
    named = [unit for unit in pack.units if mentions(PurePath(source.filename).stem, unit)]
    defined = defined_functions(source)
    own = {name: {e.name for e in unit.exercises} for name, unit in pack.units.items()}
    candidates = [unit for unit in pack.units if own[unit] & defined]
    candidates = [unit for unit in candidates if unit in named] or candidates or named
    # Functions that only one unit has decide, though one or two may be borrowed as helpers.
    homes = Counter(name for names in own.values() for name in names)
    marks = {unit: sum(homes[name] == 1 for name in own[unit] & defined) for unit in candidates}
    marked = [unit for unit in candidates if marks[unit]]
    complete = [unit for unit in marked if own[unit] <= defined]
    leading = [unit for unit in marked if 2 * marks[unit] > max(marks.values())]
    return complete or leading or candidates


def unit_of(source: Source, pack: Pack) -> str:
    units = fitting_units(source, pack)
    if len(units) == 1:
        return units[0]
    suffix = PurePath(source.filename).suffix
    problem = (
        f"fits several units: {', '.join(units)}"
        if units
        else f"defines no function of any unit ({', '.join(pack.units)})"
    )
    example = (units or list(pack.units))[0]
    raise InputError(
        f"{source.filename} {problem}. Name the file after its unit, such as {example}{suffix}."
    )
