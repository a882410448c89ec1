"""A run of the exchange world: its curves, its competition of words, and its lexicon."""

from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from gale.exchange.vocabulary import in_words

from ..colours import GREY as OTHERS
from ..colours import WORD_COLOURS
from ..control.snapshot import MOST_RIVALS, WorldSnapshot, rivals
from ..words import offer
from .marks import TAG, draw_shares, label_changes, mark_changes, title_of, title_with_dials
from .style import BLUE, GREEN, GREY, ORANGE, new_figure


def figures_of_run(run: WorldSnapshot) -> dict[str, Figure]:
    return {"curves": _curves(run), "words": _competition(run), "lexicon": _lexicon(run)}


def draw_success(axes: Axes, run: WorldSnapshot) -> None:
    curves, chance = run.curves, run.vocabulary.chance
    axes.plot(curves["epoch"], curves["intelligibility"], color=ORANGE, label="intelligibility")
    axes.plot(curves["epoch"], curves["recent_success"], color=BLUE, label="recent success")
    if run.genes_may_matter:
        axes.plot(
            curves["epoch"], curves["gene_intelligibility"], color=GREEN, label="of genes alone"
        )
    axes.axhline(chance, color=GREY, linestyle="--", linewidth=0.8, label="chance")
    axes.set(ylim=(0, 1.02), ylabel="understood")
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _curves(run: WorldSnapshot) -> Figure:
    figure, curves = new_figure(4.6, title_with_dials(run)), run.curves
    success, diversity, population = figure.subplots(3, sharex=True, height_ratios=(2, 1, 1))
    draw_success(success, run)
    success.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, borderaxespad=0.2)
    diversity.plot(curves["epoch"], curves["diversity"], color=BLUE)
    widest = run.vocabulary.greatest_diversity
    diversity.set(ylim=(0.5, widest), yticks=(1, (1 + widest) // 2, widest), ylabel="diversity")
    population.plot(curves["epoch"], curves["population"], color=BLUE)
    population.set(
        ylim=(0, 1.1 * curves["population"].max() + 1), ylabel="population", xlabel="epoch"
    )
    population.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    for axes in (success, diversity, population):
        mark_changes(axes, run)
    label_changes(success, run)
    figure.align_ylabels()
    return figure


def _competition(run: WorldSnapshot) -> Figure:
    """With many words, each panel has its own few, and names them where they end."""
    names, curves = run.vocabulary, run.curves
    columns = {4: 2, 12: 4, 20: 4, 30: 5}.get(len(names.meanings), 3)
    rows, is_few = ceil(len(names.meanings) / columns), len(names.words) <= MOST_RIVALS
    figure = new_figure(0.8 + rows * min(1.5, 5.2 / columns), title_with_dials(run))
    shares = curves["speakers"] / np.maximum(curves["population"], 1)[:, None, None]
    panels = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False).flatten()
    for at, (meaning, axes) in enumerate(zip(names.meanings, panels, strict=False)):
        shown = rivals(shares[:, :, at])
        layers, words = shares[:, shown, at].T, [names.words[word] for word in shown]
        areas = axes.stackplot(curves["epoch"], layers, colors=[WORD_COLOURS[w] for w in shown])
        axes.set(title=in_words(meaning) if columns < 4 else offer(meaning), ylim=(0, 1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        mark_changes(axes, run, "black", 4 if columns < 4 and is_few else 2)
        if not is_few:
            axes.set_facecolor(OTHERS)
            _name_layers(axes, words, layers[:, -1])
    for spare in panels[len(names.meanings) :]:
        spare.remove()
    if is_few:
        figure.legend(areas, words, loc="outside right center", reverse=True)
    figure.supxlabel("epoch")
    figure.supylabel("share of speakers" + "; grey is other words" * (not is_few))
    return figure


def _name_layers(axes: Axes, words: list[str], shares: NDArray[Any]) -> None:
    for word, share, top in zip(words, shares, shares.cumsum(), strict=True):
        if share >= 0.2:
            looks: dict[str, Any] = {"ha": "right", "va": "center", "size": 7, "bbox": TAG}
            axes.text(0.97, top - share / 2, word, transform=axes.transAxes, **looks)


def _lexicon(run: WorldSnapshot) -> Figure:
    names, (words, meanings) = run.vocabulary, run.vocabulary.shape
    has_room = meanings <= 6
    width = 4.6 if has_room else 1.8 + meanings * 0.18
    height = 1.4 + max(words * (0.3 if words <= 8 else 0.15), 1.2) + 0.5 * (not has_room)
    figure = new_figure(height, f"{title_of(run)}, epoch {run.epoch:,}", max(width, 4.6))
    axes, shares = figure.subplots(), run.picture.speakers / max(run.population, 1)
    image = draw_shares(axes, shares, has_room)
    labels = [meaning.replace("_", "\n" if has_room else ", ") for meaning in names.meanings]
    axes.set_xticks(np.arange(meanings) + 0.5, labels, rotation=0 if has_room else 90)
    axes.set_yticks(np.arange(words) + 0.5, names.words)
    noun = "resource" if names.sentences else "idea (give, want)"
    axes.set(xlabel=noun if run.population else "no critter is alive")
    axes.invert_yaxis()
    figure.colorbar(image, label="share of speakers", format=PercentFormatter(1))
    return figure
