"""The Experiments page: fecundity × learning rate, as a heat map that fills in."""

import shlex
from math import inf, isfinite, isnan, nan
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gale.exchange.events import Event
from gale.exchange.parameters import Parameters
from gale.experiments.scenario import Scenario
from gale.experiments.studies.jobs import Result
from gale.experiments.studies.summary import Estimate, mean_of, median_of
from gale.experiments.studies.sweep import Sweep
from gale.experiments.studies.tables import runs_table, write_csv
from gale.settings import written

from ...control.runner import Status
from ...control.snapshot import drawn_walls
from ...text import plus_minus
from ...words import spoken
from ..experiment import Experiment
from ..links import Recipe, against_shipped
from .panel import Panel

FORM = {
    "fecundity": "0, 0.001, 0.005, 0.02, 0.1, 0.5",
    "learning_rate": "0, 0.3, 1, 3, 10, 100",
    "replicates": "20",
    "epochs": "10000",
}
VARIED = ("fecundity", "learning_rate")
MEASURES = {
    "Success": ("recent_success", "Mean share understood at the end, with 95% interval."),
    "How soon": ("reached_epoch", "Median epoch at which success first got to {level:.0%}."),
    "Population": ("population", "Mean population at the end, with 95% interval."),
    "Births": ("total_births", "Mean births in a run, with 95% interval."),
}


