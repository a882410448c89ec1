"""What the figures of every game's run have: a title, its changes, and tables of shares."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from numpy.typing import NDArray

from ..control.snapshot import Snapshot
from ..text import printable
from ..words import dials_of, marks_of
from .style import PURPLE, over_epochs

LABELLED_MARKS = 4
TAG = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1}


def title_of(run: Snapshot) -> str:
    return f"{printable(run.scenario):.50}, seed {run.seed}"


def title_with_dials(run: Snapshot) -> str:
    """As they were at the start, since later changes are marked."""
    return ", ".join(filter(None, [title_of(run), dials_of(run.first_parameters)]))


def mark_changes(axes: Axes, run: Snapshot, colour: str = PURPLE, ticks: int = 4) -> None:
    over_epochs(axes, run.epoch, ticks)
    for epoch, _ in marks_of(run.changes):
        axes.axvline(epoch, color=colour, linewidth=0.7, linestyle=":")


def label_changes(axes: Axes, run: Snapshot) -> None:
    looks: dict[str, Any] = {"rotation": 90, "ha": "right", "color": PURPLE, "size": 7, "bbox": TAG}
    for epoch, text in marks_of(run.changes)[-LABELLED_MARKS:]:
        axes.annotate(f"{text:.34}", (epoch, 0.04), (-3, 0), textcoords="offset points", **looks)


def draw_shares(axes: Axes, shares: NDArray[Any], labelled: bool, **text: Any) -> QuadMesh:
    for (row, column), share in np.ndenumerate(shares):
        if share >= 0.005 and labelled:
            ink = "white" if share > 0.55 else "black"
            place = column + 0.5, row + 0.5
            axes.text(*place, f"{share:.0%}", ha="center", va="center", color=ink, **text)
    axes.set_frame_on(False)
    axes.tick_params(length=0)
    return axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=1, edgecolors="white")
