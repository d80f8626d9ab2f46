"""K-means clustering

Find k groups among unlabelled points by repeating two steps: give each point
to its nearest centre, then move each centre to the middle of its points.

X has shape (m, n), a row a point. Arrays may hold integers. No function
changes its arguments.
"""

import numpy as np


def assign_clusters(X: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Give each point the number of its nearest centre.

    Distance is Euclidean, and centres are numbered from 0. No point is equally
    near two of them.

        X        (m, n)  a row a point
        centres  (k, n)  a row a centre

    Return the numbers, of shape (m,).

    Example: the first point is 1 from centre 1, and 5 from centre 0.

        >>> centres = np.array([[4.0, 4.0], [0.0, 0.0]])
        >>> assign_clusters(np.array([[0.0, 1.0], [5.0, 3.0]]), centres)
        array([1, 0])
    """
    return np.argmin(np.linalg.norm(X[:, np.newaxis] - centres, axis=2), axis=1)


def move_centres(X: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """Move each centre to the mean of its points.

        X       (m, n)  a row a point
        labels  (m,)    each point's cluster, from 0 to k - 1; none is empty
        k       int     the number of clusters

    Return the new centres, of shape (k, n).

    Example: cluster 0 holds 1 and 4, whose mean is 2.5.

        >>> move_centres(np.array([[1.0], [9.0], [4.0]]), np.array([0, 1, 0]), 2)
        array([[2.5], [9.0]])
    """
    return np.array([X[labels == cluster].mean(axis=0) for cluster in range(k)])
