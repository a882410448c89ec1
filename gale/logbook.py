"""The readings of a game whose epoch is one play, and the rows of `metrics.csv` that they make."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.arrays import Records, enlarged


class Logbook:
    """A reading has `epoch`, the totals of all `counts` but the first, and other figures."""

    def __init__(self, read: Callable[[], Records], counts: Sequence[str]) -> None:
        self.read, self._counts = read, counts
        self.replace(read())

    @property
    def kept(self) -> Records:
        return self._readings[: self.taken[0]]

    def replace(self, readings: Records) -> None:
        # The count is an array, so that a kernel's survives an interrupt as it returns.
        self._readings, self.taken = readings, np.array([len(readings)])

    def room_for(self, most: int) -> Records:
        """The readings so far, and room for at least one more."""
        if (taken := int(self.taken[0])) == len(self._readings):
            self._readings = enlarged(self._readings, 2 * taken + 128)
        return self._readings[: taken + most]

    def keep(self, reading: Any) -> None:
        self.room_for(1)[-1] = reading
        self.taken += 1

    def bring_up_to(self, epoch: int) -> None:
        if self.kept["epoch"][-1] < epoch:
            self.keep(self.read()[0])

    def thin(self, every: int) -> None:
        kept = self.kept
        self.replace(kept[(kept["epoch"] % every == 0) | (np.arange(len(kept)) == 0)])

    def rows_up_to(self, epoch: int) -> dict[str, NDArray[Any]]:
        now = [self.read()] if self.kept["epoch"][-1] < epoch else []
        return self.rows(np.zeros(1, self.kept.dtype), self.kept, *now)

    def take_rows(self) -> dict[str, NDArray[Any]]:
        """Only the last reading stays, from which the next row's counts start."""
        rows = self.rows(self.kept)
        self._readings[0], self.taken[0] = self.kept[-1], 1
        return rows

    def rows(self, *parts: Records) -> dict[str, NDArray[Any]]:
        """A row for each reading but the first, which is where the counts start."""
        readings = np.concatenate(parts, dtype=self.kept.dtype)
        rows, (plays, *totals) = readings[1:], self._counts
        counts = {plays: np.diff(readings["epoch"]), **{n: np.diff(readings[n]) for n in totals}}
        with np.errstate(invalid="ignore"):
            return {
                "epoch": rows["epoch"],
                **counts,
                "success": counts["successes"] / counts[plays],
                "cumulative_success": rows["successes"] / rows["epoch"],
                **{name: rows[name] for name in rows.dtype.names or () if name not in counts},
            }
