import numpy as np


def predict(X, w, b):
    m, n = X.shape
    f = np.zeros(m)
    for i in range(m):
        total = 0
        for j in range(n):
            total += w[j] * X[i, j]
        f[i] = total + b
    return f


def compute_cost(X, y, w, b):
    m = X.shape[0]
    f = predict(X, w, b)
    cost = 0.0
    for i in range(m):
        cost = cost + (f[i] - y[i]) ** 2
    return cost / (2 * m)


def compute_gradient(X, y, w, b):
    m, n = X.shape
    f = predict(X, w, b)
    dj_dw = np.zeros(n)
    dj_db = 0.0
    for i in range(m):
        error = f[i] - y[i]
        for j in range(n):
            dj_dw[j] += error * X[i, j]
        dj_db += error
    return dj_dw / m, dj_db / m


def gradient_descent(X, y, w_in, b_in, alpha, num_iters):
    w = w_in.astype(float)
    b = b_in
    J_history = []
    for _ in range(num_iters):
        dj_dw, dj_db = compute_gradient(X, y, w, b)
        for j in range(len(w)):
            w[j] -= alpha * dj_dw[j]
        b -= alpha * dj_db
        J_history.append(compute_cost(X, y, w, b))
    return w, b, J_history


def normal_equation(X, y):
    m, n = X.shape
    A = np.ones((m, n + 1))
    for i in range(m):
        for j in range(n):
            A[i, j] = X[i, j]
    theta = np.linalg.inv(A.T @ A) @ A.T @ y
    return theta[:n], theta[n]
