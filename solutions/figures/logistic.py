"""Figures for logistic regression."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from grader.authoring.figures import BLUE, GREY, ORANGE, RED, Sketch

from ._shared import amount, curve, iterations, label_costs, trend, two_classes

MARKED = 0.9
STEPS = 200
EDGE = 4.0
SHADES = LinearSegmentedColormap.from_list("probability", ["#BBDAEB", "white", "#FAE6BC"])


def sigmoid(sketch: Sketch) -> None:
    """The sigmoid, and the loss of one example."""
    left, right = sketch.figure.subplots(1, 2)
    with sketch.panel(left):
        z = np.linspace(-8, 8, 161)
        p = sketch.call("sigmoid", z, shape=z.shape)
        left.plot(z, p, color=BLUE, lw=2.5, label="your sigmoid")
        left.plot(0, 0.5, "o", color="black", label="p = 0.5 belongs at z = 0")
        for limit in (0, 0.5, 1):
            left.axhline(limit, color=GREY, lw=0.8, ls=":")
        left.set(xlabel="z", ylabel="p, the probability that y = 1")
        left.set_title("Any score becomes a probability")
        left.legend(loc="upper left", bbox_to_anchor=(0, 0.9))
    with sketch.panel(right):
        _losses(sketch, right)


def _losses(sketch: Sketch, axes: Axes) -> None:
    p = np.linspace(0.01, 0.99, 99)
    scores = np.log(p / (1 - p)).reshape(-1, 1, 1)
    marked = np.argmin(abs(p - MARKED))
    for label, colour, dashes in ((0.0, BLUE, "-"), (1.0, ORANGE, "--")):
        calls = [(score, np.array([label]), np.ones(1), 0.0) for score in scores]
        losses = sketch.calls("compute_cost", calls, shape=())
        name = f"y = {label:g}: {amount(losses[marked])} at p = {MARKED}"
        axes.plot(
            p, losses, color=colour, ls=dashes, lw=2.5, marker="o", markevery=[marked], label=name
        )
    axes.axvline(MARKED, color=GREY, lw=0.8, ls=":")
    axes.set(xlim=(0, 1), xlabel="p, the probability that y = 1", ylabel="your loss")
    axes.set_title("Being sure and wrong costs the most")
    axes.legend(loc="upper center")


def boundary(sketch: Sketch, alpha: float = 0.5) -> None:
    """The decision boundary that your descent finds."""
    y = np.repeat([0.0, 1.0], 30)
    centres = np.array([[-1.3, -0.4], [0.7, 1.4]]).repeat(30, axis=0)
    X = centres + np.random.RandomState(7).standard_normal(centres.shape)
    w, b, history = sketch.call(
        "gradient_descent", X, y, np.zeros(2), 0.0, alpha, STEPS, shape=[(2,), (), (None,)]
    )
    plane, learning = sketch.figure.subplots(1, 2, width_ratios=(3, 2))
    learning.plot(iterations(history), history, color=RED)
    label_costs(learning, history)
    learning.set_title(f"At α = {alpha:g} the cost {trend(history)}")
    with sketch.panel(plane):
        _plane(sketch, plane, X, y, (w, float(b)))


def _plane(
    sketch: Sketch, axes: Axes, X: np.ndarray, y: np.ndarray, model: tuple[np.ndarray, float]
) -> None:
    ticks = np.linspace(-EDGE, EDGE, 61)
    grid = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    p = sketch.call("predict_proba", grid, *model, shape=(len(grid),))
    missed = sketch.call("predict", X, *model, shape=y.shape) != y
    x2 = sketch.call("decision_boundary", *model, ticks, shape=ticks.shape)
    extent = (-EDGE, EDGE, -EDGE, EDGE)
    shading = axes.imshow(
        p.reshape(len(ticks), -1),
        SHADES,
        vmin=0,
        vmax=1,
        extent=extent,
        origin="lower",
        aspect="auto",
        interpolation="bilinear",
    )
    sketch.figure.colorbar(shading, label="p, the probability that y = 1")
    axes.set(xlim=extent[:2], ylim=extent[2:], xlabel="x₁", ylabel="x₂")
    axes.set_title(f"{np.sum(~missed)} of {len(y)} right after {STEPS} steps")
    two_classes(axes, X, y, ("y = 0", "y = 1"), missed)
    curve(axes, ticks, x2, "your boundary", color="black")
    axes.legend(loc="lower left", ncols=2)
