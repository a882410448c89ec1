"""A run of a signalling game: its curves, and the sender's and the receiver's chances."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ..control.code_session import CodeSnapshot
from .marks import draw_shares, label_changes, mark_changes, title_of, title_with_dials
from .style import BLUE, GREEN, GREY, ORANGE, new_figure

MOST_STATES, MOST_MESSAGES, MOST_LABELLED = 32, 24, 8


def figures_of_code(run: CodeSnapshot) -> dict[str, Figure]:
    return {"curves": _curves(run), "code": _matrices(run)}


def _curves(run: CodeSnapshot) -> Figure:
    figure, curves = new_figure(4, title_with_dials(run)), run.curves
    success, information = figure.subplots(2, sharex=True, height_ratios=(2, 1))
    lines = [("recent", BLUE), ("expected", ORANGE), ("cumulative", "black")]
    for name, colour in lines + [("held_out", GREEN)] * bool(run.parameters.held_out):
        label = name.replace("_", "-") + " states" * (name == "held_out")
        label = "naming, out of all" if name == "expected" and run.parameters.distractors else label
        success.plot(curves["epoch"], curves[f"{name}_success"], color=colour, label=label)
    success.axhline(run.code.guessing, color=GREY, linestyle="--", linewidth=0.8, label="guessing")
    success.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=5, borderaxespad=0.2)
    success.set(ylim=(0, 1.02), ylabel="success")
    success.yaxis.set_major_formatter(PercentFormatter(1))
    information.plot(curves["epoch"], curves["information"], color=BLUE)
    most = 1.05 * np.log2(run.parameters.state_count)
    information.set(ylim=(0, most), ylabel="bits in a message", xlabel="play")
    for axes in (success, information):
        mark_changes(axes, run)
    label_changes(success, run)
    figure.align_ylabels()
    return figure


def _matrices(run: CodeSnapshot) -> Figure:
    code = run.code
    states = np.arange(min(len(code.chances), MOST_STATES))
    messages = code.commonest(MOST_MESSAGES, states)
    has_room = max(len(states), len(messages)) <= MOST_LABELLED
    title = f"{title_of(run)}, play {run.epoch:,}: {code.outcome}"
    figure = new_figure(1.3 + max(1.4, len(states) * (0.3 if has_room else 0.16)), title)
    panels = figure.subplots(1, 2, sharey=True)
    tables = {
        "sender: message, given state": code.sending,
        "receiver: act, given message": code.acting.T,
    }
    for axes, (name, table) in zip(panels, tables.items(), strict=True):
        image = draw_shares(axes, table[np.ix_(states, messages)], has_room, size=7)
        labels = code.messages(messages)
        turn = 90 * (sum(map(len, labels)) > 30)
        axes.set_xticks(np.arange(len(messages)) + 0.5, labels, rotation=turn, size=7)
        shown = f"{len(messages)} of {len(code.symbols):,} messages"
        axes.set(title=name, xlabel=shown if len(messages) < len(code.symbols) else "message")
    names = [code.names.states[at] + " (held out)" * (not code.chances[at]) for at in states]
    panels[0].set_yticks(np.add(states, 0.5), names)
    shown = f"{len(states)} of {len(code.chances):,} states"
    panels[0].set_ylabel(shown if len(states) < len(code.chances) else "state")
    panels[0].invert_yaxis()
    figure.colorbar(image, ax=panels, format=PercentFormatter(1))
    return figure
