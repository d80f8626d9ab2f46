"""Q2: data whose best parameters are not unique."""

from random import Random

import numpy as np

from mistakes_quiz.answers.numeric import NONE, Construction, Numbers, vanishes
from mistakes_quiz.forms.draws import nonzero, nonzeros, squares
from mistakes_quiz.notation import block, given, num, terms, vec
from mistakes_quiz.question import Question


def build_data(rng: Random) -> Question:
    x1, x2, y = first = [rng.randint(1, 6), rng.randint(1, 9), rng.randint(1, 20)]

    def check(rows: np.ndarray) -> str | None:
        if not any(np.allclose(row, first, rtol=0) for row in rows):
            return f"The row {vec(first)} is missing."
        if len({tuple(row) for row in rows[:, :2]}) < 3:
            return "Your data has fewer than three different pairs (x1, x2)."
        # [X, 1] loses rank exactly when the differences between rows of X do.
        differences = rows[1:, :2] - rows[0, :2]
        differences /= np.maximum(np.abs(differences).max(axis=0), 1e-300)
        if np.linalg.matrix_rank(differences, tol=1e-10) == 2:
            return "Your [X, 1] has rank 3, so the best parameters are unique."
        return None

    example = [[k * value for value in first] for k in (1, 2, 3)]
    nearly = [*example[:2], [3 * x1, 3 * x2 + 1, 3 * y]]
    return Question(
        "Build a data set on which the least-squares fit of f = w1*x1 + w2*x2 + b is not unique. "
        "Each row is x1, x2, y. Use at least three different pairs (x1, x2), and include this row:"
        + block(f"{x1}, {x2}, {y}"),
        Construction(
            example,
            check,
            (nearly, "Strong correlation is not enough. The dependence has to be exact."),
            (NONE, "The cost is convex, but dependent columns give it a flat valley."),
        ),
        f"Put the pairs (x1, x2) on one straight line; y does not matter. With multiples of the "
        f"given row, {terms((x2, 'x1'), (-x1, 'x2'))} = 0 throughout, so adding {vec([x2, -x1])} "
        "to w changes no prediction, and X^T X is singular.",
    )


def gram_matrix(rng: Random) -> Question:
    x1, factor = nonzeros(rng, 3, 3), nonzero(rng, 3)
    size = squares(x1)
    other = size * factor**2
    gram = [[size, factor * size], [factor * size, other]]
    reply = "That reads only the diagonal. The columns are dependent, so X^T X is singular."
    return Question(
        "The two columns of X are x1 and x2."
        + given(x1=x1, x2=[factor * value for value in x1])
        + "What is X^T X like? Give its rank, its determinant and its trace.",
        Numbers(
            [1, 0, size + other],
            ([2, size * other, size + other], reply),
            names=("rank", "determinant", "trace"),
            whole=True,
        ),
        f"x2 = {terms((factor, 'x1'))}, so X^T X = {vec(gram)}. One row is a multiple of the "
        f"other: it is singular, with rank 1 and determinant 0. Its trace is {num(size + other)}.",
    )


def null_vector(rng: Random) -> Question:
    a, b = nonzeros(rng, 2, 4)
    # The zero lets a and b be read off one after the other.
    x1, x2 = np.array(nonzeros(rng, 3, 3)), np.array([0, *nonzeros(rng, 2, 3)])
    columns = np.column_stack([x1, x2, a * x1 + b * x2])

    def check(v: np.ndarray) -> str | None:
        if not v.any():
            return "v must not be all zeros."
        image, size = columns @ v, (np.abs(columns) @ np.abs(v)).max()
        return None if vanishes(np.abs(image).max(), size) else f"X v = {vec(image)}, not 0."

    return Question(
        "The three columns of X are x1, x2 and x3, and the model is f = X w."
        + given(x1=x1, x2=x2, x3=columns[:, 2])
        + "Give a nonzero v such that w + v always predicts the same as w on this data, or type "
        "none.",
        Construction(
            [a, b, -1],
            check,
            (NONE, "No two columns need be alike: one may be a combination of the others."),
            ([a, b, 1], "That adds x3 to its equal. The combination has to cancel."),
            names=("v1", "v2", "v3"),
        ),
        f"x3 = {terms((a, 'x1'), (b, 'x2'))}, so X v = 0 for v = {vec([a, b, -1])} and its "
        "multiples. Then X^T X v = 0 too.",
    )


FORMS = (build_data, gram_matrix, null_vector)
SELFTEST = (build_data, gram_matrix)
