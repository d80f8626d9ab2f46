"""From what a learner types after `grade plot` to figures, each with the file to draw it from."""

from collections.abc import Sequence
from pathlib import Path

from grader.errors import InputError
from grader.pack import Pack
from grader.plotting.catalog import Entry, figures_named, figures_of, no_figure
from grader.targets import Target, UnknownName, exercises_named, select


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
    try:
        targets = select(paths or [entry.unit for entry in named.values()], pack).targets
    except UnknownName as error:
        raise no_figure(error.word, pack) from error
    by_unit: dict[str, Target] = {}
    for target in targets:
        unit = target.exercises[0].unit
        if (first := by_unit.setdefault(unit, target)).path.resolve() != target.path.resolve():
            raise InputError(f"{first.path} and {target.path} are both {unit}. Name one of them.")
    chosen = [*named.values()] or [entry for unit in by_unit for entry in figures_of(pack, unit)]
    if not chosen:
        raise no_figure(", ".join(by_unit), pack)
    if lacking := next((entry for entry in chosen if entry.unit not in by_unit), None):
        places = " or ".join(map(str, map(Path, paths)))
        raise InputError(f"{lacking.name} needs the unit {lacking.unit}, which is not in {places}.")
    return [(entry, by_unit[entry.unit]) for entry in chosen]
