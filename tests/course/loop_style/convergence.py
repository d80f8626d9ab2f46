import numpy as np


def hessian(X):
    m, n = X.shape
    H = np.zeros((n + 1, n + 1))
    for i in range(m):
        row = [*X[i], 1]
        for j in range(n + 1):
            for k in range(n + 1):
                H[j, k] += row[j] * row[k]
    return H / m


def has_unique_minimum(X):
    unique = True
    for value in np.linalg.eigvalsh(hessian(X)):
        if value < 1e-9:
            unique = False
    return unique


def condition_number(X):
    values = np.linalg.eigvals(hessian(X))
    return max(values) / min(values)


def max_learning_rate(X):
    values = np.linalg.eigvals(hessian(X))
    return 2 / max(values)


def first_converged(J_history, epsilon):
    for k in range(1, len(J_history)):
        fall = J_history[k - 1] - J_history[k]
        if fall >= 0 and fall < epsilon:
            return k
    return -1


def pick_learning_rate(alphas, histories):
    best_alpha = None
    best_cost = float("inf")
    for i in range(len(alphas)):
        history = histories[i]
        rises = False
        for k in range(1, len(history)):
            if history[k] > history[k - 1]:
                rises = True
        if not rises and history[-1] < best_cost:
            best_cost = history[-1]
            best_alpha = alphas[i]
    return best_alpha


def minibatch_gradient(X, y, w, b, rows):
    n = X.shape[1]
    dj_dw = np.zeros(n)
    dj_db = 0.0
    for i in rows:
        error = np.dot(X[i], w) + b - y[i]
        for j in range(n):
            dj_dw[j] += error * X[i, j]
        dj_db += error
    return dj_dw / len(rows), dj_db / len(rows)
