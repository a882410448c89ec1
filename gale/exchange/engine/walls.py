"""Walls that rise and fall while the world runs."""

import numpy as np
from numpy.typing import NDArray

from gale.chance import below
from gale.compiled import kernel, rule, signed
from gale.exchange.engine import grid
from gale.exchange.engine.population import remove_critter
from gale.exchange.engine.state import STEP_X, STEP_Y, WALL, Place, World

REACH = 12  # cells, within which a critter looks for somewhere to step aside to


@kernel
def open_cells(world: World, cells: NDArray[np.bool_]) -> None:
    for (x, y), chosen in np.ndenumerate(cells):
        if chosen and world.grid[x, y] == WALL:
            grid.vacate(world, (np.uint64(x), np.uint64(y)))


@kernel
def close_cells(world: World, cells: NDArray[np.bool_]) -> None:
    """Resources there are lost. Critters are moved last, so that none is moved twice."""
    for (x, y), chosen in np.ndenumerate(cells):
        place = np.uint64(x), np.uint64(y)
        if chosen and not grid.is_critter(world, world.grid[place]):
            build(world, place)
    for slot in range(world.now.population - 1, -1, -1):  # backwards: a death refills its slot
        place = grid.place_of(world.critters[slot])
        if cells[place]:
            refuge = refuge_from(world, place)
            if refuge == place:
                remove_critter(world, slot)
            else:
                grid.move(world, slot, refuge)
            build(world, place)


@rule
def build(world: World, place: Place) -> None:
    if grid.is_empty(world.grid[place]):
        grid.claim(world, ~world.grid[place])
    world.grid[place] = WALL


@rule
def refuge_from(world: World, place: Place) -> Place:
    """The nearest cell that is free; or else any empty one; or, if there is none, the same."""
    width, height = world.grid.shape
    for distance in range(1, REACH + 1):
        for step in range(4 * distance):  # round a diamond
            along, side = step // 4, step % 4
            across, turned = distance - along, (side + 1) % 4
            x = signed(place[0]) + across * STEP_X[side] + along * STEP_X[turned]
            y = signed(place[1]) + across * STEP_Y[side] + along * STEP_Y[turned]
            is_inside = 0 <= x < width and 0 <= y < height
            if is_inside and not grid.is_in_the_way(world, world.grid[x, y]):
                return np.uint64(x), np.uint64(y)
    if world.now.empty_cells:
        return grid.empty_place(world, below(world.rng, world.now.empty_cells))
    return place
