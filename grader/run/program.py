"""Loading one function from a learner's work, in fresh namespaces, inside the worker."""

import ast
import inspect
import pickle
import re
import sys
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, NamedTuple, Self

from grader.run.protocol import LiveSubmission, Work
from grader.run.slicing import Outline, Slice
from grader.run.statements import Statement, statements_of
from grader.submission import Source, Submission

Notify = Callable[[str, object], None]
PACKAGE = "_submission"  # the learner's folder, for relative imports
# What IPython lets a notebook use without an import.
KERNEL_BUILTINS = {"display": print, "get_ipython": lambda: None}


class Loaded(NamedTuple):
    function: Any  # None when the name is not defined
    namespace: dict[str, Any]
    reads: Collection[str]
    writes: Collection[str]
    definitions: int


@lru_cache(maxsize=128)
def _outline(source: Source, siblings: tuple[tuple[str, Source], ...]) -> Outline:
    statements = [
        expanded
        for statement in statements_of(source)
        for expanded in _expand_star(statement, source, dict(siblings))
    ]
    uses_global = any(re.search(r"\bglobal\b", cell) for cell in source.cells if "global" in cell)
    return Outline(statements, uses_global, source.is_notebook)


def _expand_star(statement: Statement, own: Source, siblings: dict[str, Source]) -> list[Statement]:
    """`from sibling import *` as one import a name, so that the sibling is sliced too."""
    node = statement.piece
    module = statement.star_module
    sibling = siblings.get(module) or siblings.get(module.partition(".")[2])
    if not sibling or sibling.unreadable or not isinstance(node, ast.ImportFrom):
        return [statement]
    # Leaving both files out of the siblings ends a cycle of star imports.
    others = tuple(item for item in siblings.items() if item[1] not in (own, sibling))
    outline = _outline(sibling, others)
    imports = [
        ast.copy_location(ast.ImportFrom(node.module, [ast.alias(name)], node.level), node)
        for name in outline.public_names()
    ]
    kept = [outline.statements[position] for position in outline.stars]
    return kept + [Statement(ast.fix_missing_locations(n), statement.filename) for n in imports]


class Program:
    """The learner's modules. A name's statements run when the name is first asked for.

    While entered, it is also the import system's finder for the learner's other files.
    """

    def __init__(self, work: Work, unit: str, notify: Notify) -> None:
        self.work, self._unit, self._notify = work, unit, notify
        if isinstance(work, LiveSubmission):
            import cloudpickle  # noqa: F401 (loaded later, it would count as the learner's library)
        self.filenames = work.texts().keys()
        # Why a name is missing: its definition or import failed, or top-level code was to set it.
        self.failures: dict[str, BaseException] = {}
        self.top_level_names: set[str] = set()
        self.missing_star_module = ""
        self._registered: list[str] = []
        self._namespaces: list[dict[str, Any]] = []
        self._siblings = work.siblings if isinstance(work, Submission) else {}
        self._packages = {PACKAGE, work.folder_name} if isinstance(work, Submission) else set()

    def __enter__(self) -> Self:
        sys.meta_path.insert(0, self)
        return self

    def __exit__(self, *exception: object) -> None:
        sys.meta_path.remove(self)
        for name in self._registered:
            sys.modules.pop(name, None)
        for namespace in self._namespaces:
            namespace.clear()

    def load(self, name: str) -> Loaded:
        if isinstance(self.work, LiveSubmission):
            return self._load_live(self.work, name)
        source = self.work.source
        module = ModuleType(f"{PACKAGE}.__main__")
        module.__package__ = PACKAGE
        sys.modules[module.__name__] = module
        self._registered.append(module.__name__)
        if source.is_notebook:
            vars(module).update(KERNEL_BUILTINS, __name__="__main__")
        provide = self._attach(module, source, self._unit)
        needed = provide(name)
        definitions = len(self._outline(source).definitions(name))
        return Loaded(
            vars(module).get(name), vars(module), needed.reads, needed.writes, definitions
        )

    def _load_live(self, work: LiveSubmission, name: str) -> Loaded:
        live = work.functions[name]
        self._notify("reaches", [f"{self._unit}.{each}" for each in (name, *live.reads)])
        function = pickle.loads(live.pickled)
        namespace = getattr(inspect.unwrap(function), "__globals__", {})
        namespace.update(KERNEL_BUILTINS | namespace)
        return Loaded(function, namespace, live.reads, live.writes, definitions=1)

    def _outline(self, source: Source) -> Outline:
        return _outline(source, tuple(self._siblings.items()))

    def _attach(self, module: ModuleType, source: Source, label: str) -> Callable[[str], Slice]:
        outline, namespace, done = self._outline(source), vars(module), set[int]()
        self.top_level_names |= outline.assigned
        self._namespaces.append(namespace)

        def provide(name: str) -> Slice:
            needed = outline.slice(name)
            bound = (outline.statements[position].binds for position in needed.positions)
            reached = {name, *needed.reads}.union(*bound)
            self._notify("reaches", [f"{label}.{each}" for each in reached])
            fresh = [position for position in needed.positions if position not in done]
            done.update(fresh)
            while fresh:
                errors = {at: self._run(outline.statements[at], namespace) for at in fresh}
                early = [at for at in fresh if isinstance(errors[at], NameError)]
                # A notebook's cells may have been moved above those that they need.
                fresh = early if source.is_notebook and early != fresh else []
            return needed

        def on_missing_attribute(name: str) -> Any:
            if not name.startswith("__"):
                provide(name)
            if name in namespace:
                return namespace[name]
            raise self.failures.get(name) or AttributeError(f"{source.filename} has no {name}")

        namespace.update(__getattr__=on_missing_attribute, __file__=source.filename)
        return provide

    def _run(self, statement: Statement, namespace: dict[str, Any]) -> BaseException | None:
        try:
            if isinstance(statement.compiled, SyntaxError):
                raise statement.compiled
            exec(statement.compiled, namespace)
        except BaseException as error:  # a top-level sys.exit costs nothing either
            if statement.is_definition or statement.is_import:
                self.failures.update(dict.fromkeys(statement.binds | statement.touches, error))
            if statement.star_module and isinstance(error, ModuleNotFoundError):
                self.missing_star_module = statement.star_module
            return error
        return None

    def _local_name(self, fullname: str) -> str | None:
        """The name relative to the learner's folder, "" for the folder, None for a library."""
        top, _, rest = fullname.partition(".")
        is_folder = top == PACKAGE or (top in self._packages and top not in self._siblings)
        name = rest if is_folder and top not in sys.stdlib_module_names else fullname
        inside = any(f"{known}.".startswith(f"{name}.") for known in self._siblings)
        return name if inside or (not name and self._siblings) else None

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if self._local_name(fullname) is not None:
            return ModuleSpec(fullname, self, is_package=True)  # type: ignore[arg-type]
        is_foreign = "." not in fullname and fullname not in sys.stdlib_module_names
        if is_foreign and PathFinder.find_spec(fullname):
            self._notify("library", None)
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._registered.append(module.__name__)
        name = self._local_name(module.__name__) or ""
        if source := self._siblings.get(name):
            if source.unreadable:
                raise ImportError(source.unreadable)
            if not source.filename.endswith("__init__.py"):
                module.__package__ = module.__name__.rpartition(".")[0] or PACKAGE
                module.__spec__ = None  # it would call this module a package
            self._attach(module, source, name)
