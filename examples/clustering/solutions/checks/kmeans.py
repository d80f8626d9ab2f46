"""Cases, hints and known mistakes for kmeans.py."""

import numpy as np

from grader.authoring import Draw, Mistake, exercise

from .. import kmeans


def distances(X: np.ndarray, centres: np.ndarray, order: int = 2) -> np.ndarray:
    return np.linalg.norm(X[:, np.newaxis] - centres, ord=order, axis=2)


FARTHEST = Mistake(
    "wrong_sign",
    "chose the farthest centre",
    "Each point goes to the centre with the largest distance. Nearest means smallest.",
    like=lambda X, centres: distances(X, centres).argmax(axis=1),
)
CITY_BLOCKS = Mistake(
    "missing_square",
    "added up absolute differences",
    "The distance adds up absolute differences. Euclidean distance adds up their squares.",
    like=lambda X, centres: distances(X, centres, order=1).argmin(axis=1),
)
SUMMED = Mistake(
    "missing_mean",
    "summed each cluster",
    "Each centre is the sum of its points. It should not grow with their number.",
    like=lambda X, labels, k: [X[labels == cluster].sum(axis=0) for cluster in range(k)],
)


@exercise(
    kmeans.assign_clusters,
    formula=r"c^{(i)} = \arg\min_j \lVert \mathbf{x}^{(i)} - \boldsymbol\mu_j \rVert",
    hints=["Measure every point against every centre.", "That is an (m, k) table.", "See argmin."],
    mistakes=[FARTHEST, CITY_BLOCKS],
)
def assign_clusters(draw: Draw) -> tuple:
    X, centres = draw.data(draw.m, draw.n), draw.weights(draw.pick(2, 3, 4), draw.n)
    nearest = np.sort(distances(X, centres), axis=1)
    draw.require(np.all(nearest[:, 1] - nearest[:, 0] > 0.01))  # rounding never decides
    return X, centres


@exercise(kmeans.move_centres, points=2, hints=["Take one cluster at a time."], mistakes=[SUMMED])
def move_centres(draw: Draw) -> tuple:
    k = draw.pick(2, 3)
    labels = draw.rng.permutation(np.arange(draw.m + k) % k)
    return draw.data(len(labels), draw.n), labels, k
