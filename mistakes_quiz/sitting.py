"""A drill: which topics, in which forms, and what a miss brings back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from random import sample

from grader.errors import InputError
from mistakes_quiz import dialogue
from mistakes_quiz.catalog import TOPICS, find_topic
from mistakes_quiz.console import Console
from mistakes_quiz.history import History, time_until
from mistakes_quiz.question import instance

USUAL_LENGTH = 6
LONGEST = 200
QUESTIONS_PER_NAMED_TOPIC = 3
MOST_MISSES = 3  # of one topic; after that, reading helps more than another question
GAP_BEFORE_RETURN = 2


def plan(history: History, named: Sequence[str], count: int | None) -> list[str]:
    if not named:
        return (history.due() + history.new())[: count or USUAL_LENGTH]
    usual = max(len(named), min(USUAL_LENGTH, QUESTIONS_PER_NAMED_TOPIC * len(named)))
    return list(islice(cycle(named), count or usual))


def run_drill(console: Console, names: Iterable[str] = (), count: int | None = None) -> None:
    if count is not None and not 1 <= count <= LONGEST:
        raise InputError(f"A sitting has from 1 to {LONGEST} questions, not {count}.")
    words = [word for name in names for word in str(name).replace(",", " ").split()]
    named = list(dict.fromkeys(find_topic(word).id for word in words))
    history = History(console.warn)
    queue = plan(history, named, count)
    if not queue:
        at, topic = min((history.due_at(topic) or 0, topic) for topic in TOPICS)
        call = console.drill_call.format(topic)
        console.say(f"Nothing is due. Next is {topic}, {time_until(at)}. To drill it now: {call}")
        return
    console.say(dialogue.HOW_TO_LEAVE)
    sitting = Sitting(console, history, queue)
    with dialogue.until_quit(console):
        while queue:
            sitting.ask_next()
    sitting.sum_up()


class Sitting:
    def __init__(self, console: Console, history: History, queue: list[str]) -> None:
        console.prepare()
        self.console = console
        self.history = history
        self.queue = queue
        self.asked: list[str] = []  # form ids
        self.right = 0
        self.misses: Counter[str] = Counter()
        self.just_missed: set[str] = set()

    def choose_form(self, topic: str) -> str:
        """The form asked longest ago. Those not yet asked come first, in random order."""
        recent = [self.history.standing(topic).last_form, *self.asked]
        when = {form: position for position, form in enumerate(recent)}
        forms = list(TOPICS[topic].forms())
        return min(sample(forms, len(forms)), key=lambda form: when.get(form, -1))

    def note(self, topic: str) -> str:
        if topic in self.just_missed:
            return "You missed this idea earlier. Here it is in another form."
        origin = self.history.origin(topic)
        first = not any(form.startswith(f"{topic}.") for form in self.asked)
        return f"Due because {origin}." if origin and first else ""

    def ask_next(self) -> None:
        self.ask(self.choose_form(self.queue.pop(0)), dialogue.fresh_seed())

    def ask(self, form: str, seed: int) -> None:
        topic = TOPICS[form.partition(".")[0]]
        note = self.note(topic.id)
        self.asked.append(form)
        question = instance(topic.forms()[form], seed)
        place = f"Question {len(self.asked)} of {len(self.asked) + len(self.queue)}"
        heading = f"{place}: {topic.title}\n({form}, seed {seed})"
        reply = dialogue.ask(self.console, heading, question, note)
        if reply:
            self.history.record(topic.id, form, seed, reply.verdict == "right")
            self.tally(topic.id, reply.verdict == "right")
        dialogue.respond(self.console, question, reply)

    def tally(self, topic: str, right: bool) -> None:
        if right:
            self.right += 1
            self.just_missed.discard(topic)
            return
        self.misses[topic] += 1
        self.just_missed.add(topic)
        if topic not in self.queue and self.misses[topic] < MOST_MISSES:
            self.queue.insert(GAP_BEFORE_RETURN, topic)

    def sum_up(self) -> None:
        answered = self.right + self.misses.total()
        if not answered:
            self.console.say("\nNo questions answered.")
            return
        self.console.say(f"\n{self.right} of {answered} right.", bold=True)
        for topic in self.misses:
            call = self.console.explain_call.format(topic)
            self.console.say(f"Revisit {topic}, {TOPICS[topic].title}: {call}")
        self.history.load()
        if waiting := self.history.due():
            self.console.say(f"Still due: {', '.join(waiting)}.")
