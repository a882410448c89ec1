"""Runs the compiled rules from Python. They cannot allocate, so room is made for them here."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from gale.compiled import kernel, rule
from gale.errors import GaleError
from gale.exchange.engine.census import CENSUS, READING, remember_success, take_reading
from gale.exchange.engine.epoch import live_epoch
from gale.exchange.engine.notes import taking_minutes
from gale.exchange.engine.state import MINUTE, Record, Records, World, blank, living
from gale.exchange.parameters import MAX_POPULATION

# Python answers Ctrl-C only between calls, so each does a few hundredths of a second's work.
WORK_PER_CALL = 200_000


@kernel
def run_epochs(
    world: World, census: Record, readings: Records, taken: Records, until: int, every: int
) -> None:
    """Run toward an epoch for a moment. Stop early if nobody is left, or room runs out."""
    work = 0
    while world.now.epoch < until and world.now.population > 0 and work < WORK_PER_CALL:
        if taken[0] == len(readings) or needs_slots(world) or needs_minutes(world):
            return
        work += world.now.population + world.laws.smites_per_epoch
        live_epoch(world)
        remember_success(world)
        if world.now.epoch % every == 0:
            take_reading(world, census, readings[taken[0]])
            taken[0] += 1


@rule
def needs_slots(world: World) -> bool:
    """An epoch can at most double the population."""
    return bool(2 * world.now.population > len(world.critters))


@rule
def needs_minutes(world: World) -> bool:
    """An epoch has at most one meeting for each critter."""
    return taking_minutes(world) and (
        world.now.minutes_taken + world.now.population > len(world.minutes)
    )


def slots_for(population: int) -> int:
    """Slots that are never touched take up no memory, so this can be generous."""
    return 4 * population


class Driver:
    """A world, with the readings that have been taken of it."""

    def __init__(self, world: World, readings: Records | None = None) -> None:
        self.world = world
        self.census = blank(CENSUS)  # the head counts behind the latest reading
        self._readings = self.read() if readings is None else readings
        # An array, so that the kernel's count survives an interrupt as it returns.
        self._taken = np.array([len(self._readings)])
        self._run(until=0, every=1)  # compile now, not in the middle of a run

    @property
    def epoch(self) -> int:
        return int(self.world.now["epoch"])  # in Python, ten times as fast as `.epoch`

    @property
    def population(self) -> int:
        return int(self.world.now["population"])

    @property
    def readings(self) -> Records:
        return self._readings[: self._taken[0]]

    def read(self) -> Records:
        """A reading of this moment, in an array of one. It is not kept."""
        reading = np.zeros(1, READING)
        take_reading(self.world, self.census, reading[0])
        return reading

    def keep_reading(self) -> None:
        """Add a reading of this moment, unless there is one."""
        if self.readings[-1]["epoch"] < self.epoch:
            self._make_room()
            self._readings[self._taken[0]] = self.read()[0]
            self._taken += 1

    def forget_readings(self) -> None:
        """Keep only the last, from which the next row's counts start."""
        self._readings[0] = self.readings[-1]
        self._taken[0] = 1

    def thin_readings(self, every: int) -> None:
        """Keep the first, and those at multiples of `every`."""
        keep = self.readings["epoch"] % every == 0
        keep[0] = True
        self._readings = self.readings[keep]
        self._taken[0] = len(self._readings)

    def advance(self, until: int, every: int) -> None:
        """Run toward an epoch for a moment, taking a reading at each multiple of `every`."""
        if (population := self.population) > MAX_POPULATION:
            raise GaleError(
                f"The population reached {population:,} at epoch {self.epoch:,}, "
                f"and the limit is {MAX_POPULATION:,}. Lower fecundity, or use a smaller grid."
            )
        before = self.epoch
        self._run(until, every)
        if self.epoch == before:
            self._make_room()
            self._run(until, every)

    @contextmanager
    def taking_minutes(self, wanted: bool = True) -> Iterator[None]:
        """Within this, `minutes` gains a report of each meeting."""
        self.world = self.world._replace(minutes=np.zeros(1024 * wanted, MINUTE))
        try:
            yield
        finally:
            self.world.now.minutes_taken = 0
            self.world = self.world._replace(minutes=np.zeros(0, MINUTE))

    @property
    def minutes(self) -> Records:
        return self.world.minutes[: self.world.now.minutes_taken]

    def roll_call(self) -> Records:
        """A copy of the living critters in order of id, with fresh lexicons."""
        self.read()
        critters = living(self.world)
        return critters.take(critters["id"].argsort())

    def _run(self, until: int, every: int) -> None:
        run_epochs(self.world, self.census, self._readings, self._taken, until, every)

    def _make_room(self) -> None:
        world, population = self.world, self.population
        if needs_slots(world):
            self.world = world._replace(critters=_enlarged(living(world), slots_for(population)))
        if needs_minutes(world):
            minutes = _enlarged(world.minutes, 2 * len(world.minutes) + population)
            self.world = self.world._replace(minutes=minutes)
        if self._taken[0] == len(self._readings):
            self._readings = _enlarged(self._readings, 2 * len(self._readings) + 128)


def _enlarged(records: Records, size: int) -> Records:
    larger = np.zeros(size, records.dtype)
    larger[: len(records)] = records
    return larger
