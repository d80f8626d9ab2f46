"""Sittings, the self-test, and what they leave in the log."""

import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from grader import progress
from grader.report.model import Cause, Result
from mistakes_quiz import reviews
from mistakes_quiz.catalog import TOPICS
from mistakes_quiz.exam import run_selftest
from mistakes_quiz.history import History
from mistakes_quiz.overview import mastery
from mistakes_quiz.sitting import run_drill
from tests.quiz.learner import Learner

DAY = 86400


def drill(*moves, topics=(), count=None):
    learner = Learner(*moves)
    run_drill(learner, topics, count)
    return learner


def review(topic, days_ago=0, passed=True):
    return reviews.Review(topic, f"{topic}.any", 0, passed, time.time() - days_ago * DAY)


def answered():
    return {topic: standing.answered for topic, standing in reviews.standings().items()}


def alter(home, statement):
    with closing(sqlite3.connect(home / reviews.STORE.filename, isolation_level=None)) as database:
        database.execute(statement)


def save_buggy_scaler(workspace):
    cause = Cause("refit_on_test", "refit on the test set", "", "M9")
    progress.record(workspace, [Result("scaling.zscore_train_test", "wrong", 2, "", (cause,))])


def test_sittings_work_through_the_topics_until_nothing_is_due():
    sittings = [drill(*["right"] * 9) for _ in range(5)]
    assert [topic for sitting in sittings for topic in sitting.topics] == list(TOPICS)
    assert "6 of 6 right" in sittings[0].screen
    assert re.search(r"Nothing is due. Next is M1, in \d days", sittings[-1].screen)


def test_a_miss_returns_in_another_form():
    learner = drill("wrong", *["right"] * 9)
    assert learner.topics == ["M1", "M2", "M3", "M1", "M4", "M5", "M6"]
    assert learner.asked[0] != learner.asked[3]
    assert "Revisit M1" in learner.screen


def test_a_sitting_of_misses_ends():
    learner = drill(*["wrong"] * 99, topics=["m7"], count=1)
    assert learner.topics == ["M7"] * 3
    assert len(set(learner.asked)) == 3


def test_named_topics_take_turns():
    assert drill(*["right"] * 9, topics=["q3,", "M7", "M7"]).topics == ["Q3", "M7"] * 3


def test_only_readable_answers_are_logged():
    learner = drill("what?", "", "help", "right", "SKIP", "Quit", "right")
    assert answered() == {"M1": 1}
    assert "1 of 1 right" in learner.screen
    assert learner.moves == ["right"]


def test_the_longest_overdue_comes_first_and_what_is_not_due_stays_away():
    reviews.record([review("Q2", 5), review("Q8", 30), review("M1"), review("M2", 0.1, False)])
    assert drill(*["skip"] * 4).topics[:4] == ["Q8", "Q2", "M2", "M3"]


def test_a_diagnosed_mistake_is_due_at_once_and_counts_once(tmp_path):
    reviews.record([review("M9"), review("Q8", 30)])
    for _ in range(20):
        save_buggy_scaler(tmp_path)
    learner = drill(*["right"] * 6)
    assert learner.topics[0] == "M9"
    assert learner.topics.count("M9") == 1
    assert "your `zscore_train_test` refit on the test set" in learner.screen
    save_buggy_scaler(tmp_path)
    assert "M9" not in History(print).due()


def test_mastery_grows_with_spaced_success_and_falls_with_a_miss():
    levels = [mastery(History(print), "M5")]
    for days_ago, passed in ((90, True), (87, True), (70, True), (0, False)):
        reviews.record([review("M5", days_ago, passed)])
        levels.append(mastery(History(print), "M5"))
    assert levels == ["new", "learning", "solid", "mastered", "shaky"]


def test_writers_at_once_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: reviews.record([review("M1")]), range(40)))
    assert answered() == {"M1": 40}


def test_cards_are_rebuilt_from_the_log(slopewise_home):
    reviews.record([review("M1", 9), review("M1", 2, False), review("Q1")])
    before = repr(reviews.standings())
    alter(slopewise_home, "UPDATE topics SET card = '{'")
    assert repr(reviews.standings()) == before


def test_a_newer_log_is_named_and_left_alone(slopewise_home):
    reviews.record([review("M1")])
    alter(slopewise_home, "PRAGMA user_version = 99")
    before = (slopewise_home / reviews.STORE.filename).read_bytes()
    assert "newer Slopewise" in drill("right").screen
    assert (slopewise_home / reviews.STORE.filename).read_bytes() == before


def test_an_unusable_home_does_not_stop_a_drill(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SLOPEWISE_HOME", str(tmp_path / "file" / "home"))
    learner = drill("right", "right")
    assert learner.screen.count("not being saved") == 1
    assert "2 of 2 right" in learner.screen


@pytest.mark.parametrize(
    ("moves", "lines", "logged"),
    [
        (["right"] * 22, ["Score: 22 of 22", "Nothing to revisit"], 8),
        (["wrong", "wrong", "skip", *["right"] * 19], ["Score: 19 of 22", "Revisit Q1, Q2."], 7),
        (["right", "right", "quit"], ["Score: 2 of 22", "(not reached)"], 1),
    ],
)
def test_selftest_ends_with_a_score(moves, lines, logged):
    learner = Learner(*moves)
    run_selftest(learner)
    assert all(line in learner.screen for line in lines)
    assert sum(answered().values()) == logged
