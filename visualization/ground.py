"""The walls and regions in view, in blocks of cells."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.exchange.geography import WALLED


class GroundBlocks:
    """Remembers the last, since the ground and the view seldom change."""

    _made_from: tuple[Any, ...] = (None,)

    def of(
        self, ground: NDArray[np.int8], x: range, y: range, block: tuple[int, int]
    ) -> NDArray[np.int8]:
        """Each block [x, y] in ranges of cells, which wrap. A thin wall still shows from afar."""
        if ground is not self._made_from[0] or (x, y, block) != self._made_from[1:]:
            self._made_from = ground, x, y, block
            cells = ground.take(x, axis=0, mode="wrap").take(y, axis=1, mode="wrap")
            walls: NDArray[Any] = cells == WALLED
            for axis, side in enumerate(block):
                starts = np.arange(0, cells.shape[axis], side)
                walls = np.add.reduceat(walls, starts, axis, np.int32) if walls.size else walls
            self._blocks = cells[:: block[0], :: block[1]].copy()
            if walls.size:
                self._blocks[walls >= min(block)] = WALLED
        return self._blocks
