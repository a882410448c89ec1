"""A sweep of any game: curves with bands, and the outcome against one or two parameters."""

import re
from collections.abc import Sequence
from itertools import product
from math import ceil
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import polars as pl
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from gale.experiments.studies.goals import metric_named
from gale.experiments.studies.study import point_text
from gale.experiments.studies.summary import margin_of, summarize
from gale.experiments.studies.sweep import Sweep
from gale.experiments.studies.tables import SERIES, read_runs, reading
from gale.settings import written

from ..text import brief, printable
from ..words import spoken
from .style import BLUE, GREY, WIDTH, new_figure, over_epochs

Item = TypeVar("Item")
MAX_PANELS, MAX_LINES, MAX_LABELLED_SIDE = 6, 6, 12
SHARES = (
    "success",
    "recent_success",
    "cumulative_success",
    "expected_success",
    "held_out_success",
    "intelligibility",
    "gene_intelligibility",
)


def figures_of_sweep(sweep: Sweep, folder: Path, metric: str) -> dict[str, Figure]:
    summary = summarize(read_runs(folder))
    names = [column.removesuffix("_mean") for column in summary if str(column).endswith("_mean")]  # type: ignore[attr-defined]
    metric = metric_named(metric, {name: name for name in [*names, "reached_epoch"]})
    figures = {}
    with reading(series := folder / SERIES):
        if metric != "epoch" and metric in pl.read_parquet_schema(series):
            figures[f"curves-{metric}"] = _curves(sweep, series, metric, f"total_{metric}" in names)
    total = f"total_{metric}"  # the last row's count covers only a moment
    for outcome in dict.fromkeys([total if total in names else metric, "reached_epoch"]):
        if len(sweep.vary) > 1:
            figures[f"heatmap-{outcome}"] = _heat_map(sweep, summary, outcome)
        elif sweep.vary:
            figures[f"final-{outcome}"] = _against_one(sweep, summary, outcome)
    return figures


def _curves(sweep: Sweep, series: Path, metric: str, is_count: bool) -> Figure:
    """A line for each value of the first parameter, and a panel for each setting of the others."""
    first, *others = [*sweep.vary] or [""]
    lines = _spread(_settings(sweep, [first] * bool(first)), MAX_LINES)
    figure, panels = _panels(sweep, others, 2.1, len(lines) < len(sweep.vary.get(first, [0])))
    shown = [line | setting for line in lines for setting, _ in panels]
    value = pl.col(metric).cast(pl.Float64)
    last = sweep.epochs - sweep.epochs % sweep.every * is_count  # a short row counts too few
    on_time = (pl.col("epoch") % sweep.every == 0) | (pl.col("epoch") == last)
    curves = (
        pl.scan_parquet(series, glob=False)
        .filter(
            on_time, *(pl.col(name).is_in({each[name] for each in shown}) for name in sweep.vary)
        )
        .group_by(*sweep.vary, "epoch")
        .agg(mean=value.mean(), deviation=value.std(), known=value.count(), alive=pl.len())
        .sort("epoch")
        .collect(engine="streaming")
        .to_pandas()
    )
    colours = colormaps["viridis"](np.linspace(0, 0.88, len(lines))) if first else [BLUE]
    for (setting, axes), (line, colour) in product(panels, zip(lines, colours, strict=True)):
        curve = _rows_at(curves, line | setting)
        epochs, mean = curve["epoch"], curve["mean"].astype(float)
        margin = margin_of(curve["deviation"].astype(float), curve["known"])
        axes.fill_between(
            epochs, mean - margin, mean + margin, color=colour, alpha=0.2, linewidth=0
        )
        axes.plot(epochs, mean.where(curve["alive"] == sweep.replicates), color=colour)
        axes.plot(epochs, mean, color=colour, linestyle=":")
        over_epochs(axes, sweep.epochs)
        if metric in SHARES:
            axes.set_ylim(0, 1.02)
    keys = [
        Line2D([], [], color=colour, label=_tick(line[first]) if first else "mean")
        for line, colour in zip(lines, colours, strict=True)
    ]
    if curves["alive"].sum() < len(shown) * (1 + ceil(last / sweep.every)) * sweep.replicates:
        keys.append(
            Line2D(
                [],
                [],
                color=GREY,
                linestyle=":",
                label="only the runs\nstill going",
            )
        )
    figure.legend(handles=keys, title=spoken(first), loc="outside right center")
    figure.supxlabel("epoch")
    per = f" in {sweep.every:,} epochs" * is_count
    figure.supylabel(f"{spoken(metric)}{per}, with 95% interval")
    return figure


