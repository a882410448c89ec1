"""A signalling game as a Mesa model. An epoch is one play."""

import logging
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gale.arrays import Records, enlarged
from gale.chance import seeded
from gale.errors import GaleError
from gale.files import Arrays
from gale.game import Game, Rows
from gale.record import Change, Plan
from gale.signalling.code import Code, Names
from gale.signalling.engine import ENGINE_VERSION
from gale.signalling.engine.census import READING, Census
from gale.signalling.engine.driver import new_table, read_game, run_with_readings
from gale.signalling.engine.state import LATEST_PLAYS, LAWS, RECENT_PLAYS
from gale.signalling.parameters import Parameters

OUTCOMES = ("signalling_system", "partial_pooling", "total_pooling")
WORK_PER_CALL = 8_000_000  # weights; Python answers Ctrl-C only between calls
SLOW_CALLS = 1000  # about ten seconds


class Play(NamedTuple):
    epoch: int
    sender: int  # from 1
    receiver: int
    state: str
    message: str
    act: str


@cache
def _warn_of_slow_rows() -> None:
    logging.getLogger("gale").warning(
        "Each row weighs every state against every message, which is slow in so large a game. "
        "A larger --every would be much faster."
    )


def _figure(name: str, doc: str) -> property:
    return property(lambda model: float(model._read()[name][0]), doc=doc)


class SignallingModel(Game):
    """Nature draws a state, a sender signals, and a receiver acts. Both gain if the act fits.

    >>> model = SignallingModel(rng=1, states=3)
    >>> model.run(100_000, every=1000)
    >>> model.code.outcome in ("signalling system", "partial pooling")
    True
    """

    name = "signalling"
    engine_version = ENGINE_VERSION
    Parameters = Parameters
    counts, attempts, fates = ("plays", "successes"), "plays", OUTCOMES
    _readings: Records
    _taken: NDArray[np.int64]  # an array, so that the kernel's count survives an interrupt

    recent_success = _figure("recent_success", "Share of the last 1,000 plays that succeeded.")
    expected_success = _figure("expected_success", "Chance that the receiver would name the state.")
    held_out_success = _figure("held_out_success", "The same for states that never come up.")

    @property
    def epoch(self) -> int:
        return int(self._table.now["epoch"])

    @cached_property
    def names(self) -> Names:
        return Names(self.parameters)

    @property
    def code(self) -> Code:
        """What the players would now do."""
        reading = self._read()[0]
        outcome = next(name for name in OUTCOMES if reading[name]).replace("_", " ")
        return Code.of(self.names, self._table, self._census, outcome)

    @property
    def latest_plays(self) -> list[Play]:
        """Up to 16, with the latest last."""
        names, epochs = self.names, range(max(1, self.epoch - LATEST_PLAYS + 1), self.epoch + 1)
        plays = self._table.plays[np.array(epochs, int) % LATEST_PLAYS].tolist()
        return [
            Play(
                epoch,
                sender + 1,
                receiver + 1,
                names.states[state],
                names.message(said),
                names.states[act],
            )
            for epoch, (sender, receiver, state, act, said) in zip(epochs, plays, strict=True)
        ]

    def corpus(self) -> pd.DataFrame:
        """The likeliest message for each state in play."""
        code = self.code
        return self.names.attributes.assign(message=code.table["message"].array)[code.chances > 0]

    def rows(self) -> dict[str, NDArray[Any]]:
        kept = self._readings[: self._taken[0]]
        now = self._read()[: int(kept["epoch"][-1] < self.epoch)]
        return _metrics(np.concatenate([np.zeros(1, READING), kept, now], dtype=READING))

    def exporter(self, plan: Plan) -> "MetricsExporter":
        for option, wanted in plan:
            if wanted is True:
                raise GaleError(f"--{option.replace('_', '-')} is only for the exchange world.")
        if plan.epochs // plan.every > SLOW_CALLS * self._stints[1]:
            _warn_of_slow_rows()
        return MetricsExporter(self, plan.every)

    def thin_rows(self, every: int) -> None:
        kept = self._readings[: self._taken[0]]
        self._keep(kept[(kept["epoch"] % every == 0) | (np.arange(len(kept)) == 0)])

    def _begin(self) -> None:
        self._table = new_table(self.parameters, seeded(self.seed))
        self._census = Census.of(self._table)
        self._enact()
        self._keep(self._read())
        self._advance(0, 1)  # compile now, not in the middle of a run

    def _restore(self, arrays: Arrays) -> None:
        """Compiled code checks no index, so this refuses anything that would lead it astray."""
        self._begin()
        table, in_play = self._table, self._table.lineup.copy()
        self._keep(np.zeros(len(arrays["readings.epoch"]), READING))
        for name, view in self._arrays().items():
            if (saved := arrays[name]).shape != view.shape:
                raise ValueError(f"wrong {name}")
            np.copyto(view, saved, casting="safe")
        plays, given = table.plays, self.parameters
        checks = {
            "weights": all(
                (side.weights > 0).all() and np.isfinite(side.weights).all()
                for side in (table.senders, table.receivers)
            ),
            "signals": given.first_signals <= table.now["signals"] <= given.most_signals,
            "lineup": np.array_equal(np.sort(table.lineup), in_play),
            "plays": np.isin([plays["state"], plays["act"]], range(given.state_count)).all(),
            "rows": self._taken[0] > 0 and 0 <= table.now["recent_at"] < RECENT_PLAYS,
        }
        for what, is_right in checks.items():
            if not is_right:
                raise ValueError(f"wrong {what}")

    def _arrays(self) -> Arrays:
        table = self._table
        records = {
            "now": table.now[...],
            "plays": table.plays,
            "readings": self._readings[: self._taken[0]],
        }
        return {
            **{name: getattr(table, name) for name in ("rng", "lineup", "recent")},
            **{
                f"{side}.{name}": each
                for side in ("senders", "receivers")
                for name, each in getattr(table, side)._asdict().items()
            },
            **{
                f"{name}.{field}": each[field]
                for name, each in records.items()
                for field in each.dtype.names
            },
        }

    def _advance(self, until: int, every: int) -> None:
        taken = int(self._taken[0])
        if taken == len(self._readings):
            self._readings = enlarged(self._readings, 2 * taken + 128)
        plays, rows = self._stints
        room = self._readings[: taken + rows]
        run_with_readings(
            self._table, self._census, room, self._taken, min(until, self.epoch + plays), every
        )

    @cached_property
    def _stints(self) -> tuple[int, int]:
        """The plays, and the rows, that take a few hundredths of a second."""
        given, (sender, receiver) = self.parameters, self.parameters.shapes
        play = sender[1] * receiver[1] * (sender[3] + receiver[3] + given.distractors)
        row = given.pairs * given.state_count * given.message_count * (sender[1] + receiver[1])
        return 1 + WORK_PER_CALL // play, 1 + WORK_PER_CALL // row

    def _read(self) -> Records:
        read_game(self._table, self._census, reading := np.zeros(1, READING), 0)
        return reading

    def _keep(self, readings: Records) -> None:
        self._readings, self._taken = readings, np.array([len(readings)])

    def _keep_row(self) -> None:
        if self._readings["epoch"][self._taken[0] - 1] < self.epoch:
            self._keep(
                np.concatenate([self._readings[: self._taken[0]], self._read()], dtype=READING)
            )

    def _enact(self) -> None:
        for name in LAWS.names or ():
            self._table.laws[name] = getattr(self.parameters, name)

    def _apply(self, change: Change) -> None:
        if change.action != "parameters":
            raise GaleError(f"A signalling game has no change {change.action!r}.")
        self._enact()


