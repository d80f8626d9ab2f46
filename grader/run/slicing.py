"""Choosing the few top-level statements that one name needs. The rest of a file never runs."""

import builtins
from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from grader.run.statements import Statement

# Code that looks names up at run time could need any definition or import.
DYNAMIC_LOOKUPS = frozenset({"eval", "exec", "globals"})


class Slice(NamedTuple):
    positions: list[int]  # in running order
    reads: set[str]  # the global names that the needed functions read
    writes: set[str]


class Outline:
    """An index from names to the statements that provide them."""

    def __init__(self, statements: list[Statement], uses_global: bool, is_notebook: bool) -> None:
        self.statements, self._is_notebook = statements, is_notebook
        self.stars = [i for i, s in enumerate(statements) if s.star_module and not s.is_main_block]
        self.assigned = {name for s in statements for name in s.binds | s.touches}
        self._imported = {name for s in statements if s.is_import for name in s.binds | s.touches}
        self._variables = {
            name for s in statements if not (s.is_import or s.is_definition) for name in s.binds
        }
        self._decorated = [i for i, s in enumerate(statements) if s.decorators]
        self._global_setters: dict[str, set[str]] = defaultdict(set)
        for statement in statements if uses_global else ():
            for name in statement.names.writes:
                self._global_setters[name] |= statement.binds
        self._providers: dict[str, list[int]] = defaultdict(list)
        for position, statement in enumerate(statements):
            # `TABLE.append(1)` may fill a constant. `plt.plot(x)` never does.
            altered = statement.calls_methods_of - self._imported
            if not statement.is_main_block:
                for name in statement.binds | statement.touches | altered:
                    self._providers[name].append(position)

    def definitions(self, name: str) -> list[Statement]:
        providers = (self.statements[position] for position in self._providers.get(name, ()))
        return [statement for statement in providers if name in statement.binds]

    def public_names(self) -> list[str]:
        return [name for name in self._providers if name in self.assigned and name[:1] not in "_"]

    def slice(self, name: str) -> Slice:
        end = len(self.statements)
        needed, reads, writes = set(self.stars), set(), set()
        seen: set[tuple[str, int]] = set()
        waiting = [(name, end)]
        while waiting:
            wanted = waiting.pop()
            if wanted in seen:
                continue
            seen.add(wanted)
            for position in self._providers_before(*wanted):
                needed.add(position)
                names = self.statements[position].names
                reads |= names.later
                writes |= names.writes
                waiting += [(read, position) for read in names.now]
                # A function reads its globals when it is called: at top level, or by the grader.
                waiting += [(read, when) for read in names.later for when in {wanted[1], end}]
                if names.later & DYNAMIC_LOOKUPS:
                    waiting += [(other, end) for other in self._callables_and_modules()]
        return Slice(sorted(needed), reads, writes)

    def _providers_before(self, name: str, limit: int) -> list[int]:
        """Back from `limit` to the last statement that certainly assigns the name."""
        candidates = self._providers.get(name)
        if not candidates:
            return self._set_up_calls(name, limit)
        if self._is_notebook and limit <= candidates[0] and name not in vars(builtins):
            limit = len(self.statements)  # its author ran a lower cell first
        chosen = []
        for index in range(bisect_left(candidates, limit) - 1, -1, -1):
            chosen.append(candidates[index])
            if name in self.statements[candidates[index]].binds:
                break
        return chosen + self._registrations(name, limit)

    def _set_up_calls(self, name: str, limit: int) -> list[int]:
        """Top-level calls of a function that creates the name through `global`."""
        if name not in self._global_setters:
            return []
        return [
            position
            for position, statement in enumerate(self.statements[:limit])
            if not (statement.is_main_block or statement.is_definition)
            and statement.names.now & self._global_setters[name]
        ]

    def _registrations(self, name: str, limit: int) -> list[int]:
        """Definitions whose decorator reads this variable, and so may file them in it."""
        return [
            position
            for position in (self._decorated if name in self._variables else ())
            if position < limit
            and any(
                name in decorator.names.later
                for root in self.statements[position].decorators
                for decorator in self.definitions(root)
            )
        ]

    def _callables_and_modules(self) -> set[str]:
        return self._imported.union(*(s.binds for s in self.statements if s.is_definition))
