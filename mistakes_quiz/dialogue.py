"""Putting one question to the learner."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from random import randrange

from mistakes_quiz.console import Console, Quit
from mistakes_quiz.question import Question, Reply

HOW_TO_LEAVE = "Type skip to pass over a question, or quit to stop."
QUIT_WORDS = ("quit", "q", "exit", "stop", ":q", "quit()", "exit()")
SKIP_WORDS = ("skip", "s", "pass")
HELP_WORDS = ("help", "?")


def fresh_seed() -> int:
    return randrange(1_000_000)


@contextmanager
def until_quit(console: Console) -> Iterator[None]:
    """Ctrl-C ends a sitting as `quit` does."""
    try:
        yield
    except KeyboardInterrupt:
        console.say()
    except Quit:
        return


def show(console: Console, question: Question) -> None:
    console.say(question.text.rstrip() + "\n")
    if question.figure:
        console.draw(question.figure)


def ask(console: Console, heading: str, question: Question, note: str = "") -> Reply | None:
    """Ask until an answer can be read. None is a skip."""
    console.say(f"\n{heading}", bold=True)
    if note:
        console.say(note, "magenta")
    show(console, question)
    console.say(question.answer.instruction)
    while True:
        typed = console.ask()
        word = unicodedata.normalize("NFKC", typed.strip()[:20]).lower().strip("\ufeff.!")
        if word in QUIT_WORDS:
            raise Quit
        if word in SKIP_WORDS:
            return None
        if not word or word in HELP_WORDS:
            console.say(f"{question.answer.instruction} {HOW_TO_LEAVE}")
            continue
        reply = question.mark(typed)
        if reply.verdict != "unreadable":
            return reply
        console.say(f"{reply.feedback} This cost no attempt.", "magenta")


def respond(console: Console, question: Question, reply: Reply | None) -> None:
    if reply is None:
        console.say(f"Skipped.\n{question.solution}")
        return
    verdict, _, rest = reply.feedback.partition("\n")
    console.say(verdict, "green" if reply.verdict == "right" else "red")
    console.say(rest)
