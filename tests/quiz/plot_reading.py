"""Reading values off a text plot by its printed axes, as a learner does."""

import re

import numpy as np


def _panels(text):
    """Each panel's title, its rows of characters, and its map from (column, row) to (x, y)."""
    lines = text.split("\n")
    for bottom, line in enumerate(lines):
        for axis in re.finditer("└[┬─]+", line):
            left, right = axis.span()
            top = bottom
            while lines[top - 1][left : left + 1] in ("│", "┤"):
                top -= 1
            rows = lines[top:bottom]
            x = [float(label) for label in lines[bottom + 1][left - 2 : right].split()]
            y = [float(rows[end][left - 6 : left]) for end in (0, -1)]
            size = np.array([right - left - 2, len(rows) - 1])
            first, last = np.array([x[0], y[0]]), np.array([x[-1], y[1]])
            title = lines[top - 1][left:right].strip()
            body = [row[left + 1 : right + 1] for row in rows]
            yield title, body, lambda *cell, a=first, b=last, n=size: a + (b - a) * cell / n


def _dots(body, place):
    heights = {0: 0, 3: 0, 1: 1, 4: 1, 2: 2, 5: 2, 6: 3, 7: 3}  # braille's bits, from the top
    return np.array(
        [
            place(column, row + (height - 1.5) / 4)
            for row, line in enumerate(body)
            for column, sign in enumerate(line)
            if sign > "\u2800"
            for bit, height in heights.items()
            if ord(sign) >> bit & 1
        ]
    )


def marks(text, with_dots=False):
    """Where each label of a contour plot stands."""
    ((_, body, place),) = _panels(text)
    found = {
        label[0]: place(label.start(), row)
        for row, line in enumerate(body)
        for label in re.finditer(r"\d+|[+P]", line)
    }
    return found | {"dots": _dots(body, place)} if with_dots else found


def curves(text):
    """Each learning curve's height at every iteration, by title."""
    found = {}
    for title, body, place in _panels(text):
        x, y = _dots(body, place).T
        found[title] = [y[np.isclose(x, step)].mean() for step in range(round(x.max()) + 1)]
    return found
