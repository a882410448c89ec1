"""Quick looks at a running world, as plain arrays. None of them changes its history."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gale.exchange.engine.census import HEAD_COUNT, diversity
from gale.exchange.engine.driver import Driver
from gale.exchange.engine.sight import GLIMPSE, glimpse_critters, glimpse_resources
from gale.exchange.engine.state import Record, Records, blank
from gale.exchange.meetings import Meeting, meetings_of

CURVES = ("epoch", "population", "recent_success", "intelligibility", "diversity", "speakers")


class Crowd(NamedTuple):
    """An item for each living critter."""

    ids: NDArray[np.int64]
    x: NDArray[np.int32]
    y: NDArray[np.int32]
    lifespans: NDArray[np.int64]
    lexicons: Records

    @property
    def words(self) -> NDArray[np.uint8]:
        """Critter × idea."""
        return self.lexicons["words"]


class Picture(NamedTuple):
    """A copy of what there is to see at one epoch."""

    resources: NDArray[np.int8]
    crowd: Crowd
    curves: dict[str, NDArray[Any]]  # CURVES at each row so far, and now
    speakers: NDArray[Any]  # word × idea
    used: NDArray[Any]  # word × idea, since epoch 0
    understood: NDArray[Any]
    heads: Record

    def exact_diversity(self) -> float:
        """Over all pairs of living critters, whatever their lifespans."""
        return diversity(self.heads)

    def sampled_diversity(self, pairs: int, rng: np.random.Generator) -> float:
        """The same from random pairs, as the original program's fast diversity."""
        lexicons = self.crowd.lexicons
        if (population := len(lexicons)) < 2:
            return np.nan
        first = rng.integers(population, size=pairs)
        second = (first + rng.integers(1, population, size=pairs)) % population
        return float(diversity_between(lexicons[first], lexicons[second]).mean())


class Observer:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    def picture(self) -> Picture:
        now, seen = self._driver.read(), np.empty(self._driver.population, GLIMPSE)
        glimpse_critters(self._driver.world, seen)
        rows = self._driver.readings
        earlier = rows["epoch"] < self._driver.epoch
        return Picture(
            self.resources(),
            Crowd(seen["id"], seen["x"], seen["y"], seen["lifespan"], seen["lexicon"]),
            curves={name: np.concatenate([rows[name][earlier], now[name]]) for name in CURVES},
            speakers=now["speakers"][0],
            used=now["totals"]["used_as"][0],
            understood=now["totals"]["understood_as"][0],
            heads=self._head_count(),
        )

    def resources(self) -> NDArray[np.int8]:
        """The kind of resource on each cell [x, y], and −1 where there is none."""
        grid = self._driver.world.grid
        kinds = np.empty(grid.shape, np.int8)
        glimpse_resources(grid.ravel(), kinds.ravel())
        return kinds

    def _head_count(self) -> Record:
        census, heads = self._driver.census, blank(HEAD_COUNT)
        for field in HEAD_COUNT.names or ():
            heads[field] = census["frail"][field] + census["robust"][field]
        return heads

    @contextmanager
    def overhearing(self, latest: int, critter: int | None = None) -> Iterator[list[Meeting]]:
        """On leaving, the list holds the latest meetings with speech: all, or one critter's."""
        heard: list[Meeting] = []
        with self._driver.taking_minutes():
            yield heard
            minutes = self._driver.minutes
            wanted = minutes["said"][:, 0, 0, 0] >= 0
            if critter is not None:
                wanted &= (minutes["mover"] == critter) | (minutes["other"] == critter)
            heard += meetings_of(minutes[np.flatnonzero(wanted)[-latest:]])


def diversity_between(lexicons: Records, others: Records) -> NDArray[Any]:
    """1 + how many words and interpretations differ. The arrays broadcast."""
    differences = ((lexicons[part] != others[part]).sum(axis=-1) for part in ("words", "meanings"))
    return np.asarray(1 + sum(differences))
