import math

import numpy as np


def zscore_fit(X_train):
    m, n = X_train.shape
    mu = np.zeros(n)
    sigma = np.zeros(n)
    for j in range(n):
        total = 0
        for i in range(m):
            total += X_train[i, j]
        mu[j] = total / m
        squares = 0
        for i in range(m):
            squares += (X_train[i, j] - mu[j]) ** 2
        sigma[j] = math.sqrt(squares / m)
    return mu, sigma


def zscore_transform(X, mu, sigma):
    m, n = X.shape
    Z = np.zeros((m, n))
    for i in range(m):
        for j in range(n):
            Z[i, j] = (X[i, j] - mu[j]) / sigma[j]
    return Z


def zscore_train_test(X_train, X_test):
    mu, sigma = zscore_fit(X_train)
    Z_train = zscore_transform(X_train, mu, sigma)
    Z_test = zscore_transform(X_test, mu, sigma)
    return Z_train, Z_test


def max_scale(X_train, X):
    Z = np.zeros(X.shape)
    for j in range(X.shape[1]):
        peak = max(abs(value) for value in X_train[:, j])
        for i in range(X.shape[0]):
            Z[i, j] = X[i, j] / peak
    return Z


def mean_normalize(X_train, X):
    Z = np.zeros(X.shape)
    for j in range(X.shape[1]):
        column = X_train[:, j]
        mu = sum(column) / len(column)
        spread = max(column) - min(column)
        for i in range(X.shape[0]):
            Z[i, j] = (X[i, j] - mu) / spread
    return Z


def min_max_scale(X_train, X):
    Z = np.zeros(X.shape)
    for j in range(X.shape[1]):
        low = min(X_train[:, j])
        high = max(X_train[:, j])
        for i in range(X.shape[0]):
            Z[i, j] = (X[i, j] - low) / (high - low)
    return Z


def add_product_feature(X, i, j):
    rows = []
    for row in X:
        rows.append([*row, row[i] * row[j]])
    return np.array(rows)


def polynomial_features(x, degree):
    m = len(x)
    features = np.zeros((m, degree))
    for i in range(m):
        for power in range(1, degree + 1):
            features[i, power - 1] = x[i] ** power
    return features
