"""Explaining outputs by the pack's known mistakes, alone, in pairs, or with scaled terms."""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from grader.pack import Exercise, Pack
from grader.report.model import Cause
from grader.values import Plain, Tolerance, close, is_finite, split

# Indices into the pack's list of causes, which has the commonest first.
Explanation = frozenset[int]
Scaling = tuple[list[int], Sequence[float]]  # its causes, and its factor on each case
MAX_CAUSES = 3
MAX_READINGS = 12
# Where NumPy gives NaN or inf, the same mistake written with `math` raises.
ARITHMETIC_FAULTS = [{"raises": n} for n in ("ValueError", "ZeroDivisionError", "OverflowError")]


def column(outputs: Sequence[Plain], part: int, count: int) -> list[Plain]:
    """One returned part over all cases. An exception or a malformed result stands for each part."""
    return [parts[part] if (parts := split(output, count)) else output for output in outputs]


# Weak, since `check` opens the pack anew on each call and a kernel lives for hours.
_by_pack: WeakKeyDictionary[Pack, dict[str, "KnownMistakes"]] = WeakKeyDictionary()


def known_mistakes(pack: Pack, exercise: Exercise) -> "KnownMistakes":
    known = _by_pack.setdefault(pack, {})
    if exercise.id not in known:
        known[exercise.id] = KnownMistakes(exercise, pack.mistakes(exercise))
    return known[exercise.id]


class KnownMistakes:
    def __init__(self, exercise: Exercise, table: dict[str, Any]) -> None:
        self._exercise = exercise
        self._causes = [Cause(**cause) for cause in table["causes"]]
        self._variants = table["variants"]
        self._terms = table["terms"]
        self._scalable = functools.cache(self._scalable_variants)

    def readings(self, part: int, actual: list[Plain], expected: list[Plain]) -> list[Explanation]:
        """Every set of mistakes that gives exactly these values for this part, simplest first."""
        tolerance = self._exercise.tolerances[part]
        wrong = [i for i, value in enumerate(actual) if not close(value, expected[i], tolerance)]
        if not wrong:
            return [frozenset()]
        # Many bugs give NaN or raise, so only a wrong finite value tells one from another.
        telling = [i for i in wrong if not isinstance(actual[i], dict) and is_finite(actual[i])]
        if not telling:
            return []
        found = {*self._matches(part, actual, telling[-1]), *self._fits(part, actual, free=False)}
        found = found or set(self._fits(part, actual, free=True))
        return sorted(found - {frozenset()}, key=self._complexity)[:MAX_READINGS]

    def simplest(self, readings: Sequence[list[Explanation]]) -> list[Cause] | None:
        """The fewest mistakes that explain every part, given each part's readings."""
        unions = (frozenset[int]().union(*choice) for choice in itertools.product(*readings))
        best = min(unions, key=self._complexity, default=None)
        if best is None or self._complexity(best)[0] > MAX_CAUSES:
            return None
        by_id: dict[str, Cause] = {}
        for index in sorted(best):
            by_id.setdefault(self._causes[index].id, self._causes[index])
        return list(by_id.values())

    def _complexity(self, explanation: Explanation) -> tuple[int, int, list[int]]:
        ids = {self._causes[index].id for index in explanation}
        return len(ids), len(explanation), sorted(explanation, reverse=True)

    def _column(self, outputs: Sequence[Plain], part: int) -> list[Plain]:
        return column(outputs, part, len(self._exercise.parts))

    def _matches(self, part: int, actual: list[Plain], telling: int) -> Iterator[Explanation]:
        tolerance = self._exercise.tolerances[part]
        for variant in self._variants:
            outputs = variant["outputs"]
            if close(actual[telling], self._column([outputs[telling]], part)[0], tolerance) and all(
                close(got, known, tolerance) or (got in ARITHMETIC_FAULTS and not is_finite(known))
                for got, known in zip(actual, self._column(outputs, part), strict=True)
            ):
                yield frozenset(variant["causes"])

    def _fits(self, part: int, actual: list[Plain], free: bool) -> Iterator[Explanation]:
        """Read the values as a variant's terms, each times a factor.

        The factors come from the author's families or, when `free`, one of them is any constant.
        """
        leads = [_lead(value) for value in actual]
        usable = [case for case, lead in enumerate(leads) if math.isfinite(lead)]
        # Zero is every term times 0, which explains nothing.
        if not self._terms or not any(leads[case] for case in usable):
            return
        tolerance = self._exercise.tolerances[part]
        families = [self._family(term, part, len(actual)) for term in self._terms]
        for made, terms in self._scalable(part):
            choices = (
                self._free_choices(families, terms, leads, usable)
                if free
                else _family_choices(families, terms, leads, usable[-1], tolerance)
            )
            for choice in choices:
                if all(
                    _is_sum(actual, terms, choice, case, tolerance) for case in range(len(actual))
                ):
                    yield frozenset(made).union(*(causes for causes, _ in choice))

    def _scalable_variants(self, part: int) -> list[tuple[list[int], list[list[Plain]]]]:
        """The reference and each single mistake, with this part of each term on every case."""
        found = []
        for variant in self._variants:
            terms = variant["terms"]
            if len(variant["causes"]) <= 1 and (terms or len(self._terms) == 1):
                by_term = zip(*terms, strict=True) if terms else [variant["outputs"]]
                found.append((variant["causes"], [self._column(each, part) for each in by_term]))
        return found

    def _family(self, term: dict[str, Any], part: int, cases: int) -> list[Scaling]:
        applies = not term["parts"] or self._exercise.parts[part] in term["parts"]
        factors = term["factors"] if applies else []
        return [([], [1.0] * cases), *((factor["causes"], factor["values"]) for factor in factors)]

    def _free_choices(
        self,
        families: list[list[Scaling]],
        terms: list[list[Plain]],
        leads: list[float],
        usable: list[int],
    ) -> Iterator[Sequence[Scaling]]:
        for position, term in enumerate(self._terms):
            sizes = {case: _lead(terms[position][case]) for case in usable}
            case = max(usable, key=lambda each: abs(sizes[each]))
            if not term["otherwise"] or len(families[position]) == 1 or not abs(sizes[case]) > 0:
                continue
            absent: list[Scaling] = [([], [0.0] * len(leads))]
            for choice in itertools.product(
                *families[:position], absent, *families[position + 1 :]
            ):
                rest = sum(
                    f[case] * _lead(t[case]) for (_, f), t in zip(choice, terms, strict=True)
                )
                factor = (leads[case] - rest) / sizes[case]
                if abs(factor) > 1e-3 and abs(factor - 1) > 1e-2:
                    scaling = (term["otherwise"], [factor] * len(leads))
                    yield (*choice[:position], scaling, *choice[position + 1 :])


