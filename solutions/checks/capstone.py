"""Checks for the capstone."""

import csv
from functools import cache
from pathlib import Path

import numpy as np

from grader.authoring import Draw, Tolerance, exercise

from .. import capstone
from . import _cases as cases
from ._modelling import NONE, Kind
from ._pipelines import pipeline_check, train
from ._scalers import zscore_both

LINEAR = Kind(regularized=True)
LOGISTIC = Kind(logistic=True, regularized=True)
MEASUREMENTS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
_PENGUINS_CASE, _TIE_CASE = 10, 11
# A score nearer to 0 than this could change its label through rounding, or a guard on sigma.
SAFE_MARGIN = 1e-3


@cache
def _penguins() -> np.ndarray:
    """The four measurements, then 1 for a male."""
    path = Path(__file__).parents[1] / "data" / "penguins.csv"
    birds = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
    return np.array(
        [[*(float(b[name]) for name in MEASUREMENTS), b["sex"] == "male"] for b in birds]
    )


def _penguin_split(draw: Draw, target: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A few birds, so that loops stay quick. The features are the columns before `target`."""
    birds = draw.rng.permutation(_penguins())
    return birds[:25, :target], birds[:25, target], birds[25:37, :target]


def _settings(draw: Draw, *alphas: float) -> tuple[float, int, float]:
    return draw.pick(*alphas), draw.pick(2, 6, 3, 4), cases.lambda_(draw)


@exercise(
    capstone.predict_body_mass,
    points=3,
    cases=11,
    formula=r"\hat{y} = \mathbf{w} \cdot \frac{\mathbf{x} - \mu_{\text{train}}}"
    r"{\sigma_{\text{train}}} + b",
    hints=[
        "There are three stages, and you have written each before: scale, descend, predict.",
        "mu, sigma and w have shape (n,). The model learns in scaled coordinates, so the test set "
        "needs the training set's scaling before it meets w.",
        "Z-score both sets by the training statistics. From zeros, take num_iters steps with the "
        "regularized linear gradient. Apply the final w and b to the scaled test set.",
    ],
    # A guard on sigma shifts a prediction in proportion to its terms, which may nearly cancel.
    tolerance=Tolerance(relative=1e-4, absolute=2e-4),
    **pipeline_check(LINEAR),
)
def predict_body_mass(draw: Draw) -> tuple:
    if draw.index == _PENGUINS_CASE:
        return *_penguin_split(draw, target=3), 0.3, 8, 2.0
    X_train, X_test = cases.train_and_other(draw, cases.examples(draw))
    y = draw.data(len(X_train), low=1, high=9)
    draw.require(np.ptp(y) > 0)
    alpha, num_iters, lambda_ = _settings(draw, 0.3, 0.5, 0.2)
    steepest = cases.curvatures(zscore_both(NONE, X_train, X_test)[0])[-1] + lambda_ / len(y)
    return X_train, y, X_test, alpha if alpha * steepest < 1.49 else 0.1, num_iters, lambda_


def _near_the_boundary(draw: Draw, X_train: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Test rows on both sides of the boundary, so that a model that is a little off shows it."""
    count = 2 * draw.m + 4
    margins = np.geomspace(3 * SAFE_MARGIN, 0.6, count) * (-1) ** np.arange(count)
    Z = draw.rng.normal(size=(count, len(w)))
    Z += np.outer(draw.rng.permutation(margins) - Z @ w - b, w) / (w @ w)
    return (Z * X_train.std(axis=0) + X_train.mean(axis=0)).round(3)


@exercise(
    capstone.predict_sex,
    points=3,
    cases=16,
    formula=r"\hat{y} = \left[\, \sigma\left(\mathbf{w} \cdot \frac{\mathbf{x} - "
    r"\mu_{\text{train}}}{\sigma_{\text{train}}} + b\right) \ge 0.5 \,\right]",
    hints=[
        "It is the body mass pipeline with a classifier in the middle and a threshold at the end.",
        "The sigmoid is needed in training, where the errors are probabilities minus labels. The "
        "result has a 0 or 1 for each row of X_test.",
        "Z-score both sets by the training statistics. From zeros, take num_iters steps with the "
        "regularized logistic gradient. Label the scaled test set, with the tie going to 1.",
    ],
    **pipeline_check(LOGISTIC),
)
def predict_sex(draw: Draw) -> tuple:
    if draw.index == _TIE_CASE:
        # Each value comes with both labels, so every slope is exactly 0 and every p exactly 0.5.
        X_train, y = np.array([[1.0], [1.0], [5.0], [5.0]]), np.array([0, 1, 0, 1])
        return X_train, y, np.array([[2.0], [7.0]]), *_settings(draw, 0.5)
    if draw.index == _PENGUINS_CASE:
        (X_train, y, X_test), settings = _penguin_split(draw, target=4), (0.5, 8, 2.0)
    else:
        X_train, X_test = cases.train_and_other(draw, cases.examples(draw) + 2)
        y = draw.labels(len(X_train))
        settings = _settings(draw, 1.0, 0.5, 1.2)
    Z_train = zscore_both(NONE, X_train, X_test)[0]
    w, b = train(LOGISTIC, Z_train, y, settings)
    # Labels depend only on b against w, so with no bias most slips would change none.
    draw.require(2 * y.sum() != len(y) and w @ w > 0.04)
    draw.require(np.abs(Z_train @ w + b).max() <= cases.LARGEST_SCORE)
    if draw.index not in (0, 2, _PENGUINS_CASE):
        X_test = _near_the_boundary(draw, X_train, w, b)
    draw.require(np.abs(zscore_both(NONE, X_train, X_test)[1] @ w + b).min() > SAFE_MARGIN)
    return X_train, y, X_test, *settings