def _heat_map(sweep: Sweep, summary: pd.DataFrame, metric: str) -> Figure:
    down, across, *others = sweep.vary
    figure, panels = _panels(sweep, others, 3.6, columns=2)
    column, label = _measure(sweep, metric)
    palette = colormaps["viridis_r" if metric == "reached_epoch" else "viridis"]
    palette = palette.with_extremes(bad="#e5e7eb")
    low, high = summary[column].agg(["min", "max"]).fillna(0)
    shape = len(sweep.vary[down]), len(sweep.vary[across])
    notes: set[str] = set()
    for setting, axes in panels:
        cells = _rows_at(summary, setting)
        values = cells[column].to_numpy(float).reshape(shape)
        image = axes.pcolormesh(values, cmap=palette, vmin=low, vmax=high, rasterized=True)
        for (row, at), cell in zip(np.ndindex(shape), cells.to_dict("records"), strict=True):
            value, marks = float(values[row, at]), _marks(cell, metric)
            notes |= marks.keys()
            if max(shape) * min(len(panels), 2) <= MAX_LABELLED_SIDE:
                text = "–" if np.isnan(value) else _short(value, metric)
                text += "".join(f"\n{mark[0]}{count}" for mark, count in marks.items())
            elif not (text := "".join(mark[0] for mark in marks)):
                continue
            light = np.isnan(value) or sum(image.to_rgba(np.array(value))[:2]) > 0.85
            looks: dict[str, Any] = {"ha": "center", "va": "center", "size": 7}
            axes.text(at + 0.5, row + 0.5, text, color="black" if light else "white", **looks)
        for axis, name in ((axes.xaxis, across), (axes.yaxis, down)):
            ticks = _spread(list(enumerate(sweep.vary[name])), 10 if len(panels) == 1 else 6)
            axis.set_ticks([at + 0.5 for at, _ in ticks], [_tick(value) for _, value in ticks])
        axes.set(frame_on=False, xlabel=spoken(across), ylabel=spoken(down))
        axes.tick_params(length=0)
        if sum(len(each.get_text()) for each in axes.get_xticklabels()) * min(len(panels), 2) > 40:
            axes.tick_params("x", labelrotation=45)
        axes.label_outer()
    figure.colorbar(image, ax=[axes for _, axes in panels], label=label)
    _footnote(figure, notes, summary[column].hasnans, metric)
    return figure


def _against_one(sweep: Sweep, summary: pd.DataFrame, metric: str) -> Figure:
    (name,) = sweep.vary
    figure, [(_, axes)] = _panels(sweep, [], 3)
    column, label = _measure(sweep, metric)
    is_numeric = summary[name].dtype.kind in "if"
    summary = summary.sort_values(name) if is_numeric else summary
    values, y = summary[name].to_numpy(), summary[column]
    even = is_numeric and np.allclose(np.diff(values), np.diff(values)[:1], rtol=0.2, atol=0)
    x = values if even else np.arange(len(values))  # where a line's slope would mean nothing
    low, high = summary[f"{metric}_low"], summary[f"{metric}_high"]
    if metric == "reached_epoch":
        high = high.fillna(sweep.epochs).where(low.notna())
        axes.set_ylim(0, max(sweep.epochs, 1))
    axes.errorbar(
        x, y, (y - low, high - y), fmt="o" + "-" * even, color=BLUE, markersize=3.5, elinewidth=0.8
    )
    ticks = _spread(list(zip(x, values.tolist(), strict=True)), 11)
    axes.set_xticks([at for at, _ in ticks], [_tick(value) for _, value in ticks])
    axes.set(xlabel=spoken(name), ylabel=f"{label},\nwith 95% interval")
    axes.update_datalim(np.column_stack([x, x]), updatey=False)
    axes.autoscale_view()
    notes: set[str] = set()
    for at, cell in zip(x.tolist(), summary.to_dict("records"), strict=True):
        notes |= (marks := _marks(cell, metric)).keys()
        text = "\n".join([*"–" * pd.isna(cell[column]), *(f"{m[0]}{n}" for m, n in marks.items())])
        axes.text(at, 1.01, text, transform=axes.get_xaxis_transform(), ha="center", size=7)
    _footnote(figure, notes, y.hasnans, metric)
    return figure


