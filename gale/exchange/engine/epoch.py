"""One epoch of the world."""

from gale.chance import below
from gale.compiled import rule
from gale.exchange.engine import grid
from gale.exchange.engine.economy import drop_resources, pick_up
from gale.exchange.engine.locality import line_up, look_ahead
from gale.exchange.engine.meeting import meet
from gale.exchange.engine.population import remove_critter
from gale.exchange.engine.state import Place, World


@rule
def live_epoch(world: World) -> None:
    line_up(world)
    world.now.epoch += 1
    take_turns(world)
    for _ in range(world.laws.smites_per_epoch):
        smite(world)
    bury_the_dead(world)
    drop_resources(world, world.laws.resources_per_epoch)


@rule
def take_turns(world: World) -> None:
    """Turns go round the slots from a random one, in a random direction, so nobody is favoured."""
    players = world.now.population  # those born meanwhile wait for the next epoch
    slot = below(world.rng, players)
    direction = 2 * below(world.rng, 2) - 1
    for _ in range(players):
        look_ahead(world, slot, direction)
        take_turn(world, slot)
        slot = wrapped(slot, direction, players)
    world.totals.moves += players


@rule
def wrapped(index: int, step: int, size: int) -> int:
    """One step along a ring."""
    edge = 0 if step < 0 else size - 1 if step > 0 else -1
    return size - 1 - edge if index == edge else index + step


@rule
def take_turn(world: World, slot: int) -> None:
    critter = grid.critter_in(world, slot)
    critter.lifespan -= 1
    place = walk(world, slot)
    company = grid.company(world, place)
    if company:
        meet(world, critter, grid.random_neighbour(world, place, company))


@rule
def walk(world: World, slot: int) -> Place:
    """Step in a random direction, unless something is in the way, and take what lies there."""
    critter = grid.critter_in(world, slot)
    place, direction = grid.place_of(critter), below(world.rng, 4)
    target = grid.beside(world, place, direction)
    found = world.grid[target]
    if grid.is_in_the_way(world, found) or grid.leads_off(world, place, direction):
        return place
    grid.move(world, slot, target)
    if not grid.is_empty(found):
        pick_up(world, critter, found)
    return target


@rule
def smite(world: World) -> None:
    """The stark fist strikes a random cell."""
    place = grid.random_place(world)
    if grid.is_critter(world, world.grid[place]):
        grid.occupant(world, place).lifespan -= world.laws.smite


@rule
def bury_the_dead(world: World) -> None:
    for slot in range(world.now.population - 1, -1, -1):  # backwards: a death refills its slot
        if world.critters[slot].lifespan <= 0:
            remove_critter(world, slot)
