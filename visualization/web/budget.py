"""The memory that the worlds of all tabs may take together."""

import gc
from collections.abc import Callable
from threading import RLock
from typing import Any
from weakref import WeakKeyDictionary

from gale import GaleError
from gale.exchange.parameters import Parameters
from gale.experiments.timeline import MAX_CHECKPOINT_BYTES, MAX_CHECKPOINTS, MAX_ROWS

from ..control.session import Session
from .links import Recipe

BYTES_PER_CELL, BYTES_PER_CRITTER, BYTES_PER_WEIGHT, BYTES_PER_ROW_AND_WEIGHT = 10, 140, 10, 27
BYTES_PER_RULE_PART = 1800  # with a replay for a download
COPIES = 3  # the world, its pictures and spare room, and a replay for a download
LARGE = 50_000_000


def bytes_for(parameters: Any, size: int | None = None) -> int:
    """An estimate of what a world takes once it has been watched for a long time."""
    if isinstance(parameters, Parameters):
        world = _bytes_with(parameters, parameters.initial_critters if size is None else size)
    elif parameters.game == "guessing":  # checkpoints are text, and small beside the rules
        return BYTES_PER_RULE_PART * max(size or 0, 100 * int(parameters.population))
    else:  # weights and their counts, and the two tables of chances
        world = 16 * int(
            parameters.weight_count + parameters.state_count * parameters.message_count
        )
    return COPIES * world + min(MAX_CHECKPOINTS * world, max(MAX_CHECKPOINT_BYTES, world))


def most_bytes_for(parameters: Parameters) -> int:
    """What a world that nobody watches could take, if it filled up."""
    return _bytes_with(parameters, parameters.width * parameters.height)


def _bytes_with(parameters: Parameters, critters: int) -> int:
    vocabulary, cells = parameters.vocabulary, parameters.width * parameters.height
    weights, sentences = len(vocabulary.pairs), len(vocabulary.phrases) * vocabulary.sentences
    critter = BYTES_PER_CRITTER + BYTES_PER_WEIGHT * weights + 2 * sentences
    return (
        MAX_ROWS * BYTES_PER_ROW_AND_WEIGHT * weights + BYTES_PER_CELL * cells + critter * critters
    )


class Budget:
    """A share is returned when nothing refers to its owner any more."""

    def __init__(self, gigabytes: float) -> None:
        self._limit = gigabytes * 1e9
        self._shares: WeakKeyDictionary[object, int] = WeakKeyDictionary()
        self._lock = RLock()

    def admit(self, make: Callable[[], Session], expected_bytes: int = 0) -> Session:
        """Make a session, unless there is no room for it."""
        with self._lock:
            if expected_bytes > LARGE:
                gc.collect()  # a model refers to itself, so one that was dropped lingers
            self.check(expected_bytes)
            session = make()
            self.cover(session)
            return session

    def make(self, recipe: Recipe) -> Session:
        return self.admit(recipe.session, bytes_for(recipe.parameters))

    def cover(self, session: Session) -> None:
        """Enlarge a session's share to what it now needs, or refuse."""
        self.hold(session, bytes_for(session.model.parameters, session.size))

    def hold(self, owner: object, needed: int) -> None:
        if needed > (share := self._shares.get(owner, 0)):
            with self._lock:
                self.check(needed, share)
                self._shares[owner] = needed

    def check(self, needed: int, share: int = 0) -> None:
        """Refuse unless so many bytes are free, counting a share that is already held."""
        if needed > self._free() + share:
            gc.collect()
        if needed > (free := self._free() + share):
            raise GaleError(
                f"This world needs about {needed / 1e9:,.2f} GB of memory, and {free / 1e9:,.2f} "
                "GB is left. Use a smaller one, close other tabs, or start gale web with more "
                "--memory."
            )

    def _free(self) -> float:
        with self._lock:
            return self._limit - sum(self._shares.values())
