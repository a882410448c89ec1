"""A game's readings as the rows of `metrics.csv`."""

import logging
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.arrays import Records
from gale.errors import GaleError
from gale.game import Game, Rows
from gale.record import Plan
from gale.signalling.engine.census import READING
from gale.signalling.engine.driver import Driver

ROWS_PER_BATCH = 30_000
SLOW_CALLS = 1000  # about ten seconds


class MetricsExporter:
    def __init__(self, model: Game, driver: Driver, plan: Plan) -> None:
        for option, wanted in plan:
            if wanted is True:
                raise GaleError(f"--{option.replace('_', '-')} is only for the exchange world.")
        if plan.epochs // plan.every > SLOW_CALLS * driver.rows_per_call:
            _warn_of_slow_rows()
        self._model, self._driver, self._every = model, driver, plan.every
        self.patterns = ["metrics.csv"]
        self.memory: dict[str, Any] = {}

    def advance(self, until: int) -> Rows:
        model, driver = self._model, self._driver
        model.advance(min(until, model.epoch + ROWS_PER_BATCH * self._every), self._every)
        rows = metrics(driver.readings)
        driver.keep_only_last_reading()
        return [("metrics.csv", rows)] * bool(len(rows["epoch"]))

    def now(self) -> Rows:
        return [("metrics.csv", metrics(self._driver.readings[-1:], self._driver.read()))]


def metrics(*parts: Records) -> dict[str, NDArray[Any]]:
    """A row for each reading but the first, which is where the counts start."""
    readings = np.concatenate(parts, dtype=READING)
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


@cache
def _warn_of_slow_rows() -> None:
    logging.getLogger("gale").warning(
        "Each row weighs every state against every message, which is slow in so large a game. "
        "A larger --every would be much faster."
    )
