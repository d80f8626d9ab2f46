"""Correct solutions that round differently from the references, by exercise."""

from functools import partial

import numpy as np
from numpy.linalg import det, eigvals, inv, matrix_rank, pinv

from solutions import convergence, logistic, regularization

GUARDS = (1e-5, 1e-8, 1e-15)


def with_ones(X):
    return np.c_[X, np.ones(len(X))]


def sigmoid(z):
    return 1 / (1 + np.exp(-np.clip(z, -30, 30)))


def added_guard(guard, X, y, w, b, lambda_=0):
    p = sigmoid(X @ w + b)
    losses = -y * np.log(p + guard) - (1 - y) * np.log(1 - p + guard)
    return losses.mean() + lambda_ * np.sum(w**2) / (2 * len(y))


def clipped_guard(guard, X, y, w, b, lambda_=0):
    p = np.clip(sigmoid(X @ w + b), guard, 1 - guard)
    return -np.log(np.where(y, p, 1 - p)).mean() + lambda_ * np.sum(w**2) / (2 * len(y))


def decaying_descent(cost, X, y, w, b, alpha, num_iters, lambda_=0):
    history = []
    for _ in range(num_iters):
        slopes = logistic.compute_gradient(X, y, w, b)
        w, b = regularization.regularized_update(w, b, *slopes, alpha, lambda_, len(y))
        history.append(cost(X, y, w, b, lambda_))
    return w, b, history


def zscores(guard, X_train, X_test):
    return [(X - X_train.mean(0)) / (X_train.std(0) + guard) for X in (X_train, X_test)]


def pipeline(squeeze, guard, X_train, y, X_test, alpha, num_iters, lambda_):
    A, A_test = map(with_ones, zscores(guard, X_train, X_test))
    theta, penalized = np.zeros(A.shape[1]), np.r_[np.ones(X_train.shape[1]), 0]
    for _ in range(num_iters):
        theta -= alpha / len(y) * ((squeeze(A @ theta) - y) @ A + lambda_ * penalized * theta)
    return squeeze(A_test @ theta)


def centred_ridge(X, y, lambda_=0):
    centred = X - X.mean(0)
    w = inv(centred.T @ centred + lambda_ * np.eye(X.shape[1])) @ centred.T @ (y - y.mean())
    return w, y.mean() - X.mean(0) @ w


def split(theta):
    return theta[:-1], theta[-1]


def gram(X):
    return with_ones(X).T @ with_ones(X)


COSTS = [partial(cost, guard) for cost in (added_guard, clipped_guard) for guard in GUARDS]
STYLES = {
    "linear.normal_equation": [
        centred_ridge,
        lambda X, y: split(pinv(with_ones(X)) @ y),
        lambda X, y: split(np.linalg.lstsq(with_ones(X), y, rcond=None)[0]),
        lambda X, y: split(inv(gram(X).astype(np.float32)) @ with_ones(X).T @ y),
    ],
    "scaling.zscore_fit": [
        lambda X: (X.mean(0), X.std(0) + 1e-5),
        lambda X: (X.mean(0), np.sqrt((X**2).mean(0) - X.mean(0) ** 2 + 1e-8)),
    ],
    "scaling.zscore_transform": [lambda X, mu, sigma: (X - mu) / (sigma + 1e-5)],
    "scaling.zscore_train_test": [partial(zscores, guard) for guard in GUARDS],
    "scaling.max_scale": [lambda train, X: X / (np.abs(train).max(0) + 1e-5)],
    "scaling.mean_normalize": [lambda train, X: (X - train.mean(0)) / (np.ptp(train, 0) + 1e-5)],
    "scaling.min_max_scale": [lambda train, X: (X - train.min(0)) / (np.ptp(train, 0) + 1e-5)],
    "scaling.polynomial_features": [lambda x, d: np.vander(x, d + 1, increasing=True)[:, 1:]],
    "convergence.has_unique_minimum": [
        lambda X: matrix_rank(convergence.hessian(X)) == X.shape[1] + 1,
        lambda X: matrix_rank(X - X.mean(0), tol=1e-9) == X.shape[1],
        lambda X: np.linalg.cond(gram(X)) < 1e10,
        lambda X: not np.isclose(det(gram(X)), 0),
        lambda X: abs(det(gram(X))) > 1e-10,
        *(lambda X, tiny=tiny: det(convergence.hessian(X)) > tiny for tiny in (1e-6, 1e-12)),
        *(lambda X, tiny=tiny: eigvals(gram(X)).real.min() > tiny for tiny in (1e-6, 1e-12)),
    ],
    "convergence.condition_number": [
        lambda X: np.linalg.cond(gram(X)),
        lambda X: np.linalg.cond(with_ones(X)) ** 2,
    ],
    "convergence.max_learning_rate": [lambda X: 2 * len(X) / np.linalg.norm(with_ones(X), 2) ** 2],
    "convergence.pick_learning_rate": [
        lambda alphas, runs: min(
            (run[-1], alpha)
            for alpha, run in zip(alphas, runs, strict=True)
            if np.diff(run).max() <= 1e-9
        )[1]
    ],
    "logistic.sigmoid": [
        sigmoid,
        lambda z: 0.5 + 0.5 * np.tanh(z / 2),
        lambda z: np.clip(1 / (1 + np.e**-z), 1e-5, 1 - 1e-5),
    ],
    "logistic.predict": [
        lambda X, w, b: sigmoid(X @ w + b) >= 0.5,
        lambda X, w, b: np.floor(logistic.predict_proba(X, w, b) + 0.5),
        lambda X, w, b: [float(sum(row * w) >= -b) for row in X],
    ],
    "logistic.decision_boundary": [lambda w, b, x1: -w[0] / w[1] * x1 - b / w[1]],
    "logistic.true_class_probability": [lambda p, y: p**y * (1 - p) ** (1 - y)],
    "logistic.compute_cost": COSTS,
    "logistic.gradient_descent": [partial(decaying_descent, cost) for cost in COSTS],
    "regularization.compute_cost_logistic_reg": COSTS,
    "regularization.gradient_descent_reg": [partial(decaying_descent, cost) for cost in COSTS],
    "regularization.ridge_closed_form": [centred_ridge],
    "capstone.predict_body_mass": [partial(pipeline, np.asarray, guard) for guard in GUARDS],
    "capstone.predict_sex": [
        lambda *arguments, guard=guard: pipeline(sigmoid, guard, *arguments) >= 0.5
        for guard in GUARDS
    ],
}
