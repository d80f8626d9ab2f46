"""The 22 topics, and the way to their forms. A topic's forms are imported on first use."""

import tomllib
import unicodedata
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader.errors import InputError

if TYPE_CHECKING:
    from mistakes_quiz.question import Form


class Topic(NamedTuple):
    id: str
    module: str
    title: str
    belief: str
    truth: str
    exercises: list[str]

    def forms(self) -> dict[str, "Form"]:
        return self._by_id("FORMS")

    def selftest_steps(self) -> dict[str, "Form"]:
        """The parts of this topic's self-test question; none for M1 to M14."""
        return self._by_id("SELFTEST")

    def _by_id(self, name: str) -> dict[str, "Form"]:
        forms = getattr(import_module(f"mistakes_quiz.forms.{self.module}"), name, ())
        return {f"{self.id}.{form.__name__}": form for form in forms}


def _read_topics() -> dict[str, Topic]:
    tables = tomllib.loads(Path(__file__).with_name("topics.toml").read_text(encoding="utf-8"))
    return {name: Topic(name, **table) for name, table in tables.items()}


TOPICS = _read_topics()


def find_topic(name: str) -> Topic:
    plain = unicodedata.normalize("NFKC", str(name)).strip().upper()
    if topic := TOPICS.get(plain[:1] + plain[1:].lstrip("0")):
        return topic
    raise InputError(
        f"There is no topic {str(name)[:40]!r}. The topics are M1 to M14 and Q1 to Q8."
    )


def find_form(form_id: str) -> tuple[str, "Form"]:
    """The id as it is listed, and its form."""
    topic_name, _, form_name = form_id.strip().partition(".")
    topic = find_topic(topic_name)
    forms = topic.forms() | topic.selftest_steps()
    listed = f"{topic.id}.{form_name.lower()}"
    if listed not in forms:
        raise InputError(f"There is no form {form_id[:60]!r}. {topic.id} has {', '.join(forms)}.")
    return listed, forms[listed]
