"""The grid, its legend, and a headline that says how the language is doing."""

from functools import cached_property
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, NonNegativeInt

from gale.exchange.geography import WALLED
from gale.exchange.maps import REGIONS
from gale.exchange.meetings import Meeting, Utterance
from gale.exchange.observer import Crowd
from gale.exchange.vocabulary import MAX_KINDS, RESOURCES, critter_name

from ...colours import REGION_COLOURS, Colouring, by_dialect, colourings
from ...control.runner import Status
from ...control.snapshot import WorldSnapshot, rivals
from ...ground import GroundBlocks
from ...words import headline, offer
from ..strokes import Stroke
from .panel import Panel, is_slow

# Outlines in a box from −1 to 1, in the order of RESOURCES.
SHAPES = (
    "M-.45 0a.45 .45 0 1 0 .9 0a.45 .45 0 1 0 -.9 0z",
    "M0-.75a.45 .45 0 0 1 .45 .5q0 .75-.75 1.1l-.1-.2q.4-.25 .42-.5a.45 .45 0 0 1-.02-.9z",
    "M-.8-.24h1.6v.48h-1.6z",
    "M0-.8l.24.5l.55.07l-.4.38l.1.55l-.49-.27l-.49.27l.1-.55l-.4-.38l.55-.07z",
    "M-.18-.7h.36v.52h.52v.36h-.52v.52h-.36v-.52h-.52v-.36h.52z",
    "M-.85-.05q.42-.75.85-.15t.85-.15v.4q-.42.75-.85.15t-.85.15z",
)
NEAR_PIXELS = 8  # to a cell. From here on critters and resources have shapes
FAR_PIXELS = 4  # to a block of cells, at least. A block shows one of its critters
CLICK_PIXELS = 40
MAX_BUBBLES, MAX_KEYS = 8, 7
DIALECT = "dialect"


class Window(BaseModel):
    """The cells that the browser has in view."""

    left: NonNegativeInt
    top: NonNegativeInt
    right: NonNegativeInt
    bottom: NonNegativeInt
    pixels: float = Field(gt=0, allow_inf_nan=False)  # to a cell


