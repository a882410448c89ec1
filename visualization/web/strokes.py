"""Turns a stroke of the pointer into the areas of a wall."""

from itertools import pairwise

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat

from gale import GaleError

MAX_STEPS = 100_000


class Stroke(BaseModel):
    points: list[tuple[FiniteFloat, FiniteFloat]] = Field(min_length=1)  # in cells
    brush: int = Field(ge=1)  # cells across
    closed: bool

    def areas(self, size: tuple[int, ...]) -> list[list[int]]:
        """It turns only at right angles, so that a critter can walk along what it erases."""
        last = np.subtract(size, 1)
        blocks = np.clip(self.points, 0, last).astype(np.int64) // self.brush
        if abs(np.diff(blocks, axis=0)).sum() > MAX_STEPS:
            raise GaleError("That stroke is too long.")
        runs = [2 * blocks[0].tolist()]
        for start, end in pairwise(blocks):
            for x, y in np.linspace(start, end, abs(end - start).max() + 1).round().astype(int):
                _extend(runs, int(x), runs[-1][3])
                _extend(runs, int(x), int(y))
        corners = np.sort(np.reshape(runs, (-1, 2, 2)), axis=1) * self.brush
        corners[:, 1] = np.minimum(corners[:, 1] + self.brush - 1, last)
        return corners.reshape(-1, 4).tolist()  # type: ignore[no-any-return]


def _extend(runs: list[list[int]], x: int, y: int) -> None:
    x1, y1, x2, y2 = runs[-1]
    is_straight = x == x1 == x2 or y == y1 == y2
    if is_straight and abs(x - x1) + abs(y - y1) >= abs(x2 - x1) + abs(y2 - y1):
        runs[-1][2:] = x, y
    else:
        runs.append([x, y, x, y])
