"""A search for the best settings, in three stages that share no seed.

Optuna's TPE proposes settings. The best of many noisy means is partly luck, so a few finalists run
again to choose the winner, and the winner runs once more beside the defaults to measure it.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
import tomli_w

from gale.errors import GaleError
from gale.experiments.scenario import Scenario
from gale.experiments.studies.goals import Bound, metric_named, metrics_of
from gale.experiments.studies.journal import Journal
from gale.experiments.studies.ranges import Span, rounded, span_of
from gale.experiments.studies.study import MAX_RUNS, Sampling, Study, common_fields
from gale.experiments.studies.study_folder import StudyFolder
from gale.experiments.studies.summary import mean_of
from gale.experiments.studies.tables import mend, outcomes_table, write_runs
from gale.experiments.studies.workers import Workers
from gale.games import parameters_of

Point = dict[str, int | float]

TRIALS_AT_ONCE = 4  # fixed, so that the search does not depend on the number of workers
FINALISTS, TRIALS_PER_NEIGHBOUR = 6, 10
FINAL_FACTOR, CONFIRMING_FACTOR = 5, 10  # times the replicates
DIGITS = 3


class Tuning(Study):
    kind = "tune"
    results = ("runs.parquet",)
    reports = ("best.toml", "trials.csv", "runs.csv")

    ranges: dict[str, Span]
    defaults: Point  # what the scenario has for the varied parameters
    metric: str
    maximize: bool
    bounds: list[Bound]
    trials: int

    @classmethod
    def planned(
        cls,
        scenario: Scenario,
        name: str,
        overrides: Mapping[str, Any],
        vary: Mapping[str, str],
        goal: tuple[str, bool],
        require: Sequence[str],
        trials: Any = None,
        **options: Any,
    ) -> Self:
        kind = parameters_of(scenario.model)
        ranges = {key: span_of(kind, key, given) for key, given in kind.spelled(vary).items()}
        common = common_fields(scenario, name, overrides, vary, **options)
        trials = Sampling.parse({} if trials is None else {"trials": trials}).trials
        metrics = metrics_of(scenario.model)
        metric = metric_named(goal[0], metrics)
        bounds = [Bound.parse(text, metrics) for text in require]
        if any(
            each.metric == "reached_epoch" and each.limit >= common["epochs"] for each in bounds
        ):
            raise GaleError(
                "A run that never gets there counts as the whole run, so a bound on "
                "reached_epoch must be below --epochs."
            )
        is_mortal = "extinct" in kind.fates
        if is_mortal and "extinct" not in (metric, *(bound.metric for bound in bounds)):
            bounds.append(Bound("extinct", False, 0))  # a dying world's last figures mislead
        usual = scenario.checked(overrides)
        defaults = {key: usual.in_effect(key) for key in kind.model_fields if key in ranges}
        tuning = cls(
            ranges=ranges,
            defaults=defaults,
            metric=metric,
            maximize=goal[1],
            bounds=bounds,
            trials=trials,
            **common,
        )
        if tuning.runs > MAX_RUNS:
            raise GaleError(f"This search has {tuning.runs:,} runs. The limit is {MAX_RUNS:,}.")
        corners = product(*(span[:2] for span in ranges.values()))
        tuning.check_points(dict(zip(ranges, corner, strict=True)) for corner in corners)
        return tuning

    @property
    def runs(self) -> int:
        """At most."""
        later = FINALISTS * FINAL_FACTOR + 2 * CONFIRMING_FACTOR
        return self.replicates * (self.trials + later)

    def report(self, name: str, runs: pd.DataFrame) -> pd.DataFrame | str | None:
        if name == "best.toml":
            winners = runs.loc[runs["stage"] == "winner", [*self.ranges]]
            return _scenario_of(self, winners.to_dict("records")[0]) if len(winners) else None
        return trials_table(self, runs) if name == "trials.csv" else runs

    def values(self, runs: pd.DataFrame, metric: str) -> "pd.Series[float]":
        """A run that never reached the level counts as taking the whole run."""
        values = runs[metric].astype(float) if metric in runs else pd.Series(np.nan, runs.index)
        never = values.isna() & runs["error"].isna() & (metric == "reached_epoch")
        return values.mask(never, self.epochs)


class Trial(NamedTuple):
    point: Point
    runs: pd.DataFrame


class Search:
    def __init__(
        self, tuning: Tuning, journal: Journal, workers: Workers, progress: Callable[[int], object]
    ) -> None:
        self._tuning, self._journal, self._workers = tuning, journal, workers
        self._progress, self._done = progress, 0
        self._seeds = tuning.seeds(tuning.runs)
        self.trials: list[Trial] = []  # of every stage

    def perform(self) -> pd.DataFrame:
        """The table of runs. It has no winner if no setting meets the bounds."""
        self._explore()
        final = self._try("final", self._finalists(), FINAL_FACTOR)
        costs = [*map(self._cost, final)]
        best = self._ranked(final, costs, surely=True) or self._ranked(final, costs, surely=False)
        if best:
            self._try("winner", best[:1], CONFIRMING_FACTOR)
            self._try("defaults", [self._tuning.defaults], CONFIRMING_FACTOR)
        return pd.concat(trial.runs for trial in self.trials)

    def _explore(self) -> None:
        import optuna

        optuna.logging.set_verbosity(optuna.logging.WARNING)
        tuning = self._tuning
        sampler = optuna.samplers.TPESampler(seed=tuning.seed % 2**32, multivariate=True)
        study = optuna.create_study(sampler=sampler)
        for start in range(0, tuning.trials, TRIALS_AT_ONCE):
            asked = [study.ask() for _ in range(min(TRIALS_AT_ONCE, tuning.trials - start))]
            points = [
                {name: _suggested(trial, name, span) for name, span in tuning.ranges.items()}
                for trial in asked
            ]
            for trial, tried in zip(asked, self._try("search", points, 1), strict=True):
                for at, shortfall in enumerate(shortfalls(tuning, tried.runs)):
                    trial.set_constraint(str(at), shortfall)
                study.tell(trial, np.nan_to_num(self._cost(tried), nan=np.inf, posinf=np.inf))

    def _cost(self, trial: Trial) -> float:
        mean = float(self._tuning.values(trial.runs, self._tuning.metric).mean())
        return -mean if self._tuning.maximize else mean

    def _finalists(self) -> list[Point]:
        """Most are chosen with their neighbours' help, since luck seldom favours all of those."""
        trials, ranges = self.trials, self._tuning.ranges
        own = pd.Series([*map(self._cost, trials)])
        places = np.array(
            [[_place(each.point[name], span) for name, span in ranges.items()] for each in trials]
        )
        nearest = (
            np.argsort(((places - place) ** 2).sum(axis=1), kind="stable") for place in places
        )
        local = [own[order[: 1 + len(trials) // TRIALS_PER_NEIGHBOUR]].mean() for order in nearest]
        chosen = [
            *self._ranked(trials, own.tolist(), surely=False)[:1],
            *self._ranked(trials, local, surely=True)[: FINALISTS // 2],  # others may miss a bound
            *self._ranked(trials, local, surely=False),
        ]
        return list({tuple(point.values()): point for point in chosen}.values())[:FINALISTS]

    def _ranked(self, trials: list[Trial], costs: list[float], surely: bool) -> list[Point]:
        """Those that meet the bounds, with the lowest cost first."""
        ranked = (trials[at] for at in np.argsort(costs, kind="stable"))
        return [
            each.point for each in ranked if max(shortfalls(self._tuning, each.runs, surely)) <= 0
        ]

    def _try(self, stage: str, points: list[Point], factor: int) -> list[Trial]:
        tuning, journal, first = self._tuning, self._journal, self._done
        each = factor * tuning.replicates
        numbers = range(first, first + each * len(points))
        tag = repr(points)  # another version of Optuna would propose others
        finished = journal.finished(numbers, tag)
        jobs = [
            tuning.job(number, points[(number - first) // each], self._seeds[number], False)
            for number in numbers
            if number not in finished
        ]
        self._done += len(finished)
        for results in self._workers.perform(jobs, len(jobs)):
            journal.add(results, tag)
            self._done += len(results)
            self._progress(self._done)
        for point, start in zip(points, numbers[::each], strict=True):
            labels = {"stage": stage, "trial": len(self.trials), **point, "replicate": range(each)}
            seeds = pd.DataFrame(labels | {"seed": self._seeds[start : start + each]})
            outcomes = outcomes_table(journal.results(range(start, start + each)))
            self.trials.append(Trial(point, pd.concat([seeds, outcomes], axis=1)))
        return self.trials[len(self.trials) - len(points) :]


def shortfalls(tuning: Tuning, runs: pd.DataFrame, surely: bool = False) -> list[float]:
    """All are at most 0 if the means meet the bounds, or with `surely` their whole intervals.

    The first is the share of runs that lack a figure, which must not be left out in silence.
    """
    needed = [tuning.metric, *(bound.metric for bound in tuning.bounds)]
    lacking = np.any([tuning.values(runs, metric).isna() for metric in needed], axis=0)
    found = [float(np.mean(lacking))]
    for bound in tuning.bounds:
        mean = mean_of(tuning.values(runs, bound.metric))
        worst = (mean.low if bound.least else mean.high) if surely else mean.value
        found.append(float(np.nan_to_num(bound.shortfall(worst), nan=1)))
    return found


def finish_tuning(
    folder: StudyFolder[Tuning],
    workers: Workers,
    progress: Callable[[int], object] = lambda done: None,
) -> None:
    with folder.opened() as journal:
        if journal is None:
            mend(folder.study, folder.path)
            return
        runs = Search(folder.study, journal, workers, progress).perform()
        write_runs(folder.study, runs, folder.path)
        folder.mark_finished(journal)


def _suggested(trial: Any, name: str, span: Span) -> int | float:
    suggest = trial.suggest_int if isinstance(span.low, int) else trial.suggest_float
    value = suggest(name, span.low, span.high, log=span.log)
    # A narrow range far from 0 needs more digits to tell its values apart.
    digits = DIGITS + int(np.log10(max(abs(span.low), abs(span.high)) / (span.high - span.low)))
    return rounded(value, digits, span)


def _place(value: float, span: Span) -> float:
    """From 0 to 1 along a range."""
    value, low, high = np.log([value, *span[:2]]) if span.log else (value, *span[:2])
    return float((value - low) / (high - low))


def trials_table(tuning: Tuning, runs: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(_trial_row(tuning, each) for _, each in runs.groupby("trial"))


def _trial_row(tuning: Tuning, runs: pd.DataFrame) -> dict[str, Any]:
    row = {**runs[["stage", "trial", *tuning.ranges]].iloc[0], "runs": len(runs)}
    row |= {
        "failed": runs["error"].count(),
        "meets_bounds": int(max(shortfalls(tuning, runs)) <= 0),
    }
    for metric in (tuning.metric, *(bound.metric for bound in tuning.bounds)):
        parts = zip(("mean", "low", "high", "n"), mean_of(tuning.values(runs, metric)), strict=True)
        row |= {f"{metric}_{part}": value for part, value in parts}
    return row


def _scenario_of(tuning: Tuning, winner: dict[Any, Any]) -> str:
    goal = f"{'highest' if tuning.maximize else 'lowest'} {tuning.metric}"
    bounds = " and ".join(map(str, tuning.bounds))
    goal += f", with {bounds}" * bool(bounds)
    return tomli_w.dumps(
        {
            "description": f"{tuning.scenario}, tuned for the {goal}.",
            "model": tuning.model,
            "epochs": tuning.epochs,
            "parameters": tuning.parameters | winner,
        },
        multiline_strings=True,
    )