class WorldPanel(Panel):
    game = "exchange"
    _chosen = ""  # the name of a colouring, which another world may not have
    _window: Window | None = None

    @cached_property
    def _ground(self) -> GroundBlocks:
        return GroundBlocks()

    def describe(self, status: Status) -> Any:
        snapshot = status.snapshot
        colouring, resources = self._colouring(snapshot), snapshot.vocabulary.resources
        keys = list(zip(colouring.labels, colouring.colours, strict=False))
        if colouring.name == DIALECT:
            keys = [("in no dialect", colouring.colours[0])]
        elif len(keys) > MAX_KEYS:
            counts = np.bincount(colouring.pick(snapshot.picture.crowd), minlength=len(keys))
            keys = [keys[word] for word in rivals(counts[None]) if counts[word]]
        return {
            "headline": headline(snapshot),
            "size": snapshot.picture.resources.shape,
            "shapes": SHAPES,
            "resources": resources,
            "wraps": snapshot.parameters.wrap,
            "tints": REGION_COLOURS,
            "rich": [letter in snapshot.parameters.map for letter in REGIONS],
            "colourings": [*_colourings(snapshot)],
            "colouring": colouring.name,
            "colours": colouring.colours,
            "keys": keys,
        }

    def _colouring(self, snapshot: WorldSnapshot) -> Colouring:
        choices = _colourings(snapshot)
        if self.tab.controller.wants_dialects:
            return choices[DIALECT]
        return choices.get(self._chosen, next(iter(choices.values())))

    def draw(self, status: Status, number: int) -> None:
        """Send a byte for each block in view: 0 if empty, then the resources, then the colours.

        If there are walls or regions, a second buffer has 0 for plain, the regions, and then wall.
        """
        if (window := self._window) is None:
            self.tab.painter.drawn(number)
            return
        snapshot, colouring = status.snapshot, self._colouring(status.snapshot)
        picture, crowd = snapshot.picture, snapshot.picture.crowd
        side = ceil(FAR_PIXELS / window.pixels)
        left, top = window.left // side * side, window.top // side * side  # steady under panning
        right, bottom = window.right, window.bottom
        blocks = (picture.resources[left:right:side, top:bottom:side].T + 1).astype(np.uint8, "C")
        blocks *= side == 1  # a sample of the resources would only be noise
        if (left, top) > (0, 0) or np.less((right, bottom), picture.resources.shape).any():
            x, y = crowd.x, crowd.y
            seen = np.flatnonzero((x >= left) & (x < right) & (y >= top) & (y < bottom))
            crowd = Crowd._make(column[seen] for column in crowd)
        colours = colouring.pick(crowd)
        critters = []
        if near := window.pixels >= NEAR_PIXELS:
            columns = (column.tolist() for column in (crowd.ids, crowd.x, crowd.y, colours))
            critters = [(*each, critter_name(each[0])) for each in zip(*columns, strict=True)]
        else:
            places = (crowd.y - top) // side * blocks.shape[1] + (crowd.x - left) // side
            blocks.ravel()[places] = colours + (1 + MAX_KINDS)
        layers = [blocks]
        if picture.ground is not None and blocks.size:
            (width, height), block = picture.ground.shape, (side, side)
            x_range, y_range = range(left, min(right, width)), range(top, min(bottom, height))
            ground = self._ground.of(picture.ground, x_range, y_range, block).T
            blocks *= ground != WALLED
            layers.append((ground + 1).astype(np.uint8))
        frame = {
            "number": number,
            "epoch": snapshot.epoch,
            "blocks": (left, top, *blocks.shape[::-1], side),
            "near": near,
            "slow": is_slow(status),
            "colours": colouring.colours,
            "critters": critters,
            "followed": snapshot.followed and snapshot.followed.place,
            "talks": _talks(status) if near or snapshot.followed else [],
        }
        self.call("draw", frame, buffers=[layer.tobytes() or b"\0" for layer in layers])

    def vue_look(self, window: dict[str, Any]) -> None:
        first, self._window = self._window is None, Window.model_validate(window)
        if first:
            self.tab.painter.drawn()
        self.tab.painter.wake()

    def vue_drawn(self, number: int) -> None:
        self.tab.painter.drawn(int(number))

    def vue_colour(self, name: str) -> None:
        self._chosen = str(name) * (name != DIALECT)
        self.tab.controller.show_dialects(name == DIALECT)
        self.tab.refresh()

    def vue_stroke(self, drawn: dict[str, Any]) -> None:
        stroke, controller = Stroke.model_validate(drawn), self.tab.controller
        with self.tab.messages.checking():
            areas = stroke.areas(controller.snapshot.picture.resources.shape)
            self.tab.attempt(controller.set_wall(areas, stroke.closed))

    def vue_pick(self, place: tuple[float, float]) -> None:
        """Follow the critter nearest to a click, or none if the click is far from all."""
        crowd, nearest = self.tab.controller.snapshot.picture.crowd, None
        distances = np.hypot(crowd.x + 0.5 - place[0], crowd.y + 0.5 - place[1])
        reach = max(1, CLICK_PIXELS / self._window.pixels) if self._window else 1
        if len(distances) and distances.min() <= reach:
            nearest = int(crowd.ids[distances.argmin()])
        self.tab.attempt(self.tab.controller.follow(nearest))


def _colourings(snapshot: WorldSnapshot) -> dict[str, Colouring]:
    choices = colourings(snapshot.vocabulary, bool(snapshot.parameters.specialisation))
    return {each.name: each for each in (choices[0], by_dialect(snapshot.survey), *choices[1:])}


def _talks(status: Status) -> list[dict[str, Any]]:
    """This epoch's conversations: the latest in full, or while epochs go by a few in brief."""
    if not is_slow(status):
        return []
    snapshot, in_full = status.snapshot, not (status.playing and status.speed.epochs)
    now = [each for each in snapshot.conversations if each.epoch == snapshot.epoch][::-1]
    if not in_full:
        now.sort(key=lambda meeting: not meeting.trade)
    talks, talking = [], set[int]()
    for meeting in now[: 1 if in_full else MAX_BUBBLES]:
        pair = meeting.mover, meeting.other
        places = [_place_of(each, snapshot.picture.crowd) for each in pair]
        if talking.isdisjoint(pair) and all(places):
            talking.update(pair)
            goods = meeting.trade.split("_") if meeting.trade else []
            lines = [_lines(meeting, each, in_full) for each in pair]
            talks.append(
                {"places": places, "lines": lines, "goods": [*map([*RESOURCES].index, goods)]}
            )
    return talks


def _place_of(critter_id: int, crowd: Crowd) -> tuple[int, int] | None:
    found: NDArray[Any] = np.flatnonzero(crowd.ids == critter_id)
    return (int(crowd.x[found[0]]), int(crowd.y[found[0]])) if len(found) else None


def _lines(meeting: Meeting, speaker: int, in_full: bool) -> list[tuple[str, str, bool]]:
    lines = [
        (_quoted(said), offer(said.meant) * in_full, said.understood)
        for said in meeting.utterances
        if said.speaker == speaker
    ]
    return lines if in_full else lines[-1:]


def _quoted(said: Utterance) -> str:
    misheard = f" (heard “{said.heard_word}”)" * (said.heard_word != said.word)
    return said.word + "?."[said.round - 1] + misheard
