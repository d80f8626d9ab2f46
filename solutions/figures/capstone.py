"""Figures for the capstone."""

import numpy as np
from matplotlib.axes import Axes
from numpy.lib.recfunctions import structured_to_unstructured

from grader.authoring.figures import BLUE, GREEN, GREY, ORANGE, Sketch

from ._shared import amount, two_classes

STEPS = 300
LENGTHS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]
SPECIES = {"Adelie": (BLUE, "o"), "Chinstrap": (ORANGE, "^"), "Gentoo": (GREEN, "s")}
GRAMS = (2500, 6500)


def penguins(sketch: Sketch, alpha: float = 0.3, lambda_: float = 1.0) -> None:
    """Your predictions for penguins that the model has not seen."""
    lines = sketch.data("penguins.csv").decode().splitlines()
    birds = np.genfromtxt(lines, delimiter=",", names=True, dtype=None, encoding="utf-8")
    is_test = np.arange(len(birds)) % 4 == 0
    train, test = birds[~is_test], birds[is_test]

    def predicted(function: str, columns: list[str], labels: np.ndarray) -> np.ndarray:
        known, new = (structured_to_unstructured(part[columns], float) for part in (train, test))
        arguments = known, labels.astype(float), new, alpha, STEPS, lambda_
        return sketch.call(function, *arguments, shape=test.shape)

    left, right = sketch.figure.subplots(1, 2)
    with sketch.panel(left):
        _masses(left, test, predicted("predict_body_mass", LENGTHS, train["body_mass_g"]))
    with sketch.panel(right):
        columns = [*LENGTHS, "body_mass_g"]
        _sexes(right, test, predicted("predict_sex", columns, train["sex"] == "male"))


def _masses(axes: Axes, birds: np.ndarray, predictions: np.ndarray) -> None:
    masses = birds["body_mass_g"]
    for species, (colour, marker) in SPECIES.items():
        chosen = birds["species"] == species
        axes.scatter(
            masses[chosen], predictions[chosen], c=colour, marker=marker, s=22, label=species
        )
    axes.plot(GRAMS, GRAMS, color=GREY, ls="--", lw=1, label="a perfect prediction")
    axes.set(xlabel="measured body mass (g)", ylabel="predicted body mass (g)")
    miss = np.median(abs(predictions - masses))
    verdict = f"typically {amount(miss)} g off" if np.isfinite(miss) else "the predictions overflow"
    axes.set_title(f"Body mass from three measurements: {verdict}")
    axes.legend(loc="upper left")


def _sexes(axes: Axes, birds: np.ndarray, predictions: np.ndarray) -> None:
    is_male = birds["sex"] == "male"
    missed = predictions != is_male
    points = np.column_stack([birds["body_mass_g"], birds["bill_depth_mm"]])
    two_classes(axes, points, is_male, ("female", "male"), missed)
    axes.set(xlabel="body mass (g)", ylabel="bill depth (mm)")
    verdict = f"{np.sum(~missed)} of {len(birds)} right"
    if not np.isin(predictions, (0, 1)).all():
        verdict = "the labels are not all 0 or 1"
    axes.set_title(f"Sex from four measurements: {verdict}")
    axes.legend(loc="upper right")