class ExperimentsPanel(Panel):
    game = "exchange"
    _experiment: Experiment | None = None
    _measure = "Success"
    _drawn: tuple[Any, Any] = None, None  # what the grid was last made from, and the grid

    def describe(self, status: Status) -> Any:
        shown = {"form": FORM, "measures": list(MEASURES), "measure": self._measure}
        if (experiment := self._experiment) is None:
            return shown
        sweep, state = experiment.sweep, (experiment, experiment.done, self._measure)
        if state != self._drawn[0]:
            self._drawn = state, _grid(experiment, MEASURES[self._measure][0])
        left = experiment.seconds_left
        ending = "" if left is None else f", about {left:,.0f} s left"
        if not experiment.running:
            ending = ", cancelled" * (experiment.done < sweep.runs)
        return shown | {
            "running": experiment.running,
            "done": experiment.done,
            "runs": sweep.runs,
            "progress": f"{experiment.done:,} of {sweep.runs:,} runs{ending}",
            "caption": MEASURES[self._measure][1].format(level=sweep.level),
            "command": _command(sweep),
            "values": [[*map(written, values)] for values in sweep.vary.values()],
            "cells": self._drawn[1],
        }

    def close(self) -> None:
        self.vue_cancel(None)
        super().close()

    def vue_start(self, form: dict[str, str]) -> None:
        if self._experiment and self._experiment.running:
            return
        snapshot = self.tab.controller.snapshot
        walls = (Event.of(change).given for change in drawn_walls(snapshot.changes))
        fixed = snapshot.chosen_parameters.model_dump(exclude=set(VARIED))
        fixed["events"] = (*fixed["events"], *walls)
        vary = {name: str(form[name]) for name in VARIED}
        options = {name: form[name] for name in FORM.keys() - VARIED}
        with self.tab.messages.checking():
            sweep = Sweep.planned(Scenario(), snapshot.scenario, fixed, vary, **options)
            self._experiment = Experiment(sweep, self.tab.budget, self.tab.painter.wake)

    def vue_cancel(self, _: object) -> None:
        if self._experiment:
            self._experiment.cancel()

    def vue_choose(self, measure: str) -> None:
        if measure in MEASURES:
            self._measure = measure
            self.tab.refresh()

    def vue_open(self, at: int) -> None:
        """Show the point's run of middling success."""
        if not self._experiment or not (results := _good(self._experiment.results[at])):
            return
        sweep, tab = self._experiment.sweep, self.tab
        results.sort(key=lambda each: (each.outcome["recent_success"] or 0, each.number))
        seed = sweep.seeds(sweep.runs)[results[len(results) // 2].number]
        parameters = Parameters.parse(sweep.parameters, sweep.points[at])
        recipe = Recipe(sweep.scenario, parameters, seed, sweep.epochs)
        news = f"This is the run of middling success among {len(results):,}. Rewind to watch it."

        def opened() -> str:
            tab.show_page("World")
            tab.attempt(tab.controller.go_to(sweep.epochs))
            return news

        tab.replace(lambda _: tab.budget.make(recipe), opened)

    def vue_save(self, _: object) -> None:
        experiment, downloader = self._experiment, self.tab.download
        if not experiment or experiment.done < experiment.sweep.runs or downloader.busy.locked():
            return
        results = sorted(each for point in experiment.results for each in point)
        with TemporaryDirectory(prefix="gale-") as scratch:
            write_csv(runs_table(experiment.sweep, results), path := Path(scratch, "runs.csv"))
            downloader.deliver(path, f"sweep-seed-{experiment.sweep.seed}-runs.csv")


def _good(results: list[Result]) -> list[Result]:
    return [each for each in results if each.outcome]


def _grid(experiment: Experiment, metric: str) -> list[dict[str, Any] | None]:
    """A cell for each point, or None until it has a run."""
    points = [list(results) for results in experiment.results]
    estimates = [_estimate(_good(results), metric) for results in points]
    high = max((each.value for each in estimates if isfinite(each.value)), default=0) or 1
    cells: list[dict[str, Any] | None] = []
    for point, results, estimate in zip(experiment.sweep.points, points, estimates, strict=True):
        share = estimate.value / (1 if metric == "recent_success" else high)
        heat = 1.15 - share if metric == "reached_epoch" else share  # sooner is darker
        text, notes = _written(estimate, results, metric)
        setting = ", ".join(f"{spoken(name)} {written(value)}" for name, value in point.items())
        label = f"{setting}: {text}, {', '.join([*notes, f'{len(results):,} runs'])}"
        heat = min(100, round(100 * heat)) if isfinite(heat) else 0
        cells.append(
            {"text": text, "notes": notes, "heat": heat, "label": label} if results else None
        )
    return cells


def _estimate(results: list[Result], metric: str) -> Estimate:
    average, missing = (median_of, inf) if metric == "reached_epoch" else (mean_of, nan)
    values = (each.outcome[metric] for each in results)
    return average([missing if value is None else value for value in values])


def _written(estimate: Estimate, results: list[Result], metric: str) -> tuple[str, list[str]]:
    """The figure, and under it its interval and the runs that it does not tell of."""
    good, (value, low, high, known) = _good(results), estimate
    tallies = {
        "died out": sum(each.outcome["extinct"] for each in good),
        "failed": len(results) - len(good),
        "silent": len(good) - known,
    }
    if metric == "reached_epoch":
        tallies["never did"] = sum(each.outcome[metric] is None for each in good)
        text = "none" if isnan(value) else f"{value:,.0f}" if isfinite(value) else "not yet"
        spread = f"{low:,.0f}–{high:,.0f}".replace("inf", "later") * isfinite(value + low)
    elif metric == "recent_success" and known:
        text, spread = f"{value:.0%}", f"± {100 * (high - value):.0f}" * (known > 1)
    else:
        text, _, spread = plus_minus(value, high - value, 0).partition(" ")
    return text, [spread] * bool(spread) + [f"{n} {what}" for what, n in tallies.items() if n]


def _command(sweep: Sweep) -> str:
    base, differences = against_shipped(sweep.scenario, Parameters.parse(sweep.parameters))
    parts = [
        *[base] * (base != "classic"),
        *(f"--vary {name}={','.join(map(written, values))}" for name, values in sweep.vary.items()),
        *(
            "--set " + shlex.quote(f"{name}={value}")
            for name, value in differences.items()
            if name not in sweep.vary
        ),
        f"--replicates {sweep.replicates} --epochs {sweep.epochs} --seed {sweep.seed}",
    ]
    return " ".join(["gale sweep", *parts])
