"""Reads the formulas and sentences that users type."""

import re
from collections.abc import Sequence
from typing import Any, NoReturn

from gale.errors import GaleError
from gale.guessing.formulas import Formula

MAX_CHARACTERS, MAX_DEPTH, MAX_LETTERS = 500, 20, 1000
MAX_OPEN = 2 * MAX_DEPTH  # a sign and a bracket for each level
SPELLINGS = {
    "not": ("not", "¬", "~", "!", "-", "−"),
    "and": ("and", "∧", "&", "&&", "^", "/\\"),
    "or": ("or", "∨", "|", "||", "\\/"),
    "if": ("implies", "→", "->", "-->", "=>", "⇒", "⊃"),
    "iff": ("iff", "↔", "<->", "<-->", "<=>", "⇔", "≡"),
}
LOOSEST_FIRST = ("iff", "if", "or", "and")
CLOSERS = {"(": ")", "[": "]"}
CONNECTIVES = {sign: name for name, signs in SPELLINGS.items() for sign in signs}
TOKEN = re.compile(
    "|".join([r"\w+", *map(re.escape, sorted(CONNECTIVES, key=len, reverse=True)), r"\S"])
)


class TypingError(GaleError):
    """Its message ends with the text, and a ^ under the mistake."""

    def __init__(self, problem: str, text: str, place: int) -> None:
        self.problem, self.text, self.place = problem, text, place
        start = max(0, place - 40)
        excerpt = "".join(each if each.isprintable() else " " for each in text[start : place + 30])
        pointer = "^".rjust(place - start + 1)
        super().__init__(f"At character {place + 1:,}: {problem}.\n  {excerpt}\n  {pointer}")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.problem, self.text, self.place)


def read_formula(text: str, atoms: Sequence[str]) -> Formula:
    """¬ binds tightest, and then ∧, ∨, → and ↔. A chain of → groups to the right.

    >>> read_formula("not a & b -> c", "abc")
    ('if', ('and', ('not', 'a'), 'b'), 'c')
    """
    if len(text) > MAX_CHARACTERS:
        raise TypingError(f"a formula may have {MAX_CHARACTERS} characters", text, MAX_CHARACTERS)
    return _Reader(text, atoms).whole()


def read_sentence(text: str) -> str:
    """Its letters. Agents hear no spaces, so any that are typed are dropped."""
    if not isinstance(text, str):
        raise GaleError(f"A sentence is text, not {text!r:.40}. Could the speaker say it?")
    if stray := re.search(r"[^a-zA-Z\s]", text):
        raise TypingError("a sentence has only the letters a to z", text, stray.start())
    letters = "".join(text.lower().split())
    if not 0 < len(letters) <= MAX_LETTERS:
        raise GaleError(f"A sentence has 1 to {MAX_LETTERS:,} letters, not {len(letters):,}.")
    return letters


class _Reader:
    """Each part comes with its depth. `within` counts the open brackets and signs."""

    def __init__(self, text: str, atoms: Sequence[str]) -> None:
        self._text, self._atoms = text, [*atoms]
        tokens = [(found[0].lower(), found.start()) for found in TOKEN.finditer(text)]
        self._tokens = [("", len(text.rstrip())), *reversed(tokens)]

    def whole(self) -> Formula:
        formula, _ = self._joined(0, 0)
        if self._tokens[-1][0]:
            self._expected("∧, ∨, →, ↔ or the end")
        return formula

    def _joined(self, level: int, within: int) -> tuple[Formula, int]:
        if level == len(LOOSEST_FIRST):
            return self._single(within)
        left, depth = self._joined(level + 1, within)
        while CONNECTIVES.get(self._tokens[-1][0]) == (name := LOOSEST_FIRST[level]):
            _, place = self._tokens.pop()
            inner = self._deeper(within, place, MAX_OPEN)
            right, other = self._joined(level + (name != "if"), inner)
            left, depth = (name, left, right), self._deeper(max(depth, other), place)
        return left, depth

    def _single(self, within: int) -> tuple[Formula, int]:
        token, place = self._tokens[-1]
        if not (token in self._atoms or token in CLOSERS or token in SPELLINGS["not"]):
            self._expected(f"an atom ({', '.join(self._atoms)}), ¬ or (")
        self._tokens.pop()
        if token in self._atoms:
            return token, 0
        if token in SPELLINGS["not"]:
            formula, depth = self._single(self._deeper(within, place, MAX_OPEN))
            return ("not", formula), self._deeper(depth, place)
        inside = self._joined(0, self._deeper(within, place, MAX_OPEN))
        if self._tokens[-1][0] != CLOSERS[token]:
            self._expected(f"a connective, or {CLOSERS[token]} to close character {place + 1}")
        self._tokens.pop()
        return inside

    def _deeper(self, depth: int, place: int, most: int = MAX_DEPTH) -> int:
        if depth >= most:
            raise TypingError(f"a formula may be nested {MAX_DEPTH} deep", self._text, place)
        return depth + 1

    def _expected(self, wanted: str) -> NoReturn:
        token, place = self._tokens[-1]
        found = f"found {token!r:.30}" if token else "the formula ends"
        found += ". Write if p then q as p -> q" * (token in ("if", "then"))
        raise TypingError(f"expected {wanted}, but {found}", self._text, place)
