"""The quiz's time to its first question, from short and long logs, and its time per reply."""

import io
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import cycle
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks.measure import FLOOR, IMPORT_NUMPY, Command, Cost, Row, side_by_side
from mistakes_quiz import reviews
from mistakes_quiz.catalog import TOPICS
from mistakes_quiz.console import Console
from mistakes_quiz.history import History
from mistakes_quiz.question import instance
from mistakes_quiz.sitting import Sitting

SEED = 1
REPEATS = 15
YEAR = 365 * 86400
REFUSED = ("9**9**9**9", "(" * 2**20, "(" * 499, "a " * 249, "1," * 249)


@contextmanager
def _home(folder: Path) -> Iterator[None]:
    with patch.dict(os.environ, SLOPEWISE_HOME=str(folder)):
        yield


def fill_home(folder: Path, count: int) -> None:
    """Log `count` reviews in a SLOPEWISE_HOME, so long ago that every topic is due."""
    start = time.time() - 2 * YEAR
    with _home(folder):
        reviews.record(
            reviews.Review(topic, "", number, number % 5 > 0, start + YEAR * number / count)
            for number, topic in zip(range(count), cycle(TOPICS))
        )


class _Stopwatch(Console):
    """Answers at once, and times each wait from an answer to the next prompt."""

    def __init__(self) -> None:
        self.answer = ""
        self.typed_at: float | None = None
        self.waits: list[float] = []

    def ask(self) -> str:
        if self.typed_at is not None:
            self.waits.append(time.perf_counter() - self.typed_at)
        self.typed_at = time.perf_counter()
        return self.answer


def _waits_in_a_sitting() -> list[float]:
    console = _Stopwatch()
    sitting = Sitting(console, History(console.warn), [])
    for topic in TOPICS.values():
        for form_id, form in topic.forms().items():
            console.answer = instance(form, SEED).answer.typed_key
            sitting.ask(form_id, SEED)
    return console.waits


def _refusals() -> Iterator[float]:
    for topic in TOPICS.values():
        for form in topic.forms().values():
            question = instance(form, SEED)
            for typed in REFUSED:
                start = time.perf_counter()
                question.mark(typed)
                yield time.perf_counter() - start


def rows(scratch: Path) -> Iterator[Row]:
    homes = {count: scratch / str(count) for count in (0, 10_000, 100_000)}
    commands = {"floor": IMPORT_NUMPY}
    for count, home in homes.items():
        fill_home(home, count)
        # With no input it stops at the first question.
        command = Command(["mistake-quiz"], environment={"SLOPEWISE_HOME": str(home)})
        commands[f"quiz, first question, {count:,} reviews logged"] = command
    costs = side_by_side(commands, REPEATS)
    floor = costs.pop("floor")
    with _home(homes[10_000]), redirect_stdout(io.StringIO()):
        waits = _waits_in_a_sitting()
    costs["quiz, a reply and the next question, median of all forms"] = Cost(median(waits))
    costs["the same, slowest"] = Cost(max(waits))
    costs["quiz, refusing an oversized answer, slowest"] = Cost(max(_refusals()))
    yield from (Row(feature, cost, FLOOR, floor) for feature, cost in costs.items())
