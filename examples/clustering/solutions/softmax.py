"""Softmax

With more than two classes, a model gives each class a score, and softmax
turns an example's scores into probabilities.

Z has shape (m, k): a row an example, a column a class. Logarithms are
natural. Arrays may hold integers. No function changes its arguments.
"""

import numpy as np


def softmax(Z: np.ndarray) -> np.ndarray:
    """Turn each row of scores into probabilities that add up to 1.

        P[i, c] = e^Z[i, c] / (sum over d of e^Z[i, d])

    Return P, of shape (m, k).

    Example: e^0 is 1 and e^1 is 2.7183, so the first entry is 1 / 3.7183.

        >>> softmax(np.array([[0.0, 1.0], [2.0, 2.0]]))
        array([[0.2689, 0.7311], [0.5, 0.5]])
    """
    # Shifting a row changes nothing, and keeps every power at 1 or less.
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def cross_entropy(Z: np.ndarray, y: np.ndarray) -> float:
    """Average the loss of each example's true class.

        J = -(sum over i of ln(P[i, y[i]])) / m, with P = softmax(Z)

    y has shape (m,) and holds class numbers from 0. Return one number.

    Example: the true classes get 0.7311 and 0.5, so J = (0.3133 + 0.6931) / 2.

        >>> cross_entropy(np.array([[0.0, 1.0], [2.0, 2.0]]), np.array([1, 0]))
        0.5032
    """
    return -np.mean(np.log(softmax(Z)[np.arange(len(y)), y]))
