"""What is due and why, from the review log and from the mistakes that `grade` diagnosed."""

import time
from collections.abc import Callable
from typing import TypeVar

from grader import progress
from grader.store import StoreUnavailable
from mistakes_quiz import reviews
from mistakes_quiz.catalog import TOPICS

T = TypeVar("T")


class History:
    """A store that cannot be used is reported once, and the quiz goes on without it."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.warn = warn
        self.warned: set[str] = set()
        self.load()

    def load(self) -> None:
        self.standings = self.attempt(reviews.standings, "Answers are not being saved") or {}
        slips = self.attempt(progress.slips, "Mistakes found by grade are left out") or []
        self.slips = {
            slip.topic: slip
            for slip in slips
            if slip.topic in TOPICS and slip.at > self.last_seen(slip.topic)
        }

    def attempt(self, action: Callable[[], T], consequence: str) -> T | None:
        try:
            return action()
        except StoreUnavailable as error:
            if consequence not in self.warned:
                self.warned.add(consequence)
                self.warn(f"{consequence}: {error}")
            return None

    def record(self, topic: str, form: str, seed: int, passed: bool) -> None:
        review = reviews.Review(topic, form, seed, passed, time.time())
        self.attempt(lambda: reviews.record([review]), "Answers are not being saved")

    def standing(self, topic: str) -> reviews.Standing:
        return self.standings.get(topic, reviews.UNSEEN)

    def last_seen(self, topic: str) -> float:
        last = self.standing(topic).card.last_review
        return last.timestamp() if last else 0

    def due_at(self, topic: str) -> float | None:
        """When a topic is due, in seconds since the epoch. None for one that is new."""
        if topic in self.slips:
            return self.slips[topic].at
        return self.standings[topic].card.due.timestamp() if topic in self.standings else None

    def due(self) -> list[str]:
        """Mistakes from code first, the latest foremost; then the longest overdue."""
        now = time.time()
        times = {topic: at for topic in TOPICS if (at := self.due_at(topic)) is not None}
        overdue = [topic for topic, at in times.items() if at <= now and topic not in self.slips]
        from_code = sorted(self.slips, key=lambda topic: -times[topic])
        return from_code + sorted(overdue, key=lambda topic: times[topic])

    def new(self) -> list[str]:
        return [topic for topic in TOPICS if self.due_at(topic) is None]

    def origin(self, topic: str) -> str | None:
        """The mistake in the learner's code that made a topic due."""
        slip = self.slips.get(topic)
        return f"your `{slip.exercise.rpartition('.')[2]}` {slip.summary}" if slip else None


def time_until(moment: float) -> str:
    seconds = moment - time.time()
    if seconds <= 0:
        return "now"
    units = (("day", 86400), ("hour", 3600), ("minute", 60))
    unit, length = next((pair for pair in units if seconds >= 0.95 * pair[1]), units[-1])
    count = max(1, round(seconds / length))
    return f"in {count} {unit}{'s' * (count > 1)}"
