"""What a figure holds. A figure is one large panel, or small ones set two abreast."""

import math
from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]


class Axis(NamedTuple):
    name: str
    ticks: Sequence[float]  # evenly spaced, from one end of the axis to the other


class Panel(NamedTuple):
    title: str
    x: Axis
    y: Axis
    lines: Sequence[Sequence[Point]]
    labels: Sequence[tuple[Point, str]] = ()  # each text is centred on its point


def on_ellipse(centre: Point, radii: Point, degrees: float) -> Point:
    angle = math.radians(degrees)
    return centre[0] + radii[0] * math.cos(angle), centre[1] + radii[1] * math.sin(angle)


def contour_map(
    names: tuple[str, str],
    centre: tuple[int, int],
    rings: Sequence[Point],
    labels: Sequence[tuple[Point, str]] = (),
) -> Panel:
    """Ellipses with the given radii, up to (8, 4), around a minimum marked +."""
    across, up = centre
    return Panel(
        "Contours of J",
        Axis(names[0], range(across - 8, across + 9)),
        Axis(names[1], range(up - 4, up + 5)),
        [[on_ellipse(centre, radii, angle) for angle in range(0, 361, 5)] for radii in rings],
        [(centre, "+"), *labels],
    )


def learning_curve(title: str, costs: Sequence[float], ticks: Sequence[float]) -> Panel:
    iterations = Axis("iteration", range(0, len(costs), 2))
    return Panel(title, iterations, Axis("J", ticks), [list(enumerate(costs))])
