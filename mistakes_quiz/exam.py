"""The self-test: every part of Q1 to Q8, once, and then a score."""

from mistakes_quiz import dialogue
from mistakes_quiz.catalog import TOPICS, Topic
from mistakes_quiz.console import Console
from mistakes_quiz.history import History
from mistakes_quiz.question import instance

SELFTEST_TOPICS = [topic for topic in TOPICS.values() if topic.id.startswith("Q")]


def run_selftest(console: Console, seed: int | None = None) -> None:
    seed = dialogue.fresh_seed() if seed is None else seed
    history = History(console.warn)
    console.say(f"Self-test: Q1 to Q8, each in a few parts (seed {seed}). {dialogue.HOW_TO_LEAVE}")
    marks: dict[str, list[bool | None]] = {topic.id: [] for topic in SELFTEST_TOPICS}
    with dialogue.until_quit(console):
        for topic in SELFTEST_TOPICS:
            _ask_parts(console, history, topic, seed, marks[topic.id])
    _report(console, marks)


def _ask_parts(
    console: Console, history: History, topic: Topic, seed: int, marks: list[bool | None]
) -> None:
    """A topic is one review: missed at its first wrong part, passed when all parts are right."""
    steps = topic.selftest_steps()
    for number, (form, step) in enumerate(steps.items(), 1):
        question = instance(step, seed)
        heading = f"{topic.id}, part {number} of {len(steps)}: {topic.title}"
        reply = dialogue.ask(console, heading, question)
        right = reply.verdict == "right" if reply else None
        marks.append(right)
        if (right is False and marks.count(False) == 1) or marks.count(True) == len(steps):
            history.record(topic.id, form, seed, bool(right))
        dialogue.respond(console, question, reply)


def _report(console: Console, marks: dict[str, list[bool | None]]) -> None:
    parts = {topic.id: len(topic.selftest_steps()) for topic in SELFTEST_TOPICS}
    right = {topic: found.count(True) for topic, found in marks.items()}
    console.say(f"\nScore: {sum(right.values())} of {sum(parts.values())}", bold=True)
    for topic, found in marks.items():
        note = "" if found else "  (not reached)"
        console.say(f"  {topic}  {right[topic]} of {parts[topic]}  {TOPICS[topic].title}{note}")
    if weak := [topic for topic, found in marks.items() if not all(found)]:
        console.say(
            f"Revisit {', '.join(weak)}. To start:\n  {console.explain_call.format(weak[0])}\n"
            f"  {console.drill_call.format(weak[0])}"
        )
    elif right == parts:
        console.say("Nothing to revisit.")
