"""The charts: any game's trends, and the competition of the exchange world's words."""

from math import ceil, isnan, log2
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...colours import WORD_COLOURS
from ...control.code_session import CodeSnapshot
from ...control.grammar_session import GrammarSnapshot
from ...control.runner import Status
from ...control.snapshot import MOST_RIVALS, Snapshot, WorldSnapshot, rivals
from ...text import page
from ...words import dials_of, diversity_scale, marks_of, offer, stage_label, utterances
from .charts import Charts, axis, series, thinned
from .panel import pager

LEAST_EPOCHS = 100
CHARTS = 6  # of rival words, on a page
FIRST, SECOND, THIRD = "var(--gale-first)", "var(--gale-second)", "var(--gale-good)"
PALE = "color-mix(in oklab, var(--gale-first) 35%, transparent)"


class Trend(NamedTuple):
    title: str
    help: str
    lines: tuple[tuple[str, str, str], ...]  # curve, name and colour
    high: int | None = None
    unit: str = ""
    level: tuple[float, str] | None = None
    decimals: int = 0


def _code_trends(snapshot: CodeSnapshot) -> tuple[Trend, ...]:
    given, lines = snapshot.parameters, [("recent_success", "success", FIRST)]
    lines += [
        (
            "expected_success",
            "naming, out of all states" if given.distractors else "expected",
            SECOND,
        )
    ]
    lines += [("held_out_success", "held-out states", THIRD)] * bool(given.held_out)
    return (
        Trend(
            "Success",
            "Of the last 1,000 plays. Expected success is the chance, now, that the receiver would "
            "name the state.",
            tuple(lines),
            100,
            "%",
            (100 * snapshot.code.guessing, "guessing"),
        ),
        Trend(
            "Success since the start",
            "The share of all plays that succeeded.",
            (("cumulative_success", "cumulative", FIRST),),
            100,
            "%",
        ),
        Trend(
            "Bits in a message",
            "The mutual information of state and message.",
            (("information", "bits", FIRST),),
            ceil(log2(given.state_count)),
            decimals=2,
        ),
    )


def _grammar_trends(snapshot: GrammarSnapshot) -> tuple[Trend, ...]:
    exams = [("unmet_success", "unmet formulas", THIRD)]
    exams += [("order_agreement", "order of →", SECOND)] * (
        "if" in snapshot.parameters.connective_names
    )
    return (
        Trend(
            "Success",
            "The hearer's formula is equivalent to the speaker's.",
            (("recent_success", "last 1,000 games", FIRST), ("last_ten_success", "last 10", PALE)),
            100,
            "%",
        ),
        Trend(
            "Unmet formulas understood",
            "Tested every 500 games, with formulas deeper than any in play, and with implications.",
            tuple(exams),
            100,
            "%",
        ),
        Trend(
            "Rules in a grammar",
            "The mean over the agents, the most and the fewest.",
            (
                ("mean_rules", "mean", FIRST),
                ("most_rules", "most", PALE),
                ("fewest_rules", "fewest", PALE),
            ),
        ),
    )


def _world_trends(snapshot: WorldSnapshot) -> tuple[Trend, ...]:
    names = snapshot.vocabulary
    understanding = [
        ("recent_success", "success", FIRST),
        ("intelligibility", "intelligibility", SECOND),
    ]
    if snapshot.genes_may_matter:
        understanding.append(("gene_intelligibility", "of genes alone", THIRD))
    return (
        Trend(
            f"{utterances(names).capitalize()} understood",
            "Success is the share understood in the last 1,000 epochs. Intelligibility is the "
            "chance that a random critter would understand another now.",
            tuple(understanding),
            100,
            "%",
            (100 * names.chance, "guessing"),
        ),
        Trend(
            "Diversity of speech",
            f"{diversity_scale(names)}. Alike need not mean understood.",
            (("diversity", "diversity", FIRST),),
            names.greatest_diversity,
            decimals=1,
        ),
        Trend("Population", "Living critters.", (("population", "critters", FIRST),)),
    )


TRENDS: dict[str, Any] = {
    "exchange": _world_trends,
    "signalling": _code_trends,
    "guessing": _grammar_trends,
}


class Pinned(NamedTuple):
    label: str
    curves: dict[str, NDArray[Any]]


