"""Figures through matplotlib, without touching pyplot's state in the learner's notebook."""

import io
from collections.abc import Sequence

from matplotlib.figure import Figure

from mistakes_quiz.figures.model import Panel


def png(panels: Sequence[Panel]) -> bytes:
    alone = len(panels) == 1
    rows = (len(panels) + 1) // 2
    figure = Figure(figsize=(7, 4 if alone else 2.6 * rows), layout="constrained")
    grid = figure.subplots(rows, 1 if alone else 2, squeeze=False)
    for axes, panel in zip(grid.flat, panels, strict=True):
        for line in panel.lines:
            axes.plot(*zip(*line, strict=True), color="C0")
        for point, text in panel.labels:
            backing = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": "none"}
            axes.text(*point, text, ha="center", va="center", weight="bold", bbox=backing)
        axes.set(title=panel.title, xlabel=panel.x.name, ylabel=panel.y.name)
        axes.set(xticks=list(panel.x.ticks), yticks=list(panel.y.ticks))
        axes.grid(alpha=0.3)
        if alone:
            axes.set_aspect("equal")
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=90)
    return image.getvalue()
