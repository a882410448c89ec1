"""One watched run: its timeline, its feed of conversations, and the critter being followed."""

from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from time import monotonic
from typing import Any, Self, cast

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gale.exchange.meetings import Meeting
from gale.exchange.model import GaleModel
from gale.exchange.observer import CURVES
from gale.exchange.parameters import Parameters
from gale.experiments.scenario import Scenario
from gale.experiments.timeline import MAX_ROWS, Timeline
from gale.record import Change

from .snapshot import Portrait, Snapshot, chosen_parameters

FEED_LENGTH = 12
MOVES_PER_STRETCH = 100_000  # a few milliseconds, so that frames can be on time
MOVES_OVERHEARD = 300  # at the end of each stretch of running: enough to fill the feed
SECONDS_BETWEEN_OVERHEARINGS = 0.1  # on the way to a distant epoch
COSTLY_CENSUS = 5000  # from this many critters, a point on the curves at each epoch would slow them
LONG_RUN_EPOCHS, LONG_RUN_MOVES = 1000, 10**6


class Session:
    def __init__(self, timeline: Timeline[GaleModel], scenario: str, horizon: int = 0) -> None:
        self.timeline, self.scenario = timeline, scenario
        self.horizon = horizon  # the scenario's length, or the latest epoch before a rewind
        self._first_parameters = Parameters.parse(timeline.model.record.parameters)
        self.followed: int | None = None
        self.feed: deque[Meeting] = deque(maxlen=FEED_LENGTH)
        self.unshown: deque[Meeting] = deque()  # overheard, and waiting to join the feed
        self.saved: tuple[int, tuple[Change, ...]] = (0, ())
        self._next_overhearing = 0.0
        self._earlier_curves: dict[str, NDArray[Any]] | None = None
        self.model.make_due_changes()

    @classmethod
    def of_scenario(
        cls, scenario: Scenario, name: str, seed: int | None, overrides: Mapping[str, Any]
    ) -> Self:
        model = cast(GaleModel, scenario.build(seed, **overrides))
        return cls(Timeline(model), name, scenario.epochs)

    @classmethod
    def of_saved_run(cls, path: Path) -> Self:
        model = GaleModel.load(path)
        export = model.record.export
        session = cls(Timeline(model), export.scenario if export else path.stem, model.epoch)
        session.timeline.take_checkpoint()
        session.note_saved()
        if export:
            folder = path if path.is_dir() else path.parent
            session._earlier_curves = _read_curves(folder, model, export.plan.every)
        return session

    @property
    def model(self) -> GaleModel:
        return self.timeline.model

    @property
    def chosen_parameters(self) -> Parameters:
        return chosen_parameters(self._first_parameters, self.model.changes)

    def advance(self, until: int) -> None:
        """Run toward an epoch for a moment. Overhear how that ends, or all of one critter."""
        model, tail = self.model, self._tail
        least_every = 8 if model.initial_critters >= COSTLY_CENSUS else 1
        if self.followed is None and model.epoch < until - tail:
            stretch = 1 + MOVES_PER_STRETCH // (1 + model.population)
            self.timeline.advance(min(until - tail, model.epoch + stretch), least_every)
        if self.followed or model.epoch >= until - tail or monotonic() >= self._next_overhearing:
            self._overhear(until, least_every)
        model.make_due_changes()

    def _overhear(self, until: int, least_every: int) -> None:
        model = self.model
        tail_end = min(until, model.epoch + self._tail)
        with model.observer.overhearing(FEED_LENGTH, self.followed) as heard:
            while model.running and model.epoch < tail_end:
                self.timeline.advance(tail_end if self.followed is None else until, least_every)
        self.unshown += heard
        self._next_overhearing = monotonic() + SECONDS_BETWEEN_OVERHEARINGS

    def show_all(self) -> None:
        self.feed += self.unshown
        self.unshown.clear()

    def branch(self, epoch: int) -> Self:
        """A session that, once advanced to an earlier epoch, is this one as it was then."""
        timeline = self.timeline.branch(epoch, lead=self._tail)
        branch = type(self)(timeline, self.scenario, max(self.horizon, self.model.epoch))
        saved_epoch, changes = self.saved
        parts_at = min([saved_epoch, *(each.epoch for each in changes if each.epoch > epoch)])
        branch.saved = parts_at, tuple(each for each in changes if each.epoch <= epoch)
        branch.followed = self.followed
        if branch.timeline.checkpoints:
            branch._earlier_curves = self._earlier_curves
        return branch

    def follow(self, critter_id: int | None) -> None:
        if critter_id is not None:
            self.model.critter(critter_id)
        self.followed = critter_id
        self.show_all()

    def note_saved(self) -> None:
        self.saved = self.model.epoch, self.model.edits

    def snapshot(self) -> Snapshot:
        """It is a GaleError if the followed critter is not alive."""
        model, picture = self.model, self.model.observer.picture()
        return Snapshot(
            self.scenario,
            model.seed,
            model.epoch,
            max(self.horizon, model.epoch),
            model.parameters,
            self._first_parameters,
            model.changes,
            model.planned,
            picture,
            self._whole(picture.curves),
            tuple(each for each in self.feed if self.followed in (None, each.mover, each.other)),
            None if self.followed is None else Portrait.of(model.critter(self.followed)),
            self._at_risk(),
        )

    @property
    def _tail(self) -> int:
        return 1 + MOVES_OVERHEARD // (1 + self.model.population)

    def _at_risk(self) -> bool:
        epoch, changes = self.saved
        model, since = self.model, self.model.epoch - epoch
        is_long = since >= LONG_RUN_EPOCHS or since * model.initial_critters >= LONG_RUN_MOVES
        return is_long or model.edits != changes

    def _whole(self, curves: dict[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
        if (earlier := self._earlier_curves) is None:
            return curves
        later = curves["epoch"] > earlier["epoch"][-1]
        return {name: np.concatenate([earlier[name], curves[name][later]]) for name in CURVES}


def _read_curves(folder: Path, model: GaleModel, every: int) -> dict[str, NDArray[Any]] | None:
    """A run folder's world has no earlier rows, so its trends come from the tables beside it."""
    epoch, vocabulary = model.epoch, model.vocabulary

    def read(table: str, columns: Sequence[str]) -> NDArray[Any]:
        rows = pl.scan_csv(folder / table, glob=False, infer_schema=False)
        if "gene_intelligibility" not in rows.collect_schema():  # as in format 1
            rows = rows.with_columns(gene_intelligibility=None)
        return (
            rows.select(pl.col("epoch", *columns).cast(pl.Float64))
            .gather_every(1 + epoch // every // MAX_ROWS)
            .filter(pl.col("epoch") < epoch)
            .head(MAX_ROWS + 1)
            .collect(engine="streaming")
            .to_numpy()
        )

    epochs, *figures, speakers = CURVES
    try:
        metrics = read("metrics.csv", figures)
        stats = read("stats.csv", [f"speakers_{pair}" for pair in vocabulary.pairs])
    except (OSError, pl.exceptions.PolarsError):
        return None  # the trends start from here
    if not len(metrics) or not np.array_equal(metrics[:, 0], stats[:, 0]):
        return None
    curves = dict(zip([epochs, *figures], metrics.T, strict=True))
    return curves | {speakers: stats[:, 1:].reshape(-1, *vocabulary.shape)}