class TrendsPanel(Charts):
    _pinned: Pinned | None = None

    def describe(self, status: Status) -> Any:
        snapshot, pinned = status.snapshot, self._pinned
        if pinned and pinned.curves.keys() != snapshot.curves.keys():  # of another game
            pinned = None
        runs = [thinned(snapshot.curves, 300), *([pinned.curves] if pinned else [])]
        trends = TRENDS[snapshot.parameters.game](snapshot)
        lines = [
            line for trend in trends if len(trend.lines) > 1 and trend.unit for line in trend.lines
        ]
        legend = [(name, colour, "gale-line") for _, name, colour in lines]
        stages = snapshot.stages if isinstance(snapshot, GrammarSnapshot) else []
        return {
            "kind": "gale-trends",
            "title": "The whole run",
            "legend": legend + ([(pinned.label, "inherit", "gale-dashes")] if pinned else []),
            "pin": {"label": "Pin this instead" if pinned else "Pin curves", "held": bool(pinned)},
            "epochs": axis(max(LEAST_EPOCHS, *(run["epoch"][-1] for run in runs)), 5),
            "marks": marks_of(snapshot.changes),
            "stages": [(start, stage_label(name)) for start, name in stages],
            "charts": [_trend_chart(trend, runs) for trend in trends],
        }

    def vue_pin(self, wanted: bool) -> None:
        snapshot = self.tab.controller.snapshot
        self._pinned = Pinned(_label(snapshot), thinned(snapshot.curves, 300)) if wanted else None
        self.tab.refresh()


class RivalsPanel(Charts):
    game = "exchange"
    seconds = 0.25
    _meaning = 0

    def describe(self, status: Status) -> Any:
        names, curves = status.snapshot.vocabulary, thinned(status.snapshot.curves, 80)
        epochs, shown = curves["epoch"], page(self._meaning, CHARTS, len(names.meanings))
        is_few = len(names.words) <= MOST_RIVALS
        keys = list(zip(names.words, WORD_COLOURS, strict=False))

        def chart(meaning: int) -> dict[str, Any]:
            shares = 100 * curves["speakers"][:, :, meaning]
            shares = shares / np.maximum(curves["population"], 1)[:, None]
            return {
                "title": offer(names.meanings[meaning]),
                "now": "" if is_few else names.words[shares[-1].argmax()],
                "help": "The share of critters that say this with each of its commonest words.",
                "axis": axis(100, 1, percent=True),
                "unit": "%",
                "series": [
                    series(*keys[word], epochs, shares[:, word], stacked=True)
                    for word in rivals(shares)
                ],
            }

        return {
            "kind": "gale-rivals",
            "title": "Rival words",
            "legend": [(*key, "gale-area") for key in keys if is_few],
            "pager": pager(f"{names.noun}s", shown, len(names.meanings)),
            "epochs": axis(max(LEAST_EPOCHS, epochs[-1]), 5),
            "marks": marks_of(status.snapshot.changes),
            "charts": [*map(chart, shown)],
        }

    def vue_show(self, choice: tuple[str, int]) -> None:
        self._meaning = int(choice[1])
        self.tab.refresh()


def _trend_chart(trend: Trend, runs: list[dict[str, NDArray[Any]]]) -> dict[str, Any]:
    """The first run is the present one, and another is pinned."""
    scale, first_curve = 100 if trend.unit else 1, trend.lines[0][0]
    now = scale * runs[0][first_curve][-1]
    peaks = (np.nan_to_num(run[curve]).max() for run in runs for curve, _, _ in trend.lines)
    high = max(trend.high or 0, scale * max(peaks))
    return {
        "title": trend.title,
        "help": trend.help,
        "now": "" if isnan(now) else f"{now:,.{trend.decimals}f}{trend.unit}",
        "axis": axis(high, 5, percent=bool(trend.unit)),
        "unit": trend.unit,
        "level": trend.level,
        "series": [
            series(name + ", pinned" * at, colour, run["epoch"], scale * run[curve], dashed=at > 0)
            for at, run in enumerate(runs)
            for curve, name, colour in trend.lines
        ],
    }


def _label(snapshot: Snapshot) -> str:
    return f"pinned: {dials_of(snapshot.parameters)}, {snapshot.scenario}, seed {snapshot.seed}"
