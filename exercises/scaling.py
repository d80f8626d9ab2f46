"""Feature scaling and feature engineering

Descent is slow when features differ widely in size. Bring them to a common
scale, using only what the training set knows, and build new features from
old ones.

A matrix has a row an example and a column a feature, and every statistic is
taken per column. Sigma is the population standard deviation: it divides by
m. Arrays may hold integers. No function changes its arguments. No scored
case has a constant training column; inf or NaN on one only earns advice.
"""

import numpy as np

# Only the values and the shape of a result count: a list is as good as an
# array, True as good as 1, and rounding in the last digits costs nothing.


def zscore_fit(X_train: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Learn each feature's centre and spread from the training set.

    Sigma is the population standard deviation: it divides by m, not m - 1.

        mu[j]    = (sum over i of X_train[i, j]) / m
        sigma[j] = sqrt((sum over i of (X_train[i, j] - mu[j])^2) / m)

        X_train  (m, n)  a row an example; may hold integers

    Return (mu, sigma), each of shape (n,). Leave X_train unchanged.

    Example: the first column has mean 3 and sigma sqrt((4 + 1 + 9) / 3).

        >>> zscore_fit(np.array([[1.0, 10.0], [2.0, 40.0], [6.0, 10.0]]))
        (array([3.0, 20.0]), array([2.1602, 14.1421]))
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def zscore_transform(
    X: np.ndarray,
    mu: np.ndarray,
    sigma: np.ndarray,
) -> np.ndarray:
    """Say how many standard deviations each value lies from its mean.

    Use the mu and sigma that you are given. They come from the training set,
    and X may be other data.

        Z[i, j] = (X[i, j] - mu[j]) / sigma[j]

        X      (m, n)  a row an example; m may be 1
        mu     (n,)    each feature's mean
        sigma  (n,)    each feature's standard deviation, above 0

    Return Z, of shape (m, n). Arrays may hold integers. Leave them unchanged.

    Example: the first entry is (1 - 2) / 4.

        >>> X = np.array([[1.0, 10.0], [2.0, 40.0], [6.0, 10.0]])
        >>> zscore_transform(X, np.array([2.0, 30.0]), np.array([4.0, 10.0]))
        array([[-0.25, -2.0], [0.0, 1.0], [1.0, -2.0]])
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def zscore_train_test(
    X_train: np.ndarray,
    X_test: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Z-score a training set and a test set for use with one model.

    A model learns in the training set's coordinates, so every later input
    must be put in the same ones. With mu and sigma the mean and population
    standard deviation of each column of X_train alone, both sets become

        Z[i, j] = (X[i, j] - mu[j]) / sigma[j]

        X_train  (m, n)  the training examples
        X_test   (k, n)  the test examples; k may be 1

    Return (Z_train, Z_test), of shapes (m, n) and (k, n). Arrays may hold
    integers. Leave them unchanged.

    Example: mu is 3 and sigma is 2, so the test value 9 becomes (9 - 3) / 2.

        >>> X_train = np.array([[1.0], [5.0]])
        >>> zscore_train_test(X_train, np.array([[9.0], [4.0], [2.0]]))
        (array([[-1.0], [1.0]]), array([[3.0], [0.5], [-0.5]]))
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def max_scale(X_train: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Divide each feature by its largest magnitude in the training set.

    Training values then lie between -1 and 1. Other data may land outside.

        peak[j] = the largest |X_train[i, j]| over i
        Z[i, j] = X[i, j] / peak[j]

        X_train  (m, n)  gives the statistics; values may be negative
        X        (k, n)  the data to scale; k may be 1

    Return Z, of shape (k, n). Arrays may hold integers. Leave them unchanged.

    Example: the peaks are 4 and |-10| = 10, so 5 becomes 5 / 10.

        >>> X_train = np.array([[1.0, -10.0], [4.0, 5.0], [2.0, 2.0]])
        >>> max_scale(X_train, np.array([[6.0, 5.0], [-1.0, 2.0]]))
        array([[1.5, 0.5], [-0.25, 0.2]])
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def mean_normalize(X_train: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Centre each feature on its mean, and divide by its range.

    The mean mu, the max and the min are those of each column of X_train.

        Z[i, j] = (X[i, j] - mu[j]) / (max[j] - min[j])

        X_train  (m, n)  gives the statistics
        X        (k, n)  the data to scale; k may be 1

    Return Z, of shape (k, n). Arrays may hold integers. Leave them unchanged.

    Example: the first column has mean 3 and range 5, so 7 gives (7 - 3) / 5.

        >>> X_train = np.array([[1.0, 10.0], [2.0, 40.0], [6.0, 10.0]])
        >>> mean_normalize(X_train, np.array([[7.0, 35.0], [2.0, 5.0]]))
        array([[0.8, 0.5], [-0.2, -0.5]])
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def min_max_scale(X_train: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Map each feature's training range onto 0 to 1.

    The min and max are those of each column of X_train. Other data may land
    below 0 or above 1: leave it there.

        Z[i, j] = (X[i, j] - min[j]) / (max[j] - min[j])

        X_train  (m, n)  gives the statistics
        X        (k, n)  the data to scale; k may be 1

    Return Z, of shape (k, n). Arrays may hold integers. Leave them unchanged.

    Example: the first column runs from 1 to 6, so 7 gives (7 - 1) / 5.

        >>> X_train = np.array([[1.0, 10.0], [2.0, 40.0], [6.0, 10.0]])
        >>> min_max_scale(X_train, np.array([[7.0, 25.0], [2.0, 4.0]]))
        array([[1.2, 0.5], [0.2, -0.2]])
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def add_product_feature(X: np.ndarray, i: int, j: int) -> np.ndarray:
    """Append a new feature: column i times column j, row by row.

    A linear model cannot multiply two features, such as a plot's width and
    depth. Hand it the product and it can use the area.

        new column[r] = X[r, i] X[r, j]

        X     (m, n)  a row an example; may hold integers
        i, j  int     column numbers, counted from 0; they may be equal

    Return shape (m, n + 1): all of X, then the new column. Leave X unchanged.

    Example: the first row gains 2 * 3 = 6.

        >>> X = np.array([[2.0, 1.0, 3.0], [4.0, 5.0, 0.5]])
        >>> add_product_feature(X, 0, 2)
        array([[2.0, 1.0, 3.0, 6.0], [4.0, 5.0, 0.5, 2.0]])
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:
    """Turn one feature into its powers, so that a linear model can curve.

    There is no column of ones: the bias b already plays that part.

        row i = x[i], x[i]^2, ..., x[i]^degree

        x       (m,)  one feature; may hold integers
        degree  int   the highest power, 1 or more

    Return shape (m, degree), lowest power first. Leave x unchanged.

    Example: 2 becomes 2, 2 * 2, 2 * 2 * 2.

        >>> polynomial_features(np.array([2.0, -3.0]), 3)
        array([[2.0, 4.0, 8.0], [-3.0, 9.0, -27.0]])
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError
