"""Packing up functions from a running interpreter, with all that they use, for a worker."""

import functools
import inspect
import io
import linecache
import marshal
import os
import sys
from collections.abc import Iterator, Mapping
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

from grader.errors import InputError
from grader.pack import Unit
from grader.run.libraries import library_folders
from grader.run.names import global_names
from grader.run.protocol import LiveFunction, LiveSubmission


def capture(functions: Mapping[str, object], unit: Unit) -> LiveSubmission:
    """The given functions, and the unit's other exercises that they call."""
    exercises = {exercise.name for exercise in unit.exercises}
    captured: dict[str, LiveFunction] = {}
    files: dict[str, tuple[str, str]] = {}
    waiting = dict(functions)
    while waiting:
        name, function = waiting.popitem()
        survey = _Survey(function)
        pickled = _pickle(function, survey.modules, name)
        captured[name] = LiveFunction(pickled, frozenset(survey.reads), frozenset(survey.writes))
        files.update(survey.files)
        helpers = exercises.intersection(survey.values) - captured.keys() - waiting.keys()
        waiting.update({helper: survey.values[helper] for helper in helpers})
    return LiveSubmission(captured, files)


@functools.cache
def _library_prefixes() -> tuple[str, ...]:
    return tuple(library_folders())


def _is_library(filename: str) -> bool:
    return os.path.realpath(filename).startswith(_library_prefixes()) or filename[:7] == "<frozen"


class _Survey:
    """Follows a function's globals and closures through the learner's own code."""

    def __init__(self, root: object) -> None:
        self.reads: set[str] = set()
        self.writes: set[str] = set()
        self.values: dict[str, object] = {}
        self.files: dict[str, tuple[str, str]] = {}
        self.modules: set[ModuleType] = set()
        seen: dict[int, object] = {}
        waiting = [root]
        while waiting:
            item = waiting.pop()
            if id(item) not in seen:
                seen[id(item)] = item
                waiting.extend(self._parts(item))

    def _parts(self, item: Any) -> Iterator[object]:
        if inspect.isfunction(item):
            yield from self._function_parts(item)
        elif inspect.ismodule(item):
            if self._is_own(item):
                yield from filter(callable, list(vars(item).values()))
        elif inspect.isclass(item):
            if self._is_own(sys.modules.get(item.__module__)):
                yield from (*item.__bases__, *vars(item).values())
        elif isinstance(item, list | tuple | dict):
            yield from filter(callable, item.values() if isinstance(item, dict) else item)
        else:
            yield type(item)
            for link in ("__wrapped__", "__func__", "func", "pyfunc", "fget"):
                if callable(inner := inspect.getattr_static(item, link, None)):
                    yield inner
                elif inner is not None:
                    yield getattr(item, link, None)

    def _function_parts(self, function: Any) -> Iterator[object]:
        yield from (cell.cell_contents for cell in function.__closure__ or () if _is_filled(cell))
        filename = function.__code__.co_filename
        if _is_library(filename):
            return
        self._is_own(sys.modules.get(function.__module__))
        label = os.path.basename(filename) if os.path.exists(filename) else "its cell"
        self.files[filename] = (label, "".join(linecache.getlines(filename)))
        names = global_names(function.__code__)
        self.reads |= names.now | names.later
        self.writes |= names.writes
        for name in (names.now | names.later) & function.__globals__.keys():
            yield self.values.setdefault(name, function.__globals__[name])

    def _is_own(self, module: ModuleType | None) -> bool:
        """Also notes the module, which has to travel whole: a worker cannot import it."""
        filename = getattr(module, "__file__", None)
        if module and module.__name__ != "__main__" and filename and not _is_library(filename):
            self.modules.add(module)
        return module in self.modules or getattr(module, "__name__", "") == "__main__"


def _is_filled(cell: Any) -> bool:
    try:
        return cell.cell_contents is not None
    except ValueError:
        return False


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, item: Any) -> Any:
        # A cached function would go by its name, which the worker does not have.
        if isinstance(item, functools._lru_cache_wrapper):
            return functools.lru_cache, (item.__wrapped__,)
        # cloudpickle would drop the filename, by which the learner's lines are known.
        if isinstance(item, CodeType):
            return marshal.loads, (marshal.dumps(item),)
        return super().reducer_override(item)


def _pickle(function: object, modules: set[ModuleType], name: str) -> bytes:
    registered = cloudpickle.list_registry_pickle_by_value()
    added = [m for m in modules if m.__name__ in sys.modules and m.__name__ not in registered]
    stream = io.BytesIO()
    try:
        for module in added:
            cloudpickle.register_pickle_by_value(module)
        _Pickler(stream).dump(function)
    except Exception as error:
        raise InputError(
            f"{name} uses a top-level object that cannot be copied for grading ({error}). "
            "Make it rely on its arguments, or save the file and run `grade` on it."
        ) from error
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)
    return stream.getvalue()
