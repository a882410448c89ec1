"""The NumPy records that engines keep their state in."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Their fields read as attributes both in Python and in compiled code.
Record: TypeAlias = Any
Records: TypeAlias = NDArray[Any]


def record_type(**fields: Any) -> np.dtype[Any]:
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


def blank(record: np.dtype[Any]) -> Record:
    return np.zeros(1, record)[0]


def enlarged(array: NDArray[Any], size: int) -> NDArray[Any]:
    larger = np.zeros((size, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger
