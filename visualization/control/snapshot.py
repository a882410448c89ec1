"""What a view draws from. A snapshot is a copy, so the run can go on while it is drawn."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gale.exchange.critter import Critter
from gale.exchange.meetings import Meeting
from gale.exchange.observer import Picture
from gale.exchange.parameters import Parameters
from gale.exchange.vocabulary import Vocabulary
from gale.record import Change
from gale.settings import GameParameters

from .survey import Survey

Curves = dict[str, NDArray[Any]]

MOST_RIVALS = 6


def rivals(speakers: NDArray[Any]) -> list[int]:
    """The few words with most speakers in some rows × words, in the vocabulary's order."""
    return sorted(np.argsort(-speakers.sum(axis=0), kind="stable")[:MOST_RIVALS].tolist())


def chosen_parameters(first: GameParameters, changes: Iterable[Change]) -> GameParameters:
    """To start again with: as the user has changed them, but not as timed events have."""
    for change in changes:
        if change.action == "parameters" and not change.timed:
            first = first.changed(change.details)
    return first


def drawn_walls(changes: Iterable[Change]) -> tuple[Change, ...]:
    """What the user drew and erased, to be done again at the start."""
    drawn = (each for each in changes if "wall" in each.details and not each.timed)
    return tuple(each.model_copy(update={"epoch": 0}) for each in drawn)


def expects_dialects(parameters: GameParameters) -> bool:
    if not isinstance(parameters, Parameters):
        return False
    return bool(parameters.map) or any("strangers" in event for event in parameters.events)


class Portrait(NamedTuple):
    """One critter, in detail."""

    id: int
    name: str
    place: tuple[int, int]
    lifespan: int
    hoard: dict[str, int]
    specialty: str | None
    parents: tuple[int, ...]
    origin: str  # of one that has none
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
            critter.specialty,
            critter.parents,
            "a founder" if critter.unique_id <= critter.model.initial_critters else "a stranger",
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


@dataclass(frozen=True)
class Snapshot:
    scenario: str
    seed: int
    epoch: int
    running: bool
    horizon: int  # how far the run has been, or is meant to go
    parameters: GameParameters  # now in force
    first_parameters: GameParameters
    changes: tuple[Change, ...]
    planned: tuple[Change, ...]
    curves: Curves  # over the whole run, thinned
    at_risk: bool  # there is enough unsaved work to ask before dropping it

    @property
    def chosen_parameters(self) -> GameParameters:
        return chosen_parameters(self.first_parameters, self.changes)


@dataclass(frozen=True)
class WorldSnapshot(Snapshot):
    parameters: Parameters
    picture: Picture
    conversations: tuple[Meeting, ...]  # the latest is last
    followed: Portrait | None
    survey: Survey | None = None  # of dialects, if wanted; it may be a moment behind

    @property
    def population(self) -> int:
        return len(self.picture.crowd.ids)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.picture.vocabulary

    @property
    def genes_may_matter(self) -> bool:
        """Elsewhere their curve would lie along the line of chance."""
        return bool(self.parameters.mutation or self.parameters.specialisation)
