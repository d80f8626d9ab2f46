"""A formula, marked by its values on random inputs."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from mistakes_quiz.answers.base import Answer, Trap, Unreadable
from mistakes_quiz.answers.parser import parse
from mistakes_quiz.answers.spelling import normalize, without_label
from mistakes_quiz.answers.tree import evaluate, unparse

NUMPY_IDIOMS = (
    (r"x\.shape\[0\]|len\([xy]\)", "m"),
    (r"x\.shape\[1\]", "n"),
    (r"(eye|identity)\(n\)|(?<![a-z])in\b", "i"),
)


class Reading(NamedTuple):
    text: str
    values: list[Any]  # one for each sample


class Formula(Answer):
    """`samples` give the variables their values. `view` picks what must agree, such as a norm."""

    def __init__(
        self,
        key: str,
        samples: Sequence[Mapping[str, Any]],
        *traps: Trap,
        view: Callable[[Any], Any] = np.asarray,
    ) -> None:
        self.samples = samples
        self.view = view
        self.instruction = f"Type a formula. You may use {', '.join(samples[0])}."
        self.key = self.reading(normalize(key), tight=False)._replace(text=key)
        self.traps = [(self.read(normalize(wrong)), reply) for wrong, reply in traps]

    def reading(self, text: str, tight: bool) -> Reading:
        names = self.samples[0]
        tree = parse(text, names, tight=tight)
        if tree.kind == "list":
            raise Unreadable("it has several parts where one formula should be")
        values = [self.view(evaluate(tree, sample)) for sample in self.samples]
        return Reading(unparse(tree, {name.lower(): name for name in names}), values)

    def read(self, text: str) -> Reading:
        text = without_label(text)
        for pattern, plain in NUMPY_IDIOMS:
            text = re.sub(pattern, plain, text)
        # People write both 1/2m for 1/(2m) and 1/mX for (1/m)X.
        loose = self.reading(text, tight=False)
        if self.matches(loose, self.key):
            return loose
        try:
            return self.reading(text, tight=True)
        except Unreadable:
            return loose

    def write(self, value: Reading) -> str:
        return value.text

    def matches(self, value: Reading, target: Reading) -> bool:
        return all(
            np.shape(got) == np.shape(wanted) and np.allclose(got, wanted, rtol=2e-3, atol=0)
            for got, wanted in zip(value.values, target.values, strict=True)
        )
