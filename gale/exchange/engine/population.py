"""How critters enter and leave the world."""

import numpy as np

from gale.chance import below
from gale.compiled import kernel, rule
from gale.exchange.engine.economy import drop_resources
from gale.exchange.engine.grid import claim_empty_place, place_of, stand, vacate
from gale.exchange.engine.state import CRITTER, Critter, World

GENE_RANGE = 10
BLANK_CRITTER = np.zeros(1, CRITTER)


@kernel
def populate(world: World, founders: int, lifespan: int, resources: int) -> None:
    """Fill a blank world."""
    for x in range(world.grid.shape[0]):
        for y in range(world.grid.shape[1]):
            vacate(world, (np.uint16(x), np.uint16(y)))
    for _ in range(founders):
        draw_genes(world, add_critter(world, lifespan))
    drop_resources(world, resources)


@rule
def draw_genes(world: World, founder: Critter) -> None:
    for word in range(founder.genes.shape[0]):
        for idea in range(founder.genes.shape[1]):
            gene = below(world.rng, 2 * GENE_RANGE + 1) - GENE_RANGE
            founder.brain[word, idea] = founder.genes[word, idea] = gene


@rule
def add_critter(world: World, lifespan: int) -> Critter:
    """A new critter on a random empty cell. It takes the next free slot."""
    slot = world.now.population
    world.now.population += 1
    world.now.last_id += 1
    world.critters[slot] = BLANK_CRITTER[0]
    stand(world, slot, claim_empty_place(world))
    critter = world.critters[slot]
    critter.id, critter.lifespan = world.now.last_id, lifespan
    return critter


@kernel
def remove_critter(world: World, slot: int) -> None:
    """A critter dies with its hoard, and the last one takes over its slot."""
    vacate(world, place_of(world.critters[slot]))
    world.totals.deaths += 1
    world.now.population -= 1
    if slot < world.now.population:
        world.critters[slot] = world.critters[world.now.population]
        stand(world, slot, place_of(world.critters[slot]))
