"""Draws the world: the original's glyphs close up, and shaded crowds from afar."""

from collections.abc import Collection
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.exchange.geography import WALLED
from gale.exchange.observer import Picture
from gale.exchange.vocabulary import RESOURCES, critter_name

from ..colours import accents
from ..control.snapshot import WorldSnapshot
from ..ground import GroundBlocks
from .camera import Camera
from .ink import DIALECT_COLOURS, FAINT, HUES, WORD_COLOURS, Line, ink

RESOURCE_GLYPHS = np.array([*RESOURCES.values(), " "])  # so that −1 is a blank
NAMES = np.array([critter_name(number) for number in range(1, 54)])
SHADES = np.array([*" ░▒▓█"])
GROUND_GLYPHS = np.array([*":" * WALLED, "#"])
GROUND_STYLES = [*(f"{FAINT} {colour}" for colour in WORD_COLOURS[:WALLED]), FAINT]
CROWDING = (0, 0.15, 0.35, 0.6)  # where each shade starts, as a share of the mean crowd


def draw_grid(
    snapshot: WorldSnapshot,
    camera: Camera,
    idea: int | None,
    marked: Collection[int],
    blocks: GroundBlocks,
) -> list[Line]:
    """Colour by dialect, by the word for one meaning, or by all words. The marked are reversed."""
    picture, (across, down) = snapshot.picture, camera.tiles
    columns, rows = camera.tiles_of(picture.crowd.x, picture.crowd.y)
    seen = np.flatnonzero((columns < across) & (rows < down))
    ids, tiles = picture.crowd.ids[seen], rows[seen] * across + columns[seen]

    counts = np.bincount(tiles, minlength=across * down)
    inks, colours = _colours(snapshot, seen, tiles, len(counts), idea)
    palette, colours = ["", *inks], (1 + colours) * (counts > 0)
    if camera.zoom.cells == (1, 1):
        glyphs = _resources(picture, camera)
        glyphs[tiles] = NAMES[np.minimum(ids, len(NAMES)) - 1]
        styles = ["", *(f"bold {colour}" for colour in palette[1:])]
    else:
        mean = snapshot.population * np.prod(camera.zoom.cells) / picture.resources.size
        glyphs = SHADES[np.searchsorted(np.multiply(CROWDING, mean), counts)]
        styles = [*palette]
    styles += [f"bold reverse {colour}" for colour in palette]
    if picture.ground is not None:
        ground = _ground(picture.ground, camera, blocks)
        shows = (ground == WALLED) | ((ground >= 0) & (glyphs == " "))
        glyphs[shows], colours[shows] = GROUND_GLYPHS[ground[shows]], len(styles) + ground[shows]
        styles += GROUND_STYLES
    for critter_id in marked:
        for tile in tiles[ids == critter_id]:
            glyphs[tile] = critter_name(critter_id)
            colours[tile] = colours[tile] % len(palette) + len(palette)
    return _lines(glyphs.reshape(down, across), colours.reshape(down, across), styles, camera)


def _colours(
    snapshot: WorldSnapshot, seen: NDArray[Any], tiles: NDArray[Any], count: int, idea: int | None
) -> tuple[list[str], NDArray[Any]]:
    """A palette, and for each tile its critters' commonest dialect or word, or their mean hue."""
    crowd = snapshot.picture.crowd
    if snapshot.survey:
        return DIALECT_COLOURS, _commonest(snapshot.survey.inks_of(crowd)[seen], tiles, count)
    if idea is not None:
        return WORD_COLOURS, _commonest(crowd.words[seen, idea], tiles, count)
    points = accents(snapshot.vocabulary, crowd.words[seen])
    angles = np.arctan2(
        np.bincount(tiles, points.imag, count), np.bincount(tiles, points.real, count)
    )
    return HUES, np.floor(angles / (2 * np.pi) * len(HUES)).astype(int) % len(HUES)


def _commonest(votes: NDArray[Any], tiles: NDArray[Any], count: int) -> NDArray[Any]:
    choices = int(votes.max(initial=0)) + 1
    tally = np.bincount(tiles * choices + votes, minlength=count * choices)
    return np.asarray(tally.reshape(count, choices).argmax(axis=1))


def _ground(ground: NDArray[np.int8], camera: Camera, blocks: GroundBlocks) -> NDArray[np.int64]:
    spans = zip(camera.corner, camera.tiles, camera.zoom.cells, camera.world, strict=True)
    x, y = (range(first, first + min(tiles * side, size)) for first, tiles, side, size in spans)
    return blocks.of(ground, x, y, camera.zoom.cells).T.ravel().astype(np.int64)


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
    edge = [ink("━┈"[camera.wraps] * wide * glyphs.shape[1], FAINT)]  # of a small world
    lines: list[Line] = [*[[]] * (top - 1), *[edge] * bool(top)]
    for row, row_colours in zip(glyphs.tolist(), colours.tolist(), strict=True):
        line, at = [], 0
        for colour, run in groupby(row_colours):
            start, at = at, at + len(list(run))
            line.append(
                ink("".join(_widened(glyph, wide) for glyph in row[start:at]), styles[colour])
            )
        below = (
            "".join((glyph if glyph == "#" else " ") * wide for glyph in row) if high > 1 else ""
        )
        lines += [line, *[[ink(below, FAINT)]] * (high - 1)]
    return [[ink(" " * left), *line] for line in [*lines, edge]]


def _widened(glyph: str, width: int) -> str:
    return glyph * width if glyph == "#" else glyph.ljust(width)
