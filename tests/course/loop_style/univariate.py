import numpy as np


def predict(x, w, b):
    m = x.shape[0]
    f = np.zeros(m)
    for i in range(m):
        f[i] = w * x[i] + b
    return f


def compute_cost(x, y, w, b):
    m = x.shape[0]
    f = predict(x, w, b)
    total = 0
    for i in range(m):
        total += (f[i] - y[i]) ** 2
    return total / (2 * m)


def compute_gradient(x, y, w, b):
    m = x.shape[0]
    f = predict(x, w, b)
    dj_dw = 0
    dj_db = 0
    for i in range(m):
        error = f[i] - y[i]
        dj_dw += error * x[i]
        dj_db += error
    return dj_dw / m, dj_db / m


def gradient_descent(x, y, w_in, b_in, alpha, num_iters):
    w = w_in
    b = b_in
    J_history = []
    for _ in range(num_iters):
        dj_dw, dj_db = compute_gradient(x, y, w, b)
        w = w - alpha * dj_dw
        b = b - alpha * dj_db
        J_history.append(compute_cost(x, y, w, b))
    return w, b, J_history
