"""Copies what a view draws. NumPy would go through the critters' records once for each field."""

import numpy as np
from numpy.typing import NDArray

from gale.arrays import Records, record_type
from gale.compiled import kernel
from gale.exchange.engine.state import NONE

GLIMPSE = record_type(id=np.int64, lifespan=np.int64, x=np.int32, y=np.int32, specialty=np.int8)


@kernel
def glimpse_critters(critters: Records, glimpses: Records) -> None:
    for slot in range(len(glimpses)):
        critter, seen = critters[slot], glimpses[slot]
        seen.id, seen.lifespan, seen.x, seen.y = critter.id, critter.lifespan, critter.x, critter.y
        seen.specialty = critter.specialty


@kernel
def glimpse_resources(cells: NDArray[np.int32], kinds: int, seen: NDArray[np.int8]) -> None:
    for at in range(len(cells)):
        seen[at] = cells[at] if 0 <= cells[at] < kinds else NONE
