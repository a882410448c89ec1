"""Draws the world: the original's glyphs close up, and shaded crowds from afar."""

from collections.abc import Collection
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.exchange.observer import Picture
from gale.exchange.vocabulary import RESOURCES, Vocabulary, critter_name

from ..control.snapshot import accents
from .camera import Camera
from .ink import FAINT, HUES, WORD_COLOURS, Line, ink

RESOURCE_GLYPHS = np.array([*RESOURCES.values(), " "])  # so that −1 is a blank
NAMES = np.array([critter_name(number) for number in range(1, 54)])
SHADES = np.array([*" ░▒▓█"])
CROWDING = (0, 0.15, 0.35, 0.6)  # where each shade starts, as a share of the mean crowd


def draw_grid(
    picture: Picture, camera: Camera, idea: int | None, marked: Collection[int]
) -> list[Line]:
    """Colour by the word for one meaning, or by all words. Marked critters are in reverse."""
    crowd, (across, down) = picture.crowd, camera.tiles
    columns, rows = camera.tiles_of(crowd.x, crowd.y)
    seen = np.flatnonzero((columns < across) & (rows < down))
    ids, tiles = crowd.ids[seen], rows[seen] * across + columns[seen]

    counts = np.bincount(tiles, minlength=across * down)
    palette = ["", *(HUES if idea is None else WORD_COLOURS)]
    colours = 1 + _colours(picture.vocabulary, crowd.words[seen], tiles, len(counts), idea)
    colours *= counts > 0
    if camera.zoom.cells == (1, 1):
        glyphs = _resources(picture, camera)
        glyphs[tiles] = NAMES[np.minimum(ids, len(NAMES)) - 1]
        styles = ["", *(f"bold {colour}" for colour in palette[1:])]
    else:
        mean = len(crowd.ids) * np.prod(camera.zoom.cells) / picture.resources.size
        glyphs = SHADES[np.searchsorted(np.multiply(CROWDING, mean), counts)]
        styles = palette
    for critter_id in marked:
        for tile in tiles[ids == critter_id]:
            glyphs[tile] = critter_name(critter_id)
            colours[tile] = colours[tile] % len(palette) + len(palette)
    styles += [f"bold reverse {colour}" for colour in palette]
    return _lines(glyphs.reshape(down, across), colours.reshape(down, across), styles, camera)


def _colours(
    vocabulary: Vocabulary, words: NDArray[Any], tiles: NDArray[Any], count: int, idea: int | None
) -> NDArray[Any]:
    """For each tile, its critters' commonest word or their mean hue."""
    if idea is not None:
        choices = len(vocabulary.words)
        votes = np.bincount(tiles * choices + words[:, idea], minlength=count * choices)
        return np.asarray(votes.reshape(count, choices).argmax(axis=1))
    points = accents(vocabulary, words)
    angles = np.arctan2(
        np.bincount(tiles, points.imag, count), np.bincount(tiles, points.real, count)
    )
    return np.asarray(np.floor(angles / (2 * np.pi) * len(HUES)).astype(int) % len(HUES))


def _resources(picture: Picture, camera: Camera) -> NDArray[Any]:
    x, y = (
        (first + np.arange(count)) % size
        for first, count, size in zip(camera.corner, camera.tiles, camera.world, strict=True)
    )
    return RESOURCE_GLYPHS[picture.resources[np.ix_(x, y)].T].ravel()


def _lines(
    glyphs: NDArray[Any], colours: NDArray[Any], styles: list[str], camera: Camera
) -> list[Line]:
    (left, top), (wide, high) = camera.margin, camera.zoom.characters
    edge = [ink("┈" * wide * glyphs.shape[1], FAINT)]  # where a small world wraps
    lines: list[Line] = [*[[]] * (top - 1), *[edge] * bool(top)]
    for row, row_colours in zip(glyphs.tolist(), colours.tolist(), strict=True):
        line, at = [], 0
        for colour, run in groupby(row_colours):
            start, at = at, at + len(list(run))
            line.append(ink("".join(glyph.ljust(wide) for glyph in row[start:at]), styles[colour]))
        lines += [line, *[[]] * (high - 1)]
    return [[ink(" " * left), *line] for line in [*lines, edge]]
