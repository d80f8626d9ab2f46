"""What a course's figures import. docs/figures.md describes it with an example."""

import contextlib
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from grader.pack import Pack

# Okabe and Ito's colours, which stay distinct under each common colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7"
GREY = "#666666"

Shape = tuple[int | None, ...]  # None stands for any length
# From a function's name, argument lists and the parts' shapes to each call's parts.
Results = Callable[[str, Iterable[Sequence[Any]], list[Shape]], list[list[np.ndarray]]]


class Gap(Exception):
    """A function gives nothing that can be drawn."""

    def __init__(self, trouble: str, explanation: str) -> None:
        super().__init__(trouble)
        self.trouble, self.explanation = trouble, explanation


class Sketch:
    """A figure being drawn, and the learner's functions to draw it with."""

    def __init__(self, figure: Figure, results: Results, pack: Pack) -> None:
        self.figure, self._results, self._pack = figure, results, pack
        self.used: list[str] = []  # the functions whose results are in the figure
        self.gaps: list[Gap] = []  # why a panel is empty

    def call(self, name: str, *arguments: Any, shape: Shape | list[Shape]) -> Any:
        """The result as an array of floats, or a list of them for a list of shapes.

        A number that overflowed is NaN, which matplotlib leaves out.
        """
        results = self.calls(name, [arguments], shape=shape)
        return [part[0] for part in results] if isinstance(shape, list) else results[0]

    def calls(self, name: str, calls: Iterable[Sequence[Any]], shape: Shape | list[Shape]) -> Any:
        """Many calls for the cost of one. Each returned part gains a first axis, one row a call."""
        results = self._results(name, calls, shape if isinstance(shape, list) else [shape])
        if name not in self.used:
            self.used.append(name)
        stacked = [_stack(part) for part in zip(*results, strict=True)]
        return stacked if isinstance(shape, list) else stacked[0]

    @contextlib.contextmanager
    def panel(self, axes: Axes) -> Iterator[None]:
        """If a call inside fails, these axes say so and the rest of the figure is still drawn."""
        used = list(self.used)
        try:
            yield
        except Gap as gap:
            self.used = used
            self.gaps.append(gap)
            axes.clear()
            axes.set(xticks=[], yticks=[], facecolor="0.95")
            text = textwrap.fill(f"Not drawn: {gap.trouble}.", 32)
            axes.text(0.5, 0.5, text, ha="center", va="center", transform=axes.transAxes)

    def data(self, filename: str) -> bytes:
        """The content of a file in the course's `data` folder."""
        return self._pack.read(f"data/{filename}")


def _stack(arrays: Sequence[np.ndarray]) -> np.ndarray:
    """Arrays of unequal lengths are filled up with NaN."""
    stacked = np.full(
        (len(arrays), *map(max, zip(*(a.shape for a in arrays), strict=True))), np.nan
    )
    for row, array in enumerate(arrays):
        stacked[row, ...][tuple(map(slice, array.shape))] = array
    return stacked
