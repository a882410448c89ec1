"""A run of the exchange world: its curves, its competition of words, and its lexicon."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from gale.exchange.vocabulary import IDEAS, WORDS, in_words

from ..colours import WORD_COLOURS
from ..control.snapshot import Snapshot
from ..text import printable
from ..words import CHANCE, marks_of
from .style import BLUE, GREY, ORANGE, PURPLE, new_figure, over_epochs

LABELLED_MARKS = 4


def figures_of_run(run: Snapshot) -> dict[str, Figure]:
    return {"curves": _curves(run), "words": _competition(run), "lexicon": _lexicon(run)}


def title_of(run: Snapshot) -> str:
    return f"{printable(run.scenario):.50}, seed {run.seed}"


def draw_success(axes: Axes, curves: dict[str, Any]) -> None:
    axes.plot(curves["epoch"], curves["intelligibility"], color=ORANGE, label="intelligibility")
    axes.plot(curves["epoch"], curves["recent_success"], color=BLUE, label="recent success")
    axes.axhline(CHANCE, color=GREY, linestyle="--", linewidth=0.8, label="chance")
    axes.set(ylim=(0, 1.02), ylabel="understood")
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _curves(run: Snapshot) -> Figure:
    figure, curves = new_figure(4.6, title_of(run)), run.curves
    success, diversity, population = figure.subplots(3, sharex=True, height_ratios=(2, 1, 1))
    draw_success(success, curves)
    success.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0.2)
    diversity.plot(curves["epoch"], curves["diversity"], color=BLUE)
    diversity.set(ylim=(0.5, 13), yticks=(1, 7, 13), ylabel="diversity")
    population.plot(curves["epoch"], curves["population"], color=BLUE)
    population.set(
        ylim=(0, 1.1 * curves["population"].max() + 1), ylabel="population", xlabel="epoch"
    )
    population.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    for axes in (success, diversity, population):
        _mark_changes(axes, run)
    for epoch, text in marks_of(run.changes)[-LABELLED_MARKS:]:
        looks: dict[str, Any] = {"rotation": 90, "ha": "right", "color": PURPLE, "size": 7}
        success.annotate(f"{text:.34}", (epoch, 0.02), (-2, 0), textcoords="offset points", **looks)
    figure.align_ylabels()
    return figure


def _competition(run: Snapshot) -> Figure:
    figure, curves = new_figure(3.8, title_of(run)), run.curves
    shares = curves["speakers"] / np.maximum(curves["population"], 1)[:, None, None]
    for at, axes in enumerate(figure.subplots(2, 3, sharex=True, sharey=True).flat):
        axes.stackplot(curves["epoch"], shares[:, :, at].T, colors=WORD_COLOURS, labels=WORDS)
        axes.set(title=in_words(IDEAS[at]), ylim=(0, 1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        _mark_changes(axes, run, "black")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", reverse=True)
    figure.supxlabel("epoch")
    figure.supylabel("share of speakers")
    return figure


def _lexicon(run: Snapshot) -> Figure:
    figure = new_figure(3.2, f"{title_of(run)}, epoch {run.epoch:,}", width=4.6)
    axes, shares = figure.subplots(), run.picture.speakers / max(run.population, 1)
    image = axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=1, edgecolors="white")
    for (word, idea), share in np.ndenumerate(shares):
        if share >= 0.005:
            ink = "white" if share > 0.55 else "black"
            axes.text(idea + 0.5, word + 0.5, f"{share:.0%}", ha="center", va="center", color=ink)
    axes.set_xticks(np.arange(len(IDEAS)) + 0.5, [idea.replace("_", "\n") for idea in IDEAS])
    axes.set_yticks(np.arange(len(WORDS)) + 0.5, WORDS)
    axes.set(
        xlabel="idea (give, want)" if run.population else "no critter is alive", frame_on=False
    )
    axes.invert_yaxis()
    axes.tick_params(length=0)
    figure.colorbar(image, label="share of speakers", format=PercentFormatter(1))
    return figure


def _mark_changes(axes: Axes, run: Snapshot, colour: str = PURPLE) -> None:
    over_epochs(axes, run.epoch)
    for epoch, _ in marks_of(run.changes):
        axes.axvline(epoch, color=colour, linewidth=0.7, linestyle=":")
