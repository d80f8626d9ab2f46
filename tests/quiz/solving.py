"""Tools for solving each form again from its printed prompt alone.

A solver returns its answer as a list or a number. For a construction it returns a valid answer
that is found in another way than the key.
"""

import ast
import math
import re
from types import SimpleNamespace

import numpy as np

SOLVERS = {}
HUGE = 1e9


def solves(*ids):
    def register(solver):
        SOLVERS.update(dict.fromkeys(ids, solver))
        return solver

    return register


class Prompt(SimpleNamespace):
    """The text, with each `name = value` line as an attribute."""

    def __init__(self, text):
        self.text = text
        for name, value in re.findall(r"^    (\w+) = ([-\d.,\[\] ()]+)$", text, re.M):
            name += "_" * (name in ("lambda", "class"))
            setattr(self, name, np.array(ast.literal_eval(value), dtype=float))
        self.options = dict(re.findall(r"^    ([A-Z])\) (.*)$", text, re.M))
        self.lines = re.findall(r"^    [ \d]\d  (.*)$", text, re.M)

    def find(self, pattern):
        """The numbers that stand for each # in a pattern."""
        found = re.search(pattern.replace("#", r"(-?\d+(?:\.\d+)?)"), self.text).groups()
        return float(found[0]) if len(found) == 1 else [float(number) for number in found]

    def cost(self, **values):
        formula = re.search(r"J = (.*?)\.?$", self.text, re.M)[1]
        return eval(formula.replace("^", "**"), values)

    def letter(self, start):
        return next(k for k, text in self.options.items() if re.match(rf"{start}($| \(|,)", text))

    def highest_first(self, score):
        def numbers(letter):
            return map(float, re.findall(r"-?[\d.]+", self.options[letter]))

        return sorted(self.options, key=lambda letter: -score(*numbers(letter)))


def slope(function, at, step=0.5):
    """Exact for a quadratic."""
    return (function(at + step) - function(at - step)) / (2 * step)


def hessian(cost, size):
    zero, axes = np.zeros(size), np.eye(size)
    return np.array([[cost(a + b) - cost(a) - cost(b) + cost(zero) for a in axes] for b in axes])


def largest_alpha(gradient):
    """Bisect on whether a step of descent shortens the next one."""
    low, high = 0, 1e4
    for _ in range(60):
        alpha = (low + high) / 2
        shrinks = abs(gradient(math.e - alpha * gradient(math.e))) < abs(gradient(math.e))
        low, high = (alpha, high) if shrinks else (low, alpha)
    return low


def with_ones(*columns):
    return np.column_stack([*columns, np.ones(len(columns[0]))])


def fit(rows, y):
    return np.linalg.lstsq(rows, y, rcond=None)[0]


def ridge(x, y, lambda_):
    rows = with_ones(x)
    return np.linalg.solve(rows.T @ rows + np.diag([lambda_, 0]), rows.T @ y)


def null_direction(rows):
    return np.linalg.svd(rows)[2][-1]


def features(first, second, rho=0.0):
    """Two centred columns with these standard deviations and this correlation."""
    a, b = np.array([1, 1, -1, -1]), np.array([1, -1, 1, -1])
    return np.column_stack([first * a, second * (rho * a + math.sqrt(1 - rho**2) * b)])


def cross_entropy(p, y):
    return -y * np.log(p) - (1 - y) * np.log(1 - p)
