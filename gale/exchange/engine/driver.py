"""Runs the compiled rules from Python. They cannot allocate, so room is made for them here."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.arrays import Records, enlarged
from gale.compiled import kernel, rule
from gale.exchange.engine.census import Census, remember_success, take_reading
from gale.exchange.engine.epoch import live_epoch
from gale.exchange.engine.notes import taking_minutes
from gale.exchange.engine.readings import Readings
from gale.exchange.engine.rolls import Roll
from gale.exchange.engine.state import BRAIN, BY_SLOT, MINUTE, World

# Python answers Ctrl-C only between calls, so each does a few hundredths of a second's work.
WORK_PER_CALL = 200_000
_field: Any = np.void.__getitem__  # several times as fast as a record's own


@kernel
def run_any_world(
    world: World, census: Census, readings: Readings, taken: Records, until: int, every: int
) -> None:
    run_epochs(world, census, readings, taken, until, every)


@kernel
def run_classic_world(
    world: World, census: Census, readings: Readings, taken: Records, until: int, every: int
) -> None:
    """The same rules. Under this test the compiler knows every size, and unrolls their loops."""
    if has_classic_sizes(world, census):
        run_epochs(world, census, readings, taken, until, every)


@kernel
def read_world(world: World, census: Census, readings: Readings, row: int) -> None:
    take_reading(world, census, readings, row)


@rule
def has_classic_sizes(world: World, census: Census) -> bool:
    six_by_six = world.brains.shape[1:] == world.usage.shape[1:] == census.heads.shape[3:] == (6, 6)
    return six_by_six and world.kinds == 3 and not world.sentences


@rule
def run_epochs(
    world: World, census: Census, readings: Readings, taken: Records, until: int, every: int
) -> None:
    """Run toward an epoch for a moment. Stop early if nobody is left, or room runs out."""
    work = 0
    while world.now.epoch < until and world.now.population > 0 and work < WORK_PER_CALL:
        if taken[0] == len(readings.figures) or needs_slots(world) or needs_minutes(world):
            return
        work += world.now.population + world.laws.smites_per_epoch
        live_epoch(world)
        remember_success(world)
        if world.now.epoch % every == 0:
            take_reading(world, census, readings, taken[0])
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

    def __init__(self, world: World, readings: Readings | None = None) -> None:
        self.world = world
        self.census = Census.of(world)  # as of the latest reading
        self._kernel = run_classic_world if has_classic_sizes(world, self.census) else run_any_world
        self._readings = self.read() if readings is None else readings
        # An array, so that the kernel's count survives an interrupt as it returns.
        self._taken = np.array([len(self._readings.figures)])
        self._run(until=0, every=1)  # compile now, not in the middle of a run

    @property
    def epoch(self) -> int:
        return int(_field(self.world.now, "epoch"))

    @property
    def population(self) -> int:
        return int(_field(self.world.now, "population"))

    @property
    def readings(self) -> Readings:
        return self._readings.at(slice(self._taken[0]))

    @property
    def lexicons(self) -> NDArray[np.uint8]:
        """Of the living, as in a Roll, and as of the latest reading."""
        return self.census.lexicons[: self.population, BRAIN, : sum(self.world.brains.shape[1:])]

    def read(self) -> Readings:
        """One reading, of this moment. It is not kept."""
        reading = Readings.blank(1, self.world.brains.shape[1:])
        read_world(self.world, self.census, reading, 0)
        return reading

    def keep_reading(self) -> None:
        """Add a reading of this moment, unless there is one."""
        if self.readings.epochs[-1] < self.epoch:
            self._make_room()
            read_world(self.world, self.census, self._readings, int(self._taken[0]))
            self._taken += 1

    def forget_readings(self) -> None:
        """Keep only the last, from which the next row's counts start."""
        for part in self.readings:
            part[0] = part[-1]
        self._taken[0] = 1

    def thin_readings(self, every: int) -> None:
        """Keep the first, and those at multiples of `every`."""
        keep = self.readings.epochs % every == 0
        keep[0] = True
        self._readings = self.readings.at(keep)
        self._taken[0] = keep.sum()

    def advance(self, until: int, every: int) -> None:
        """Run toward an epoch for a moment, taking a reading at each multiple of `every`."""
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
        return self.world.minutes[: _field(self.world.now, "minutes_taken")]

    def living(self) -> Roll:
        """A view, in order of slot, and as of the latest reading."""
        population = self.population
        return Roll(self.world.critters[:population], self.world.trades[:population], self.lexicons)

    def roll_call(self) -> Roll:
        """A copy of the living, in order of id."""
        self.read()
        living = self.living()
        return living.at(living.critters["id"].argsort())

    def _run(self, until: int, every: int) -> None:
        self._kernel(self.world, self.census, self._readings, self._taken, until, every)

    def make_slots(self, population: int) -> None:
        larger: dict[str, Any] = {
            name: enlarged(getattr(self.world, name)[: self.population], slots_for(population))
            for name in BY_SLOT
        }
        world = self.world._replace(**larger)
        self.world, self.census = world, Census.of(world)

    def _make_room(self) -> None:
        population, rows = self.population, len(self._readings.figures)
        if needs_slots(self.world):
            self.make_slots(population)
        if needs_minutes(self.world):
            minutes = enlarged(self.world.minutes, 2 * len(self.world.minutes) + population)
            self.world = self.world._replace(minutes=minutes)
        if self._taken[0] == rows:
            self._readings = Readings._make(enlarged(p, 2 * rows + 128) for p in self._readings)
