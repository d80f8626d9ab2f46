"""Figures for feature scaling."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Ellipse

from grader.authoring.figures import BLUE, RED, Sketch

from ._shared import amount

STEPS = 25
RINGS = 7
START = np.array([-0.25, -0.95])  # from the best weights


def contours(sketch: Sketch) -> None:
    """The cost's contours before and after your z-scores."""
    noise = np.random.RandomState(4).standard_normal((60, 2))
    flats = noise @ [[5.0, 0.2], [0, 0.8]] + [60, 3]
    mu, sigma = sketch.call("zscore_fit", flats, shape=[(2,), (2,)])
    scaled = sketch.call("zscore_transform", flats, mu, sigma, shape=flats.shape)
    sketch.figure.set_size_inches(10, 7)
    grid = sketch.figure.subplots(2, 2, height_ratios=(2, 3))
    _column(grid[:, 0], flats, "Before", ("floor area (m²)", "distance to town (km)"))
    _column(grid[:, 1], scaled, "After", ("floor area, scaled", "distance, scaled"))


def _column(column: np.ndarray, features: np.ndarray, when: str, names: tuple[str, str]) -> None:
    top, bottom = column
    means, spreads = (
        " and ".join(map(amount, f(features, 0).round(6) + 0)) for f in (np.mean, np.std)
    )
    top.plot(*features.T, ".", color="black")
    top.set(title=f"{when}: means {means}, σ {spreads}", xlabel=names[0], ylabel=names[1])
    top.set_aspect("equal", adjustable="datalim")
    bottom.set(xlabel="w₁, from its best value", ylabel="w₂, from its best value")
    spread = np.cov(features.T)
    if not np.isfinite(spread).all() or np.linalg.matrix_rank(spread) < 2:
        bottom.set_title("No rings: these features do not vary separately")
        return
    _valley(bottom, *np.linalg.eigh(spread))


def _valley(axes: Axes, curvatures: np.ndarray, directions: np.ndarray) -> None:
    """With b at its best, the rings follow from the features' spread alone, as does the path."""
    flatness = np.sqrt(curvatures[0] / curvatures[1])
    angle = np.degrees(np.arctan2(directions[1, 0], directions[0, 0]))
    for size in np.linspace(0, 4.2, RINGS + 1)[1:]:
        axes.add_patch(
            Ellipse((0, 0), size, size * flatness, angle=angle, fill=False, ec=BLUE, lw=0.8)
        )
    shrinkage = 1 - 2 * curvatures / curvatures.sum()
    along = directions.T @ START
    path = np.array([directions @ (along * shrinkage**step) for step in range(STEPS + 1)])
    left = np.hypot(*path[-1]) / np.hypot(*path[0])
    label = f"{STEPS} steps at the best α:\n{left:.0%} of the way is left"
    axes.plot(*path.T, color=RED, marker=".", lw=1, label=label)
    axes.plot(*path[0], "s", color=RED, label="start")
    axes.plot(0, 0, "*", color="black", ms=13, label="the best fit")
    axes.set(xlim=(-1.8, 1.8), ylim=(-1.1, 1.1), aspect="equal")
    axes.set_title(f"Rings of equal cost, {1 / flatness:.2g} times as long as wide")
    axes.legend(loc="upper right")