class MetricsExporter:
    ROWS_PER_BATCH = 30_000

    def __init__(self, model: SignallingModel, every: int) -> None:
        self._model, self._every = model, every
        self.patterns = ["metrics.csv"]
        self.memory: dict[str, Any] = {}

    def advance(self, until: int) -> Rows:
        model = self._model
        model.advance(min(until, model.epoch + self.ROWS_PER_BATCH * self._every), self._every)
        readings = model._readings[: model._taken[0]].copy()
        model._readings[0], model._taken[0] = readings[-1], 1  # where the next row's counts start
        return [("metrics.csv", _metrics(readings))] * (len(readings) > 1)

    def now(self) -> Rows:
        model = self._model
        last = model._readings[: model._taken[0]][-1:]
        return [("metrics.csv", _metrics(np.concatenate([last, model._read()], dtype=READING)))]


def _metrics(readings: Records) -> dict[str, NDArray[Any]]:
    """A row for each reading but the first, which is where the counts start."""
    rows, plays, successes = (
        readings[1:],
        np.diff(readings["epoch"]),
        np.diff(readings["successes"]),
    )
    with np.errstate(invalid="ignore"):
        return {
            "epoch": rows["epoch"],
            "plays": plays,
            "successes": successes,
            "success": successes / plays,
            "cumulative_success": rows["successes"] / rows["epoch"],
            **{name: rows[name] for name in (READING.names or ())[2:]},
        }
