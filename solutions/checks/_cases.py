"""Inputs that several exercises draw in the same way."""

from typing import Any

import numpy as np

from grader.authoring import Draw

from ._modelling import Kind
from ._predictions import scores
from ._steps import Descent

# Beyond this, an epsilon inside a correct log moves the loss by more than the tolerance.
LARGEST_SCORE = 5
# Costs and descents draw this many cases: one a layout, then the special ones below.
CASES = 12
_SCORES_LIKE_PROBABILITIES = _LONG_RUN = 10
_STARTS_AT_MINIMUM = 11


def examples(draw: Draw) -> int:
    """At least two, or a loop that skips one would have nothing left to show for itself."""
    return draw.m if draw.m > 1 else 4


def lambda_(draw: Draw) -> float:
    return draw.pick(0.5, 2.0, 0.0, 1.5, 4, 0.3, 1.0)


def with_ones(X: np.ndarray) -> np.ndarray:
    return np.c_[X, np.ones(len(X))]


def curvatures(X: np.ndarray) -> np.ndarray:
    """The eigenvalues of the linear cost's Hessian, smallest first."""
    A = with_ones(X)
    return np.linalg.eigvalsh(A.T @ A / len(A))


def well_conditioned(draw: Draw) -> np.ndarray:
    """An X on which `inv` is as good as `solve`, even in single precision."""
    X = draw.data(max(draw.m, draw.n + 2), draw.n, low=-3, high=4)
    draw.require(curvatures(X)[-1] < 100.5 * curvatures(X)[0])
    return X


def classifier(draw: Draw, m: int) -> tuple[np.ndarray, np.ndarray, float]:
    """X, w and b whose scores stay in the range where all correct code agrees."""
    reach = 2 if draw.n <= 3 else 1.2
    X = draw.data(m, draw.n, low=-2, high=2)
    w, b = draw.weights(draw.n, low=-reach, high=reach), draw.number(-1.5, 1.5)
    draw.require(np.abs(X @ w + b).max() < LARGEST_SCORE - 1e-6)
    return X, w, b


def _problem(draw: Draw, kind: Kind) -> tuple[np.ndarray, np.ndarray, Any, float]:
    m = examples(draw)
    if kind.univariate:
        return draw.data(m), draw.data(m), draw.number(), draw.number()
    if not kind.logistic:
        return draw.data(m, draw.n), draw.data(m), draw.weights(draw.n), draw.number()
    X, w, b = classifier(draw, m)
    return X, draw.labels(m), w, b


def evaluation(draw: Draw, kind: Kind) -> tuple:
    """The arguments of a cost or a gradient."""
    X, y, w, b = _problem(draw, kind)
    if kind.logistic and draw.index == _SCORES_LIKE_PROBABILITIES:
        # Here a cost without its sigmoid is a number, which tells it from other ways to get NaN.
        w, b = draw.weights(draw.n, low=-0.1, high=0.1), 0.5
    return (X, y, w, b, lambda_(draw)) if kind.regularized else (X, y, w, b)


def descent(draw: Draw, kind: Kind) -> tuple:
    """The arguments of a descent: stable, far from converged, with steps that show a slip."""
    X, y, w, b = _problem(draw, kind)
    num_iters = draw.pick(2, 5, 1, 3, 8)
    if draw.index == _LONG_RUN:
        num_iters = 12  # past ten, code that records only what it prints starts to miss costs
    elif draw.index == _STARTS_AT_MINIMUM:
        X, y, w, b, num_iters = (
            X[[0, 0]],
            np.array([0 if kind.logistic else -1, 1]),
            0 * w + 0,
            0.0,
            4,
        )
    if not kind.logistic:
        limit = 0.81 / curvatures(X)[-1]
        alpha = max(rate for rate in (0.001, 0.01, 0.02, 0.05, 0.1, 0.2) if rate < limit)
        return X, y, w, b, alpha, num_iters
    alpha = draw.pick(0.3, 0.1, 0.5) if num_iters <= 5 else 0.2
    strength = lambda_(draw) if kind.regularized else 0
    path = Descent(kind, X, y, alpha, strength).path(w, b, num_iters)
    draw.require(all(np.abs(scores(frozenset(), X, *at)).max() <= LARGEST_SCORE for at in path))
    return (X, y, w, b, alpha, num_iters, *([strength] if kind.regularized else []))


def train_and_other(draw: Draw, m: int) -> tuple[np.ndarray, np.ndarray]:
    """Two tables whose columns differ in centre and spread. No column of either is constant."""
    # Equal sizes in the square layout, so that a wrong axis gives numbers and not only errors.
    k = m if m == draw.n else m + 1 if m < 4 else m - 2
    stretch, shift = draw.rng.choice([1, 2, 3], draw.n), draw.rng.choice([-9, -2, 0, 3, 8], draw.n)
    X_train, X = draw.data(m, draw.n), draw.data(k, draw.n, low=-5, high=6)
    draw.require(min(np.ptp(X_train, axis=0).min(), np.ptp(X, axis=0).min()) > 1.255)
    return (X_train * stretch + shift).round(2), (X * stretch + shift).round(2)
