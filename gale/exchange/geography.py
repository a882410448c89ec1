"""Lays a map onto a world, and carries out what events do to it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.errors import GaleError
from gale.exchange import maps
from gale.exchange.engine.driver import Driver
from gale.exchange.engine.state import NONE, WALL, World
from gale.exchange.engine.strangers import draw_foreign_words, land
from gale.exchange.engine.walls import close_cells, open_cells
from gale.exchange.events import Event
from gale.exchange.parameters import Parameters

WALLED = len(maps.REGIONS)  # in a picture of the ground, after the kinds of region


def build_walls(world: World, given: Parameters) -> None:
    if given.map:
        world.grid[_drawn_with(given, maps.WALL + maps.GATES)] = WALL


def surveyed(world: World, given: Parameters) -> World:
    """With all that follows from its map and its walls."""
    regions = world.regions
    if not regions.size and any(letter in given.map for letter in maps.REGIONS):
        kinds = np.array([maps.REGIONS.find(chr(code)) for code in range(128)], np.int8)
        regions = kinds[_characters(given)]
    world.now["walls"] = walls = np.count_nonzero(world.grid == WALL)
    lands = _lands(world) if walls else np.zeros((0, 0), np.int32)
    return world._replace(regions=regions, lands=lands)


def ground_of(world: World) -> NDArray[np.int8] | None:
    """For each cell WALLED, its region's kind, or NONE. None if all are plain."""
    if not (world.now["walls"] or world.regions.size):
        return None
    regions = world.regions if world.regions.size else np.int8(NONE)
    ground = np.where(world.grid == WALL, np.int8(WALLED), regions)
    ground.flags.writeable = False
    return ground


def map_of(world: World, given: Parameters) -> str:
    """The map as it is now."""
    cells = _characters(given) if given.map else np.full(world.grid.shape, ord(maps.GROUND), "B")
    was_wall = np.isin(cells, [*(maps.WALL + maps.GATES).encode()])
    is_wall = world.grid == WALL
    cells[was_wall & ~is_wall], cells[is_wall & ~was_wall] = ord(maps.GROUND), ord(maps.WALL)
    return "".join(row.tobytes().decode() + "\n" for row in cells.T)


def change_walls(driver: Driver, given: Parameters, event: Event) -> None:
    if isinstance(event.wall, int):
        cells = _drawn_with(given, str(event.wall))
    else:
        cells = _within(driver.world, event.wall)
    (open_cells if event.open else close_cells)(driver.world, cells)
    driver.world = surveyed(driver.world, given)


def bring_strangers(driver: Driver, given: Parameters, event: Event) -> int:
    """As many as there is room for. Returns that number."""
    free = (driver.world.grid < 0) & (driver.world.grid != WALL)
    places = np.flatnonzero(free & _within(driver.world, [event.area]) if event.area else free)
    count = min(event.strangers, len(places))
    if (population := driver.population + count) > given.max_population:
        raise GaleError(f"Strangers would take the population over {given.max_population:,}.")
    words, meanings = given.vocabulary.shape
    lexicon = event.lexicon(given) or _foreign_words(driver, words, meanings)
    learnt = np.where(np.arange(words)[:, None] == lexicon, event.conviction, -event.conviction)
    if population > len(driver.world.critters):
        driver.make_slots(population)
    land(driver.world, count, places, learnt, event.given.get("lifespan", given.initial_lifespan))
    return count


def _foreign_words(driver: Driver, words: int, meanings: int) -> NDArray[np.int64]:
    usual, chosen = driver.read().speakers[0].argmax(axis=0), np.zeros(meanings, np.int64)
    draw_foreign_words(driver.world.rng, usual, np.arange(max(words, meanings)) % words, chosen)
    return chosen


def _characters(given: Parameters) -> NDArray[np.uint8]:
    """The map's code for each cell [x, y], stretched to the grid."""
    across, down = maps.size_of(given.map)
    cells = np.frombuffer(given.map.encode(), np.uint8).reshape(down, across + 1)[:, :-1].T
    return cells.repeat(given.width // across, 0).repeat(given.height // down, 1)


def _drawn_with(given: Parameters, characters: str) -> NDArray[np.bool_]:
    return np.isin(np.arange(128), [*characters.encode()])[_characters(given)]


def _within(world: World, areas: Any) -> NDArray[np.bool_]:
    cells = np.zeros(world.grid.shape, np.bool_)
    for x1, y1, x2, y2 in areas:
        cells[min(x1, x2) : max(x1, x2) + 1, min(y1, y2) : max(y1, y2) + 1] = True
    return cells


def _lands(world: World) -> NDArray[np.int32]:
    from scipy import ndimage, sparse  # slow to import, and of no use without walls

    lands, count = ndimage.label(world.grid != WALL, output=np.int32)
    if world.wraps:
        facing = np.hstack([lands[[0, -1]], lands[:, [0, -1]].T])
        facing = facing[:, facing.all(axis=0)]
        links = sparse.coo_array((np.ones(facing.shape[1]), tuple(facing)), (count + 1,) * 2)
        lands = sparse.csgraph.connected_components(links)[1][lands]
    return np.asarray(lands, np.int32)
