"""Quick looks at a running world, as plain arrays. None of them changes its history."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gale.exchange.engine.census import diversity
from gale.exchange.engine.driver import Driver
from gale.exchange.engine.sight import GLIMPSE, glimpse_critters, glimpse_resources
from gale.exchange.engine.state import BRAIN, UNDERSTOOD, USED
from gale.exchange.meetings import Meeting, meetings_of
from gale.exchange.vocabulary import Vocabulary

FIGURES = ("population", "recent_success", "intelligibility", "gene_intelligibility", "diversity")
CURVES = ("epoch", *FIGURES, "speakers")


class Crowd(NamedTuple):
    """An item for each living critter."""

    ids: NDArray[np.int64]
    x: NDArray[np.int32]
    y: NDArray[np.int32]
    lifespans: NDArray[np.int64]
    specialties: NDArray[np.int8]  # −1 for none
    words: NDArray[np.uint8]  # critter × meaning
    meanings: NDArray[np.uint8]  # critter × word


class Picture(NamedTuple):
    """A copy of what there is to see at one epoch."""

    vocabulary: Vocabulary
    resources: NDArray[np.int8]
    ground: NDArray[np.int8] | None  # as in `geography.ground_of`; the same array until it changes
    crowd: Crowd
    curves: dict[str, NDArray[Any]]  # CURVES at each row so far, and now
    speakers: NDArray[Any]  # word × meaning
    used: NDArray[Any]  # word × meaning, since epoch 0
    understood: NDArray[Any]
    heads: NDArray[np.int32]  # (say, hear) × word × meaning

    def exact_diversity(self) -> float:
        """Over all pairs of living critters, whatever their lifespans."""
        return diversity(self.heads, len(self.crowd.ids))

    def sampled_diversity(self, pairs: int, rng: np.random.Generator) -> float:
        """The same from random pairs, as the original program's fast diversity."""
        if (population := len(self.crowd.ids)) < 2:
            return np.nan
        first = rng.integers(population, size=pairs)
        second = (first + rng.integers(1, population, size=pairs)) % population
        lexicons = (
            np.hstack([self.crowd.words[at], self.crowd.meanings[at]]) for at in (first, second)
        )
        return float(diversity_between(*lexicons).mean())


class Observer:
    def __init__(
        self, vocabulary: Vocabulary, driver: Driver, ground: NDArray[np.int8] | None
    ) -> None:
        self._vocabulary, self._driver, self._ground = vocabulary, driver, ground

    def picture(self) -> Picture:
        driver = self._driver
        now, seen = driver.read(), np.empty(driver.population, GLIMPSE)
        glimpse_critters(driver.world.critters, seen)
        lexicons = np.hsplit(driver.lexicons.copy(), [len(self._vocabulary.meanings)])
        rows = driver.readings
        rows = rows.at(slice(rows.epochs.searchsorted(driver.epoch)))
        curves = {name: np.append(rows.figures[name], now.figures[name]) for name in CURVES[:-1]}
        return Picture(
            self._vocabulary,
            self.resources(),
            self._ground,
            Crowd(seen["id"], seen["x"], seen["y"], seen["lifespan"], seen["specialty"], *lexicons),
            curves | {"speakers": np.concatenate([rows.speakers, now.speakers])},
            now.speakers[0],
            now.usage[0, USED],
            now.usage[0, UNDERSTOOD],
            driver.census.heads[BRAIN].sum(axis=0),
        )

    def resources(self) -> NDArray[np.int8]:
        """The kind of resource on each cell [x, y], and −1 where there is none."""
        world = self._driver.world
        seen = np.empty(world.grid.shape, np.int8)
        glimpse_resources(world.grid.ravel(), world.kinds, seen.ravel())
        return seen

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
            heard += meetings_of(self._vocabulary, minutes[np.flatnonzero(wanted)[-latest:]])


def diversity_between(lexicons: NDArray[np.uint8], others: NDArray[np.uint8]) -> NDArray[Any]:
    """1 + how many words and interpretations differ. The arrays broadcast."""
    return np.asarray(
        1
        + sum(
            (lexicons[..., at] != others[..., at]).view(np.uint8)
            for at in range(lexicons.shape[-1])
        )
    )
