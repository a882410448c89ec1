"""What every game offers, so that running, saving, replaying and exporting are written once."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self, TypeAlias

import mesa
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gale.errors import GaleError
from gale.files import Arrays, read_record, reading_world, write_world
from gale.mesa_support import BulkModel, MetricsCollector, skip_steps
from gale.record import FORMAT_VERSION, Change, Export, Plan, RunRecord
from gale.settings import GameParameters, Seed

# A column is an array, or for text the codes and the names that they stand for. −1 is none.
Column: TypeAlias = NDArray[Any] | tuple[NDArray[Any], tuple[str, ...]]
Table: TypeAlias = Mapping[str, Column]
Rows: TypeAlias = Iterable[tuple[str, Table | bytes]]  # a file's name, and what to add to it

MAX_ROWS_IN_MEMORY = 5_000_000
SECONDS_PER_BATCH = 0.05  # of an exporter's rows


class Exporter(ABC):
    """Turns a running game into rows of files."""

    patterns: list[str]  # match the name of every file that it writes
    memory: dict[str, Any]  # saved with the world, and set again when the run is resumed

    @abstractmethod
    def advance(self, until: int) -> Rows:
        """Run a fraction of a second's work toward an epoch, and give the rows that fell due."""

    @abstractmethod
    def now(self) -> Rows:
        """The rows of the current epoch, for the start and the end of a run."""

    def ending(self) -> Iterable[tuple[str, bytes]]:
        """Whole files about the last epoch, which a longer run replaces."""
        return []


