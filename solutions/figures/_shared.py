"""Pieces that several figures draw."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from grader.authoring.figures import BLUE, ORANGE


def amount(value: float | np.floating) -> str:
    if not np.isfinite(value):
        return "NaN"
    return (f"{value:.0f}" if 100 <= abs(float(value)) < 1e6 else f"{value:.3g}").replace("-", "−")


def in_view(axes: Axes, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    return (left <= x) & (x <= right) & (bottom <= y) & (y <= top)


def curve(axes: Axes, x: np.ndarray, y: np.ndarray, label: str, **style: Any) -> None:
    """A line in a fixed view, whose label says so when none of it can be seen."""
    remark = "" if in_view(axes, x, y).any() else " (out of view)"
    axes.plot(x, y, label=label + remark, **style)


def trend(history: np.ndarray) -> str:
    """What a history of costs does, in a word or two."""
    if not history.size:
        return "no costs"
    if not np.isfinite(history).all():
        return "overflows"
    if np.all(history == history[0]):
        return "does not move"
    if history[-1] > history[0]:
        return "diverges"
    return "does not always fall" if np.any(np.diff(history) > 1e-9 * abs(history[0])) else "falls"


def label_costs(axes: Axes, *histories: np.ndarray) -> None:
    """Axes for learning curves: logarithmic where the costs allow and call for it."""
    costs = np.concatenate(histories)
    costs = costs[np.isfinite(costs)]
    is_wide = costs.size and 0 < 10 * costs.min() < costs.max()
    axes.set(xlabel="iteration", ylabel="cost J (log scale)" if is_wide else "cost J")
    axes.set_yscale("log" if is_wide else "linear")
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]


def iterations(history: np.ndarray) -> np.ndarray:
    return np.arange(1, len(history) + 1)


def two_classes(
    axes: Axes, points: np.ndarray, labels: np.ndarray, names: tuple[str, str], missed: np.ndarray
) -> None:
    for value, name, colour, marker in zip((0, 1), names, (BLUE, ORANGE), "o^", strict=True):
        x, y = points[labels == value].T
        axes.scatter(x, y, c=colour, marker=marker, ec="white", lw=0.5, label=name, zorder=3)
    x, y = points[missed].T
    axes.scatter(x, y, s=150, fc="none", ec="black", label="predicted wrongly", zorder=4)
