"""Answers that point at things: a matching, an ordering, or a set of lines."""

import re
from collections.abc import Callable, Iterable, Sequence
from string import ascii_uppercase as LETTERS

from mistakes_quiz.answers.base import Answer, Trap, Unreadable
from mistakes_quiz.answers.spelling import with_digits

FILLER = re.compile(
    r"\b(and|then|is|are|answer|learning|paradigm|task|algorithm"
    r"|(line|point|model|run|curve|fit|example|option)s?)\b"
)
PUNCTUATION = re.compile(r"[\s,;:.()\[\]{}'=>&#/+-]+")


def _words(text: str) -> list[str]:
    return PUNCTUATION.sub(" ", FILLER.sub(" ", text)).split()


class Letters(Answer):
    """Lettered options, as a list of their positions: one for each item, or a set of them."""

    def __init__(
        self,
        key: Iterable[int],
        options: Sequence[str],
        *traps: Trap,
        any_order: bool = False,
    ) -> None:
        arrange: Callable[[Iterable[int]], list[int]] = sorted if any_order else list
        self.arrange = arrange
        self.key = arrange(key)
        self.options = options
        self.traps = [(arrange(wrong), reply) for wrong, reply in traps]
        order = "" if any_order else ", in the order asked"
        self.instruction = f"Type {len(self.key)} letters{order}."

    def read(self, text: str) -> list[int]:
        if "<" in text:
            raise Unreadable("'<' leaves the order unclear")
        letters = LETTERS[: len(self.options)].lower()
        words = _words(self.with_letters(text))
        for word in words:
            if not re.fullmatch(rf"[{letters}\d]+", word):
                raise Unreadable(f"{word[:20]!r} is not a letter from A to {letters[-1].upper()}")
        chosen = [letters.index(sign) for sign in "".join(words) if sign in letters]
        if len(chosen) != len(self.key):
            raise Unreadable(f"it names {len(chosen)}, not {len(self.key)}")
        if items := [int(digit) for digit in re.findall(r"\d", "".join(words))]:
            if sorted(items) != list(range(1, len(chosen) + 1)):
                raise Unreadable(f"pairs like 1A need each of the numbers 1 to {len(chosen)} once")
            chosen = [option for _, option in sorted(zip(items, chosen, strict=True))]
        return self.arrange(chosen)

    def with_letters(self, text: str) -> str:
        """An option typed out in words, or by its short name in brackets, becomes its letter."""
        spelled = [
            (name.lower(), letter)
            for option, letter in zip(self.options, LETTERS.lower(), strict=False)
            if re.fullmatch(r"[A-Za-z ,-]{3,}( \([A-Z]+\))?", option)
            for name in (option, *re.split(r" \(|, or ", option.rstrip(")")))
        ]
        for name, letter in sorted(spelled, key=lambda pair: -len(pair[0])):
            pattern = "[ ,-]*".join(map(re.escape, re.split("[ ,-]+", name)))
            text = re.sub(rf"(?<![a-z]){pattern}(?![a-z])", letter, text)
        return text

    def write(self, value: list[int]) -> str:
        return ", ".join(LETTERS[position] for position in value)


def ranking(scores: Sequence[float]) -> list[int]:
    """Positions from the highest score to the lowest."""
    return sorted(range(len(scores)), key=lambda position: -scores[position])


def ranked(scores: Sequence[float], *traps: Trap) -> Letters:
    """An ordering, highest first. Each trap gives the scores that a misconception goes by."""
    wrong_orders = [(ranking(wrong), reply) for wrong, reply in traps]
    return Letters(ranking(scores), LETTERS[: len(scores)], *wrong_orders)


class Picks(Answer):
    """A set of numbered things, such as lines of code, out of `count`."""

    def __init__(self, key: Iterable[int], count: int, noun: str, *traps: Trap) -> None:
        self.key = sorted(key)
        self.count = count
        self.noun = noun
        self.traps = [(sorted(wrong), reply) for wrong, reply in traps]
        self.instruction = f"Type the number of each such {noun}; there may be one or several."

    def read(self, text: str) -> list[int]:
        if text == "none":
            return []
        text = re.sub(r"\b(l|line)(?=\d)", "", with_digits(text))
        words = _words(re.sub(r"\b(\d\d?) ?(?:-|to) ?(\d\d?)\b", _spell_out_range, text))
        for word in words or [text]:
            if not (word.isdecimal() and 1 <= int(word) <= self.count):
                raise Unreadable(f"{word[:20]!r} is not a {self.noun} from 1 to {self.count}")
        return sorted(set(map(int, words)))

    def write(self, value: list[int]) -> str:
        return ", ".join(map(str, value)) or "none"


def _spell_out_range(found: re.Match[str]) -> str:
    first, last = sorted(map(int, found.groups()))
    return " ".join(map(str, range(first, last + 1)))
