import math

import numpy as np


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def compute_cost_linear_reg(X, y, w, b, lambda_):
    m, n = X.shape
    cost = 0.0
    for i in range(m):
        f = np.dot(X[i], w) + b
        cost += (f - y[i]) ** 2
    cost = cost / (2 * m)
    penalty = 0.0
    for j in range(n):
        penalty += w[j] ** 2
    return cost + lambda_ / (2 * m) * penalty


def compute_gradient_linear_reg(X, y, w, b, lambda_):
    m, n = X.shape
    dj_dw = np.zeros(n)
    dj_db = 0.0
    for i in range(m):
        error = np.dot(X[i], w) + b - y[i]
        for j in range(n):
            dj_dw[j] += error * X[i, j]
        dj_db += error
    dj_dw = dj_dw / m
    dj_db = dj_db / m
    for j in range(n):
        dj_dw[j] += lambda_ / m * w[j]
    return dj_dw, dj_db


def compute_cost_logistic_reg(X, y, w, b, lambda_):
    m = len(y)
    cost = 0.0
    for i in range(m):
        p = sigmoid(np.dot(X[i], w) + b)
        if y[i] == 1:
            cost -= math.log(p)
        else:
            cost -= math.log(1 - p)
    squares = sum(weight**2 for weight in w)
    return cost / m + lambda_ * squares / (2 * m)


def compute_gradient_logistic_reg(X, y, w, b, lambda_):
    m, n = X.shape
    errors = [sigmoid(np.dot(X[i], w) + b) - y[i] for i in range(m)]
    dj_dw = np.zeros(n)
    for j in range(n):
        total = 0.0
        for i in range(m):
            total += errors[i] * X[i, j]
        dj_dw[j] = (total + lambda_ * w[j]) / m
    return dj_dw, sum(errors) / m


def regularized_update(w, b, dj_dw, dj_db, alpha, lambda_, m):
    new_w = np.zeros(len(w))
    for j in range(len(w)):
        new_w[j] = w[j] * (1 - alpha * lambda_ / m) - alpha * dj_dw[j]
    return new_w, b - alpha * dj_db


def gradient_descent_reg(X, y, w_in, b_in, alpha, num_iters, lambda_):
    w = np.array(w_in, dtype=float)
    b = b_in
    J_history = []
    for _ in range(num_iters):
        dj_dw, dj_db = compute_gradient_logistic_reg(X, y, w, b, lambda_)
        w -= alpha * dj_dw
        b -= alpha * dj_db
        J_history.append(compute_cost_logistic_reg(X, y, w, b, lambda_))
    return w, b, J_history


def ridge_closed_form(X, y, lambda_):
    m, n = X.shape
    A = np.hstack([X, np.ones((m, 1))])
    matrix = A.T @ A
    for j in range(n):
        matrix[j, j] += lambda_
    theta = np.linalg.inv(matrix) @ A.T @ y
    return theta[:n], theta[n]


def choose_lambda(X_train, y_train, X_val, y_val, lambdas):
    best_lambda = None
    best_cost = math.inf
    for lambda_ in lambdas:
        w, b = ridge_closed_form(X_train, y_train, lambda_)
        cost = compute_cost_linear_reg(X_val, y_val, w, b, 0)
        if cost < best_cost:
            best_cost = cost
            best_lambda = lambda_
    return best_lambda
