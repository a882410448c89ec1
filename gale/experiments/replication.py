"""Runs the experiments behind known figures again, and says whether ours agree."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import binomtest, fisher_exact, norm

from gale.experiments.findings import Finding, Replication
from gale.experiments.scenario import Scenario
from gale.experiments.studies.journal import Journal
from gale.experiments.studies.summary import mean_of
from gale.experiments.studies.sweep import Sweep
from gale.experiments.studies.tables import runs_table
from gale.experiments.studies.workers import Workers

ERRORS = 3.5  # standard errors; with 30 figures, one of them is beyond this once in 70 times


class Verdict(NamedTuple):
    finding: Finding
    value: float
    low: float  # of its 95% interval
    high: float
    agrees: bool


def replicate(
    study: Replication, runs: int, seed: int, workers: Workers, progress: Callable[[int], object]
) -> Iterator[Verdict]:
    seeds = np.random.SeedSequence(seed).generate_state(len(study.experiments)).tolist()
    for at, (epochs, parameters, findings) in enumerate(study.experiments):
        options = {"epochs": epochs, "every": min(epochs, study.every)}
        design = Sweep.planned(
            Scenario(model=study.model),
            "",
            parameters,
            {},
            replicates=runs,
            seed=seeds[at],
            **options,
        )
        with closing(Journal(None)) as journal:
            design.perform(journal, workers, lambda done, at=at: progress(at * runs + done), False)  # type: ignore[misc]
            table = runs_table(design, journal.results(range(runs)))
        for finding in findings:
            yield judged(finding, table, study.known_runs)


def judged(finding: Finding, runs: pd.DataFrame, known_runs: int) -> Verdict:
    """They agree if chance, in both sets of runs, and rounding can explain the difference."""
    values = runs[finding.of] if isinstance(finding.of, str) else finding.of(runs)
    value, low, high, count = mean_of(values)
    nearest = float(np.clip(value, finding.value - finding.slack, finding.value + finding.slack))
    if isinstance(finding.of, str):
        error = values.std() * (1 / count + 1 / known_runs) ** 0.5
        return Verdict(finding, value, low, high, bool(abs(value - nearest) <= ERRORS * error))
    # A share of runs. Near 0 it is far from normal, so its test is exact.
    ours, theirs = int(values.sum()), round(nearest * known_runs)
    chance = fisher_exact([[ours, count - ours], [theirs, known_runs - theirs]]).pvalue
    low, high = binomtest(ours, count).proportion_ci(method="wilson")
    return Verdict(finding, value, low, high, bool(chance >= 2 * norm.sf(ERRORS)))
