"""Capstone: the Palmer penguins

Put the pieces together on real measurements of penguins from the Palmer
Archipelago (Gorman, Williams and Fraser, 2014): scale, train, and predict for
birds that the model has never seen. `grade plot capstone` draws the results.

Each function is also tried on small made-up tables, so assume nothing about
the number of rows or columns. Arrays may hold integers. No function changes
its arguments. As before, sigmoid(z) = 1 / (1 + e^(-z)). Write any helpers
that you need in this file, or import your own earlier units, as in
`from logistic import sigmoid`, and hand those in too.
"""

import numpy as np

# Only the values and the shape of a result count: a list is as good as an
# array, True as good as 1, and rounding in the last digits costs nothing.


def predict_body_mass(
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_test: np.ndarray,
    alpha: float,
    num_iters: int,
    lambda_: float,
) -> np.ndarray:
    """Predict body mass with scaled, regularized linear regression.

    First z-score both sets with the mean and population standard deviation of
    each column of X_train. Do not scale y. Then start from w = 0 and b = 0,
    and take exactly num_iters simultaneous steps on the scaled training set Z:

        error[i] = (sum over j of w[j] Z[i, j]) + b - y_train[i]
        dj_dw[j] = (sum over i of error[i] Z[i, j]) / m + lambda w[j] / m
        dj_db    = (sum over i of error[i]) / m

        X_train    (m, n)  training measurements; no column is constant
        y_train    (m,)    their body masses
        X_test     (k, n)  the birds to predict for; k may be 1
        alpha      float   the learning rate
        num_iters  int     how many steps, 1 or more
        lambda_    float   the penalty's strength, 0 or more

    Return the predictions for the scaled test set, of shape (k,). Arrays may
    hold integers. Leave them unchanged.

    Example: Z is -1 and 1. Two steps give (w, b) = (0.5, 2), then (0.625, 3).
    The test value 9 scales to 3, and 0.625 * 3 + 3 = 4.875.

        >>> X, y = np.array([[1.0], [5.0]]), np.array([3.0, 5.0])
        >>> predict_body_mass(X, y, np.array([[9.0], [2.0]]), 0.5, 2, 1.0)
        array([4.875, 2.6875])
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError


def predict_sex(
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_test: np.ndarray,
    alpha: float,
    num_iters: int,
    lambda_: float,
) -> np.ndarray:
    """Predict sex with scaled, regularized logistic regression.

    First z-score both sets with the mean and population standard deviation of
    each column of X_train. Then start from w = 0 and b = 0, and take exactly
    num_iters simultaneous steps on the scaled training set Z:

        error[i] = sigmoid((sum over j of w[j] Z[i, j]) + b) - y_train[i]
        dj_dw[j] = (sum over i of error[i] Z[i, j]) / m + lambda w[j] / m
        dj_db    = (sum over i of error[i]) / m

        X_train    (m, n)  training measurements; no column is constant
        y_train    (m,)    their labels: 1 for male, 0 for female
        X_test     (k, n)  the birds to predict for; k may be 1
        alpha      float   the learning rate
        num_iters  int     how many steps, 1 or more
        lambda_    float   the penalty's strength, 0 or more

    Return a label for each row of the scaled test set, of shape (k,): 1 where
    the probability is 0.5 or more, else 0. Arrays may hold integers. Leave
    them unchanged.

    Example: Z is -1 and 1, and one step gives w = 0.5 and b = 0. The test
    values scale to 3, -0.5 and 0.5, so p is 0.82, 0.44 and 0.56.

        >>> X, y = np.array([[1.0], [5.0]]), np.array([0.0, 1.0])
        >>> predict_sex(X, y, np.array([[9.0], [2.0], [4.0]]), 1.0, 1, 0.5)
        array([1, 0, 1])
    """
    # YOUR CODE HERE (replace the line below)
    raise NotImplementedError
