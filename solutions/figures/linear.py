"""Figures for linear regression with many features."""

import numpy as np

from grader.authoring.figures import BLUE, GREEN, ORANGE, PURPLE, RED, Sketch

from ._shared import amount, curve, iterations, label_costs, trend

STEPS = 60
RATES = {
    0.003: (PURPLE, ":"),
    0.03: (ORANGE, "-."),
    0.1: (GREEN, "--"),
    0.5: (BLUE, "-"),
    1.6: (RED, (0, (5, 1, 1, 1, 1, 1))),  # just too large for this data
}
# Three features, then the label.
COVARIANCE = [[1, 0.5, 0.2, 2.3], [0.5, 1, 0.1, 1.9], [0.2, 0.1, 1, -0.5], [2.3, 1.9, -0.5, 7.2]]


def learning_curves(sketch: Sketch) -> None:
    """Learning curves for five learning rates."""
    noise = np.random.RandomState(1).standard_normal((50, 4))
    table = noise @ np.linalg.cholesky(COVARIANCE).T + [0, 0, 0, 3]
    runs = [(table[:, :3], table[:, 3], np.zeros(3), 0.0, alpha, STEPS) for alpha in RATES]
    _, _, histories = sketch.calls("gradient_descent", runs, shape=[(3,), (), (None,)])
    axes = sketch.figure.subplots()
    label_costs(axes, *histories)
    axes.set(xlim=(0, STEPS + 1), title="Too small an α is slow; too large an α climbs")
    # The view follows the runs that settle, so that one that diverges cannot flatten them.
    settling = [history for history in histories if trend(history) == "falls"]
    costs = np.concatenate([*settling, histories[:, : 1 if settling else 5].ravel()])
    if (costs := costs[np.isfinite(costs)]).size and np.ptp(costs):
        is_log = axes.get_yscale() == "log"
        axes.set_ylim(costs.min() * 0.7 if is_log else costs.min(), costs.max() + 2 * np.ptp(costs))
    for (alpha, (colour, dashes)), history in zip(RATES.items(), histories, strict=True):
        end = f", to {amount(history[-1])}" if history.size and np.isfinite(history[-1]) else ""
        label = f"α = {alpha:g}: {trend(history)}{end}"
        curve(axes, iterations(history), history, label, color=colour, ls=dashes, lw=2)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), handlelength=3.5, frameon=False)
