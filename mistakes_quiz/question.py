"""One instance of a question, and the verdict on a typed answer to it."""

from collections.abc import Callable
from random import Random
from typing import Literal, NamedTuple

from mistakes_quiz.answers.base import Answer, Unreadable
from mistakes_quiz.answers.spelling import normalize
from mistakes_quiz.figures.model import Panel

MOST_DRAWS = 500


class Reply(NamedTuple):
    verdict: Literal["right", "wrong", "unreadable"]
    feedback: str
    read_as: str | None = None


class Question(NamedTuple):
    text: str
    answer: Answer
    working: str  # the solution, with this instance's numbers
    figure: tuple[Panel, ...] = ()

    @property
    def solution(self) -> str:
        return f"{self.answer.key_title}: {self.answer.typed_key}\nWorking: {self.working}"

    def prompt(self) -> str:
        """All that is needed to answer, as plain text."""
        parts = [self.text.rstrip(), self.answer.instruction]
        if self.figure:
            from mistakes_quiz.figures.text import draw

            parts.insert(1, draw(self.figure))
        return "\n\n".join(parts)

    def mark(self, typed: str) -> Reply:
        answer = self.answer
        try:
            value = answer.read(normalize(typed))
        except Unreadable as reason:
            return Reply("unreadable", f"That could not be read: {reason}. {answer.instruction}")
        read_as = answer.write(value)
        fault = answer.fault(value)
        if fault is None:
            return Reply("right", f"Right. Read as: {read_as}\nWorking: {self.working}", read_as)
        lines = [f"Not right. Read as: {read_as}", answer.misconception(value), fault]
        return Reply("wrong", "\n".join([*filter(None, lines), self.solution]), read_as)


# A form returns None to reject the numbers that it drew.
Form = Callable[[Random], Question | None]


def instance(form: Form, seed: int) -> Question:
    """The first draw from this seed on which each known wrong answer can be told apart."""
    rng = Random(f"{form.__name__} {seed}")
    for _ in range(MOST_DRAWS):
        question = form(rng)
        if question and question.answer.is_telling():
            return question
    raise RuntimeError(f"{form.__name__} drew no usable numbers from seed {seed}")
