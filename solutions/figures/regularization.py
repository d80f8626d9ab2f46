"""Figures for regularization."""

import numpy as np
from matplotlib.axes import Axes
from numpy.polynomial.polynomial import polyval, polyvander

from grader.authoring.figures import BLUE, GREY, ORANGE, Sketch

from ._shared import amount, curve

DEGREE = 10
LAMBDAS = np.logspace(-8, 2, 21)
SHOWN = {0: "Too small a λ overfits", 11: "A middling λ", 20: "Too large a λ underfits"}

Examples = tuple[np.ndarray, np.ndarray]


def overfitting(sketch: Sketch) -> None:
    """Overfitting and underfitting as lambda grows."""
    random = np.random.RandomState(5)
    training, validation = _examples(random, 13), _examples(random, 40)
    calls = [(*_powers(training), strength) for strength in LAMBDAS]
    w, b = sketch.calls("ridge_closed_form", calls, shape=[(DEGREE,), ()])
    sketch.figure.set_size_inches(10, 6.6)
    axes = sketch.figure.subplot_mosaic("ABC;DDD")
    for name, (index, title) in zip("ABC", SHOWN.items(), strict=True):
        _fit(axes[name], np.r_[b[index], w[index]], training, validation)
        size = amount(np.linalg.norm(w[index]))
        axes[name].set_title(f"{title}\nλ = {amount(LAMBDAS[index])}, length of w = {size}")
    with sketch.panel(axes["D"]):
        sets = {"training": (training, BLUE, "o-"), "validation": (validation, ORANGE, "^--")}
        costs = []
        for name, (examples, colour, style) in sets.items():
            models = [(*_powers(examples), *model, 0.0) for model in zip(w, b, strict=True)]
            costs.append(sketch.calls("compute_cost_linear_reg", models, shape=()))
            axes["D"].plot(LAMBDAS, costs[-1], style, color=colour, label=name)
        for index in SHOWN:
            axes["D"].axvline(LAMBDAS[index], color=GREY, lw=0.8, ls=":")
        axes["D"].set(xscale="log", yscale="log" if np.min(costs) > 0 else "linear")
        axes["D"].set(xlabel="λ (dotted: the fits above)", ylabel="cost without the penalty")
        axes["D"].set_title(
            "Choose λ by the validation cost: the training cost always favours a smaller one"
        )
        axes["D"].legend(loc="lower right")


def _examples(random: np.random.RandomState, count: int) -> Examples:
    x = np.linspace(-1, 1, count) + random.uniform(-0.03, 0.03, count)
    return x, np.sin(3 * x) + 2 + random.normal(0, 0.25, count)


def _powers(examples: Examples) -> Examples:
    return polyvander(examples[0], DEGREE)[:, 1:], examples[1]


def _fit(axes: Axes, coefficients: np.ndarray, training: Examples, validation: Examples) -> None:
    axes.set(xlim=(-1.1, 1.1), ylim=(-0.3, 4.6), xlabel="x", ylabel="y")
    axes.scatter(*training, color=BLUE, label="training", zorder=3)
    axes.scatter(*validation, color=ORANGE, marker="^", s=14, label="validation")
    x = np.linspace(-1.1, 1.1, 300)
    curve(axes, x, polyval(x, coefficients), f"your fit of degree {DEGREE}", color="black")
    axes.legend(loc="upper left")
