"""Turns a running exchange world into the rows of a run folder's files."""

from time import monotonic
from typing import TYPE_CHECKING

import numpy as np

from gale.exchange import classic_files, tables
from gale.exchange.engine.driver import Driver
from gale.exchange.engine.state import CRITTER, Records
from gale.record import Plan

if TYPE_CHECKING:
    from gale.exchange.model import GaleModel
    from gale.game import Rows

# Enough rows that a call to the CSV writer costs little, and few enough to stay in cache.
ROWS_PER_BATCH = 8192
CRITTERS_PER_BATCH = 30_000
SECONDS_PER_BATCH = 0.05


class ExchangeExporter:
    def __init__(self, model: "GaleModel", driver: Driver, plan: Plan) -> None:
        self._model, self._driver, self._plan = model, driver, plan
        self._per_critter = plan.critter_stats or plan.classic_files
        self.patterns = ["metrics.csv", "stats.csv"]
        self.patterns += ["critters.csv"] * plan.critter_stats
        self.patterns += ["conversations.csv"] * plan.conversations
        self.patterns += classic_files.PATTERNS * plan.classic_files
        if plan.classic_files and not model.epoch:
            classic_files.check_size(model.population, plan.epochs // plan.every)

    def advance(self, until: int) -> "Rows":
        model, driver, every = self._model, self._driver, self._plan.every
        until = min(until, model.epoch + ROWS_PER_BATCH * every)
        deadline, rolls, room = monotonic() + SECONDS_PER_BATCH, [], CRITTERS_PER_BATCH
        with driver.taking_minutes(self._plan.conversations):
            while model.running and model.epoch < until and room > 0 and monotonic() < deadline:
                next_row = (model.epoch // every + 1) * every
                model.advance(min(until, next_row) if self._per_critter else until, every)
                if self._per_critter and model.epoch == next_row:
                    rolls.append(driver.roll_call())
                    room -= model.population
            yield from self._rows(driver.readings, rolls, driver.minutes)
        driver.forget_readings()

    def now(self) -> "Rows":
        driver = self._driver
        readings = np.concatenate([driver.readings[-1:], driver.read()])
        return self._rows(
            readings, [driver.roll_call()] if self._per_critter else [], driver.minutes
        )

    def _rows(self, readings: Records, rolls: list[Records], minutes: Records) -> "Rows":
        if self._plan.conversations:
            yield "conversations.csv", tables.conversations(minutes)
        if len(readings) == 1:
            return
        stats = tables.stats(readings)
        yield "metrics.csv", tables.metrics(readings)
        yield "stats.csv", stats
        if self._plan.critter_stats:
            epochs = np.repeat(stats["epoch"], [len(roll) for roll in rolls])
            yield "critters.csv", tables.critters(epochs, np.concatenate(rolls, dtype=CRITTER))
        if self._plan.classic_files:
            grid_size = self._driver.world.grid.shape
            yield from classic_files.rows(stats, rolls, grid_size, self._plan.every)
