"""How numbers, sums and lists are written in prompts and worked solutions."""

from collections.abc import Iterable
from string import ascii_uppercase as LETTERS
from typing import Any


def num(value: float, digits: int = 6) -> str:
    rounded = float(f"{value:.{digits}g}") + 0.0  # adding zero drops the sign of -0.0
    return f"{rounded:.12g}"


def par(value: float) -> str:
    """A number that follows an operator or takes a power."""
    return f"({num(value)})" if value < 0 else num(value)


def vec(values: Any) -> str:
    """A vector, or a matrix as a list of rows."""
    parts = (vec(value) if isinstance(value, Iterable) else num(value) for value in values)
    return f"[{', '.join(parts)}]"


def terms(*pairs: tuple[float, str]) -> str:
    """A sum of multiples: (2, "w"), (-1, "b"), (3, "") is `2*w - b + 3`."""
    text = ""
    for factor, name in pairs:
        if factor:
            size = [] if name and abs(factor) == 1 else [num(abs(factor))]
            text += (" - " if factor < 0 else " + ") + "*".join(filter(None, [*size, name]))
    return ("-" if text.startswith(" -") else "") + text[3:] if text else "0"


def square(name: str, centre: float) -> str:
    return f"({terms((1, name), (-centre, ''))})^2" if centre else f"{name}^2"


def block(*lines: str) -> str:
    """Indented lines, which are never wrapped, set between two paragraphs."""
    return "\n\n" + "\n".join(f"    {line}" for line in lines) + "\n\n"


def given(**values: Any) -> str:
    """A block of `name = value` lines."""
    return block(
        *(
            f"{name.rstrip('_')} = {vec(value) if isinstance(value, Iterable) else num(value)}"
            for name, value in values.items()
        )
    )


def lettered(options: Iterable[str]) -> str:
    return block(*(f"{letter}) {option}" for letter, option in zip(LETTERS, options, strict=False)))


def numbered(lines: Iterable[str]) -> str:
    return block(*(f"{number:>2}  {line}" for number, line in enumerate(lines, 1)))
