"""Draws tables of words and meanings."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple, Self

from rich.cells import cell_len

from gale.exchange.vocabulary import Vocabulary

from ..control.snapshot import WorldSnapshot
from ..control.survey import Survey
from ..text import brief, page
from ..words import dialect_notes
from .ink import DIALECT_COLOURS, FAINT, WORD_COLOURS, WORD_WIDTH, Line, cropped, ink, sign_of

COLUMNS, ROWS = 6, 9  # that a dialog has room for
ENTRY_WIDTH, MOST_DIALECTS = 14, 6


class Excerpt(NamedTuple):
    """As much of a table as is shown."""

    vocabulary: Vocabulary
    words: range
    meanings: range

    @classmethod
    def around(cls, vocabulary: Vocabulary, word: int, meaning: int, rows: int = ROWS) -> Self:
        words, meanings = vocabulary.shape
        return cls(vocabulary, page(word, rows, words), page(meaning, COLUMNS, meanings))

    @property
    def is_whole(self) -> bool:
        return (len(self.words), len(self.meanings)) == self.vocabulary.shape

    @property
    def place(self) -> str:
        names = self.vocabulary
        parts = zip(("words", f"{names.noun}s"), self[1:], names.shape, strict=True)
        return ", ".join(
            f"{what} {shown[0] + 1}–{shown[-1] + 1} of {count}"
            for what, shown, count in parts
            if len(shown) < count
        )

    def draw(
        self,
        cell: Callable[[int, int], tuple[str, str]],
        width: int,
        corner: str = "",
        signs: str = "{}",
    ) -> list[Line]:
        """`cell` gives each one's text and style."""

        def aligned(text: str, style: str) -> Line:
            return [ink(" " * (width - len(text))), ink(text, style)]

        names = self.vocabulary
        corner = corner or ("word for" if names.sentences else "give/want")
        titles = (signs.format(sign_of(names.meanings[at]))[: width - 1] for at in self.meanings)
        header = [part for title in titles for part in aligned(title, "bold")]
        lines = [[ink(corner.ljust(WORD_WIDTH), FAINT), *header]]
        for word in self.words:
            cells = [part for at in self.meanings for part in aligned(*cell(word, at))]
            lines.append([ink(cropped(names.words[word], WORD_WIDTH)), *cells])
        return lines


def draw_language(
    snapshot: WorldSnapshot, width: int, height: int, coloured: int | None
) -> list[Line]:
    """The share of critters that say each meaning with each word; or the commonest words only."""
    shares = snapshot.picture.speakers / max(1, snapshot.population)

    def cell(word: int, meaning: int) -> tuple[str, str]:
        share = shares[word, meaning]
        style = "bold reverse" if share > 0.5 else "" if share >= 0.2 else FAINT
        if meaning == coloured:
            style = f"{style.removeprefix(FAINT)} {WORD_COLOURS[word]}"
        return f"{share:.0%}" if share else "·", style

    table = Excerpt.around(snapshot.vocabulary, 0, 0, min(height - 2, ROWS + 3))
    if table.is_whole:
        return [[], *table.draw(cell, min(8, (width - WORD_WIDTH) // len(table.meanings)))]
    return _dictionary(snapshot, cell, width, height)


def _dictionary(
    snapshot: WorldSnapshot, cell: Callable[[int, int], tuple[str, str]], width: int, height: int
) -> list[Line]:
    names, commonest = snapshot.vocabulary, snapshot.picture.speakers.argmax(axis=0).tolist()
    columns = min(ceil(len(commonest) / (height - 1)), (width + 1) // (ENTRY_WIDTH + 1))
    rows = min(ceil(len(commonest) / columns), height - 1)
    labels = [*map(sign_of, names.meanings)]
    label_width = max(map(len, labels)) + 1
    room = min((width + 1) // columns - 1 - label_width - 4, max(map(cell_len, names.words)) + 1)
    lines: list[Line] = [[] for _ in range(rows)]
    for meaning, word in enumerate(commonest[: rows * columns]):
        share, style = cell(word, meaning)
        lines[meaning % rows] += [
            ink(labels[meaning].ljust(label_width), "bold"),
            ink(cropped(names.words[word], room) + share.rjust(4), style.replace("reverse", "")),
            ink(" "),
        ]
    more = f"; L has all {len(commonest)}" * (rows * columns < len(commonest))
    return [[ink(f"Commonest words, and speakers{more}", FAINT)], *lines]


def draw_dialects(snapshot: WorldSnapshot, survey: Survey, width: int) -> list[Line]:
    """The largest, with the percentage of what each says that each understands, and their words."""
    found, names = survey.found, snapshot.vocabulary.words
    shown = survey.largest(MOST_DIALECTS)
    styles = {at: f"bold {DIALECT_COLOURS[1 + survey.inks[at]]}" for at in shown}
    header = [ink(f"{survey.numbers[at]:>4}", styles[at]) for at in shown]
    lines = [[ink("Dialect Size" if shown else "No dialects", FAINT), *header]]
    room = width - 13 - 4 * len(shown)
    room *= room >= 3 * found.lexicons.shape[1] - 1  # for two letters of each word
    lines[0] += [ink(" Words", FAINT)] * bool(shown and room)
    for at in shown:
        shares = "".join(f"{100 * found.understanding[at, each]:4.0f}" for each in shown)
        words = [names[word] for word in found.lexicons[at]]
        letters = (room + 1) // len(words) - 1 if cell_len(" ".join(words)) > room else None
        text = cropped(" ".join(word[:letters] for word in words), room) if room else ""
        name = ink(f"█ {survey.numbers[at]:<5}", styles[at])
        lines.append([name, ink(f"{brief(found.sizes[at], 4):>5}{shares} {text}")])
    blank: list[Line] = [[]] * (MOST_DIALECTS - len(shown))  # so that the charts keep their size
    return [*lines, [ink(dialect_notes(survey, len(shown)), FAINT)], *blank]
