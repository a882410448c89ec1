"""Draws the figures beside the grid: trends, the word × idea table, and the followed critter."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment

from gale.exchange.vocabulary import IDEAS, WORDS

from ..control.snapshot import Portrait, Snapshot
from ..text import who
from .ink import FAINT, IDEA_SIGNS, WORD_COLOURS, WORD_WIDTH, Line, figure, goodies, ink, spread

BLOCKS = np.array([*" ▁▂▃▄▅▆▇█"])
LABEL_WIDTH = 10


def draw_trends(snapshot: Snapshot, width: int, height: int) -> list[Line]:
    """Three figures with charts of the whole run: beside them on one line, or else below."""
    curves = snapshot.curves
    most = max(1, int(curves["population"].max()))
    lines: list[Line] = []
    for label, name, pattern, low, high, scale, colour in (
        ("Success", "recent_success", ".0%", 0, 1, "0 to 100%", "green"),
        ("Diversity", "diversity", ".1f", 1, 13, "1 to 13", "magenta"),
        ("Population", "population", ",.0f", 0, most, f"0 to {most:,}", "blue"),
    ):
        value = figure(curves[name][-1], pattern).rjust(max(len(f"{most:,}"), 4))
        heading = [ink(label.ljust(LABEL_WIDTH + 1)), ink(value + " ", "bold")]
        points = curves["epoch"], (curves[name] - low) / (high - low)
        if height == 1:
            room = width - Segment.get_line_length(heading)
            lines.append([*heading, ink(_chart(*points, room, 1)[0], colour)])
        else:
            lines.append(spread(heading, [ink(scale, FAINT)], width))
            lines += [[ink(row, colour)] for row in _chart(*points, width, height - 1)]
    return lines


def _chart(epochs: NDArray[Any], shares: NDArray[Any], width: int, height: int) -> list[str]:
    """Bars from epoch 0 to now. An undefined value has no bar, and any other has some."""
    moments = np.linspace(0, epochs[-1], min(max(width, 1), int(epochs[-1]) + 1))
    sampled = shares[np.searchsorted(epochs, moments, side="right") - 1]
    eighths = np.nan_to_num(np.maximum(1, np.round(sampled * 8 * height))).astype(int)
    return ["".join(BLOCKS[np.clip(eighths - 8 * row, 0, 8)]) for row in reversed(range(height))]


def draw_table(
    cell: Callable[[int, int], tuple[str, str]], width: int, corner: str = "Word", signs: str = "{}"
) -> list[Line]:
    """A word × idea table. `cell` gives each one's text and style."""

    def aligned(text: str, style: str) -> Line:
        return [ink(" " * (width - len(text))), ink(text, style)]

    header = [part for sign in IDEA_SIGNS for part in aligned(signs.format(sign), "bold")]
    lines = [[ink(corner.ljust(WORD_WIDTH), FAINT), *header]]
    for word, name in enumerate(WORDS):
        cells = [part for idea in range(len(IDEAS)) for part in aligned(*cell(word, idea))]
        lines.append([ink(name.ljust(WORD_WIDTH)), *cells])
    return lines


def draw_speakers(snapshot: Snapshot, width: int, coloured_idea: int | None) -> list[Line]:
    """The share of critters that say each idea with each word."""
    shares = snapshot.picture.speakers / max(1, snapshot.population)

    def cell(word: int, idea: int) -> tuple[str, str]:
        share = shares[word, idea]
        style = "bold reverse" if share > 0.5 else "" if share >= 0.2 else FAINT
        if idea == coloured_idea:
            style = f"{style.removeprefix(FAINT)} {WORD_COLOURS[word]}"
        return f"{share:.0%}" if share else "·", style

    return draw_table(cell, min(8, (width - WORD_WIDTH) // len(IDEAS)), "give/want")


def draw_followed(critter: Portrait, width: int) -> Line:
    opening = f" Lifespan: {critter.lifespan:,} Goodies: "
    name = who(critter.id)
    hoard = goodies(critter.hoard, width - len(name + opening))
    return [ink(name, "bold reverse"), ink(opening + hoard)]
