"""The benchmark's submissions: every bug fails, all correct work passes, and causes stay right."""

from collections import Counter

import pytest

from benchmarks.diagnosis import SETS, outcome, read_set, verdict
from grader.live import shared_runner
from tests.support import pack


@pytest.mark.parametrize("name", SETS)
def test_outcomes(name):
    submissions = read_set(name)
    counts = Counter(
        outcome(each, verdict(shared_runner(), pack(), each.exercise, each.code))
        for each in submissions
    )
    listed = sum(bool(each.causes) for each in submissions)
    assert (counts["missed"], counts["rejected"]) == (0, 0)
    assert counts["named"] >= 0.9 * listed
    assert counts["misnamed"] <= len(submissions) / 100
