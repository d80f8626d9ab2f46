"""From what a learner types after `grade plot` to figures, each with the file to draw it from."""

from collections.abc import Sequence
from pathlib import Path

from grader.errors import InputError
from grader.pack import Pack
from grader.plotting.catalog import Entry, figures_named, figures_of, no_figure
from grader.submission import SUFFIXES, read_source
from grader.targets import Target, UnknownName, exercises_named, select
from grader.units import fitting_units


def select_figures(words: Sequence[str], pack: Pack) -> list[tuple[Entry, Target]]:
    """Names choose the figures, and paths say where the work is."""
    named: dict[str, Entry] = {}
    paths = []
    for word in words:
        entries = figures_named(word, pack)
        if not entries and (exercises := exercises_named(word, pack)):
            entries = figures_of(pack, exercises[0].unit)
            if not entries:
                raise no_figure(exercises[0].unit, pack)
        named.update((entry.id, entry) for entry in entries)
        paths += [] if entries else [word]
    targets = _targets(paths, list(dict.fromkeys(entry.unit for entry in named.values())), pack)
    by_unit: dict[str, Target] = {}
    for target in targets:
        unit = target.exercises[0].unit
        if (first := by_unit.setdefault(unit, target)).path.resolve() != target.path.resolve():
            raise InputError(f"{first.path} and {target.path} are both {unit}. Name one of them.")
    chosen = [*named.values()] or [entry for unit in by_unit for entry in figures_of(pack, unit)]
    if not chosen:
        raise no_figure(", ".join(by_unit), pack)
    if lacking := next((entry for entry in chosen if entry.unit not in by_unit), None):
        places = " or ".join(paths)
        raise InputError(f"{lacking.name} needs the unit {lacking.unit}, which is not in {places}.")
    return [(entry, by_unit[entry.unit]) for entry in chosen]


def _targets(paths: list[str], units: list[str], pack: Pack) -> list[Target]:
    # The figure's name settles the unit of a file that could be one of several.
    path = Path(*paths[:1])
    is_one_file = len(paths) == len(units) == 1 and path.suffix.lower() in SUFFIXES
    if is_one_file and path.is_file() and units[0] in fitting_units(read_source(path), pack):
        return [Target(path, pack.units[units[0]].exercises)]
    try:
        return select(paths or units, pack).targets
    except UnknownName as error:
        raise no_figure(error.word, pack) from error