def _measure(sweep: Sweep, metric: str) -> tuple[str, str]:
    if metric == "reached_epoch":
        return "reached_epoch_median", f"median epoch of reaching success {sweep.level:g}"
    return f"{metric}_mean", f"mean {spoken(metric)}" + " at the end" * (
        not metric.startswith("total_")
    )


def _marks(cell: dict[Any, Any], metric: str) -> dict[str, int]:
    """The runs that a figure must not hide. Each key starts with its sign."""
    done = cell["runs"] - cell["failed"]
    lacking = ("*: never got there", "reached") if metric == "reached_epoch" else None
    sign, counted = lacking or ("*: have no value", f"{metric}_n")
    marks = {
        "†: died out": cell["extinct"],
        "!: failed": cell["failed"],
        sign: done - cell[counted],
    }
    return {mark: count for mark, count in marks.items() if count}


def _footnote(figure: Figure, notes: set[str], gaps: bool, metric: str) -> None:
    parts = [note.replace(":", "n: n runs") for note in sorted(notes)]
    if gaps:
        parts.append(
            "–: " + ("half or more never got there" if metric == "reached_epoch" else "no value")
        )
    if parts:
        figure.supxlabel(";  ".join(parts), color=GREY, size=7.5)


def _tick(value: Any) -> str:
    # Four digits of a function's hash are enough to tell two of one name apart.
    return (
        f"{value:.4g}"
        if isinstance(value, float)
        else re.sub(r"(#\w{4})\w+$", r"\1", written(value))
    )


def _short(value: float, metric: str) -> str:
    return f"{value:.2f}" if metric in SHARES else brief(value, 4)


def _panels(
    sweep: Sweep, names: list[str], height: float, partial: bool = False, columns: int = 3
) -> tuple[Figure, list[tuple[dict[str, Any], Axes]]]:
    settings = _spread(every := _settings(sweep, names), MAX_PANELS)
    columns = 2 if len(settings) == 4 else min(columns, len(settings))
    rows = ceil(len(settings) / columns)
    title = (
        f"{printable(sweep.scenario):.40}: {sweep.replicates:,} runs of {sweep.epochs:,} epochs at "
        f"each setting{'; some settings are shown' * (partial or len(settings) < len(every))}"
    )
    width = WIDTH if len(settings) > 1 else 5.8
    figure = new_figure(0.6 + max(2.8, rows * height * (0.75 if rows > 1 else 1)), title, width)
    grid = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False).flatten()
    for spare in grid[len(settings) :]:
        spare.remove()
    for setting, axes in zip(settings, grid, strict=False):
        axes.set_title(spoken(point_text(setting)).replace("=", " ").replace(", ", "\n"))
    return figure, list(zip(settings, grid, strict=False))


def _settings(sweep: Sweep, names: list[str]) -> list[dict[str, Any]]:
    values = product(*(sweep.vary[name] for name in names))
    return [dict(zip(names, each, strict=True)) for each in values]


def _spread(items: Sequence[Item], most: int) -> list[Item]:
    """Evenly chosen, with the first and the last."""
    return [
        items[at]
        for at in np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)
    ]


def _rows_at(table: pd.DataFrame, setting: dict[str, Any]) -> pd.DataFrame:
    return table[(table[[*setting]] == [*setting.values()]).all(axis=1)] if setting else table
