"""Draws the figures beside the grid: trends, and the followed critter."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment

from ..control.snapshot import Portrait, Snapshot
from ..text import printable, who
from ..words import marks_of
from .ink import FAINT, Line, figure, goodies, ink, spread

BLOCKS = np.array([*" ▁▂▃▄▅▆▇█"])
LABEL_WIDTH = 10
MARK, COLOURS = "bold yellow", ("green", "magenta", "blue")


class Trend(NamedTuple):
    label: str
    curve: str
    pattern: str = ".0%"
    low: int = 0
    high: int = 1


def draw_trends(snapshot: Snapshot, trends: list[Trend], width: int, height: int) -> list[Line]:
    """Three figures with charts of the whole run: beside them on one line, or else below."""
    curves, most = snapshot.curves, max(trend.high for trend in trends)
    marks = [epoch / max(1, snapshot.epoch) for epoch, _ in marks_of(snapshot.changes)]
    lines: list[Line] = []
    for (label, name, pattern, low, high), colour in zip(trends, COLOURS, strict=True):
        scale = "0 to 100%" if "%" in pattern else f"{low} to {high:,}"
        value = figure(curves[name][-1], pattern).rjust(max(len(f"{most:,}"), 4))
        heading = [ink(label.ljust(LABEL_WIDTH + 1)), ink(value + " ", "bold")]
        points = curves["epoch"], (curves[name] - low) / (high - low)
        if height == 1:
            room = width - Segment.get_line_length(heading)
            lines.append([*heading, *_marked(_chart(*points, room, 1)[0], colour, marks)])
        else:
            lines.append(spread(heading, [ink(scale, FAINT)], width))
            lines += [_marked(row, colour, marks) for row in _chart(*points, width, height - 1)]
    return lines


def _chart(epochs: NDArray[Any], shares: NDArray[Any], width: int, height: int) -> list[str]:
    """Bars from epoch 0 to now. An undefined value has no bar, and any other has some."""
    moments = np.linspace(0, epochs[-1], min(max(width, 1), int(epochs[-1]) + 1))
    sampled = shares[np.searchsorted(epochs, moments, side="right") - 1]
    eighths = np.nan_to_num(np.maximum(1, np.round(sampled * 8 * height))).astype(int)
    return ["".join(BLOCKS[np.clip(eighths - 8 * row, 0, 8)]) for row in reversed(range(height))]


def _marked(row: str, colour: str, marks: list[float]) -> Line:
    """With a line at each change, given as a share of the way across."""
    line, start = [], 0
    for column in sorted({round(mark * (len(row) - 1)) for mark in marks}):
        line += [ink(row[start:column], colour), ink("│", MARK)]
        start = column + 1
    return [*line, ink(row[start:], colour)]


def draw_last_change(snapshot: Snapshot) -> Line:
    last = marks_of(snapshot.changes)[-1:]
    return [ink(f"At {epoch:,}: {printable(text)}", MARK) for epoch, text in last]


def draw_followed(critter: Portrait, width: int) -> Line:
    opening = f" Lifespan: {critter.lifespan:,} Goodies: "
    name = who(critter.id)
    hoard = goodies(critter.hoard, width - len(name + opening))
    return [ink(name, "bold reverse"), ink(opening + hoard)]
