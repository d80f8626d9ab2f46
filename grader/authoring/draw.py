"""Random inputs for one case, planned so that bugs find no shape or dtype to hide behind."""

import hashlib
from typing import NamedTuple, TypeVar

import numpy as np

T = TypeVar("T")


class Layout(NamedTuple):
    m: int
    n: int
    by_hand: bool = False
    integer_data: bool = False
    integer_weights: bool = False


# Small first: a learner is shown the first case that fails.
LAYOUTS = (
    Layout(3, 2, by_hand=True),
    Layout(2, 3, by_hand=True),
    Layout(3, 2, by_hand=True, integer_data=True),
    Layout(3, 2, by_hand=True, integer_weights=True),
    Layout(3, 3, by_hand=True),
    Layout(4, 1, by_hand=True),
    Layout(1, 2, by_hand=True),
    Layout(5, 3, integer_data=True, integer_weights=True),
    Layout(7, 4),
    Layout(11, 5),
)


class Rejected(Exception):
    """This draw does not suit the exercise; the builder draws again."""


def _random_state(*key: object) -> np.random.RandomState:
    # RandomState's streams are frozen across NumPy versions; Generator's are not.
    digest = hashlib.sha256(repr(key).encode()).digest()
    return np.random.RandomState(np.frombuffer(digest, dtype="<u4"))


class Draw:
    """The source of one case's arguments.

    `m` and `n` are the examples and features to use, `index` counts the cases from 0, `by_hand`
    says that the numbers should suit paper, and `rng` serves whatever the methods do not.
    """

    def __init__(self, key: str, index: int, attempt: int, layout: Layout) -> None:
        self.m, self.n, self.by_hand = layout.m, layout.n, layout.by_hand
        self.index = index
        self.rng = _random_state(key, index, attempt)
        self._layout = layout
        self._turn = index + hashlib.sha256(key.encode()).digest()[0]

    def data(self, *shape: int, low: float = -4, high: float = 4) -> np.ndarray:
        """Non-zero features or targets. Some cases get an integer dtype, where the range allows."""
        return self._array(shape, low, high, self._layout.integer_data)

    def weights(self, *shape: int, low: float = -2, high: float = 2) -> np.ndarray:
        """Like `data`, but integer in other cases, so that each dtype meets the other."""
        return self._array(shape, low, high, self._layout.integer_weights)

    def number(self, low: float = -2, high: float = 2) -> float:
        """One non-zero float."""
        return float(self._array((1,), low, high, integers=False)[0])

    def labels(self, m: int) -> np.ndarray:
        """`m` labels of 0 and 1, with both present when m > 1; integers or floats by turns."""
        labels = self.rng.randint(0, 2, m)
        labels[:2] = self.rng.permutation(2)[:m]
        return self.rng.permutation(labels).astype(np.float64 if self.index % 2 else np.int64)

    def pick(self, *options: T) -> T:
        """Each option in turn over the cases. Use it for counts, such as iterations or a degree:
        it does not change with m and n, so a loop over the count is not taken for one over them.
        """
        self._turn += 1
        return options[self._turn % len(options)]

    def require(self, condition: object) -> None:
        """Throw this draw away and start again unless `condition` holds."""
        if not condition:
            raise Rejected

    def _array(self, shape: tuple[int, ...], low: float, high: float, integers: bool) -> np.ndarray:
        if low > high:
            raise ValueError(f"low ({low}) is above high ({high}), so give both")
        for steps_per_unit in (1, 2, 10, 100)[0 if integers else 1 if self.by_hand else 3 :]:
            steps = np.arange(np.ceil(low * steps_per_unit), np.floor(high * steps_per_unit) + 1)
            steps = steps[steps != 0]
            if len(steps) >= 2:
                chosen = self.rng.choice(steps, shape)
                return chosen.astype(np.int64) if steps_per_unit == 1 else chosen / steps_per_unit
        return self.rng.uniform(low, high, shape)
