"""What the learner can look up: mastery by topic, and a topic's explanation."""

from datetime import UTC, datetime
from typing import Any

from fsrs import State

from mistakes_quiz.catalog import TOPICS, Topic
from mistakes_quiz.console import Console
from mistakes_quiz.history import History, time_until

# FSRS's stability is the number of days for which recall is expected to stay above 90%.
LEVELS = (("mastered", 30), ("solid", 7), ("learning", 0))
EXAMPLE_SEED = 1


def mastery(history: History, topic: str) -> str:
    card = history.standing(topic).card
    if topic in history.slips:
        return "shaky"
    if card.stability is None:
        return "new"
    if card.state != State.Review:
        return "shaky"
    return next(level for level, days in LEVELS if card.stability >= days)


def stats_as_data(history: History) -> list[dict[str, Any]]:
    due = history.due()
    return [
        {
            "topic": topic,
            "mastery": mastery(history, topic),
            "answered": history.standing(topic).answered,
            "right": history.standing(topic).passed,
            "due": topic in due,
            "due_at": (at := history.due_at(topic)) and datetime.fromtimestamp(at, UTC).isoformat(),
            "origin": history.origin(topic),
        }
        for topic in TOPICS
    ]


def show_stats(console: Console, history: History) -> None:
    row = " {:<4} {:<34} {:<9} {:>9}  {}".format
    console.say(row("", "topic", "mastery", "right", "due"), bold=True)
    for topic in TOPICS.values():
        standing, at = history.standing(topic.id), history.due_at(topic.id)
        score = f"{standing.passed}/{standing.answered}" if standing.answered else "-"
        when = "-" if at is None else time_until(at)
        console.say(row(topic.id, topic.title, mastery(history, topic.id), score, when))
    due, new = history.due(), history.new()
    console.say(f"\nDue now: {', '.join(due) or 'nothing'}. Not yet started: {len(new)}.")
    for name in history.slips:
        console.say(f"{name} is due because {history.origin(name)}.")
    if due or new:
        console.say("Next: mistake-quiz")


def explain(console: Console, topic: Topic) -> None:
    from mistakes_quiz.dialogue import show  # these load NumPy, which stats does without
    from mistakes_quiz.question import instance

    console.say(f"{topic.id}: {topic.title}", bold=True)
    console.say(f"\nThe wrong belief: {topic.belief}\n\nWhat is true: {topic.truth}")
    console.say("\nA worked example", bold=True)
    question = instance(next(iter(topic.forms().values())), EXAMPLE_SEED)
    show(console, question)
    console.say(question.solution)
    console.say(f"\nRelated exercises: {', '.join(topic.exercises)}")
    console.say(f"To drill it: {console.drill_call.format(topic.id)}")
