"""The grid, its legend, and a headline that says how the language is doing."""

from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, NonNegativeInt

from gale.exchange.meetings import Meeting
from gale.exchange.observer import Crowd
from gale.exchange.vocabulary import RESOURCES, critter_name

from ...colours import COLOURINGS
from ...control.runner import Status
from ...words import headline, offer
from .panel import Panel, is_slow

# Outlines in a box from −1 to 1, in the order of RESOURCES.
SHAPES = (
    "M-.45 0a.45 .45 0 1 0 .9 0a.45 .45 0 1 0 -.9 0z",
    "M0-.75a.45 .45 0 0 1 .45 .5q0 .75-.75 1.1l-.1-.2q.4-.25 .42-.5a.45 .45 0 0 1-.02-.9z",
    "M-.8-.24h1.6v.48h-1.6z",
)
NEAR_PIXELS = 8  # to a cell. From here on critters and resources have shapes
FAR_PIXELS = 4  # to a block of cells, at least. A block shows one of its critters
CLICK_PIXELS = 40
MAX_BUBBLES = 8


class Window(BaseModel):
    """The cells that the browser has in view."""

    left: NonNegativeInt
    top: NonNegativeInt
    right: NonNegativeInt
    bottom: NonNegativeInt
    pixels: float = Field(gt=0, allow_inf_nan=False)  # to a cell


class WorldPanel(Panel):
    _colouring = COLOURINGS[0]
    _window: Window | None = None

    def describe(self, status: Status) -> Any:
        colouring = self._colouring
        return {
            "headline": headline(status.snapshot),
            "size": status.snapshot.picture.resources.shape,
            "resources": list(zip(RESOURCES, SHAPES, strict=True)),
            "colourings": [each.name for each in COLOURINGS],
            "colouring": COLOURINGS.index(colouring),
            "colours": colouring.colours,
            "labels": colouring.labels,
        }

    def draw(self, status: Status, number: int) -> None:
        """Send a byte for each block in view: 0 if empty, then the resources, then the colours."""
        if (window := self._window) is None:
            self.tab.painter.drawn(number)
            return
        snapshot, colouring = status.snapshot, self._colouring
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
            blocks.ravel()[places] = colours + (1 + len(RESOURCES))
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
        self.call("draw", frame, buffers=[blocks.tobytes() or b"\0"])

    def vue_look(self, window: dict[str, Any]) -> None:
        first, self._window = self._window is None, Window.model_validate(window)
        if first:
            self.tab.painter.drawn()
        self.tab.painter.wake()

    def vue_drawn(self, number: int) -> None:
        self.tab.painter.drawn(int(number))

    def vue_colour(self, index: int) -> None:
        self._colouring = COLOURINGS[index]
        self.tab.refresh()

    def vue_pick(self, place: tuple[float, float]) -> None:
        """Follow the critter nearest to a click, or none if the click is far from all."""
        crowd, nearest = self.tab.controller.snapshot.picture.crowd, None
        distances = np.hypot(crowd.x + 0.5 - place[0], crowd.y + 0.5 - place[1])
        reach = max(1, CLICK_PIXELS / self._window.pixels) if self._window else 1
        if len(distances) and distances.min() <= reach:
            nearest = int(crowd.ids[distances.argmin()])
        self.tab.attempt(self.tab.controller.follow(nearest))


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
                {"places": places, "lines": lines, "goods": [*map(RESOURCES.index, goods)]}
            )
    return talks


def _place_of(critter_id: int, crowd: Crowd) -> tuple[int, int] | None:
    found: NDArray[Any] = np.flatnonzero(crowd.ids == critter_id)
    return (int(crowd.x[found[0]]), int(crowd.y[found[0]])) if len(found) else None


def _lines(meeting: Meeting, speaker: int, in_full: bool) -> list[tuple[str, str, bool]]:
    lines = [
        (said.word + "?."[said.round - 1], offer(said.meant) * in_full, said.understood)
        for said in meeting.utterances
        if said.speaker == speaker
    ]
    return lines if in_full else lines[-1:]
