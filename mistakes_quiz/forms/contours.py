"""M4: a point on a contour plot is a model, and J is the height there."""

import math
from random import Random
from string import ascii_uppercase as LETTERS
from typing import NamedTuple

import numpy as np

from mistakes_quiz.answers.choice import ranked
from mistakes_quiz.answers.numeric import Construction, Numbers
from mistakes_quiz.figures.model import Panel, Point, contour_map, on_ellipse
from mistakes_quiz.forms.draws import all_differ, nonzero, nonzeros
from mistakes_quiz.notation import block, lettered, num, par, square, terms
from mistakes_quiz.question import Question

RINGS = [(2.0 * ring, 1.0 * ring) for ring in range(1, 5)]


class Bowl(NamedTuple):
    """A cost with its minimum at (w, b), steeper along one axis."""

    w: int
    b: int
    steepness: tuple[int, int]

    @classmethod
    def draw(cls, rng: Random) -> "Bowl":
        steep = rng.choice((2, 3, 4, 5, 9))
        return cls(nonzero(rng), nonzero(rng), rng.choice([(1, steep), (steep, 1)]))

    def cost(self, w: float, b: float) -> float:
        return self.steepness[0] * (w - self.w) ** 2 + self.steepness[1] * (b - self.b) ** 2

    def formula(self) -> str:
        along_w, along_b = self.steepness
        return f"J = {terms((along_w, square('w', self.w)), (along_b, square('b', self.b)))}"


def _labelled_map(
    rng: Random, centre: tuple[int, int], *marks: tuple[Point, str]
) -> tuple[Panel, list[int]]:
    """The plot, and J at the minimum and on each ring."""
    least, growth = rng.randint(1, 19), rng.randint(1, 5)
    heights = [least + growth * ring**2 for ring in range(5)]
    labels = [
        (on_ellipse(centre, radii, 180), str(height))
        for radii, height in zip(RINGS, heights[1:], strict=True)
    ]
    return contour_map(("w", "b"), centre, RINGS, [*labels, *marks]), heights


def cost_at_point(rng: Random) -> Question:
    centre, ring = (nonzero(rng), nonzero(rng)), rng.randint(1, 4)
    # These shares of the two radii lie on a ring, and close to the middle of a character.
    across, up = rng.choice([(1, 0), (0, 1), (0, -1), *_slanted(ring)])
    w, b = centre[0] + 2 * ring * across, centre[1] + ring * up
    panel, heights = _labelled_map(rng, centre, ((w, b), "P"))
    w, b = round(w, 1), round(b, 1)
    return Question(
        "The plot shows contours of the cost J(w, b), each with its label. The point P lies on one "
        f"of them, near w = {num(w)}, b = {num(b)}. What is the cost at P?",
        Numbers(
            heights[ring],
            (w, "That is P's w. The axes hold parameters, and J is the height above them."),
            (b, "That is P's b. The vertical axis is a parameter too; J is the height."),
        ),
        f"P is the model w = {num(w)}, b = {num(b)}. It lies on contour {ring}, counted from the "
        f"centre, and that contour is labelled {heights[ring]}.",
        (panel,),
    )


def _slanted(ring: int) -> list[Point]:
    ups = [row / (2 * ring) for row in range(1 - 2 * ring, 2 * ring) if abs(row) >= ring]
    return [(side * math.sqrt(1 - up**2), up) for up in ups for side in (-1, 1)]


def predict_from_map(rng: Random) -> Question:
    w, b, x = nonzero(rng), nonzero(rng), rng.randint(2, 9)
    panel, _ = _labelled_map(rng, (w, b))
    return Question(
        "The plot shows contours of the cost of the model f = w*x + b. The + marks the lowest "
        f"cost, at whole values of w and b. What does the best model predict at x = {x}?",
        Numbers(
            w * x + b,
            (b, "That is the vertical coordinate of +. It is the parameter b, not an output."),
            (b * x + w, "That swaps the axes: w runs across, and b runs up."),
        ),
        f"The + is the model w = {w}, b = {b}. It predicts {w}*{x} + {par(b)} = {w * x + b}.",
        (panel,),
    )


def equal_cost(rng: Random) -> Question | None:
    bowl, (across, up) = Bowl.draw(rng), nonzeros(rng, 2, 3)
    w, b = bowl.w + across, bowl.b + up
    height = bowl.cost(w, b)

    def check(point: np.ndarray) -> str | None:
        cost = bowl.cost(*point)
        if math.dist(point, (w, b)) < 1 - 1e-9:
            return "Your point is less than 1 away from P."
        if not math.isclose(cost, height, rel_tol=0.01):
            return f"J is {num(cost)} at your point, and {num(height)} at P."
        return None

    other = [bowl.w - across, bowl.b - up]
    reply = "That is as far from the minimum as P is, but these contours are not circles."
    return Question(
        "A cost, and a point P = (w, b):"
        + block(bowl.formula(), f"P = ({w}, {b})")
        + "Give another point on the same contour, at a distance of 1 or more from P.",
        Construction(other, check, ([bowl.w + up, bowl.b + across], reply), names=("w", "b")),
        f"J(P) = {num(height)}. P is ({across}, {up}) away from the minimum ({bowl.w}, {bowl.b}). "
        f"Going the opposite way gives ({other[0]}, {other[1]}), with the same squares and cost.",
    )


def rank_points(rng: Random) -> Question | None:
    bowl = Bowl.draw(rng)
    points = [(bowl.w + rng.randint(-4, 4), bowl.b + rng.randint(-4, 4)) for _ in range(4)]
    costs = [bowl.cost(*point) for point in points]
    distances = [math.dist(point, bowl[:2]) for point in points]
    if not all_differ(costs):
        return None
    return Question(
        f"Four points are marked on the contour plot of {bowl.formula()}."
        + lettered(f"w = {w}, b = {b}" for w, b in points)
        + "Order them from the highest cost to the lowest.",
        ranked(
            costs,
            ([b for _, b in points], "That goes by how high each sits on the page, which is b."),
            (distances, "That goes by distance from the minimum, but the bowl is not round."),
        ),
        "Each point is a pair of parameters to put into J: "
        + ", ".join(f"{LETTERS[i]} gives {num(cost)}" for i, cost in enumerate(costs))
        + ".",
    )


FORMS = (cost_at_point, predict_from_map, equal_cost, rank_points)
