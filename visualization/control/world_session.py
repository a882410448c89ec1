"""A watched exchange world: its feed of conversations, and the critter being followed."""

from collections import deque
from pathlib import Path
from time import monotonic
from typing import Any, Self

import numpy as np

from gale.exchange.meetings import Meeting
from gale.exchange.observer import CURVES
from gale.experiments.timeline import Timeline

from .session import Session
from .snapshot import Curves, Portrait, WorldSnapshot

FEED_LENGTH = 12
MOVES_OVERHEARD = 300  # at the end of each stretch of running: enough to fill the feed
SECONDS_BETWEEN_OVERHEARINGS = 0.1  # on the way to a distant epoch
COSTLY_CENSUS = 5000  # from this many critters, a point on the curves at each epoch would slow them
LONG_RUN_MOVES = 10**6


class WorldSession(Session):
    def __init__(self, timeline: Timeline[Any], scenario: str, horizon: int = 0) -> None:
        super().__init__(timeline, scenario, horizon)
        self._feed: deque[Meeting] = deque(maxlen=FEED_LENGTH)
        self._unshown: deque[Meeting] = deque()  # overheard, and waiting to join the feed
        self._next_overhearing = 0.0

    def advance(self, until: int) -> None:
        self._listen(until)
        self._show_all()

    def show_next(self) -> bool:
        if not self._unshown:
            self._listen(self.model.epoch + 1)
        if was_said := bool(self._unshown):
            self._feed.append(self._unshown.popleft())
        return was_said

    def _listen(self, until: int) -> None:
        """Run toward an epoch for a moment. Overhear how that ends, or all of one critter."""
        model, tail = self.model, self._tail
        least_every = 8 if model.initial_critters >= COSTLY_CENSUS else 1
        if self.followed is None and model.epoch < until - tail:
            self.timeline.advance(until - tail, least_every)
        if self.followed or model.epoch >= until - tail or monotonic() >= self._next_overhearing:
            self._overhear(until, least_every)
        model.make_due_changes()

    def _overhear(self, until: int, least_every: int) -> None:
        model = self.model
        tail_end = min(until, model.epoch + self._tail)
        with model.observer.overhearing(FEED_LENGTH, self.followed) as heard:
            while model.running and model.epoch < tail_end:
                self.timeline.advance(tail_end if self.followed is None else until, least_every)
        self._unshown += heard
        self._next_overhearing = monotonic() + SECONDS_BETWEEN_OVERHEARINGS

    def _show_all(self) -> None:
        self._feed += self._unshown
        self._unshown.clear()

    def branch(self, epoch: int, lead: int = 0) -> Self:
        return super().branch(epoch, max(lead, self._tail))

    def follow(self, critter_id: int | None) -> None:
        if critter_id is not None:
            self.model.critter(critter_id)
        self.followed = critter_id
        self._show_all()

    def snapshot(self) -> WorldSnapshot:
        """It is a GaleError if the followed critter is not alive."""
        picture, followed = self.model.observer.picture(), self.followed
        return WorldSnapshot(
            **self._common(picture.curves),
            picture=picture,
            conversations=tuple(m for m in self._feed if followed in (None, m.mover, m.other)),
            followed=None if followed is None else Portrait.of(self.model.critter(followed)),
        )

    @property
    def size(self) -> int:
        return int(self.model.population)

    @property
    def _tail(self) -> int:
        return 1 + MOVES_OVERHEARD // (1 + int(self.model.population))

    def _is_long(self, epochs: int) -> bool:
        return super()._is_long(epochs) or epochs * self.model.initial_critters >= LONG_RUN_MOVES

    def _read_curves(self, folder: Path) -> Curves | None:
        (epochs, *figures, speakers), names = CURVES, self.model.vocabulary
        metrics = self._read_thinned(folder / "metrics.csv", figures)
        stats = self._read_thinned(folder / "stats.csv", [f"speakers_{p}" for p in names.pairs])
        if not np.array_equal(metrics[:, 0], stats[:, 0]):
            return None
        curves = dict(zip([epochs, *figures], metrics.T, strict=True))
        return curves | {speakers: stats[:, 1:].reshape(-1, *names.shape)}
