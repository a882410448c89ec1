"""Copies what a view draws. NumPy would go through the critters' large records once per field."""

import numpy as np
from numpy.typing import NDArray

from gale.compiled import kernel
from gale.exchange.engine.grid import FIRST_CRITTER
from gale.exchange.engine.state import LEXICON, Records, World, record_type

GLIMPSE = record_type(id=np.int64, lifespan=np.int64, x=np.int32, y=np.int32, lexicon=LEXICON)


@kernel
def glimpse_critters(world: World, glimpses: Records) -> None:
    for slot in range(len(glimpses)):
        critter, seen = world.critters[slot], glimpses[slot]
        seen.id, seen.lifespan, seen.x, seen.y = critter.id, critter.lifespan, critter.x, critter.y
        seen.lexicon = critter.brain_lexicon


@kernel
def glimpse_resources(cells: NDArray[np.int32], kinds: NDArray[np.int8]) -> None:
    for at in range(len(cells)):
        kinds[at] = cells[at] if 0 <= cells[at] < FIRST_CRITTER else -1
