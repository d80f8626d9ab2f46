"""The review log. Each topic's FSRS card is kept beside it, so that a start replays nothing.

Every function that touches the store raises `StoreUnavailable` when it cannot be used.
"""

import json
import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from grader.store import Store

STORE = Store(
    "reviews.sqlite",
    1,
    (
        """CREATE TABLE reviews (topic TEXT NOT NULL, form TEXT NOT NULL, seed INTEGER NOT NULL,
           passed INTEGER NOT NULL, at REAL NOT NULL)""",
        """CREATE TABLE topics (topic TEXT PRIMARY KEY, card TEXT NOT NULL,
           answered INTEGER NOT NULL, passed INTEGER NOT NULL, last_form TEXT NOT NULL)""",
    ),
)
# One short step after a miss: the sitting itself brings the topic back sooner than that.
AFTER_A_MISS = (timedelta(minutes=10),)
SCHEDULER = Scheduler(
    learning_steps=AFTER_A_MISS,
    relearning_steps=AFTER_A_MISS,
    maximum_interval=60,
    enable_fuzzing=False,
)


class Review(NamedTuple):
    topic: str
    form: str
    seed: int
    passed: bool
    at: float  # seconds since the epoch


class Standing(NamedTuple):
    """What the log adds up to for one topic."""

    card: Card
    answered: int = 0
    passed: int = 0
    last_form: str = ""

    def after(self, review: Review) -> "Standing":
        rating = Rating.Good if review.passed else Rating.Again
        card, _ = SCHEDULER.review_card(self.card, rating, datetime.fromtimestamp(review.at, UTC))
        return Standing(card, self.answered + 1, self.passed + review.passed, review.form)


UNSEEN = Standing(Card(card_id=0))


def record(reviews: Iterable[Review]) -> None:
    """Log reviews and move their cards in one transaction, so neither can miss the other."""
    news = list(reviews)

    def write(database: sqlite3.Connection) -> None:
        known = _read(database)
        for review in news:
            known[review.topic] = known.get(review.topic, UNSEEN).after(review)
        database.executemany("INSERT INTO reviews VALUES (?, ?, ?, ?, ?)", news)
        database.executemany(
            "INSERT OR REPLACE INTO topics VALUES (?, ?, ?, ?, ?)",
            [
                (topic, json.dumps(standing.card.to_dict()), *standing[1:])
                for topic, standing in known.items()
            ],
        )

    STORE.transact(write)


def standings() -> dict[str, Standing]:
    """Each topic that has been answered at least once."""
    return STORE.transact(_read)


def _read(database: sqlite3.Connection) -> dict[str, Standing]:
    rows = database.execute("SELECT topic, card, answered, passed, last_form FROM topics")
    try:
        return {
            topic: Standing(Card.from_dict(json.loads(card)), *rest) for topic, card, *rest in rows
        }
    except (ValueError, KeyError, TypeError):
        return _replay(database)


def _replay(database: sqlite3.Connection) -> dict[str, Standing]:
    """The log is the truth: cards that no longer load are worked out again from it."""
    known: dict[str, Standing] = {}
    for review in map(Review._make, database.execute("SELECT * FROM reviews ORDER BY rowid")):
        known[review.topic] = known.get(review.topic, UNSEEN).after(review)
    return known
