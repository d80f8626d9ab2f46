"""Figures in braille dots. Each tick falls on the middle of a row or column, to be read off."""

from collections.abc import Sequence
from itertools import pairwise

from plotille import Canvas  # type: ignore[import-untyped]

from mistakes_quiz.figures.model import Panel, Point
from mistakes_quiz.notation import num

GUTTER = 5
LARGE_PANEL = (64, 16)  # columns and rows between the first tick and the last
SMALL_PANEL = (24, 10)
DOTS_ACROSS, DOTS_UP = 2, 4
BLANK_BRAILLE = "\u2800"


def draw(figure: Sequence[Panel]) -> str:
    size = LARGE_PANEL if len(figure) == 1 else SMALL_PANEL
    drawn = [_panel(panel, *size) for panel in figure]
    width = GUTTER + size[0] + 8
    rows = [
        "\n".join(
            "".join(part.ljust(width) for part in parts).rstrip()
            for parts in zip(*drawn[first : first + 2], strict=True)
        )
        for first in range(0, len(drawn), 2)
    ]
    return "\n\n".join(rows)


def _panel(panel: Panel, columns: int, rows: int) -> list[str]:
    def cell(point: Point) -> Point:
        return columns * _share(point[0], panel.x.ticks), rows * _share(point[1], panel.y.ticks)

    def dot(point: Point) -> Point:
        column, row = cell(point)
        return column * DOTS_ACROSS + 0.49, row * DOTS_UP + 1.51

    width, height = columns + 1, rows + 1
    canvas = Canvas(width, height, 0, 0, width * DOTS_ACROSS, height * DOTS_UP)
    for line in panel.lines:
        for start, end in pairwise(map(dot, line)):
            canvas.line(*start, *end)
    for point, text in panel.labels:
        column, row = map(round, cell(point))
        canvas.text((column - (len(text) - 1) // 2) * DOTS_ACROSS, row * DOTS_UP, text)

    y_labels = {rows - round(rows * _share(y, panel.y.ticks)): num(y) for y in panel.y.ticks}
    body = [
        f"{y_labels.get(row, ''):>{GUTTER}} {'┤' if row in y_labels else '│'}{dots}"
        for row, dots in enumerate(canvas.plot("\n").replace(BLANK_BRAILLE, " ").split("\n"))
    ]
    step = columns // (len(panel.x.ticks) - 1)
    x_labels = "".join(f"{num(x):>{step}}" for x in panel.x.ticks)
    return [
        f"{panel.y.name:>{GUTTER}}  {panel.title:^{width}}",
        *body,
        " " * GUTTER + " └" + ("┬" + "─" * (step - 1)) * (len(panel.x.ticks) - 1) + "┬",
        " " * (GUTTER + 3 - step) + x_labels,
        " " * (GUTTER + 2) + f"{panel.x.name:^{width}}",
    ]


def _share(value: float, ticks: Sequence[float]) -> float:
    return (value - ticks[0]) / (ticks[-1] - ticks[0])
