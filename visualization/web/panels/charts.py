"""Line and stacked charts over a shared axis of epochs, for any game."""

from math import floor, log10
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .panel import Panel


class Charts(Panel):
    """`describe` gives title, legend, epochs (an axis), marks, charts, and perhaps more."""


def axis(high: float, ticks: int = 4, percent: bool = False) -> dict[str, Any]:
    """From 0 to the first round number at or above `high`, with at most so many more ticks."""
    least = max(high, ticks) / ticks
    step = next(s for m in (1, 2, 5, 10) if (s := m * 10 ** floor(log10(least))) >= least)
    values = range(0, int(max(high, 1) + step - 1e-9) // step * step + 1, step)
    labels = [f"{value}%" if percent else _brief(value) for value in values]
    return {"high": values[-1], "ticks": list(zip(values, labels, strict=True))}


def series(
    name: str, colour: str, epochs: NDArray[Any], values: NDArray[Any], **style: bool
) -> dict[str, Any]:
    """The styles are `dashed`, and `stacked` on the series before."""
    points = {"x": epochs.tolist(), "y": np.round(values, 2).tolist()}
    return {"name": name, "colour": colour, **points, **style}


def thinned(curves: dict[str, NDArray[Any]], points: int) -> dict[str, NDArray[Any]]:
    """About so many rows, and the last. They stay the same rows as more are added."""
    rows = len(curves["epoch"])
    stride = 1 << ((rows - 1) // points).bit_length()
    kept = [*range(0, rows - 1, stride), rows - 1]
    return {name: curve[kept] for name, curve in curves.items()}


def _brief(value: int) -> str:
    for scale, suffix in ((10**9, "G"), (10**6, "M"), (1000, "k")):
        if value >= scale:
            return f"{value / scale:g}{suffix}"
    return str(value)
