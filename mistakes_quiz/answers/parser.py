"""Typed mathematics to a tree. Python's own parser cannot read `X'X`, `2m`, `33%` or `1 -2`."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from mistakes_quiz.answers.base import Unreadable
from mistakes_quiz.answers.tree import CONSTANTS, FUNCTIONS, Node

MOST_TOKENS = 200
DEEPEST_NESTING = 20
BRACKETS = {"(": ")", "[": "]", "{": "}"}
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"


class Token(NamedTuple):
    text: str
    kind: str  # number, name, sign or end
    spaced: bool  # whether a space comes before it


def parse(
    text: str, variables: Iterable[str] = (), *, spaces_split: bool = False, tight: bool = False
) -> Node:
    """With `spaces_split`, `1 -2` is two numbers. With `tight`, `1/2m` is 1/(2m)."""
    parser = _Parser(_tokens(text, list(variables)), spaces_split, tight)
    tree = parser.rows()
    if parser.next.kind != "end":
        raise parser.surprise()
    return tree


def _tokens(text: str, variables: list[str]) -> list[Token]:
    known = sorted([*map(str.lower, variables), *FUNCTIONS, *CONSTANTS], key=len, reverse=True)
    # log2(8) has a base, and log2 is the logarithm of 2.
    names = "|".join(rf"{name}(?=\()" if name[-1].isdigit() else name for name in known)
    signs = r"[-+*/@^%'|,;()\[\]{}]" + ("|t" if variables else "")
    pattern = re.compile(rf"(\s*)(?:(?P<number>{NUMBER})|(?P<name>{names})|(?P<sign>{signs}))")
    tokens: list[Token] = []
    position = 0
    while found := pattern.match(text, position):
        kind = found.lastgroup or ""
        tokens.append(Token(found[kind], kind, bool(found[1])))
        position = found.end()
    if rest := text[position:].lstrip():
        word = re.search(r"[a-z]*$", text[: -len(rest)]), re.match(r"[a-z]+", rest)
        stray = word[0][0] + word[1][0] if word[0] and word[1] else rest[0]
        raise Unreadable(f"{stray[:20]!r} has no meaning here")
    if len(tokens) > MOST_TOKENS:
        raise Unreadable(f"it has more than {MOST_TOKENS} numbers and signs")
    return [*tokens, Token("", "end", False)]


class _Parser:
    """Recursive descent, from the loosest binding to the tightest."""

    def __init__(self, tokens: list[Token], spaces_split: bool, tight: bool) -> None:
        self.tokens = tokens
        self.spaces_split = spaces_split
        self.tight = tight
        self.position = 0
        self.depth = 0
        self.in_bars = False

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def take(self, *texts: str) -> str | None:
        if self.next.text not in texts:
            return None
        self.position += 1
        return self.tokens[self.position - 1].text

    def surprise(self) -> Unreadable:
        if self.next.kind == "end":
            return Unreadable("it stops where a number or a closing bracket should follow")
        return Unreadable(f"{self.next.text[:20]!r} is out of place")

    def starts_operand(self) -> bool:
        token = self.next
        opens = token.text in BRACKETS or (token.text == "|" and not self.in_bars)
        return opens or token.kind in ("number", "name")

    def starts_signed_item(self) -> bool:
        token = self.next
        if not (self.spaces_split and token.spaced and token.text in ("+", "-")):
            return False
        return not self.tokens[self.position + 1].spaced

    def series(self, item: Callable[[], Node], goes_on: Callable[[], object]) -> Node:
        items = [item()]
        while goes_on():
            items.append(item())
        return items[0] if len(items) == 1 else Node("list", tuple(items))

    def rows(self) -> Node:
        return self.series(self.row, lambda: self.separator(";"))

    def row(self) -> Node:
        return self.series(self.spaced_items, lambda: self.separator(","))

    def separator(self, sign: str) -> bool:
        return bool(self.take(sign)) and self.next.text not in (*BRACKETS.values(), ";")

    def spaced_items(self) -> Node:
        return self.series(self.sum, lambda: self.starts_operand() or self.starts_signed_item())

    def sum(self) -> Node:
        left = self.product()
        while not self.starts_signed_item() and (sign := self.take("+", "-")):
            left = Node(sign, (left, self.product()))
        return left

    def product(self) -> Node:
        left = self.signed()
        while True:
            if self.take("/"):
                divisor = self.signed()
                while self.tight and not self.next.spaced and self.is_factor_of(divisor):
                    divisor = Node("*", (divisor, self.signed()))
                left = Node("/", (left, divisor))
            elif self.take("*", "@") or self.is_factor_of(left):
                left = Node("*", (left, self.signed()))
            else:
                return left

    def is_factor_of(self, left: Node) -> bool:
        """Whether what comes next multiplies `left` without a sign, as in 2m."""
        if self.next.kind == "number" and not self.next.spaced:
            raise self.surprise()
        scales_list = self.next.text == "[" and self.tokens[self.position - 1].text != "]"
        apart = self.next.spaced and self.spaces_split and not scales_list
        return self.starts_operand() and not (
            apart or self.next.kind == "number" or left.kind == "list"
        )

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > DEEPEST_NESTING:
            raise Unreadable(f"it is nested more than {DEEPEST_NESTING} deep")
        sign = self.take("+", "-")
        tree = self.signed() if sign else self.power()
        self.depth -= 1
        return Node("negative", (tree,)) if sign == "-" else tree

    def power(self) -> Node:
        base = self.atom()
        while sign := self.take("%", "'", "t"):
            if sign == "%":
                base = Node("/", (base, Node("number", text="100")))
            else:
                base = Node("call", (base,), "transpose")
        return Node("^", (base, self.signed())) if self.take("^") else base

    def atom(self) -> Node:
        token = self.next
        if not self.starts_operand():
            raise self.surprise()
        self.position += 1
        if token.text in FUNCTIONS:
            argument = self.atom() if self.next.text in BRACKETS else self.signed()
            return Node("call", (argument,), token.text)
        if token.kind != "sign":
            return Node(token.kind, text=token.text)
        outside, self.in_bars = self.in_bars, token.text == "|"
        inner = self.rows()
        if not self.take(BRACKETS.get(token.text, "|")):
            raise self.surprise()
        self.in_bars = outside
        return Node("call", (inner,), "norm") if token.text == "|" else inner
