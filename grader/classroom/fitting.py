"""Which unit a handed-in file belongs to, where its name may be the wrong one."""

from grader.pack import Pack
from grader.submission import Source
from grader.units import defined_functions, fitting_units, mentions, unit_named


def units_of(source: Source, pack: Pack) -> list[str]:
    """A unit's exact name gives way only to most of another's functions, with none of its own."""
    by_content = fitting_units(source._replace(filename=""), pack)
    if (named := unit_named(source.filename, pack)) and len(by_content) == 1:
        defined = defined_functions(source)
        own, other = ({e.name for e in pack.units[u].exercises} for u in (named, *by_content))
        if 2 * len(other & defined) > len(other) and not (own - other) & defined:
            return by_content
    return fitting_units(source, pack)


def naming_notes(source: Source, pack: Pack) -> list[str]:
    named, units = [u for u in pack.units if mentions(source.filename, u)], units_of(source, pack)
    if not named or len(units) != 1 or units[0] in named:
        return []
    return [f"{source.filename} is named after {named[0]}, but holds the functions of {units[0]}."]
