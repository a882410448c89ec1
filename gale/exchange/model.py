"""The exchange world as a Mesa model."""

from typing import Any

import mesa
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gale.chance import seeded
from gale.errors import GaleError
from gale.exchange import storage, tables
from gale.exchange.critter import Critter, checked_brain
from gale.exchange.engine import ENGINE_VERSION
from gale.exchange.engine.driver import Driver, slots_for
from gale.exchange.engine.population import populate
from gale.exchange.engine.state import LAWS, Records, World, blank_world
from gale.exchange.export import ExchangeExporter
from gale.exchange.meetings import Meeting, meetings_of
from gale.exchange.observer import Observer
from gale.exchange.parameters import Parameters
from gale.exchange.roster import Roster
from gale.exchange.vocabulary import IDEAS, WORDS
from gale.files import Arrays
from gale.game import Game
from gale.record import Change, Plan


def _figure(name: str, doc: str) -> property:
    return property(lambda model: float(model._driver.read()[0][name]), doc=doc)


class GaleModel(Game):
    """Critters on a grid barter resources for life, and invent a language by haggling.

    >>> model = GaleModel(rng=1, fecundity=0.01)
    >>> model.run(10_000, every=100)
    >>> len(model.metrics)
    101

    `rng` is the seed, and `Parameters` declares the other keywords.
    """

    name = "exchange"
    engine_version = ENGINE_VERSION
    Parameters = Parameters
    counts, attempts = tables.COUNTS, "utterances"

    # Figures of the current epoch, NaN where undefined.
    recent_success = _figure("recent_success", "Share understood in the last 1,000 epochs.")
    intelligibility = _figure("intelligibility", "Chance that one critter understands another.")
    diversity = _figure("diversity", "From 1, where all speak alike, to 13.")
    gene_diversity = _figure("gene_diversity", "The same for the genes.")

    @property
    def epoch(self) -> int:
        return self._driver.epoch

    @property
    def population(self) -> int:
        return self._driver.population

    def rows(self) -> dict[str, NDArray[Any]]:
        return tables.metrics(self._readings())

    @property
    def stats(self) -> pd.DataFrame:
        """The columns of `stats.csv`."""
        return tables.frame(tables.stats(self._readings()))

    @property
    def critters(self) -> pd.DataFrame:
        """The columns of `critters.csv`, for the critters now alive."""
        critters = self._driver.roll_call()
        return tables.frame(tables.critters(np.full(len(critters), self.epoch), critters))

    @property
    def speakers(self) -> pd.DataFrame:
        """How many critters now say each idea (column) with each word (row)."""
        counts = self._driver.read()[0].speakers.astype(np.int64)
        return pd.DataFrame(counts, pd.Index(WORDS, name="word"), pd.Index(IDEAS, name="idea"))

    @property
    def resources(self) -> NDArray[np.int8]:
        """The kind of resource on each cell [x, y], and −1 where there is none."""
        return self.observer.resources()

    @property
    def observer(self) -> Observer:
        """Quick looks at the world, for views."""
        return Observer(self._driver)

    def watch(self, epochs: int = 1, every: int = 1) -> list[Meeting]:
        """Run as `run` does, and report each meeting."""
        with self._driver.taking_minutes():
            self.run(epochs, every)
            return meetings_of(self._driver.minutes)

    def exporter(self, plan: Plan) -> ExchangeExporter:
        return ExchangeExporter(self, self._driver, plan)

    # Agents are made when first asked for, and from then on follow births and deaths.

    @property
    def agents(self) -> mesa.agent.AgentSet:
        self._roster.register_agents()
        return super().agents

    @property
    def agents_by_type(self) -> Any:
        self._roster.register_agents()
        return super().agents_by_type

    @property
    def agent_types(self) -> list[type]:
        return list(self.agents_by_type)

    def remove_all_agents(self) -> None:
        self._roster.register_agents()
        super().remove_all_agents()

    def critter(self, critter_id: int) -> Critter:
        """The living critter with this id."""
        return self._roster.view_of(critter_id)

    # What Game asks of a game.

    def _begin(self) -> None:
        given = self.parameters
        capacity = slots_for(given.initial_critters)
        world = blank_world(given.width, given.height, capacity, seeded(self.seed))
        populate(world, given.initial_critters, given.initial_lifespan, given.initial_resources)
        self._drive(world)

    def _restore(self, arrays: Arrays) -> None:
        self._drive(*storage.from_arrays(arrays, self.parameters))

    def _drive(self, world: World, readings: Records | None = None) -> None:
        self._enact(world)
        self._driver = Driver(world, readings)
        self._roster = Roster(self, self._driver)
        self._end_if_extinct()

    def _end_if_extinct(self) -> None:
        if not self.population:
            self.running = False

    def _enact(self, world: World) -> None:
        for name in LAWS.names or ():
            world.laws[name] = getattr(self.parameters, name)

    def _arrays(self) -> Arrays:
        return storage.to_arrays(self._driver)

    def _advance(self, until: int, every: int) -> None:
        try:
            self._driver.advance(until, every)
        finally:
            self._roster.catch_up()
            self._end_if_extinct()

    def thin_rows(self, every: int) -> None:
        self._driver.thin_readings(every)

    def _keep_row(self) -> None:
        self._driver.keep_reading()

    def _readings(self) -> Records:
        """A reading of nothing, from which the first row's counts start, and then every row's."""
        kept = self._driver.readings
        if not self.population:  # the last may have been removed since this epoch's row
            kept = kept[kept["epoch"] < self.epoch]
        now = [] if self.epoch in kept["epoch"][-1:] else [self._driver.read()]
        return np.concatenate([np.zeros(1, kept.dtype), kept, *now], dtype=kept.dtype)

    def _apply(self, change: Change) -> None:
        match change.action, change.details:
            case "parameters", _:
                self._enact(self._driver.world)
            case "brain", {"critter": critter_id, "weights": weights}:
                critter = self._roster.state_of(critter_id)
                critter.brain = checked_brain(weights)
                critter.brain_lexicon.fresh = False
            case "clear", {"critter": critter_id}:
                critter = self._roster.state_of(critter_id)
                critter.brain = critter.genes = 0
                critter.brain_lexicon.fresh = critter.gene_lexicon.fresh = False
            case "remove", {"critter": critter_id}:
                self._roster.remove(critter_id)
                self._end_if_extinct()
            case _:
                raise GaleError(f"The exchange world has no change {change.action!r}.")
