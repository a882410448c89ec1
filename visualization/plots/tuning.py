"""A search: what each setting that it tried achieved."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import FormatStrFormatter, MaxNLocator, NullFormatter

from gale.experiments.studies.tables import read_runs
from gale.experiments.studies.tuning import Tuning, trials_table

from ..text import printable
from ..words import spoken
from .style import BLUE, GREY, ORANGE, new_figure


def figures_of_tuning(tuning: Tuning, folder: Path) -> dict[str, Figure]:
    trials = trials_table(tuning, read_runs(folder))
    searched, mean = trials[trials["stage"] == "search"], f"{tuning.metric}_mean"
    fit = searched["meets_bounds"] == 1
    figure = new_figure(3.2, f"{printable(tuning.scenario):.50}: {tuning.trials:,} settings")
    grid = figure.subplots(1, len(tuning.ranges), sharey=True, squeeze=False)[0]
    for axes, (name, span) in zip(grid, tuning.ranges.items(), strict=True):
        axes.plot(name, mean, "o", data=searched[fit], color=BLUE, ms=3, label="meets the bounds")
        axes.plot(name, mean, "x", data=searched[~fit], color=GREY, ms=3, label="does not")
        for stage, marker, colour in (("winner", "D", ORANGE), ("defaults", "s", "black")):
            if not len(row := trials[trials["stage"] == stage]):
                continue
            margin = row[f"{tuning.metric}_high"] - row[mean]
            label = f"{stage}, on fresh seeds"
            axes.errorbar(row[name], row[mean], margin, fmt=marker, color=colour, ms=4, label=label)
        axes.set_xlabel(spoken(name))
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=isinstance(span.low, int)))
        if span.log:
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter(FormatStrFormatter("%g"))
            axes.xaxis.set_minor_formatter(NullFormatter())
    grid[0].set_ylabel(f"mean {spoken(tuning.metric)}")
    figure.legend(*grid[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return {"search": figure}
