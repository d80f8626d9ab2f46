"""Each tolerance lies well above rounding and well below the nearest known mistake."""

import numpy as np
import pytest

from grader.values import Tolerance, close
from tests.course.other_styles import STYLES
from tests.course.shared import CHECKS, SEEDS, cases_of, distance, outputs_of

# A rank is decided at the precision of its input, which single precision would change.
ROUNDED = sorted(CHECKS.keys() - {"convergence.has_unique_minimum"})


def in_single_precision(function):
    def single(value):
        return np.float32(value) if np.asarray(value).dtype.kind == "f" else value

    return lambda *arguments: function(*map(single, arguments))


@pytest.mark.parametrize("exercise_id", ROUNDED)
def test_single_precision_passes(exercise_id):
    function = in_single_precision(CHECKS[exercise_id].reference)
    for seed in SEEDS:
        cases = cases_of(exercise_id, seed)
        assert distance(cases, outputs_of(function, cases)) < 1


@pytest.mark.parametrize("exercise_id", STYLES)
def test_guards_and_other_methods_pass(exercise_id):
    for seed in SEEDS:
        cases = cases_of(exercise_id, seed)
        distances = [distance(cases, outputs_of(style, cases)) for style in STYLES[exercise_id]]
        assert max(distances) < 1, distances


@pytest.mark.parametrize("exercise_id", CHECKS)
def test_the_nearest_mistake_is_ten_tolerances_away(exercise_id):
    for seed in SEEDS:
        cases = cases_of(exercise_id, seed)
        distances = {m: distance(cases, list(cases.mistaken(m))) for m in cases.check.mistakes}
        assert not [m.summary for m in distances if distances[m] < 10]


def test_a_large_integer_is_not_its_neighbour():
    assert close(7_000_001.0, 7_000_001, Tolerance())
    assert not close(7_000_000, 7_000_001, Tolerance())
