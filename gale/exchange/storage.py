"""A world as named arrays, for `world.npz`. They do not depend on the engine's layout in memory."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.exchange.engine.driver import Driver, slots_for
from gale.exchange.engine.economy import list_all_wishes
from gale.exchange.engine.readings import Readings
from gale.exchange.engine.state import NONE, UNDERSTOOD, USED, WALL, World, blank_world, living
from gale.exchange.parameters import Parameters
from gale.files import Arrays

# Worked out again, or of no use beyond one call.
UNSAVED = ("slot", "wishes", "wish_count", "surveyed", "minutes_taken", "scores", "walls")
NOT_IN_FORMAT_1 = {"critters.specialty": NONE, "readings.gene_intelligibility": np.nan}


def to_arrays(driver: Driver) -> Arrays:
    return _views(driver.world, driver.population, driver.readings)


def from_arrays(arrays: Arrays, parameters: Parameters) -> tuple[World, Readings]:
    """The world, its laws aside, and its readings.

    Compiled code checks no index, so this refuses anything that would lead it astray.
    """
    population, rows = int(arrays["now.population"]), len(arrays["readings.epoch"])
    _require(0 <= population <= 2 * parameters.max_population and rows > 0, "population")
    vocabulary, rng = parameters.vocabulary, np.zeros(4, np.uint64)
    world = blank_world(parameters, slots_for(population), rng)
    readings = Readings.blank(rows, vocabulary.shape)
    views, is_format_1 = (
        _views(world, population, readings),
        NOT_IN_FORMAT_1.keys().isdisjoint(arrays),
    )
    # The largest first, so that a small file with a false count fails before it fills memory.
    for name, view in sorted(views.items(), key=lambda named: -named[1].nbytes):
        if is_format_1 and name in NOT_IN_FORMAT_1:
            view[...] = NOT_IN_FORMAT_1[name]
            continue
        saved = arrays[name]
        _require(saved.shape == view.shape, name)
        np.copyto(view, saved, casting="safe")
    living(world)["slot"] = np.arange(population)
    _check_critters(world)
    _list_empty_places(world)
    list_all_wishes(world)
    return world, readings


def _views(world: World, population: int, readings: Readings) -> dict[str, NDArray[Any]]:
    critters = world.critters[:population]
    return {
        "rng": world.rng,
        "grid": world.grid,
        "recent": world.recent,
        **dict(_fields("now", world.now[...])),
        **dict(_fields("totals", world.totals[...])),
        "totals.used_as": world.usage[USED],
        "totals.understood_as": world.usage[UNDERSTOOD],
        **dict(_fields("critters", critters)),
        "critters.hoard": critters["hoard"][:, : world.kinds],
        "critters.brain": world.brains[:population],
        "critters.genes": world.genes[:population],
        "critters.trades": world.trades[:population],
        **dict(_fields("readings", readings.figures)),
        "readings.speakers": readings.speakers,
        "readings.totals.used_as": readings.usage[:, USED],
        "readings.totals.understood_as": readings.usage[:, UNDERSTOOD],
    }


def _fields(name: str, array: NDArray[Any]) -> Iterator[tuple[str, NDArray[Any]]]:
    if array.dtype.names is None:
        yield name, array
    for field in array.dtype.names or ():
        if field not in UNSAVED:
            yield from _fields(f"{name}.{field}", array[field])


def _check_critters(world: World) -> None:
    critters = living(world)
    stood_on = world.grid[critters["x"], critters["y"]]
    _require(np.array_equal(stood_on, world.kinds + np.arange(len(critters))), "critters' places")
    _require(np.count_nonzero(world.grid >= world.kinds) == len(critters), "grid")
    _require((critters["hoard"][:, : world.kinds].min(axis=1) == 0).all(), "hoards")
    _require(np.isin(critters["specialty"], range(NONE, world.kinds)).all(), "specialties")
    _require(np.isfinite(world.brains[: len(critters)]).all(), "brains")
    ids = np.unique(critters["id"])
    _require(len(ids) == len(critters) and ((ids > 0) & (ids <= world.now.last_id)).all(), "ids")


def _list_empty_places(world: World) -> None:
    listed, count = np.zeros(world.grid.size, bool), 0
    for x in range(0, world.grid.shape[0], 256):  # in strips, to spare memory
        strip = world.grid[x : x + 256]
        is_empty = (strip < 0) & (strip != WALL)
        entries = ~strip[is_empty]
        world.empty_places[entries] = np.argwhere(is_empty) + np.array([x, 0])
        listed[entries], count = True, count + len(entries)
    _require(count == world.now.empty_cells and listed[:count].all(), "empty cells")


def _require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(f"wrong {what}")
