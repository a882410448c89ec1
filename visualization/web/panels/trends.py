"""The exchange world's charts: its trends, and the competition of words."""

from math import isnan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gale.exchange.vocabulary import IDEAS, WORDS

from ...colours import WORD_COLOURS
from ...control.runner import Status
from ...control.snapshot import Snapshot
from ...words import CHANCE, marks_of, number, offer
from .charts import Charts, axis, series, thinned

LEAST_EPOCHS = 100
FIRST, SECOND = "var(--gale-first)", "var(--gale-second)"


class Trend(NamedTuple):
    title: str
    help: str
    lines: tuple[tuple[str, str, str], ...]  # curve, name and colour
    high: int | None = None
    unit: str = ""


TRENDS = (
    Trend(
        "Words understood",
        "Success is the share of words understood in the last 1,000 epochs. Intelligibility is "
        "the chance that a random critter would understand another now.",
        (("recent_success", "success", FIRST), ("intelligibility", "intelligibility", SECOND)),
        100,
        "%",
    ),
    Trend(
        "Diversity of speech",
        "1 if all speak alike, about 11 if at random. Alike need not mean understood.",
        (("diversity", "diversity", FIRST),),
        13,
    ),
    Trend("Population", "Living critters.", (("population", "critters", FIRST),)),
)


class Pinned(NamedTuple):
    label: str
    curves: dict[str, NDArray[Any]]


class TrendsPanel(Charts):
    _pinned: Pinned | None = None

    def describe(self, status: Status) -> Any:
        snapshot, pinned = status.snapshot, self._pinned
        runs = [thinned(snapshot.curves, 300), *([pinned.curves] if pinned else [])]
        legend = [(name, colour, "gale-line") for _, name, colour in TRENDS[0].lines]
        return {
            "kind": "gale-trends",
            "title": "The whole run",
            "legend": legend + ([(pinned.label, "inherit", "gale-dashes")] if pinned else []),
            "pin": {"label": "Pin this instead" if pinned else "Pin curves", "held": bool(pinned)},
            "epochs": axis(max(LEAST_EPOCHS, *(run["epoch"][-1] for run in runs)), 5),
            "marks": marks_of(snapshot.changes),
            "charts": [_trend_chart(trend, runs) for trend in TRENDS],
        }

    def vue_pin(self, wanted: bool) -> None:
        snapshot = self.tab.controller.snapshot
        self._pinned = Pinned(_label(snapshot), thinned(snapshot.curves, 300)) if wanted else None
        self.tab.refresh()


class RivalsPanel(Charts):
    seconds = 0.25

    def describe(self, status: Status) -> Any:
        curves = thinned(status.snapshot.curves, 80)
        epochs = curves["epoch"]
        shares = 100 * curves["speakers"] / np.maximum(curves["population"], 1)[:, None, None]
        words = list(zip(WORDS, WORD_COLOURS, strict=True))
        return {
            "kind": "gale-rivals",
            "title": "Rival words",
            "legend": [(word, colour, "gale-area") for word, colour in words],
            "epochs": axis(max(LEAST_EPOCHS, epochs[-1]), 5),
            "marks": marks_of(status.snapshot.changes),
            "charts": [
                {
                    "title": offer(idea),
                    "help": "The share of critters that say this with each word.",
                    "axis": axis(100, 1, percent=True),
                    "unit": "%",
                    "series": [
                        series(*word, epochs, shares[:, row, column], stacked=True)
                        for row, word in enumerate(words)
                    ],
                }
                for column, idea in enumerate(IDEAS)
            ],
        }


def _trend_chart(trend: Trend, runs: list[dict[str, NDArray[Any]]]) -> dict[str, Any]:
    """The first run is the present one, and another is pinned."""
    scale, first_curve = 100 if trend.unit else 1, trend.lines[0][0]
    now = scale * runs[0][first_curve][-1]
    high = trend.high or max(np.nanmax(run[first_curve]) for run in runs)
    return {
        "title": trend.title,
        "help": trend.help,
        "now": "" if isnan(now) else f"{now:,.{int(trend.high == 13)}f}{trend.unit}",
        "axis": axis(high, 5, percent=bool(trend.unit)),
        "unit": trend.unit,
        "level": trend.unit and (100 * CHANCE, "guessing"),
        "series": [
            series(name + ", pinned" * at, colour, run["epoch"], scale * run[curve], dashed=at > 0)
            for at, run in enumerate(runs)
            for curve, name, colour in trend.lines
        ],
    }


def _label(snapshot: Snapshot) -> str:
    fecundity, rate = map(
        number, (snapshot.parameters.fecundity, snapshot.parameters.learning_rate)
    )
    return (
        f"pinned: fecundity {fecundity}, learning rate {rate}, "
        f"{snapshot.scenario}, seed {snapshot.seed}"
    )
