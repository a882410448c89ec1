"""A sweep: every combination of some parameters' values, each run many times."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any, Self

from gale.errors import GaleError
from gale.experiments.scenario import Scenario
from gale.experiments.studies.jobs import Job
from gale.experiments.studies.journal import Journal
from gale.experiments.studies.ranges import values_of
from gale.experiments.studies.study import MAX_RUNS, Study, common_fields
from gale.experiments.studies.workers import Workers
from gale.games import parameters_of

if TYPE_CHECKING:
    import pandas as pd

MAX_POINTS = 100_000
MAX_ROWS = 200_000_000


class Sweep(Study):
    kind = "sweep"
    results = ("runs.parquet", "series.parquet")
    reports = ("runs.csv", "summary.csv")

    vary: dict[str, list[Any]]

    @classmethod
    def planned(
        cls,
        scenario: Scenario,
        name: str,
        overrides: Mapping[str, Any],
        vary: Mapping[str, Any],
        **options: Any,
    ) -> Self:
        """Every point is checked here, before any run starts."""
        kind = parameters_of(scenario.model)
        values = {key: values_of(kind, key, given) for key, given in kind.spelled(vary).items()}
        sweep = cls(vary=values, **common_fields(scenario, name, overrides, vary, **options))
        rows = sweep.runs * (1 + sweep.epochs // sweep.every)
        for what, size, limit in [
            ("points", sweep.runs // sweep.replicates, MAX_POINTS),
            ("runs", sweep.runs, MAX_RUNS),
            ("rows of curves, which a larger --every would thin", rows, MAX_ROWS),
        ]:
            if size > limit:
                raise GaleError(f"This sweep has {size:,} {what}. The limit is {limit:,}.")
        sweep.check_points(sweep.points)
        return sweep

    @property
    def runs(self) -> int:
        return prod(map(len, self.vary.values())) * self.replicates

    @cached_property
    def points(self) -> list[dict[str, Any]]:
        """The last parameter changes fastest. Run n is of point n // replicates."""
        return [dict(zip(self.vary, each, strict=True)) for each in product(*self.vary.values())]

    def report(self, name: str, runs: "pd.DataFrame") -> "pd.DataFrame":
        from gale.experiments.studies.summary import summarize  # slow, and runs can start without

        return summarize(runs) if name == "summary.csv" else runs

    def jobs(self, with_rows: bool) -> Iterator[Job]:
        """One replicate of every point comes first, so that all points fill in together."""
        seeds = self.seeds(self.runs)
        for replicate in range(self.replicates):
            for at, point in enumerate(self.points):
                number = at * self.replicates + replicate
                yield self.job(number, point, seeds[number], with_rows)

    def perform(
        self,
        journal: Journal,
        workers: Workers,
        progress: Callable[[int], object] = lambda done: None,
        with_rows: bool = True,
    ) -> None:
        """Do the runs that the journal lacks."""
        # One that was read from its folder lacks any function of the user's.
        first = self.points[0]
        self.check_point(first)
        for name, values in self.vary.items():
            for value in (each for each in values if isinstance(each, str)):
                self.check_point(first | {name: value})
        finished = journal.finished(range(self.runs))
        progress(done := len(finished))
        wanted = (job for job in self.jobs(with_rows) if job.number not in finished)
        for results in workers.perform(wanted, self.runs - done):
            journal.add(results)
            progress(done := done + len(results))
