"""One watched run of any game: its timeline, and what of it is saved."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from gale import GaleError
from gale.experiments.run_folder import RECORD
from gale.experiments.scenario import Scenario
from gale.experiments.timeline import MAX_ROWS, Timeline
from gale.files import read_record
from gale.games import load_run
from gale.record import Change, Export, RunRecord
from gale.settings import GameParameters

from ..text import printable
from .snapshot import Curves, chosen_parameters

LONG_RUN_EPOCHS = 1000
KINDS = {
    "exchange": "world_session:WorldSession",
    "signalling": "code_session:CodeSession",
    "guessing": "grammar_session:GrammarSession",
}


class Session(ABC):
    followed: int | None = None

    def __init__(self, timeline: Timeline[Any], scenario: str, horizon: int = 0) -> None:
        self.timeline, self.scenario = timeline, scenario
        self.horizon = horizon  # the scenario's length, or the latest epoch before a rewind
        self.saved: tuple[int, tuple[Change, ...]] = (0, ())
        self._first_parameters = self.model.Parameters.parse(self.model.record.parameters)
        self._earlier_curves: Curves | None = None
        self.model.make_due_changes()

    @staticmethod
    def of(timeline: Timeline[Any], scenario: str, horizon: int = 0) -> "Session":
        """Of the kind that its game needs."""
        kind: type[Session] = resolve_name(f"{__package__}.{KINDS[timeline.model.name]}")
        return kind(timeline, scenario, horizon)

    @staticmethod
    def of_scenario(
        scenario: Scenario, name: str, seed: int | None, overrides: Mapping[str, Any]
    ) -> "Session":
        return Session.of(Timeline(scenario.build(seed, **overrides)), name, scenario.epochs)

    @staticmethod
    def of_saved_run(path: Path) -> "Session":
        model = load_run(path)
        export = model.record.export
        session = Session.of(Timeline(model), export.scenario if export else path.stem, model.epoch)
        session.timeline.take_checkpoint()
        session.note_saved()
        folder = path if path.is_dir() else path.parent
        # A run folder's world has no earlier rows, but the tables beside it do.
        if export and _holds_the_run(folder, model.record):
            with suppress(OSError, pl.exceptions.PolarsError):
                curves = session._read_curves(folder)
                session._earlier_curves = curves if curves and len(curves["epoch"]) else None
            _warn_of_short_tables(folder, export)
        return session

    @abstractmethod
    def advance(self, until: int) -> None:
        """Run toward an epoch for a moment."""

    @abstractmethod
    def show_next(self) -> bool:
        """Go on by one conversation, or by an epoch. Returns whether anything was said."""

    @abstractmethod
    def snapshot(self) -> Any: ...

    @abstractmethod
    def _read_curves(self, folder: Path) -> Curves | None: ...

    def follow(self, number: int | None) -> None:
        """Show one of the players in detail."""
        raise GaleError("This game has nobody to follow.")

    @property
    def model(self) -> Any:
        return self.timeline.model

    @property
    def size(self) -> int:
        """Of whatever can grow in a run, and take more memory."""
        return 0

    @property
    def chosen_parameters(self) -> GameParameters:
        return chosen_parameters(self._first_parameters, self.model.changes)

    def branch(self, epoch: int, lead: int = 0) -> Self:
        """A session that, once advanced to an earlier epoch, is this one as it was then."""
        timeline = self.timeline.branch(epoch, lead)
        branch = type(self)(timeline, self.scenario, max(self.horizon, self.model.epoch))
        saved_epoch, changes = self.saved
        parts_at = min([saved_epoch, *(each.epoch for each in changes if each.epoch > epoch)])
        branch.saved = parts_at, tuple(each for each in changes if each.epoch <= epoch)
        branch.followed = self.followed
        if branch.timeline.checkpoints:
            branch._earlier_curves = self._earlier_curves
        return branch

    def note_saved(self) -> None:
        self.saved = self.model.epoch, self.model.edits

    def _common(self, curves: Curves) -> dict[str, Any]:
        """The fields of every game's snapshot."""
        model = self.model
        if earlier := self._earlier_curves:
            later = curves["epoch"] > earlier["epoch"][-1]
            curves = {
                name: np.concatenate([earlier[name], curves[name][later]]) for name in earlier
            }
        return {
            "scenario": self.scenario,
            "seed": model.seed,
            "epoch": model.epoch,
            "running": model.running,
            "horizon": max(self.horizon, model.epoch),
            "parameters": model.parameters,
            "first_parameters": self._first_parameters,
            "changes": model.changes,
            "planned": model.planned,
            "curves": curves,
            "at_risk": self._is_long(model.epoch - self.saved[0]) or model.edits != self.saved[1],
        }

    def _is_long(self, epochs: int) -> bool:
        return epochs >= LONG_RUN_EPOCHS

    def _read_thinned(self, table: Path, columns: Sequence[str]) -> NDArray[Any]:
        """The epochs before this one, and some columns. One that an older format lacks is NaN."""
        rows = pl.scan_csv(table, glob=False, infer_schema=False)
        missing = set(columns) - set(rows.collect_schema())
        return (
            rows.with_columns(**dict.fromkeys(missing))
            .select(pl.col("epoch", *columns).cast(pl.Float64))
            .gather_every(1 + self.model.epoch // self.model.record.export.plan.every // MAX_ROWS)
            .filter(pl.col("epoch") < self.model.epoch)
            .head(MAX_ROWS + 1)
            .collect(engine="streaming")
            .to_numpy()
        )


def _holds_the_run(folder: Path, ours: RunRecord) -> bool:
    """A world may have been copied into another run's folder."""
    try:
        theirs = read_record(folder / RECORD)
    except GaleError:
        return True  # nothing says otherwise
    if not (is_ours := ours.agrees_with(theirs)):
        logging.getLogger("gale").warning(
            f"The tables in {printable(folder)} are of another run, so the curves leave them out."
        )
    return is_ours


def _warn_of_short_tables(folder: Path, export: Export) -> None:
    for name in sorted({"metrics.csv", "stats.csv"} & export.files.keys()):
        path = folder / name
        if not path.is_file() or path.stat().st_size < export.files[name].size:
            what = "is shorter than when it was written" if path.exists() else "is missing"
            logging.getLogger("gale").warning(f"{printable(path)} {what}, so curves may have gaps.")
