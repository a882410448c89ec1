"""A world as named arrays, for `world.npz`. They do not depend on the engine's layout in memory."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.exchange.engine.census import READING
from gale.exchange.engine.driver import Driver, slots_for
from gale.exchange.engine.grid import FIRST_CRITTER
from gale.exchange.engine.state import Records, World, blank_world, living
from gale.exchange.parameters import MAX_POPULATION, Parameters
from gale.files import Arrays

# Worked out again, or of no use beyond one call.
UNSAVED = ("brain_lexicon", "gene_lexicon", "minutes_taken")


def to_arrays(driver: Driver) -> Arrays:
    world = driver.world
    return dict(_views(world, living(world), driver.readings))


def from_arrays(arrays: Arrays, parameters: Parameters) -> tuple[World, Records]:
    """The world, its laws aside, and its readings.

    Compiled code checks no index, so this refuses anything that would lead it astray.
    """
    population, rows = int(arrays["now.population"]), len(arrays["readings.epoch"])
    _require(0 <= population <= 2 * MAX_POPULATION and rows > 0, "population")
    rng = np.zeros(4, np.uint64)
    world = blank_world(parameters.width, parameters.height, slots_for(population), rng)
    readings = np.zeros(rows, READING)
    views = _views(world, world.critters[:population], readings)
    # The largest first, so that a small file with a false count fails before it fills memory.
    for name, view in sorted(views, key=lambda named: -named[1].nbytes):
        saved = arrays[name]
        _require(saved.shape == view.shape, name)
        np.copyto(view, saved, casting="safe")
    _check_critters(world)
    _list_empty_places(world)
    return world, readings


def _views(
    world: World, critters: Records, readings: Records
) -> Iterator[tuple[str, NDArray[Any]]]:
    yield "rng", world.rng
    yield "grid", world.grid
    yield "recent", world.recent
    yield from _fields("now", world.now[...])
    yield from _fields("totals", world.totals[...])
    yield from _fields("critters", critters)
    yield from _fields("readings", readings)


def _fields(name: str, array: NDArray[Any]) -> Iterator[tuple[str, NDArray[Any]]]:
    if array.dtype.names is None:
        yield name, array
    for field in array.dtype.names or ():
        if field not in UNSAVED:
            yield from _fields(f"{name}.{field}", array[field])


def _check_critters(world: World) -> None:
    critters = living(world)
    stood_on = world.grid[critters["x"], critters["y"]]
    _require(np.array_equal(stood_on, FIRST_CRITTER + np.arange(len(critters))), "critters' places")
    _require(np.count_nonzero(world.grid >= FIRST_CRITTER) == len(critters), "grid")
    _require((critters["hoard"].min(axis=1) == 0).all(), "hoards")
    _require(np.isfinite(critters["brain"]).all(), "brains")
    ids = np.unique(critters["id"])
    _require(len(ids) == len(critters) and ((ids > 0) & (ids <= world.now.last_id)).all(), "ids")


def _list_empty_places(world: World) -> None:
    listed = np.zeros(world.grid.size, bool)
    for x in range(0, world.grid.shape[0], 256):  # in strips, to spare memory
        strip = world.grid[x : x + 256]
        entries = ~strip[strip < 0]
        world.empty_places[entries] = np.argwhere(strip < 0) + np.array([x, 0])
        listed[entries] = True
    count = np.count_nonzero(world.grid < 0)
    _require(count == world.now.empty_cells and listed[:count].all(), "empty cells")


def _require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(f"wrong {what}")
