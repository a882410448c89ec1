"""The rows that have been taken of a world, in the engine's numbers."""

from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from gale.arrays import Records, record_type
from gale.exchange.engine.state import TOTALS

# An undefined figure is NaN.
FIGURES = record_type(
    epoch=np.int64,
    population=np.int64,
    resources=np.int64,
    recent_success=np.float64,
    intelligibility=np.float64,
    gene_intelligibility=np.float64,
    diversity=np.float64,
    gene_diversity=np.float64,
    mean_lifespan=np.float64,
    mean_hoard=np.float64,
    totals=TOTALS,
)


class Readings(NamedTuple):
    figures: Records
    usage: NDArray[np.int64]  # row × (USED, UNDERSTOOD) × word × meaning
    speakers: NDArray[np.int32]  # row × word × meaning

    @classmethod
    def blank(cls, rows: int, brain: tuple[int, ...]) -> Self:
        usage, speakers = np.zeros((rows, 2, *brain), np.int64), np.zeros((rows, *brain), np.int32)
        return cls(np.zeros(rows, FIGURES), usage, speakers)

    @property
    def epochs(self) -> NDArray[np.int64]:
        return self.figures["epoch"]

    def at(self, rows: slice | NDArray[Any]) -> Self:
        return type(self)(self.figures[rows], self.usage[rows], self.speakers[rows])


Columns = TypeVar("Columns", bound=tuple[NDArray[Any], ...])


def joined(*parts: Columns) -> Columns:
    """Named tuples of arrays, end to end."""
    arrays = (np.concatenate(each, dtype=each[0].dtype) for each in zip(*parts, strict=True))
    return type(parts[0])(*arrays)
