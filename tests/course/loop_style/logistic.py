import math

import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def predict_proba(X, w, b):
    m, n = X.shape
    p = np.zeros(m)
    for i in range(m):
        z = b
        for j in range(n):
            z += w[j] * X[i, j]
        p[i] = sigmoid(z)
    return p


def predict(X, w, b):
    labels = []
    for p in predict_proba(X, w, b):
        if p >= 0.5:
            labels.append(1)
        else:
            labels.append(0)
    return labels


def decision_boundary(w, b, x1):
    x2 = np.zeros(len(x1))
    for i in range(len(x1)):
        x2[i] = -(w[0] * x1[i] + b) / w[1]
    return x2


def true_class_probability(p, y):
    q = np.zeros(len(p))
    for i in range(len(p)):
        if y[i] == 1:
            q[i] = p[i]
        else:
            q[i] = 1 - p[i]
    return q


def compute_cost(X, y, w, b):
    m = X.shape[0]
    p = predict_proba(X, w, b)
    cost = 0.0
    for i in range(m):
        cost += -y[i] * math.log(p[i]) - (1 - y[i]) * math.log(1 - p[i])
    return cost / m


def compute_gradient(X, y, w, b):
    m, n = X.shape
    errors = predict_proba(X, w, b)
    errors -= y
    dj_dw = np.zeros(n)
    for j in range(n):
        for i in range(m):
            dj_dw[j] += errors[i] * X[i, j]
        dj_dw[j] /= m
    dj_db = sum(errors) / m
    return dj_dw, dj_db


def gradient_descent(X, y, w_in, b_in, alpha, num_iters):
    w = w_in.copy()
    b = b_in
    J_history = np.zeros(num_iters)
    for step in range(num_iters):
        dj_dw, dj_db = compute_gradient(X, y, w, b)
        w = w - alpha * dj_dw
        b = b - alpha * dj_db
        J_history[step] = compute_cost(X, y, w, b)
    return w, b, J_history
