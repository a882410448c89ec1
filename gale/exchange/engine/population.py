"""How critters enter and leave the world."""

import numpy as np

from gale.compiled import copy_into, kernel, rule
from gale.exchange.engine.economy import drop_resources, specialise
from gale.exchange.engine.grid import claim_empty_place, place_of, stand, vacate
from gale.exchange.engine.heredity import draw_genes
from gale.exchange.engine.state import CRITTER, NONE, WALL, Critter, Place, World

BLANK_CRITTER = np.zeros(1, CRITTER)


@kernel
def populate(world: World, founders: int, lifespan: int, resources: int) -> None:
    """Fill a world that has only its walls."""
    for x in range(world.grid.shape[0]):
        for y in range(world.grid.shape[1]):
            if world.grid[x, y] != WALL:
                vacate(world, (np.uint64(x), np.uint64(y)))
    for _ in range(founders):
        draw_genes(world, add_critter(world, claim_empty_place(world), lifespan))
    drop_resources(world, resources)


@rule
def add_critter(world: World, place: Place, lifespan: int) -> Critter:
    """A new critter on a cell that has been claimed. It takes the next free slot."""
    slot = world.now.population
    world.now.population += 1
    world.now.last_id += 1
    world.critters[slot] = BLANK_CRITTER[0]
    world.trades[slot].fill(0)
    stand(world, slot, place)
    critter = world.critters[slot]
    critter.slot, critter.id, critter.lifespan = slot, world.now.last_id, lifespan
    critter.specialty = NONE
    specialise(world, critter)
    return critter


@kernel
def remove_critter(world: World, slot: int) -> None:
    """A critter dies with its hoard, and the last one takes over its slot."""
    vacate(world, place_of(world.critters[slot]))
    world.totals.deaths += 1
    world.now.population -= 1
    if slot < world.now.population:
        change_slot(world, world.now.population, slot)


@rule
def change_slot(world: World, source: int, target: int) -> None:
    world.critters[target] = world.critters[source]
    copy_into(world.brains[target], world.brains[source])
    copy_into(world.genes[target], world.genes[source])
    copy_into(world.trades[target], world.trades[source])
    critter = world.critters[target]
    critter.slot = target
    critter.surveyed.fill(False)
    stand(world, target, place_of(critter))
