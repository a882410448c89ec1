"""What a view draws from. A snapshot is a copy, so the run can go on while it is drawn."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gale.exchange.critter import Critter
from gale.exchange.meetings import Meeting
from gale.exchange.observer import Picture
from gale.exchange.parameters import Parameters
from gale.exchange.vocabulary import IDEAS, WORDS
from gale.record import Change

# Each (idea, word) pulls a critter's hue its own way, a golden angle on from the last.
_PULLS = np.exp(1j * np.pi * (3 - 5**0.5) * np.arange(len(IDEAS) * len(WORDS)) ** 2)
_PULLS = _PULLS.reshape(len(IDEAS), len(WORDS)).astype(np.complex64)


def accents(words: NDArray[np.uint8]) -> NDArray[np.complex64]:
    """A point for each critter's six words. Its angle is a hue: like speech gets a like colour."""
    return np.asarray(sum(pulls.take(words[:, idea]) for idea, pulls in enumerate(_PULLS)))


class Portrait(NamedTuple):
    """One critter, in detail."""

    id: int
    name: str
    place: tuple[int, int]
    lifespan: int
    hoard: dict[str, int]
    parents: tuple[int, ...]
    meetings: int
    trades: int
    brain: NDArray[np.float64]
    genes: NDArray[np.int64]

    @classmethod
    def of(cls, critter: Critter) -> Self:
        return cls(
            critter.unique_id,
            critter.name,
            critter.pos or (0, 0),
            critter.lifespan,
            critter.hoard,
            critter.parents,
            critter.meetings,
            sum(critter.trades.values()),
            critter.brain,
            critter.genes,
        )


class Task(NamedTuple):
    """Something under way that has an end."""

    verb: str
    epoch: int
    goal: int


class Snapshot(NamedTuple):
    scenario: str
    seed: int
    epoch: int
    horizon: int  # how far the run has been, or is meant to go
    parameters: Parameters  # now in force
    first_parameters: Parameters
    changes: tuple[Change, ...]
    planned: tuple[Change, ...]
    picture: Picture
    curves: dict[str, NDArray[Any]]  # over the whole run, thinned
    conversations: tuple[Meeting, ...]  # the latest is last
    followed: Portrait | None
    at_risk: bool  # there is enough unsaved work to ask before dropping it

    @property
    def population(self) -> int:
        return len(self.picture.crowd.ids)
