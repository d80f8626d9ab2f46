"""A pack's figures, found from their source text so that listing them imports nothing slow."""

import ast
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.errors import InputError
from grader.pack import Pack


class Entry(NamedTuple):
    unit: str
    name: str
    summary: str  # the first line of its docstring
    settings: dict[str, str]  # its parameters that have a default, with that as written

    @property
    def id(self) -> str:
        return f"{self.unit}.{self.name}"


def figures_of(pack: Pack, unit_name: str) -> list[Entry]:
    """Each public function of `figures/<unit>.py` draws one figure."""
    member = f"figures/{unit_name}.py"
    if member not in pack.names():
        return []
    try:
        module = ast.parse(pack.read(member), member)
    except SyntaxError as error:
        raise InputError(f"The course's {member} does not compile: {error}") from error
    return [
        Entry(unit_name, node.name, _summary(node), _settings(node.args))
        for node in module.body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    ]


def _summary(function: ast.FunctionDef) -> str:
    return (ast.get_docstring(function) or "").partition("\n")[0]


def _settings(parameters: ast.arguments) -> dict[str, str]:
    named = parameters.args[len(parameters.args) - len(parameters.defaults) :]
    pairs = zip(
        named + parameters.kwonlyargs, [*parameters.defaults, *parameters.kw_defaults], strict=True
    )
    return {parameter.arg: ast.unparse(default) for parameter, default in pairs if default}


def figure_names(pack: Pack, unit_name: str) -> list[str]:
    return [entry.name for entry in figures_of(pack, unit_name)]


def all_figures(pack: Pack) -> list[Entry]:
    return [entry for unit in pack.units for entry in figures_of(pack, unit)]


def figures_named(word: str, pack: Pack) -> list[Entry]:
    """By a figure's name, with or without its unit, or by a unit's."""
    wanted = word.casefold().replace("-", "_")
    return [e for e in all_figures(pack) if wanted in map(str.casefold, (e.name, e.id, e.unit))]


def no_figure(word: str, pack: Pack) -> InputError:
    from difflib import get_close_matches

    entries = all_figures(pack)
    if not entries:
        return InputError("This course has no figures.")
    names = [entry.name for entry in entries]
    near = get_close_matches(word, [*names, *(entry.unit for entry in entries)], n=1)
    guess = f" Did you mean {near[0]}?" if near and word not in pack.units else ""
    return InputError(f"There is no figure for {word}.{guess} The figures are {', '.join(names)}.")


def share_settings(entries: Sequence[Entry], given: Mapping[str, object]) -> list[dict[str, float]]:
    """For each figure, those of the given settings that it takes."""
    known = sorted({name for entry in entries for name in entry.settings})
    numbers = {}
    for name, value in given.items():
        if name not in known:
            offer = f"Here you can set {', '.join(known)}." if known else "Nothing can be set here."
            raise InputError(f"There is no setting named {name}. {offer}")
        try:
            numbers[name] = float(str(value))
        except ValueError:
            numbers[name] = math.nan
        if not math.isfinite(numbers[name]):
            raise InputError(f"{name} must be a number such as 0.5, not {value!r}.")
    return [{k: v for k, v in numbers.items() if k in entry.settings} for entry in entries]
