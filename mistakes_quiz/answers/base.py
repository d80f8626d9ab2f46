"""What every kind of answer can do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

# A wrong answer that a misconception gives, and the reply to it.
Trap = tuple[Any, str]


class Unreadable(Exception):
    """The text is no answer of the kind asked for. It costs no attempt."""


class Answer(ABC):
    key: Any
    traps: Sequence[Trap]
    instruction: str  # one sentence on what to type
    key_title = "Answer"

    @abstractmethod
    def read(self, text: str) -> Any:
        """The value of normalized text. Raises `Unreadable`."""

    @abstractmethod
    def write(self, value: Any) -> str:
        """A value as it could be typed."""

    def matches(self, value: Any, target: Any) -> bool:
        return bool(value == target)

    def fault(self, value: Any) -> str | None:
        """None for a right answer. Otherwise what is wrong with it, which may be empty."""
        return None if self.matches(value, self.key) else ""

    @property
    def typed_key(self) -> str:
        return self.write(self.key)

    def misconception(self, value: Any) -> str:
        return next((reply for wrong, reply in self.traps if self.matches(value, wrong)), "")

    def is_telling(self) -> bool:
        """Whether the key passes, and each trap fails with a reply of its own."""
        return self.fault(self.key) is None and all(
            self.fault(wrong) is not None and self.misconception(wrong) == reply
            for wrong, reply in self.traps
        )
