"""Small numbers, and bits of arithmetic, that several topics share."""

from collections.abc import Iterable, Sequence
from random import Random
from statistics import fmean
from typing import TypeVar

T = TypeVar("T")

# Whole numbers with mean 0, and their population standard deviation, which is whole too.
CENTRED_SETS = (
    ((-1, -1, 1, 1), 1),
    ((-7, -1, 1, 7), 5),
    ((-1, -1, -1, -1, 4), 2),
    ((-4, 1, 1, 1, 1), 2),
    ((-3, -1, 0, 1, 3), 2),
)


def nonzero(rng: Random, most: int = 5) -> int:
    return rng.choice((-1, 1)) * rng.randint(1, most)


def nonzeros(rng: Random, count: int, most: int = 5) -> list[int]:
    return [nonzero(rng, most) for _ in range(count)]


def shuffled(rng: Random, items: Iterable[T]) -> list[T]:
    pool = list(items)
    return rng.sample(pool, len(pool))


def feature_values(rng: Random) -> tuple[list[int], int, int]:
    """A few positive values, with their whole mean and population standard deviation."""
    offsets, sigma = rng.choice(CENTRED_SETS)
    scale, mean = rng.randint(1, 3), rng.randint(22, 60)
    return shuffled(rng, (mean + scale * offset for offset in offsets)), mean, scale * sigma


def centred(rng: Random) -> list[int]:
    """Three different whole numbers that sum to 0."""
    a, b = rng.randint(1, 2), rng.randint(3, 4)
    return sorted(rng.choice([(-a, 0, a), (-b, 0, b), (-a - b, a, b), (-b, -a, a + b)]))


def probabilities(rng: Random, count: int) -> list[float]:
    """Different tenths, none of them a half."""
    return [tenths / 10 for tenths in rng.sample((1, 2, 3, 4, 6, 7, 8, 9), count)]


def mixed_labels(rng: Random, count: int) -> list[int]:
    return shuffled(rng, [0, 1, *rng.choices((0, 1), k=count - 2)])


def of_true_labels(p: Sequence[float], y: Sequence[int]) -> list[float]:
    return [round(chance if label else 1 - chance, 9) for chance, label in zip(p, y, strict=True)]


def dot(left: Iterable[float], right: Iterable[float]) -> float:
    return sum(a * b for a, b in zip(left, right, strict=True))


def squares(values: Iterable[float]) -> float:
    return sum(value**2 for value in values)


def half_mean_square(errors: Iterable[float]) -> float:
    return fmean(error**2 for error in errors) / 2


def all_differ(values: Sequence[float]) -> bool:
    return len({round(value, 9) for value in values}) == len(values)
