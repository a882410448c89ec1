"""The exchange world as a Mesa model."""

from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gale.chance import seeded
from gale.errors import GaleError
from gale.exchange import geography, own_rule, storage, tables
from gale.exchange.critter import Critter, checked_brain
from gale.exchange.dialects import DialectReport
from gale.exchange.engine import ENGINE_VERSION
from gale.exchange.engine.driver import Driver, slots_for
from gale.exchange.engine.population import populate
from gale.exchange.engine.readings import Readings, joined
from gale.exchange.engine.state import LAWS, WALL, World, blank_world
from gale.exchange.events import Event
from gale.exchange.export import ExchangeExporter
from gale.exchange.meetings import Meeting, meetings_of
from gale.exchange.observer import Observer
from gale.exchange.parameters import Parameters
from gale.exchange.roster import Roster
from gale.exchange.vocabulary import Vocabulary
from gale.files import Arrays
from gale.functions import OwnFunction
from gale.game import MAX_ROWS_IN_MEMORY, Game
from gale.record import Change, Plan

MOST_IN_CORPUS = 10_000


def _figure(name: str, doc: str) -> property:
    return property(lambda model: float(model._driver.read().figures[name][0]), doc=doc)


class GaleModel(Game):
    """Critters on a grid barter resources for life, and invent a language by haggling.

    >>> model = GaleModel(rng=1, fecundity=0.01)
    >>> model.run(10_000, every=100)
    >>> len(model.metrics)
    101

    `rng` is the seed, and `Parameters` declares the other keywords.
    """

    name = Parameters.game
    engine_version = ENGINE_VERSION
    Parameters = Parameters
    counts, attempts = tables.COUNTS, "utterances"
    _failure = ""  # of the user's own rule

    # Figures of the current epoch, NaN where undefined.
    recent_success = _figure("recent_success", "Share understood in the last 1,000 epochs.")
    intelligibility = _figure("intelligibility", "Chance that one critter understands another.")
    gene_intelligibility = _figure("gene_intelligibility", "The same, if they spoke from genes.")
    diversity = _figure("diversity", "From 1, where all speak alike, to 13 in the classic world.")
    gene_diversity = _figure("gene_diversity", "The same for the genes.")

    @property
    def epoch(self) -> int:
        return self._driver.epoch

    @property
    def population(self) -> int:
        return self._driver.population

    @property
    def vocabulary(self) -> Vocabulary:
        """The names of the resources, ideas, words and meanings."""
        return cast(Vocabulary, self.parameters.vocabulary)

    @property
    def max_rows(self) -> int:
        return min(MAX_ROWS_IN_MEMORY, MAX_ROWS_IN_MEMORY * 36 // len(self.vocabulary.pairs))

    def rows(self) -> dict[str, NDArray[Any]]:
        return tables.metrics(self._readings().figures)

    @property
    def stats(self) -> pd.DataFrame:
        """The columns of `stats.csv`."""
        return tables.frame(tables.stats(self.vocabulary, self._readings()))

    @property
    def critters(self) -> pd.DataFrame:
        """The columns of `critters.csv`, for the critters now alive."""
        epochs = np.full(self.population, self.epoch)
        return tables.frame(tables.critters(self.vocabulary, epochs, self._driver.roll_call()))

    @property
    def speakers(self) -> pd.DataFrame:
        """How many critters now say each meaning (column) with each word (row)."""
        counts, names = self._driver.read().speakers[0].astype(np.int64), self.vocabulary
        columns = pd.Index(names.meanings, name=names.noun)
        return pd.DataFrame(counts, pd.Index(names.words, name="word"), columns)

    @property
    def resources(self) -> NDArray[np.int8]:
        """The kind of resource on each cell [x, y], and −1 where there is none."""
        return self.observer.resources()

    @property
    def walls(self) -> NDArray[np.bool_]:
        """Whether each cell [x, y] is a wall now."""
        return np.asarray(self._driver.world.grid == WALL)

    @property
    def map_now(self) -> str:
        """The text of a map, with the walls as they are now."""
        return geography.map_of(self._driver.world, self.parameters)

    @property
    def observer(self) -> Observer:
        """Quick looks at the world, for views."""
        return Observer(self.vocabulary, self._driver, self._ground)

    def dialects(self) -> DialectReport:
        """The groups that now understand each other."""
        return DialectReport.of(self.vocabulary, self._driver.roll_call())

    def corpus(self) -> pd.DataFrame:
        """What each critter would say for each idea. A large world gives 10,000 of its critters."""
        lexicons = self._driver.roll_call().lexicons
        chosen = np.linspace(0, len(lexicons) - 1, min(len(lexicons), MOST_IN_CORPUS)).astype(int)
        return tables.corpus(self.vocabulary, lexicons[chosen])

    def open_wall(self, wall: Any) -> None:
        """Take away a wall: a digit of the map, an area (x1, y1, x2, y2), or a list of areas."""
        self._happen({"open": wall})

    def close_wall(self, wall: Any) -> None:
        """Build a wall, given as for `open_wall`. Critters step aside."""
        self._happen({"close": wall})

    def add_strangers(self, count: int, **details: Any) -> None:
        """The details are those of an event: area, words, conviction and lifespan."""
        self._happen({"strangers": count, **details})

    def _happen(self, event: dict[str, Any]) -> None:
        self._enter(Event.parse(event, {"epoch": self.epoch}).change(self.parameters))

    def watch(self, epochs: int = 1, every: int = 1) -> list[Meeting]:
        """Run as `run` does, and report each meeting."""
        with self._driver.taking_minutes():
            self.run(epochs, every)
            return meetings_of(self.vocabulary, self._driver.minutes)

    def exporter(self, plan: Plan) -> ExchangeExporter:
        self.parameters.require_functions()
        return ExchangeExporter(self, self._driver, plan)

    def critter(self, critter_id: int) -> Critter:
        """The living critter with this id."""
        return self._roster.view_of(critter_id)

    # What Game asks of a game.

    def _register_agents(self) -> None:
        self._roster.register_agents()

    def _begin(self) -> None:
        given = self.parameters
        world = blank_world(given, slots_for(given.initial_critters), seeded(self.seed))
        geography.build_walls(world, given)
        world = geography.surveyed(world, given)
        self._enact(world)
        populate(world, given.initial_critters, given.initial_lifespan, given.initial_resources)
        self._drive(world)

    def _restore(self, arrays: Arrays) -> None:
        world, readings = storage.from_arrays(arrays, self.parameters)
        self._enact(world)
        self._drive(geography.surveyed(world, self.parameters), readings)

    def _drive(self, world: World, readings: Readings | None = None) -> None:
        self._driver = Driver(world, readings)
        self._roster = Roster(self, self._driver)
        self._ground = geography.ground_of(world)
        self._end_if_extinct()

    def _end_if_extinct(self) -> None:
        if not self.population and not any(each.epoch <= self.epoch for each in self.planned):
            self.running = False  # but not while strangers may be about to land

    def _enact(self, world: World) -> None:
        given = self.parameters
        values = dict(given, learning_rule=own_rule.number_for(given.learning_rule))
        for name in LAWS.names or ():
            world.laws[name] = values[name]
        self._max_population = given.max_population
        self._has_own_rule = isinstance(given.learning_rule, OwnFunction)

    def _arrays(self) -> Arrays:
        if self._failure:
            raise GaleError(self._failure)
        return storage.to_arrays(self._driver)

    def _advance(self, until: int, every: int) -> None:
        self._check_able_to_go_on()
        try:
            self._driver.advance(until, every)
        except Exception as error:
            if not self._has_own_rule or isinstance(error, MemoryError):
                raise
            self._failure = (
                f"The rule {self.parameters.learning_rule.name} failed in the middle of epoch "
                f"{self.epoch:,}, so this world cannot go on or be saved: {error}."
            )
            raise GaleError(self._failure) from error
        finally:
            self._roster.catch_up()
            self._end_if_extinct()

    def _check_able_to_go_on(self) -> None:
        if self._failure:
            raise GaleError(self._failure)
        if self._has_own_rule and not self.parameters.learning_rule.function:
            self.parameters.require_functions()
        if self.population > self._max_population:
            raise GaleError(
                f"The population reached {self.population:,} at epoch {self.epoch:,}, and the "
                f"limit is {self._max_population:,}. Lower fecundity, or use a smaller grid."
            )

    def thin_rows(self, every: int) -> None:
        self._driver.thin_readings(every)

    def _keep_row(self) -> None:
        self._driver.keep_reading()

    def _readings(self) -> Readings:
        """A reading of nothing, from which the first row's counts start, and then every row's."""
        kept = self._driver.readings
        if not self.population:  # the last may have been removed since this epoch's row
            kept = kept.at(kept.epochs < self.epoch)
        now = [] if self.epoch in kept.epochs[-1:] else [self._driver.read()]
        return joined(Readings.blank(1, self.vocabulary.shape), kept, *now)

    def _apply(self, change: Change) -> None:
        world = self._driver.world
        match change.action, change.details:
            case "parameters", _:
                self._enact(world)
            case "brain", {"critter": critter_id, "weights": weights}:
                slot = self._roster.slot_of(critter_id)
                world.brains[slot] = checked_brain(self.vocabulary, weights)
                world.critters["surveyed"][slot] = False
            case "clear", {"critter": critter_id}:
                slot = self._roster.slot_of(critter_id)
                world.brains[slot] = world.genes[slot] = 0
                world.critters["surveyed"][slot] = False
            case "remove", {"critter": critter_id}:
                self._roster.remove(critter_id)
            case "open" | "close", _:
                geography.change_walls(self._driver, self.parameters, self._event_of(change))
                self._ground = geography.ground_of(world)
                self._roster.catch_up()
            case "strangers", _:
                landed = geography.bring_strangers(
                    self._driver, self.parameters, self._event_of(change)
                )
                change.details = {**change.details, "landed": landed}
                self._roster.catch_up()
                self.running = True
            case _:
                raise GaleError(f"The exchange world has no change {change.action!r}.")
        self._end_if_extinct()

    def _event_of(self, change: Change) -> Event:
        """Checked, since a change may come from a file or a link."""
        event = Event.of(change)
        event.change(self.parameters)
        return event
