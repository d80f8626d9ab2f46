"""The many ways to type the same thing, brought to one before parsing."""

import re
import unicodedata
from collections.abc import Iterable

from mistakes_quiz.answers.base import Unreadable

MOST_CHARACTERS = 500

SIGNS = {
    "-": "−–—‐‑‒ー",
    "*": "×·⋅∙•∗",
    "/": "÷⁄∕",
    "'": "’′",
    ".": "。٫",
    ",": "、،",
    "=": "≈≃~",
    "<": "≤",
    "[": "【「⟨",
    "]": "】」⟩",
    "|": "‖∥",
    ";": "\n",
    "^t": "⊤",
    "->": "→",
    " ": "\t\r",
    "": '\ufeff\u200b$€£`"“”',
    "sqrt": "√",
    "inf": "∞",
    "pi": "π",
    "alpha": "α",
    "lambda": "λ",
    "kappa": "κ",
    "d": "δ",
    "yhat": "ŷ",
}
TO_PLAIN = {ord(sign): plain for plain, signs in SIGNS.items() for sign in signs}
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
UNITS = "times|x|steps?|iterations?|examples?|dimensions?|nats?|k?g|[kcm]?m|euros?|dollars?"
NAME = r"[a-z][a-z0-9']*"
LABEL = re.compile(rf"(?<![\w.])({NAME}(?:[ -]{NAME})*(?:\([^()]*\)|\[\d\])?)\s*[=:]")
LABELS_IN_FRONT = re.compile(rf"[(\[]?\s*({NAME}(?:\s*,\s*{NAME})+)\s*[)\]]?\s*=")

LATEX_AND_NUMPY = (
    (r"\\(left|right|,)|\b(np|numpy|math)\.(linalg\.)?", ""),
    (r"\\(cdot|times)", "*"),
    (r"\*\*", "^"),
    (r"\^\s*(\{\\?t(op)?\}|\(t\)|\\?top|t)|\.transpose\(\)|\.t\b", "'"),
    (r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\?\|\\?\|(_2)?|\|_2", "|"),
    (r"\.dot\(", "@("),
    (r"\barray(?=\()|[\\_]", ""),
    (r"\by[ -]?(hat|pred)\b", "yhat"),
)


def normalize(typed: str) -> str:
    """Lower-case text with plain signs."""
    if len(typed) > MOST_CHARACTERS:
        raise Unreadable(f"it is longer than {MOST_CHARACTERS} characters")
    # NFKC alone would make 2³ into 23, and 1½ into 11/2.
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+|ᵀ", r"^\g<0>", typed.strip())
    text = re.sub(r"(\d*)([¼-¾⅐-⅞])", lambda found: f"({found[1] or 0}+{found[2]})", text)
    text = unicodedata.normalize("NFKC", text).lower().translate(TO_PLAIN)
    for pattern, plain in LATEX_AND_NUMPY:
        text = re.sub(pattern, plain, text)
    text = text.strip().rstrip(".,; ")
    if not text:
        raise Unreadable("it is empty")
    return text


def without_label(text: str) -> str:
    """The value in `w = 2`, `P(y=0) = 0.3`, `0 < alpha < 0.5` or `answer: 2`."""
    return re.sub(r"^.*(=|->|[a-z]\s*<(?!=)|[a-z)]\s*:)\s*", "", text)


def with_digits(text: str) -> str:
    """Small numbers in words as digits, and a times sign for the x in `3 x 10^2`."""
    for value, word in enumerate(NUMBER_WORDS):
        text = re.sub(rf"\b{word}\b", str(value), text)
    text = re.sub(r"\binfinit[ey]\b", "inf", text)
    return re.sub(r"(?<=\d)(\s*x\s*(?=10\^)| x (?=\d))", "*", text)


def one_number(text: str) -> str:
    """Text where a single number is expected, so that a comma is no separator."""
    text = re.sub(r"^(about|approx\w*\.?|roughly)\s*", "", with_digits(without_label(text)))
    text = re.sub(rf"(?<=[\d)])\s*({UNITS})$", "", text)
    text = re.sub(r"(?<=\d)\s*(:|\bto\b)\s*(?=\d)", "/", text)
    text = re.sub(r"\s*per ?cent$", "%", text)
    if re.fullmatch(r"[(\[][^()\[\]]*[)\]]", text):
        return text  # (1,2) is a pair
    return re.sub(r"[\d.]+(,[\d.]+)+", _without_commas, text)


def several_numbers(text: str, count: int, names: Iterable[str]) -> tuple[str, list[str]]:
    """Text where `count` numbers are expected, and the labels that stood before them."""
    text = re.sub(r"(,\s*)?\band\b", ", ", with_digits(text))
    text = re.sub(r"->|\bis\b|(?<=[a-z])\s*<=?", "=", re.sub("^<(.*)>$", r"[\1]", text))
    text = re.sub(rf"(?<=[\d)])\s*({UNITS})\s*(?=[,;]|$)", "", text)
    text = re.sub(r"\bbias(\^2| squared)", "squared bias", text)
    for name in names:  # a known name needs no sign after it: `rank 1`
        text = re.sub(rf"\b{re.escape(name.lower())}\s+(?=[-.\d])", f"{name.lower()}=", text)
    if front := LABELS_IN_FRONT.match(text):
        text, labels = text[front.end() :], front[1].split(",")
    else:
        text, labels = LABEL.sub(" ", text), LABEL.findall(text)
    # In `0,5; 2` a comma must be decimal, for nothing else gives the count.
    parts = text.replace(";", " ").split()
    plain = all(re.fullmatch(r"-?\d+(,\d+)?", part) for part in parts)
    if plain and "," in text and len(parts) == count:
        text = " ".join(map(one_number, parts))
    return text, labels


def _without_commas(found: re.Match[str]) -> str:
    number = found[0]
    plain, decimal = number.replace(",", ""), number.replace(",", ".")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", number):
        raise Unreadable(f"{number} could mean {plain} or {decimal}, so type the one you mean")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", number):
        return plain
    return decimal if re.fullmatch(r"\d+,\d+", number) else number
