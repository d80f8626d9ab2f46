import math

import numpy as np


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def identity(z):
    return z


def scale(X_train, X):
    m, n = X_train.shape
    Z = np.zeros(X.shape)
    for j in range(n):
        mu = sum(X_train[:, j]) / m
        sigma = math.sqrt(sum((X_train[:, j] - mu) ** 2) / m)
        for i in range(len(X)):
            Z[i, j] = (X[i, j] - mu) / sigma
    return Z


def train(Z, y, alpha, num_iters, lambda_, activation):
    m, n = Z.shape
    w = np.zeros(n)
    b = 0.0
    for _ in range(num_iters):
        dj_dw = np.zeros(n)
        dj_db = 0.0
        for i in range(m):
            error = activation(np.dot(Z[i], w) + b) - y[i]
            for j in range(n):
                dj_dw[j] += error * Z[i, j]
            dj_db += error
        w = w - alpha * (dj_dw / m + lambda_ / m * w)
        b = b - alpha * dj_db / m
    return w, b


def predict_body_mass(X_train, y_train, X_test, alpha, num_iters, lambda_):
    w, b = train(scale(X_train, X_train), y_train, alpha, num_iters, lambda_, identity)
    predictions = []
    for row in scale(X_train, X_test):
        predictions.append(np.dot(row, w) + b)
    return np.array(predictions)


def predict_sex(X_train, y_train, X_test, alpha, num_iters, lambda_):
    w, b = train(scale(X_train, X_train), y_train, alpha, num_iters, lambda_, sigmoid)
    Z_test = scale(X_train, X_test)
    labels = np.zeros(len(Z_test))
    for i in range(len(Z_test)):
        if sigmoid(np.dot(Z_test[i], w) + b) >= 0.5:
            labels[i] = 1
    return labels
