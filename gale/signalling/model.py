"""A signalling game as a Mesa model. An epoch is one play."""

import logging
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from gale.chance import seeded
from gale.files import Arrays
from gale.plays import GameOfPlays, MetricsExporter, figure
from gale.record import Change, Plan
from gale.signalling import storage
from gale.signalling.code import Code, Names
from gale.signalling.engine import ENGINE_VERSION
from gale.signalling.engine.driver import COUNTS, Driver
from gale.signalling.engine.setup import new_table
from gale.signalling.engine.state import LATEST_PLAYS, LAWS
from gale.signalling.parameters import Parameters

SLOW_CALLS = 1000  # about ten seconds


class Play(NamedTuple):
    epoch: int
    sender: int  # from 1
    receiver: int
    state: str
    message: str
    act: str


class SignallingModel(GameOfPlays):
    """Nature draws a state, a sender signals, and a receiver acts. Both gain if the act fits.

    >>> model = SignallingModel(rng=1, states=3)
    >>> model.run(100_000, every=1000)
    >>> model.code.outcome in ("signalling system", "partial pooling")
    True
    """

    name = Parameters.game
    engine_version = ENGINE_VERSION
    Parameters = Parameters
    counts, attempts = COUNTS, "plays"

    expected_success = figure("expected_success", "Chance that the receiver would name the state.")
    held_out_success = figure("held_out_success", "The same for states that never come up.")

    @property
    def epoch(self) -> int:
        return self._driver.epoch

    @cached_property
    def names(self) -> Names:
        return Names(self.parameters)

    @property
    def code(self) -> Code:
        """What the players would now do."""
        reading = self._driver.read()[0]
        outcome = next(name for name in Parameters.fates if reading[name]).replace("_", " ")
        return Code.of(self.names, self._driver.table, self._driver.census, outcome)

    @property
    def latest_plays(self) -> list[Play]:
        """Up to 16, with the latest last."""
        names, epochs = self.names, range(max(1, self.epoch - LATEST_PLAYS + 1), self.epoch + 1)
        plays = self._driver.table.plays[np.array(epochs, int) % LATEST_PLAYS].tolist()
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

    def exporter(self, plan: Plan) -> MetricsExporter:
        exporter = MetricsExporter(self, plan)
        if plan.epochs // plan.every > SLOW_CALLS * self._driver.rows_per_call:
            _warn_of_slow_rows()
        return exporter

    def _begin(self) -> None:
        self._driver = Driver(new_table(self.parameters, seeded(self.seed)))
        self.logbook = self._driver.logbook
        self._enact()

    def _restore(self, arrays: Arrays) -> None:
        self._begin()
        storage.fill(self._driver, arrays, self.parameters)

    def _arrays(self) -> Arrays:
        return storage.to_arrays(self._driver)

    def _advance(self, until: int, every: int) -> None:
        self._driver.advance(until, every)

    def _enact(self) -> None:
        for name in LAWS.names or ():
            self._driver.table.laws[name] = getattr(self.parameters, name)

    def _apply(self, change: Change) -> None:
        super()._apply(change)
        self._enact()


@cache
def _warn_of_slow_rows() -> None:
    logging.getLogger("gale").warning(
        "Each row weighs every state against every message, which is slow in so large a game. "
        "A larger --every would be much faster."
    )
