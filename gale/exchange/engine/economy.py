"""Resources, widgets, wishes and trades."""

from itertools import product
from typing import NamedTuple

import numpy as np

from gale.chance import below
from gale.compiled import rule
from gale.exchange.engine.grid import claim_empty_place
from gale.exchange.engine.state import Critter, World
from gale.exchange.vocabulary import OFFERS, RESOURCES

NO_IDEA = -1
SPARE = 2  # a critter offers only what it holds this many of
KINDS = len(RESOURCES)
GIVE = np.array([give for give, _ in OFFERS])
WANT = np.array([want for _, want in OFFERS])
CONVERSE = np.array([OFFERS.index((want, give)) for give, want in OFFERS])


class Wishes(NamedTuple):
    first: int
    second: int


def _wishes(hoard: tuple[int, ...]) -> list[int]:
    """The offers that give a spare resource for a missing one. There are at most two."""
    ideas = [
        idea for idea, (give, want) in enumerate(OFFERS) if hoard[give] >= SPARE and not hoard[want]
    ]
    return [*ideas, NO_IDEA, NO_IDEA][:2]


# Worked out once for every hoard, counting no further than SPARE.
WISHES = np.array([_wishes(hoard) for hoard in product(range(SPARE + 1), repeat=KINDS)])


@rule
def drop_resources(world: World, count: int) -> None:
    """Put resources of random kinds on random empty cells; fewer if there is no room."""
    for _ in range(min(count, world.now.empty_cells)):
        place = claim_empty_place(world)
        world.grid[place] = below(world.rng, KINDS)


@rule
def acquire(world: World, critter: Critter, kind: int) -> None:
    """Add to a hoard. One of each kind becomes a widget at once, and a widget is life."""
    critter.hoard[kind] += 1
    widgets = min(critter.hoard)
    for part in range(KINDS):
        critter.hoard[part] -= widgets
    critter.lifespan += widgets * world.laws.widget_lifespan
    world.totals.widgets += widgets


@rule
def wishes_of(critter: Critter) -> Wishes:
    row = 0
    for kind in range(KINDS):
        row = row * (SPARE + 1) + min(critter.hoard[kind], SPARE)
    return Wishes(WISHES[np.uint64(row), 0], WISHES[np.uint64(row), 1])


@rule
def carry_out(world: World, critter: Critter, idea: int) -> None:
    """One critter's side of a trade."""
    critter.hoard[GIVE[idea]] -= 1
    acquire(world, critter, WANT[idea])
    critter.trades[idea] += 1
