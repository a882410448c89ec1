"""What a search is after: a metric to push one way, and bounds on the means of others."""

import re
from collections.abc import Mapping
from math import isfinite
from typing import NamedTuple, Self

from gale.errors import GaleError, unknown
from gale.experiments.studies.jobs import outcome_of
from gale.games import model_of
from gale.settings import proper_name


class Bound(NamedTuple):
    metric: str
    least: bool  # or else most
    limit: float
    strict: bool = False  # the limit itself falls short

    @classmethod
    def parse(cls, text: str, metrics: Mapping[str, str]) -> Self:
        try:
            name, sign, number = re.split("(>=?|<=?)", text)
            if not isfinite(limit := float(number)):
                raise ValueError(number)
        except ValueError:
            raise GaleError(
                f"--require takes 'METRIC>=X' or 'METRIC<=X', in quotes, not {text!r}."
            ) from None
        metric = metric_named(name, metrics)
        if metric.endswith("success") and limit > 1:
            raise GaleError(f"{metric} is a share from 0 to 1, so it cannot be {limit:g}.")
        return cls(metric, ">" in sign, limit, "=" not in sign)

    def __str__(self) -> str:
        return f"{self.metric} {'>' if self.least else '<'}{'=' * (not self.strict)} {self.limit:g}"

    def shortfall(self, value: float) -> float:
        """At most 0 where the bound is met. Bounds of different sizes weigh alike."""
        gap = self.limit - value if self.least else value - self.limit
        return gap / (abs(self.limit) or 1) or 1e-9 * self.strict


def metrics_of(game: str) -> dict[str, str]:
    """The outcome that each name stands for. A count means its total, not the last row's."""
    model = model_of(game)(rng=0)
    names = {name: name for name in outcome_of(model, model.rows(), level=1)}
    return names | {name: f"total_{name}" for name in model.counts}


def metric_named(name: str, metrics: Mapping[str, str]) -> str:
    if proper_name(name) not in metrics:
        raise unknown("metric", name.strip(), metrics)
    return metrics[proper_name(name)]
