"""A run's dialects: where they are at the end, and how they rose and fell."""

from itertools import cycle
from pathlib import Path

import numpy as np
import polars as pl
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from gale.files import blaming

from ..colours import DIALECT_COLOURS, by_dialect
from ..control.snapshot import WorldSnapshot
from ..control.survey import Surveyor
from ..words import dialect_notes
from . import world
from .marks import label_changes, mark_changes, title_of, title_with_dials
from .style import BLUE, ORANGE, PURPLE, new_figure

MOST_NAMED, MOST_EPOCHS, MOST_LETTERS = 6, 500, 50
SMALLER = "#6b7280"


def figures_of_dialects(run: WorldSnapshot, table: Path) -> dict[str, Figure]:
    if not table.is_file():
        return {"world": _at_the_end(run, {})}
    with blaming(table):
        rows = _thinned(table)
    named = rows.filter(pl.col("dialect") > 0).group_by("dialect")
    named_rows = named.agg(pl.sum("share"), pl.col("^word_.*$").get(pl.col("size").arg_max()))
    greatest = named_rows.sort("share", "dialect", descending=True)[:MOST_NAMED]
    words = {row[0]: " ".join(w.removeprefix("'") for w in row[2:]) for row in greatest.iter_rows()}
    inks = {lexicon: ink for ink, lexicon in enumerate(words.values())}
    return {"dialects": _over_time(run, rows, words), "world": _at_the_end(run, inks)}


def _thinned(table: Path) -> pl.DataFrame:
    rows = pl.scan_csv(table, glob=False, infer_schema=False).with_columns(
        pl.col("epoch", "dialect", "size").cast(pl.Int64),
        pl.col("share", "inside", "outside", "frustration").cast(pl.Float64),
    )
    epochs = rows.filter(dialect=0).select("epoch").collect(engine="streaming").to_series()
    kept = {*epochs.gather_every(1 + len(epochs) // MOST_EPOCHS), epochs[-1]}
    return rows.filter(pl.col("epoch").is_in(kept)).collect(engine="streaming")


def _over_time(run: WorldSnapshot, rows: pl.DataFrame, words: dict[int, str]) -> Figure:
    number, share = pl.col("dialect"), pl.col("share")
    layers = [*(number == each for each in words), ~number.is_in([0, *words]), number == 0]
    by_epoch = rows.group_by("epoch", maintain_order=True).agg(
        *(share.filter(layer).sum().alias(str(at)) for at, layer in enumerate(layers)),
        *(
            (pl.col(name) * share).sum().truediv(share.filter(pl.col(name) >= 0).sum()).alias(name)
            for name in ("inside", "outside")
        ),
        pl.first("frustration"),
    )
    epochs, *shares, inside, outside, frustration = by_epoch.to_numpy().T
    figure = new_figure(4.9, title_with_dials(run))
    stack, lines = figure.subplots(2, sharex=True, height_ratios=(2, 1))
    colours = [*DIALECT_COLOURS[1 : 1 + len(words)], SMALLER, DIALECT_COLOURS[0]]
    labels = [*(_cut(f"{each}: {words[each]}") for each in words), "other dialects", "in none"]
    areas = stack.stackplot(epochs, shares, colors=colours)
    figure.legend(areas, labels, loc="outside lower center", ncols=2)
    lines.plot(epochs, inside, color=BLUE, label="understood inside dialects")
    lines.plot(epochs, outside, color=ORANGE, label="between dialects")
    lines.plot(epochs, frustration, color=SMALLER, label="frustration")
    lines.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0.2)
    stack.set(ylim=(0, 1), ylabel="share of critters")
    lines.set(ylim=(0, 1.04), xlabel="epoch")
    for axes, colour in ((stack, "black"), (lines, PURPLE)):
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        mark_changes(axes, run, colour)
    label_changes(stack, run)
    return figure


def _at_the_end(run: WorldSnapshot, inks: dict[str, int]) -> Figure:
    """A dialect with the words of one in the other figure has its colour."""
    survey, names = Surveyor().survey(run.picture.crowd), np.array(run.vocabulary.words)
    lexicons = [" ".join(names[each]) for each in survey.found.lexicons]
    spare = cycle(range(len(inks), len(DIALECT_COLOURS) - 1))
    survey = survey._replace(
        inks=[inks[each] if each in inks else next(spare) for each in lexicons]
    )
    shown = survey.largest(MOST_NAMED)
    height = world.inches_for(run) * 1.1 + 0.9 + 0.17 * (len(shown) // 2)
    figure = new_figure(height, f"{title_of(run)}, epoch {run.epoch:,}")
    world.prepare(axes := figure.subplots(), run)
    keys = [
        Patch(
            color=DIALECT_COLOURS[1 + survey.inks[at]],
            label=_cut(f"{survey.found.sizes[at]:,} say {lexicons[at]}"),
        )
        for at in shown
    ]
    keys.append(Patch(color=DIALECT_COLOURS[0], label=dialect_notes(survey, len(shown))))
    figure.legend(handles=keys, loc="outside lower center", ncols=2)
    figure.draw_without_rendering()
    world.painter(axes, run)(run.picture, by_dialect(survey))
    return figure


def _cut(label: str) -> str:
    return label if len(label) <= MOST_LETTERS else label[: MOST_LETTERS - 1] + "…"