class Game(BulkModel, ABC):
    """A Mesa model whose history follows from its seed, its parameters and its log of changes.

    `random` and `rng` are there for the user's own code. The game never draws from them.
    """

    name: ClassVar[str]
    engine_version: ClassVar[int]
    Parameters: ClassVar[type[GameParameters]]
    counts: ClassVar[tuple[str, ...]]  # the metrics that are sums since the row before
    attempts: ClassVar[str]  # the count of which success is a share

    def __init__(self, *, rng: Any = None, **parameters: Any) -> None:
        given = self.Parameters.parse(self.Parameters.with_files(parameters, Path()))
        record = RunRecord(
            engine_version=self.engine_version,
            model=self.name,
            seed=_seed_from(rng),
            parameters=given.model_dump(),
            planned=given.timed_changes(),
        )
        self._adopt(record, given)
        self._begin()

    def __init_subclass__(cls) -> None:
        # Mesa's users read and set parameters as attributes, as in `model.fecundity = 0.01`.
        if "Parameters" in vars(cls):
            for name in cls.Parameters.model_fields:
                setattr(cls, name, _parameter_attribute(name))

    # What a game provides.

    @property
    @abstractmethod
    def epoch(self) -> int: ...

    @abstractmethod
    def rows(self) -> dict[str, NDArray[Any]]:
        """The columns of `metrics.csv`: the rows taken so far, ending with the current epoch's."""

    @abstractmethod
    def corpus(self) -> pd.DataFrame:
        """The language of now: a `message` column, and one for each attribute of its meaning."""

    @abstractmethod
    def exporter(self, plan: Plan) -> Exporter: ...

    @abstractmethod
    def thin_rows(self, every: int) -> None:
        """Merge the rows so far, leaving those at multiples of `every`."""

    @abstractmethod
    def _begin(self) -> None:
        """Make epoch 0 from the seed and the parameters."""

    @abstractmethod
    def _restore(self, arrays: Arrays) -> None:
        """Take the state from a file's arrays, and raise an error unless they make a world."""

    @abstractmethod
    def _arrays(self) -> Arrays: ...

    @abstractmethod
    def _advance(self, until: int, every: int) -> None:
        """Run toward an epoch for a moment, with a row at each multiple of `every`."""

    @abstractmethod
    def _keep_row(self) -> None: ...

    @abstractmethod
    def _apply(self, change: Change) -> None:
        """Carry out a change. New parameters are already in `parameters`."""

    # What a game gets.

    @property
    def seed(self) -> int:
        return self._record.seed

    @property
    def parameters(self) -> Any:
        """The parameters now in force."""
        return self._parameters

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(self._record.changes)

    @property
    def edits(self) -> tuple[Change, ...]:
        """The changes that a user made, and not a timed event."""
        return tuple(change for change in self._record.changes if not change.timed)

    @property
    def planned(self) -> tuple[Change, ...]:
        """The changes that are still to come: timed events, and those of a run being repeated."""
        return tuple(self._record.planned)

    @property
    def record(self) -> RunRecord:
        """Enough to repeat the run up to now."""
        now = {"epoch": self.epoch, "format_version": FORMAT_VERSION}
        return self._record.model_copy(update=now, deep=True)

    @property
    def max_rows(self) -> int:
        """That one call of `run` may keep in memory."""
        return MAX_ROWS_IN_MEMORY

    @property
    def metrics(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows())

    @cached_property
    def datacollector(self) -> mesa.DataCollector:
        return MetricsCollector(self)

    def step(self) -> None:
        """One epoch, with a row."""
        self.make_due_changes()
        self._advance(self.epoch + 1, 1)
        self.make_due_changes()

    def run(self, epochs: int, every: int = 1) -> None:
        """Many epochs at full speed, with a row at each multiple of `every` and at the end."""
        plan = Plan.parse({"epochs": epochs, "every": every})
        _check_rows(plan, self.max_rows)
        until = self.epoch + plan.epochs
        while self.running and self.epoch < until:
            self.advance(until, plan.every)
        self._keep_row()
        self.make_due_changes()

    def advance(self, until: int, every: int) -> None:
        """Run toward an epoch for a few hundredths of a second, for loops that report progress."""

        def take(steps: int) -> None:
            before = self.epoch
            try:
                self._advance(before + steps, every)
            finally:
                self.steps += self.epoch - before

        self.make_due_changes()
        if planned := self._record.planned:
            until = min(until, planned[0].epoch)
        if self._in_step:  # a subclass's step(), which Mesa counts once however much it runs
            self._advance(until, every)
        else:
            skip_steps(self, until - self.epoch, take)

    def plan(self, changes: Iterable[Change]) -> None:
        """Have changes made as the run gets to their epochs, after any that are planned already."""
        self._record.planned = sorted([*self.planned, *changes], key=lambda change: change.epoch)
        self.make_due_changes()

    def make_due_changes(self) -> None:
        """Make the planned changes of this epoch, which otherwise wait until the run goes on."""
        planned = self._record.planned
        while planned and planned[0].epoch <= self.epoch:
            change = planned.pop(0)  # first, so that one that cannot be made does not end the run
            self._enter(change.model_copy(update={"epoch": self.epoch}))

    def change(self, **parameters: Any) -> None:
        """Change parameters from the next epoch on, and record it."""
        self._make("parameters", **self._parameters.change_details(parameters))

    def save(self, path: str | PathLike[str], export: Export | None = None) -> None:
        """Save the whole world. A file that is there is replaced only once the new one is whole."""
        self._record.export = export or self._record.export
        write_world(Path(path), self.record, self._arrays())

    @classmethod
    def load(cls, path: str | PathLike[str], **functions: Callable[..., Any]) -> Self:
        """Open a saved world or a run folder. Pass any function that it was made with."""
        with reading_world(Path(path)) as (record, arrays):
            return cls.restored(record.supplied(functions), arrays)

    def state(self) -> Arrays:
        """A copy of the world's arrays, for `restored`."""
        return {name: array.copy() for name, array in self._arrays().items()}

    def copy(self) -> Self:
        """A model that goes on as this one would, and leaves it alone."""
        return self.restored(self.record, self._arrays())

    @classmethod
    def restored(cls, record: RunRecord, arrays: Arrays | None = None) -> Self:
        """The model of a record: from the arrays of its epoch, or at epoch 0 from its seed."""
        if record.model != cls.name:
            raise GaleError(f"The run is of the model {record.model!r}, not {cls.name!r}.")
        if record.engine_version > cls.engine_version:
            raise GaleError(
                f"The run was made by engine {record.engine_version}, which is newer than this "
                f"one, {cls.engine_version}. Upgrade GALE."
            )
        model = cls.__new__(cls)
        model._adopt(record, cls.Parameters.parse(record.parameters))
        for change in record.changes:
            model._follow_parameters(change)
        model._begin() if arrays is None else model._restore(arrays)
        if model.epoch != record.epoch:
            raise ValueError("its epoch is not its record's")
        skip_steps(model, model.epoch, lambda steps: setattr(model, "steps", steps))
        return model

    def replay(self, epoch: int | None = None, every: int = 1) -> Self:
        """A new model: this one as it was at an earlier epoch, with the changes made up to then."""
        return self.repeat(self.record, epoch, every)

    @classmethod
    def repeat(
        cls,
        run: RunRecord | str | PathLike[str],
        epoch: int | None = None,
        every: int = 1,
        **functions: Callable[..., Any],
    ) -> Self:
        """Run a record, a `run.json`, a `world.npz` or a run folder again from its seed."""
        record = run if isinstance(run, RunRecord) else read_record(Path(run))
        plan = Plan.parse({"epochs": record.epoch if epoch is None else epoch, "every": every})
        model = cls.restored(record.supplied(functions).retracing(plan.epochs))
        model.run(plan.epochs, plan.every)
        return model

    def _adopt(self, record: RunRecord, parameters: GameParameters) -> None:
        BulkModel.__init__(self, record.seed)
        self._record, self._parameters = record, parameters

    def _make(self, action: str, /, **details: Any) -> None:
        self._enter(Change(epoch=self.epoch, action=action, details=details))

    def _enter(self, change: Change) -> None:
        self._follow_parameters(change)
        self._apply(change)
        self._record.changes.append(change)

    def _follow_parameters(self, change: Change) -> None:
        if change.action == "parameters":
            self._parameters = self._parameters.changed(change.details)


def _parameter_attribute(name: str) -> property:
    return property(
        lambda model: getattr(model.parameters, name),
        lambda model, value: model.change(**{name: value}),
    )


def _seed_from(rng: Any) -> int:
    """One whole number to record, from anything that Mesa takes as `rng`."""
    if rng is None:
        return secrets.randbits(32)
    if isinstance(rng, np.random.Generator | np.random.BitGenerator | np.random.SeedSequence):
        return int(np.random.default_rng(rng).integers(2**63))
    return Seed.parse({"seed": rng}).seed


def _check_rows(plan: Plan, limit: int) -> None:
    if (rows := plan.epochs // plan.every) > limit:
        raise GaleError(
            f"That would keep {rows:,} rows in memory, and the limit is {limit:,}. "
            "Give a larger `every`, or stream them to disk with `gale run`."
        )
