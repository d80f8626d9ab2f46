"""Finding and loading a course's source: `solutions/`, its checks and `course.toml`."""

import importlib
import itertools
import keyword
import sys
import tomllib
import traceback
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from grader.authoring import Check
from grader.errors import InputError
from grader.workspace import COURSE_SETTINGS, find_course

COURSE_FORMAT = 1
MAX_SETTINGS_BYTES = 2**16
_package_numbers = itertools.count()


class UnitSource(NamedTuple):
    name: str
    text: str
    checks: dict[str, Check]  # by function name, in the order of the reference file


class Course(NamedTuple):
    root: Path  # holds solutions/ and exercises/
    title: str
    units: dict[str, UnitSource]

    @property
    def solutions(self) -> Path:
        return self.root / COURSE_SETTINGS.parent


def load_course(path: Path | None = None) -> Course:
    """Load the course at `path`, or the one around the current folder."""
    root = find_course(path or Path.cwd())
    if root is None:
        raise InputError(
            f"There is no course source ({COURSE_SETTINGS.as_posix()}) in or above "
            f"{path or 'this folder'}. Run this in a clone, or name one with --course PATH."
        )
    title, names = read_settings(root / COURSE_SETTINGS)
    solutions = root / COURSE_SETTINGS.parent
    package = mount(solutions)
    return Course(root, title, {name: _load_unit(solutions, package, name) for name in names})


def is_unit_name(name: object) -> bool:
    return isinstance(name, str) and name.isidentifier() and not keyword.iskeyword(name)


def read_settings(path: Path) -> tuple[str, list[str]]:
    """The course's title, and its units in teaching order."""
    if path.stat().st_size > MAX_SETTINGS_BYTES:
        raise InputError(f"{path} is larger than {MAX_SETTINGS_BYTES >> 10} kB.")
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not TOML saved as UTF-8: {error}") from error
    if settings.get("format") != COURSE_FORMAT:
        raise InputError(f"{path} must say `format = {COURSE_FORMAT}` for this Slopewise.")
    title, units = settings.get("title"), settings.get("units")
    if not isinstance(title, str):
        raise InputError(f'{path} needs a line such as `title = "My course"`.')
    if not isinstance(units, list) or not units or not all(map(is_unit_name, units)):
        raise InputError(f'{path} needs module names in a line such as `units = ["first"]`.')
    return title, units


class _TextLoader(SourceFileLoader):
    """Skips cached bytecode, which goes stale on a same-length edit within a second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def mount(solutions: Path) -> str:
    """Make the folder a package under a fresh name, so that courses never meet in sys.modules."""
    spec = ModuleSpec(f"slopewise_course_{next(_package_numbers)}", None, is_package=True)
    spec.submodule_search_locations = [str(solutions)]
    for folder in (solutions, solutions / "checks", solutions / "figures"):
        sys.path_importer_cache[str(folder)] = FileFinder(str(folder), (_TextLoader, [".py"]))
    sys.modules[spec.name] = module_from_spec(spec)
    return spec.name


def _load_unit(solutions: Path, package: str, name: str) -> UnitSource:
    reference_file, check_file = solutions / f"{name}.py", solutions / "checks" / f"{name}.py"
    for path in (reference_file, check_file):
        if not path.is_file():
            raise InputError(f"The course lists the unit {name}, but {path} does not exist.")
    try:
        references = importlib.import_module(f"{package}.{name}")
        declared = vars(importlib.import_module(f"{package}.checks.{name}")).values()
    except Exception as error:
        raise InputError(f"The unit {name} does not load: {describe_failure(error)}") from error
    by_reference = {id(item.reference): item for item in declared if isinstance(item, Check)}
    checks = {
        function_name: by_reference[id(function)]
        for function_name, function in vars(references).items()
        if id(function) in by_reference and function.__module__ == references.__name__
    }
    if not checks:
        raise InputError(
            f"{check_file} has no @exercise for a function of {reference_file.name}. "
            f"Import the references there with `from .. import {name}`."
        )
    return UnitSource(name, reference_file.read_text(encoding="utf-8-sig"), checks)


def describe_failure(error: Exception) -> str:
    """An exception in an author's code, with the last place in that code."""
    places = [
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if isinstance(frame.f_globals.get("__loader__"), _TextLoader)
    ]
    return f"{type(error).__name__}: {error}{''.join(places[-1:])}"