def _lead(value: Plain) -> float:
    """The first number of a value, or NaN: enough to rule out nearly every choice of factors."""
    while isinstance(value, list) and value:
        value = value[0]
    return value if isinstance(value, int | float) else math.nan


def _family_choices(
    families: list[list[Scaling]],
    terms: list[list[Plain]],
    leads: list[float],
    case: int,
    tolerance: Tolerance,
) -> Iterator[Sequence[Scaling]]:
    shares = [
        [factors[case] * lead for _, factors in family]
        for family, lead in zip(families, (_lead(term[case]) for term in terms), strict=True)
    ]
    margin = 100 * (tolerance.absolute + tolerance.relative * abs(leads[case]))
    totals = map(sum, itertools.product(*shares))
    for choice, total in zip(itertools.product(*families), totals, strict=True):
        if abs(total - leads[case]) <= margin:
            yield choice


def _is_sum(
    actual: list[Plain],
    terms: list[list[Plain]],
    choice: Sequence[Scaling],
    case: int,
    tolerance: Tolerance,
) -> bool:
    factors = [values[case] for _, values in choice]
    try:
        total = _weighted_sum([term[case] for term in terms], factors)
    except (TypeError, ValueError):  # the variant raises on this case
        return actual[case] == terms[0][case]
    if not is_finite(total):
        return actual[case] in ARITHMETIC_FAULTS or not is_finite(actual[case])
    widened = tolerance._replace(absolute=tolerance.absolute * max(1, *map(abs, factors)))
    return close(actual[case], total, widened)


def _weighted_sum(terms: Sequence[Plain], factors: list[float]) -> Plain:
    if isinstance(terms[0], list):
        return [_weighted_sum(entries, factors) for entries in zip(*terms, strict=True)]
    return sum(factor * term for factor, term in zip(factors, terms, strict=True))
