"""Gives a dialect the same number from one look to the next, by its words."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

REMEMBERED = 12  # of those that have vanished, since a small one comes and goes


class Lineage(BaseModel):
    lexicons: dict[int, list[int]] = {}  # by number: those last seen, and then the vanished
    present: int = 0
    last_number: int = 0

    def numbers_for(self, lexicons: NDArray[Any]) -> list[int]:
        """Each takes the number of the most similar that is free, and the larger wins a tie.

        Half of the words must be the same, or more than half for one that had vanished.
        """
        known, numbers = [*self.lexicons], [0] * len(lexicons)
        earlier = np.reshape([*self.lexicons.values()], (len(known), lexicons.shape[1]))
        same = (lexicons[:, None] == earlier).sum(axis=2) - (
            np.arange(len(known)) >= self.present
        ) / 2
        new, old = np.nonzero(2 * same >= lexicons.shape[1])
        for at in np.argsort(-same[new, old], kind="stable"):
            if not numbers[new[at]] and known[old[at]] not in numbers:
                numbers[new[at]] = known[old[at]]
        for at, number in enumerate(numbers):
            if not number:
                numbers[at] = self.last_number = self.last_number + 1
        vanished = [each for each in self.lexicons.items() if each[0] not in numbers][:REMEMBERED]
        self.lexicons = dict([*zip(numbers, lexicons.tolist(), strict=True), *vanished])
        self.present = len(numbers)
        return numbers
