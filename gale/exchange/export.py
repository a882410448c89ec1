"""Turns a running exchange world into the rows of a run folder's files."""

from time import monotonic
from typing import TYPE_CHECKING, Any

import numpy as np

from gale.analysis.lineage import Lineage
from gale.arrays import Records
from gale.exchange import classic_files, tables
from gale.exchange.dialects import dialects_over_time
from gale.exchange.engine.driver import Driver
from gale.exchange.engine.readings import Readings, joined
from gale.exchange.engine.rolls import Register
from gale.game import SECONDS_PER_BATCH, Exporter, Rows
from gale.record import Plan

if TYPE_CHECKING:
    from gale.exchange.model import GaleModel

# Enough rows that a call to the CSV writer costs little, and few enough to stay in cache.
PAIRS_PER_BATCH = 36 * 8192
LEAST_ROWS_PER_BATCH = 1024  # the writer also takes time for each column
CRITTERS_PER_BATCH = 30_000
DIALECT_COST = 4  # times that of writing a critter's row


class ExchangeExporter(Exporter):
    def __init__(self, model: "GaleModel", driver: Driver, plan: Plan) -> None:
        self._model, self._driver, self._plan = model, driver, plan
        self._per_critter = plan.critter_stats or plan.classic_files or plan.dialects
        self.memory: dict[str, Any] = {}
        self.patterns = ["metrics.csv", "stats.csv"]
        self.patterns += ["critters.csv"] * plan.critter_stats
        self.patterns += ["conversations.csv"] * plan.conversations
        self.patterns += ["dialects.csv"] * plan.dialects
        self.patterns += classic_files.PATTERNS * plan.classic_files
        if plan.classic_files and not model.epoch:
            classic_files.check_size(model.population, plan.epochs // plan.every)

    def advance(self, until: int) -> Rows:
        model, driver, every = self._model, self._driver, self._plan.every
        rows = max(LEAST_ROWS_PER_BATCH, PAIRS_PER_BATCH // len(model.vocabulary.pairs))
        until = min(until, model.epoch + rows * every)
        deadline, room = monotonic() + SECONDS_PER_BATCH, CRITTERS_PER_BATCH
        rolls = Register(driver.living())
        with driver.taking_minutes(self._plan.conversations):
            while model.running and model.epoch < until and room > 0 and monotonic() < deadline:
                next_row = (model.epoch // every + 1) * every
                model.advance(min(until, next_row) if self._per_critter else until, every)
                if self._per_critter and model.epoch == next_row:
                    rolls.add(driver.living())
                    room -= self._cost_of(rolls.sizes[-1])
            yield from self._rows(driver.readings, rolls, driver.minutes)
        driver.forget_readings()

    def now(self) -> Rows:
        driver = self._driver
        readings = joined(driver.readings.at(slice(-1, None)), driver.read())
        rolls = Register(driver.living())
        if self._per_critter:
            rolls.add(driver.living())
        return self._rows(readings, rolls, driver.minutes)

    def _cost_of(self, critters: int) -> int:
        """In rows of critters.csv."""
        plan = self._plan
        return critters * (1 + DIALECT_COST * plan.dialects + critters // 15 * plan.classic_files)

    def _rows(self, readings: Readings, rolls: Register, minutes: Records) -> Rows:
        vocabulary = self._model.vocabulary
        if self._plan.conversations:
            yield "conversations.csv", tables.conversations(vocabulary, minutes)
        if len(readings.figures) == 1:
            return
        stats = tables.stats(vocabulary, readings)
        yield "metrics.csv", tables.metrics(readings.figures)
        yield "stats.csv", stats
        if self._plan.critter_stats:
            epochs = np.repeat(stats["epoch"], rolls.sizes)
            yield "critters.csv", tables.critters(vocabulary, epochs, rolls.whole())
        if self._plan.dialects:
            lineage, epochs = Lineage(**self.memory), stats["epoch"].tolist()
            yield "dialects.csv", dialects_over_time(vocabulary, epochs, rolls.each(), lineage)
            self.memory = lineage.model_dump(mode="json")
        if self._plan.classic_files:
            yield from classic_files.rows(
                stats, rolls.each(), self._model.parameters, self._plan.every
            )
