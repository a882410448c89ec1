"""Critters that come from elsewhere, with a language of their own."""

import numpy as np
from numpy.typing import NDArray

from gale.chance import Rng, below
from gale.compiled import copy_into, kernel, rule
from gale.exchange.engine.grid import claim
from gale.exchange.engine.heredity import draw_genes
from gale.exchange.engine.population import add_critter
from gale.exchange.engine.state import Weights, World

MOST_TRIES = 1000


@kernel
def land(
    world: World, count: int, places: NDArray[np.int64], learnt: Weights, lifespan: int
) -> None:
    """On random ones among some empty places. They have a founder's genes, and have learnt more."""
    for at in range(count):
        swap(places, at, at + below(world.rng, len(places) - at))
        x, y = divmod(places[at], world.grid.shape[1])
        stranger = add_critter(world, claim(world, ~world.grid[x, y]), lifespan)
        draw_genes(world, stranger)
        for weight in range(learnt.size):
            world.brains[stranger.slot].flat[weight] += learnt.flat[weight]


@kernel
def draw_foreign_words(
    rng: Rng, usual: NDArray[np.int64], words: NDArray[np.int64], chosen: NDArray[np.int64]
) -> None:
    """Shuffle some words, and choose the order that gives the fewest meanings their usual one."""
    fewest = len(usual) + 1
    for _ in range(MOST_TRIES):
        for at in range(len(words) - 1):
            swap(words, at, at + below(rng, len(words) - at))
        shared = 0
        for meaning in range(len(usual)):
            shared += words[meaning] == usual[meaning]
        if shared < fewest:
            fewest = shared
            copy_into(chosen, words[: len(usual)])
        if not fewest:
            return


@rule
def swap(items: NDArray[np.int64], first: int, second: int) -> None:
    items[first], items[second] = items[second], items[first]
