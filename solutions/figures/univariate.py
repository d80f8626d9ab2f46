"""Figures for linear regression with one feature."""

import numpy as np
from matplotlib.axes import Axes

from grader.authoring.figures import BLUE, GREY, ORANGE, RED, Sketch

from ._shared import amount, curve, in_view, iterations, label_costs, trend

HOURS = np.array([0.2, 0.5, 0.8, 1.1, 1.4, 1.7, 2.0, 2.3, 2.6, 3.0])
KILOMETRES = np.array([2.1, 1.7, 3.4, 3.1, 4.5, 4.2, 6.0, 5.6, 7.3, 7.4])
BEST = np.polyfit(HOURS, KILOMETRES, 1)
GUESS = (0.5, 2.5)
START = (-1.5, 2.8)
FIT_STEPS, PATH_STEPS = 200, 40
GRID_POINTS = 70


def fit(sketch: Sketch, alpha: float = 0.2) -> None:
    """A guessed line, and the line that your descent fits."""
    guessed, fitted = sketch.figure.subplots(1, 2)
    with sketch.panel(guessed):
        _line_with_errors(sketch, guessed, "A guess", *GUESS)
    with sketch.panel(fitted):
        w, b, _ = sketch.call(
            "gradient_descent", HOURS, KILOMETRES, *GUESS, alpha, FIT_STEPS, shape=[(), (), (None,)]
        )
        _line_with_errors(sketch, fitted, f"{FIT_STEPS} steps at α = {alpha:g}", float(w), float(b))


def _line_with_errors(sketch: Sketch, axes: Axes, title: str, w: float, b: float) -> None:
    predictions = sketch.call("predict", HOURS, w, b, shape=HOURS.shape)
    cost = sketch.call("compute_cost", HOURS, KILOMETRES, w, b, shape=())
    axes.set(xlim=(0, 3.2), ylim=(0, 10), xlabel="x: hours walked", ylabel="y: distance (km)")
    axes.set_title(f"{title}\nw = {amount(w)}, b = {amount(b)}, J = {amount(cost)}")
    axes.scatter(HOURS, KILOMETRES, color="black", label="examples", zorder=3)
    curve(axes, HOURS, predictions, "your predictions", color=BLUE, lw=2.5)
    axes.vlines(HOURS, KILOMETRES, predictions.clip(-1, 11), color=ORANGE, label="errors")
    axes.plot(HOURS, np.polyval(BEST, HOURS), color=GREY, ls="--", lw=1, label="the best line")
    axes.legend(loc="upper left")


def descent(sketch: Sketch, alpha: float = 0.42) -> None:
    """The cost's contours, and the path of your descent."""
    landscape, learning = sketch.figure.subplots(1, 2, width_ratios=(3, 2))
    with sketch.panel(landscape):
        _contours(sketch, landscape)
    with sketch.panel(learning):
        runs = [(HOURS, KILOMETRES, *START, alpha, steps) for steps in range(1, PATH_STEPS + 1)]
        w, b, histories = sketch.calls("gradient_descent", runs, shape=[(), (), (None,)])
        if landscape.has_data():
            _path(landscape, np.r_[START[0], w], np.r_[START[1], b])
        history = histories[-1]
        learning.plot(iterations(history), history, color=RED, marker=".")
        label_costs(learning, history)
        learning.set_title(f"At α = {alpha:g} the cost {trend(history)}")


def _contours(sketch: Sketch, axes: Axes) -> None:
    w, b = np.meshgrid(np.linspace(-2.5, 6.5, GRID_POINTS), np.linspace(-2.5, 6, GRID_POINTS))
    calls = [(HOURS, KILOMETRES, *point) for point in zip(w.flat, b.flat, strict=True)]
    costs = sketch.calls("compute_cost", calls, shape=()).reshape(w.shape)
    axes.set(xlim=(w.min(), w.max()), ylim=(b.min(), b.max()), xlabel="w", ylabel="b")
    finite = costs[np.isfinite(costs)]
    if finite.size and np.ptp(finite):
        # Quantiles suit a cost of any scale or shape, so a wrong one is still legible.
        heights = np.quantile(finite, [0.012, 0.05, 0.13, 0.27, 0.45, 0.62, 0.78, 0.9])
        levels = np.unique([float(f"{height:.2g}") for height in heights])
        lines = axes.contour(w, b, costs, levels, colors=BLUE, linewidths=0.8)
        axes.clabel(lines, fmt=amount, fontsize="x-small")
        axes.set_title("Each point is a pair (w, b); each ring is one cost J")
    else:
        axes.set_title(f"No contours: your cost is {amount(costs.flat[0])} everywhere")
    axes.plot(*BEST, "*", color="black", ms=13, label="the best fit", zorder=4)
    axes.legend(loc="lower left")


def _path(axes: Axes, w: np.ndarray, b: np.ndarray) -> None:
    label = f"{PATH_STEPS} steps, to w = {amount(w[-1])}, b = {amount(b[-1])}"
    inside = in_view(axes, w, b)
    if not inside[-1]:  # the later swings of a path that diverges would only cover the rings
        last = np.flatnonzero(inside)[-1] + 1
        w, b, label = w[: last + 1], b[: last + 1], f"step {last} leaves the view for good"
    axes.plot(w, b, color=RED, marker=".", lw=1, label=label)
    axes.plot(*START, "s", color=RED, label="start")
    axes.legend(loc="lower left")
