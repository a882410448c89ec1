"""Resources, widgets, wishes and trades."""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from gale.chance import below, sometimes
from gale.compiled import kernel, rule, signed
from gale.exchange.engine.grid import claim_empty_place
from gale.exchange.engine.state import MOST_IDEAS, MOST_WISHES, NONE, Critter, World
from gale.exchange.vocabulary import MAX_KINDS, offers_of

SPARE = 2  # a critter offers only what it holds this many of

# For each number of kinds and each idea: what it gives, what it wants, and its converse.
OFFERS = np.zeros((MAX_KINDS + 1, MOST_IDEAS, 3), np.uint8)
for kinds in range(2, MAX_KINDS + 1):
    offers = offers_of(kinds)
    OFFERS[kinds, : len(offers)] = [(*offer, offers.index(offer[::-1])) for offer in offers]

# For each number of wishes, every way to choose a first and a second.
RANKINGS = np.zeros((MOST_WISHES + 1, MOST_WISHES**2, 2), np.uint8)
RANKINGS[1] = 0, 1
for count in range(2, MOST_WISHES + 1):
    RANKINGS[count, : count * (count - 1)] = [*permutations(range(count), 2)][::-1]


class Wishes(NamedTuple):
    first: int
    second: int


@rule
def drop_resources(world: World, count: int) -> None:
    """Put resources of random kinds on random empty cells; fewer if there is no room."""
    for _ in range(min(count, world.now.empty_cells)):
        place = claim_empty_place(world)
        world.grid[place] = below(world.rng, world.kinds)
        in_a_region = world.regions.size > 0 and world.regions[place] != NONE
        if in_a_region and sometimes(world.rng, world.laws.richness):
            world.grid[place] = world.regions[place]


@rule
def specialise(world: World, critter: Critter) -> None:
    """At birth; or, if specialisation begins during its life, when that first matters."""
    if world.laws.specialisation and critter.specialty == NONE:
        critter.specialty = below(world.rng, world.kinds)


@rule
def pick_up(world: World, critter: Critter, kind: int) -> None:
    if sometimes(world.rng, world.laws.specialisation):
        specialise(world, critter)
        kind = critter.specialty
    acquire(world, critter, kind)


@rule
def acquire(world: World, critter: Critter, kind: int) -> None:
    """Add to a hoard. One of each kind becomes a widget at once, and a widget is life."""
    critter.hoard[kind] += 1
    widgets = critter.hoard[0]
    for part in range(1, world.kinds):
        widgets = min(widgets, critter.hoard[part])
    for part in range(world.kinds):
        critter.hoard[part] -= widgets
    critter.lifespan += widgets * world.laws.widget_lifespan
    world.totals.widgets += widgets
    list_wishes(world, critter)


@kernel
def list_all_wishes(world: World) -> None:
    for critter in world.critters[: world.now.population]:
        list_wishes(world, critter)


@rule
def list_wishes(world: World, critter: Critter) -> None:
    """A wish is an offer that gives a spare resource for a missing one."""
    count = np.uint8(0)
    for idea in range(idea_count(world)):
        give, want = give_and_want(world, idea)
        critter.wishes[count] = idea
        count += np.uint8((critter.hoard[give] >= SPARE) & (critter.hoard[want] == 0))
    critter.wishes[count], critter.wish_count = NONE, count


@rule
def draw_wishes(world: World, critter: Critter) -> Wishes:
    """Two of all that it has, drawn anew at each meeting. With only one, the second is NONE."""
    count = critter.wish_count
    ranking = RANKINGS[count, np.uint64(below(world.rng, signed(count) * (count - 1)))]
    return Wishes(signed(critter.wishes[ranking[0]]), signed(critter.wishes[ranking[1]]))


@rule
def idea_count(world: World) -> int:
    return world.kinds * (world.kinds - 1)


@rule
def give_and_want(world: World, idea: int) -> tuple[int, int]:
    offer = OFFERS[world.kinds, np.uint64(idea)]
    return signed(offer[0]), signed(offer[1])


@rule
def idea_of(world: World, give: int, want: int) -> int:
    return signed(give) * (world.kinds - 1) + signed(want) - (want > give)


@rule
def converse(world: World, idea: int) -> int:
    return signed(OFFERS[world.kinds, np.uint64(idea), 2])


@rule
def carry_out(world: World, critter: Critter, idea: int) -> None:
    """One critter's side of a trade."""
    give, want = give_and_want(world, idea)
    critter.hoard[give] -= 1
    acquire(world, critter, want)
    world.trades[critter.slot, idea] += 1
