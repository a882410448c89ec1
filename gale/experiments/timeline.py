"""A run that can go on for ever in bounded memory, and be taken back to any earlier epoch.

Its past is its seed, its log of changes, and a few checkpoints that save replaying all of it.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter
from typing import Generic, NamedTuple, Self, TypeVar

from gale.experiments.run_folder import RunFolder
from gale.files import Arrays
from gale.game import Game
from gale.record import Plan

AnyGame = TypeVar("AnyGame", bound=Game)

MAX_ROWS = 512
SECONDS_PER_STRETCH = 0.0025  # of running at a time, so that frames and keys can be on time
MAX_CHECKPOINTS, MAX_CHECKPOINT_BYTES = 32, 400_000_000
SECONDS_BETWEEN_CHECKPOINTS = 0.1  # of running, so also about the longest wait for one step back
RUNNING_PER_COPYING = 20


class Checkpoint(NamedTuple):
    epoch: int
    changes_made: int
    arrays: Arrays


class Timeline(Generic[AnyGame]):
    def __init__(self, model: AnyGame, checkpoints: Sequence[Checkpoint] = ()) -> None:
        self.model = model
        self.checkpoints = list(checkpoints)
        self._every, self._stretch = 0, 1
        self._seconds_to_checkpoint = SECONDS_BETWEEN_CHECKPOINTS

    def advance(self, until: int, least_every: int = 1) -> None:
        """Run toward an epoch for a moment. The model's rows thin out as the run grows."""
        every = 1 << max(least_every - 1, self.model.epoch // MAX_ROWS).bit_length()
        if every != self._every:
            self._every = every
            self.model.thin_rows(every)
        began, start = perf_counter(), self.model.epoch
        self.model.advance(min(until, start + self._stretch, MAX_ROWS * every), every)
        seconds = perf_counter() - began
        self._stretch = 1 + int((self.model.epoch - start) * SECONDS_PER_STRETCH / seconds)
        self._seconds_to_checkpoint -= seconds
        if self._seconds_to_checkpoint <= 0:
            self.take_checkpoint()

    def take_checkpoint(self) -> None:
        began, model = perf_counter(), self.model
        arrays = model.state()
        self.checkpoints.append(Checkpoint(model.epoch, len(model.changes), arrays))
        room = MAX_CHECKPOINT_BYTES // sum(array.nbytes for array in arrays.values())
        while len(self.checkpoints) > max(1, min(room, MAX_CHECKPOINTS)):
            del self.checkpoints[self._least_needed()]
        copying = perf_counter() - began
        self._seconds_to_checkpoint = max(
            SECONDS_BETWEEN_CHECKPOINTS, RUNNING_PER_COPYING * copying
        )

    def branch(self, epoch: int, lead: int = 0) -> Self:
        """A new timeline, at least `lead` epochs short of an earlier epoch if it can be.

        Advancing it to that epoch retraces this one, changes included. Later ones are dropped.
        """
        kept = [each for each in self.checkpoints if each.epoch <= epoch - lead]
        start, changes_made, arrays = kept[-1] if kept else (0, 0, None)
        record = self.model.record.retracing(epoch, start, changes_made)
        return type(self)(type(self.model).restored(record, arrays), kept)

    def export(
        self, folder: Path, plan: Plan, scenario: str, progress: Callable[[int], object]
    ) -> None:
        """Write a run folder by replaying from the seed, so that it is exact at any interval."""
        model = type(self.model).restored(self.model.record.retracing(plan.epochs))
        with RunFolder.create(folder, model, plan, scenario) as run:
            run.finish(lambda: progress(model.epoch))

    def _least_needed(self) -> int:
        """The checkpoint that leaves the smallest gap for its age: the recent past stays dense."""
        epochs = [0, *(each.epoch for each in self.checkpoints)]
        return min(
            range(len(self.checkpoints) - 1),
            key=lambda at: (epochs[at + 2] - epochs[at]) / (1 + epochs[-1] - epochs[at + 1]),
        )
