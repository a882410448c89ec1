"""Copies of the critters, at one epoch or at many."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gale.arrays import Records


class Roll(NamedTuple):
    critters: Records
    trades: NDArray[np.int64]
    lexicons: NDArray[np.uint8]  # the word for each meaning, and then the meaning of each word

    def at(self, which: NDArray[Any]) -> "Roll":
        return Roll._make(part.take(which, axis=0) for part in self)


class Register:
    """The rolls of some epochs. Bytes are much quicker to copy and join than records are."""

    def __init__(self, like: Roll) -> None:
        self._like: tuple[NDArray[Any], ...] = like
        self.sizes: list[int] = []
        self._parts = bytearray(), bytearray(), bytearray()

    def add(self, roll: Roll) -> None:
        self.sizes.append(len(roll.trades))
        parts: tuple[NDArray[Any], ...] = roll
        for kept, part in zip(self._parts, parts, strict=True):
            kept += part.tobytes()

    def whole(self) -> Roll:
        """In order of epoch, and then of id."""
        roll = Roll._make(
            np.frombuffer(kept, like.dtype).reshape(-1, *like.shape[1:])
            for kept, like in zip(self._parts, self._like, strict=True)
        )
        rows = np.repeat(np.arange(len(self.sizes)), self.sizes)
        return roll.at(np.lexsort((roll.critters["id"], rows)))

    def each(self) -> Iterator[Roll]:
        whole = self.whole()
        for start, end in pairwise(np.cumsum([0, *self.sizes]).tolist()):
            yield Roll._make(part[start:end] for part in whole)
