"""The look of every figure, and how one is saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.ticker import EngFormatter, MaxNLocator

from gale.files import replacing

WIDTH = 7.0  # inches: two columns of a journal
BLUE, ORANGE, GREEN, GREY, PURPLE = "#0072b2", "#d55e00", "#009e73", "#6b7280", "#8e44ad"
SETTINGS: Any = {
    "font.size": 8.5,
    "axes.titlesize": 8.5,
    "figure.titlesize": 9.5,
    "figure.labelsize": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "lines.linewidth": 1.2,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "savefig.dpi": 300,
    "text.parse_math": False,  # a user's $ stays a $
    "pdf.fonttype": 42,  # journals refuse Type 3
    "svg.fonttype": "none",
    "svg.hashsalt": "gale",
}
# For a user's words in scripts that the first lacks.
FONTS = ("DejaVu Sans", "Noto Sans CJK JP", "Microsoft YaHei", "Nirmala UI", "Arial Unicode MS")
UNDATED = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}  # so that the bytes repeat


@contextmanager
def styled() -> Iterator[None]:
    installed = [font for font in FONTS if font in get_font_names()]
    with matplotlib.rc_context(SETTINGS | {"font.family": [*installed, "sans-serif"]}):
        yield


def new_figure(height: float, title: str, width: float = WIDTH) -> Figure:
    figure = Figure(figsize=(width, height), layout="constrained")
    figure.suptitle(title)
    return figure


def over_epochs(axes: Axes, last: float, ticks: int = 4) -> None:
    axes.set_xlim(0, max(last, 1))
    axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 2.5, 5, 10]))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))


def save(figure: Figure, path: Path) -> None:
    figure.draw_without_rendering()
    figure.set_layout_engine("none")  # or each format would shift the layout a little further
    with replacing(path) as file:
        figure.savefig(file, format=path.suffix[1:], metadata=UNDATED.get(path.suffix))
