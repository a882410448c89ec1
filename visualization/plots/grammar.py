"""A run of the guessing game: its success and the size of its grammars, stage by stage."""

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ..control.grammar_session import GrammarSnapshot
from ..words import stage_label
from .marks import label_changes, mark_changes, title_with_dials
from .style import BLUE, GREEN, GREY, ORANGE, new_figure

LINES = (
    ("last_ten_success", "last 10 games", "#b5d5ea", "default"),
    ("order_agreement", "order of →", ORANGE, "steps-post"),
    ("unmet_success", "unmet formulas", GREEN, "steps-post"),
    ("recent_success", "last 1,000 games", BLUE, "default"),
)


def figures_of_grammar(run: GrammarSnapshot) -> dict[str, Figure]:
    figure, curves, games = new_figure(4.2, title_with_dials(run)), run.curves, run.curves["epoch"]
    success, size = figure.subplots(2, sharex=True, height_ratios=(2, 1))
    for name, label, colour, style in LINES:
        if name != "order_agreement" or "if" in run.parameters.connective_names:
            success.plot(games, curves[name], color=colour, label=label, drawstyle=style)
    figure.legend(loc="outside lower center", ncols=4, reverse=True)
    success.set(ylim=(-0.02, 1.02), ylabel="success")
    success.yaxis.set_major_formatter(PercentFormatter(1))
    size.fill_between(
        games, curves["fewest_rules"], curves["most_rules"], color=BLUE, alpha=0.2, lw=0
    )
    size.plot(games, curves["mean_rules"], color=BLUE)
    size.set(ylim=(0, None), ylabel="rules an agent", xlabel="game")
    stages = [(start, name) for start, name in run.stages if start < max(run.epoch, 1)]
    for (start, name), end in zip(stages, [*(s for s, _ in stages[1:]), run.epoch], strict=True):
        if end - start > run.epoch / 40:
            place = (start + end) / 2, 1.02
            success.text(*place, stage_label(name), ha="center", va="bottom", color=GREY)
    for axes in (success, size):
        mark_changes(axes, run)
        for start, _ in stages[1:]:
            axes.axvline(start, color=GREY, linewidth=0.4, alpha=0.5, zorder=0)
    label_changes(success, run)
    figure.align_ylabels()
    return {"curves": figure}
