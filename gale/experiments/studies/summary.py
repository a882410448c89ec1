"""Means with 95% intervals, and counts of every run that is not in them."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import bdtr, stdtrit

from gale.games import GAMES, parameters_of

TAIL = 0.025
NOT_METRICS = ("replicate", "seed", "extinct", "reached_epoch", "error")


class Estimate(NamedTuple):
    """NaN where there is nothing to say."""

    value: float
    low: float
    high: float
    runs: int


def summarize(runs: pd.DataFrame) -> pd.DataFrame:
    """A row for each point of a sweep's table of runs, as in `summary.csv`.

    A run that died out is in the means as it was when it ended. `<metric>_n` counts the runs in
    which the metric is defined. `reached_epoch` has a median, in which a run that never got there
    counts as later than all that did; it is missing where it, or its bound, is "never".
    """
    parameters = {name for game in GAMES for name in parameters_of(game).model_fields}
    varied = [name for name in runs.loc[:, :"seed"].columns if name in parameters]
    points = runs.groupby(varied, sort=False).ngroup() if varied else pd.Series(0, runs.index)
    groups = runs.groupby(points.to_numpy())
    times = runs["reached_epoch"].astype(float).fillna(np.inf).where(runs["error"].isna())
    medians = np.array([median_of(each)[:3] for _, each in times.groupby(points.to_numpy())])
    columns: dict[str, Any] = {
        **{name: groups[name].first() for name in varied},
        "runs": groups.size(),
        "failed": groups["error"].count().astype(int),
        "extinct": groups["extinct"].sum().astype(int),
        "reached": groups["reached_epoch"].count().astype(int),
    }
    for part, column in zip(("median", "low", "high"), medians.T, strict=True):
        columns[f"reached_epoch_{part}"] = np.where(np.isfinite(column), column, np.nan)
    for name in (
        runs.loc[:, "seed":]
        .select_dtypes("number")
        .columns.difference([*varied, *NOT_METRICS], sort=False)
    ):
        values = runs[name].astype(float).groupby(points.to_numpy())
        mean, count = values.mean(), values.count()
        margin = margin_of(values.std().to_numpy(), count.to_numpy())
        parts = {"mean": mean, "low": mean - margin, "high": mean + margin, "n": count}
        columns |= {f"{name}_{part}": column for part, column in parts.items()}
    return pd.DataFrame(columns).reset_index(drop=True)


def margin_of(deviation: ArrayLike, runs: ArrayLike) -> NDArray[Any]:
    """Half the width of Student's interval for a mean. NaN for fewer than two runs."""
    runs = np.where(np.less(runs, 2), np.nan, runs)
    return np.asarray(stdtrit(runs - 1, 1 - TAIL) * np.asarray(deviation) / np.sqrt(runs))


def mean_of(values: ArrayLike) -> Estimate:
    """Over those that are not NaN."""
    known = _known(values)
    mean = float(known.mean()) if len(known) else np.nan
    margin = float(margin_of(known.std(ddof=1), len(known))) if len(known) > 1 else np.nan
    return Estimate(mean, mean - margin, mean + margin, len(known))


def median_of(values: ArrayLike) -> Estimate:
    """The interval is between two order statistics, so it assumes no distribution.

    Infinity is allowed. It takes six values to have an interval at all.
    """
    known = np.sort(_known(values))
    if not (count := len(known)):
        return Estimate(np.nan, np.nan, np.nan, 0)
    outside = np.count_nonzero(bdtr(np.arange(count), count, 0.5) <= TAIL)
    low, high = (known[outside - 1], known[-outside]) if outside else (np.nan, np.nan)
    return Estimate((known[(count - 1) // 2] + known[count // 2]) / 2, low, high, count)


def difference_of(values: ArrayLike, others: ArrayLike) -> Estimate:
    """Of the means of two independent samples, with Welch's interval."""
    first, second = _known(values), _known(others)
    if min(len(first), len(second)) < 2:
        return Estimate(np.nan, np.nan, np.nan, 0)
    counts = np.array([len(first), len(second)])
    errors = np.array([first.var(ddof=1), second.var(ddof=1)]) / counts
    freedom = errors.sum() ** 2 / (errors**2 / (counts - 1)).sum() if errors.any() else 1
    change, margin = first.mean() - second.mean(), stdtrit(freedom, 1 - TAIL) * errors.sum() ** 0.5
    return Estimate(change, change - margin, change + margin, int(counts.sum()))


def _known(values: ArrayLike) -> NDArray[np.float64]:
    array = np.asarray(values, float)
    return np.asarray(array[~np.isnan(array)])
