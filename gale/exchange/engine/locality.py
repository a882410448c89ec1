"""Keeps a large world's turns from waiting on memory. No rule lives here."""

import numpy as np

from gale.compiled import prefetch, rule
from gale.exchange.engine.grid import is_critter, place_of, slot_at
from gale.exchange.engine.population import change_slot
from gale.exchange.engine.state import World

# These two fix the order of turns, so changing them changes large worlds' histories.
LARGE_POPULATION = 50_000
EPOCHS_PER_LINE_UP = 256

RECORD_LEAD, GRID_LEAD = 32, 12  # how many turns ahead each is fetched


@rule
def look_ahead(world: World, slot: int, direction: int) -> None:
    """Start fetching the critters, and the cells around them, whose turns come soon."""
    if (slot >= RECORD_LEAD) & (slot + RECORD_LEAD < world.now.population):
        prefetch(world.critters, slot + direction * RECORD_LEAD)
        x, y = place_of(world.critters[slot + direction * GRID_LEAD])
        for offset in range(-2, 3):
            prefetch(world.grid, (np.int64(x) + offset) * world.grid.shape[1] + np.int64(y))


@rule
def line_up(world: World) -> None:
    """Now and then, put a large population's slots in the order of its cells."""
    if world.now.population < LARGE_POPULATION or world.now.epoch % EPOCHS_PER_LINE_UP:
        return
    slot = 0
    for x in range(world.grid.shape[0]):
        for y in range(world.grid.shape[1]):
            place = np.uint64(x), np.uint64(y)
            if is_critter(world, world.grid[place]):
                swap(world, slot, slot_at(world, place))
                slot += 1


@rule
def swap(world: World, slot: int, other: int) -> None:
    spare = world.now.population
    for source, target in ((slot, spare), (other, slot), (spare, other)):
        change_slot(world, source, target)
