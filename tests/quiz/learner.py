"""A scripted learner, who finds each question again from the heading that it is shown under."""

import re

from mistakes_quiz.catalog import TOPICS, find_form
from mistakes_quiz.console import Console, Quit
from mistakes_quiz.question import instance


def question_on(screen):
    """The id and the instance of the last question shown."""
    if drilled := re.findall(r"\((\w+\.\w+),\s+seed\s+(\d+)\)", screen):
        form, seed = drilled[-1]
    else:
        topic, part = re.findall(r"(Q\d), part (\d)", screen)[-1]
        form = list(TOPICS[topic].selftest_steps())[int(part) - 1]
        seed = re.search(r"\(seed (\d+)\)", screen)[1]
    return form, instance(find_form(form)[1], int(seed))


def answer(question, move):
    """`right` and `wrong` stand for such answers. Any other move is typed as it is."""
    wrong = question.answer.write(question.answer.traps[0][0])
    return {"right": question.answer.typed_key, "wrong": wrong}.get(move, move)


class Learner(Console):
    def __init__(self, *moves):
        self.moves = list(moves)
        self.screen = ""
        self.asked = []

    def say(self, text="", colour=None, bold=None):
        self.screen += text + "\n"

    warn = say

    def ask(self):
        form, question = question_on(self.screen)
        self.asked.append(form)
        if not self.moves:
            raise Quit
        return answer(question, self.moves.pop(0))

    @property
    def topics(self):
        return [form.partition(".")[0] for form in self.asked]
