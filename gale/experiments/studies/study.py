"""What a sweep and a search have in common: a scenario, how long it runs, and one seed for all."""

import logging
import secrets
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from pydantic import BaseModel

from gale import __version__
from gale.errors import ConflictError, GaleError
from gale.experiments.scenario import Scenario
from gale.experiments.studies.jobs import Job
from gale.games import engine_version_of, parameters_of
from gale.record import Plan
from gale.settings import GameParameters, Number, Seed, Settings, Whole, setting, written

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 1
MAX_RUNS = 1_000_000
MAX_ROWS_PER_RUN = 100_000
ROWS_PER_RUN = 100
SEED_BITS = 36  # from 12 digits, a spreadsheet shows and saves a number rounded


class Sampling(Settings):
    replicates: Whole = setting(20, 1, MAX_RUNS, "Runs of each setting, each with its own seed.")
    level: Number = setting(0.7, 0, 1, "The recent_success that counts as a language.")
    trials: Whole = setting(60, 1, 10_000, "Settings that a search tries.")


class Study(BaseModel):
    """Its fields fix every result. They are the folder's record."""

    kind: ClassVar[str]
    results: ClassVar[tuple[str, ...]]  # the files that only its runs can make
    reports: ClassVar[tuple[str, ...]]  # those that follow from the table of runs

    format_version: int = FORMAT_VERSION
    package_version: str = __version__
    engine_version: int
    model: str
    scenario: str
    parameters: dict[str, Any]  # those that the scenario or the user set
    epochs: int
    every: int
    level: float
    replicates: int
    seed: int

    @property
    def parameter_type(self) -> type[GameParameters]:
        return parameters_of(self.model)

    @abstractmethod
    def report(self, name: str, runs: "pd.DataFrame") -> "pd.DataFrame | str | None":
        """What one of `reports` holds, if anything."""

    def seeds(self, runs: int) -> list[int]:
        """The first so many of one endless list, in which none is repeated."""
        drawn = np.random.PCG64(self.seed).random_raw(runs + 1000) >> (64 - SEED_BITS)
        return list(dict.fromkeys(drawn.tolist()))[:runs]

    def job(self, number: int, point: Mapping[str, Any], seed: int, with_rows: bool) -> Job:
        plan = self.epochs, self.every, self.level, with_rows
        return Job(
            number, self.model, self.engine_version, {**self.parameters, **point}, seed, *plan
        )

    def check_point(self, point: Mapping[str, Any]) -> GameParameters:
        try:
            given = self.parameter_type.parse(self.parameters, point)
        except ConflictError as error:
            raise GaleError(
                f"{point_text(point)} is impossible: {error}" if point else error
            ) from None
        given.require_functions()
        return given

    def check_points(self, points: Iterable[Mapping[str, Any]]) -> None:
        """And warn of what would make their results mislead."""
        warn, longest, latest = logging.getLogger("gale").warning, 0, ""
        for point in points:
            if (given := self.check_point(point)).warm_up > longest:
                longest, latest = given.warm_up, f" with {point_text(point)}" * bool(point)
        if longest >= max(self.epochs, 1):
            warn(
                f"Runs{latest} end before epoch {longest:,}, where the last stage begins. Their "
                "success is at an easier task."
            )
        events = (each for each in given.timed_changes() if each.action == "parameters")
        timed = {name for each in events if each.epoch < self.epochs for name in each.details}
        for name in sorted(timed.intersection(point)):
            warn(f"An event sets {name}, so the values that you vary hold only until then.")


def common_fields(
    scenario: Scenario,
    name: str,
    overrides: Mapping[str, Any],
    varied: Mapping[str, Any],
    **options: Any,
) -> dict[str, Any]:
    """A study's fields from the options epochs, every, level, replicates and seed, or None."""
    kind = parameters_of(scenario.model)
    for both in kind.spelled(overrides).keys() & kind.spelled(varied):
        raise GaleError(f"{both} is both set and varied.")
    given = {key: value for key, value in options.items() if value is not None}
    seed = Seed.parse({"seed": given.pop("seed", secrets.randbits(32))}).seed
    epochs = Plan.parse({"epochs": given.pop("epochs", scenario.epochs)}).epochs
    every = Plan.parse({"every": given.pop("every", max(1, epochs // ROWS_PER_RUN))}).every
    if epochs // every > MAX_ROWS_PER_RUN:
        raise GaleError(
            f"Each run would have {epochs // every:,} rows, and the limit is "
            f"{MAX_ROWS_PER_RUN:,}. Give a larger --every."
        )
    sampling = Sampling.parse(given)
    fixed = kind.merged(scenario.parameters, kind.with_files(overrides, Path()))
    return {
        "engine_version": engine_version_of(scenario.model),
        "model": scenario.model.lower(),
        "scenario": name,
        "parameters": {
            key: kind.value_of(key, fixed[key])
            for key in kind.model_fields
            if key in fixed and key not in kind.spelled(varied)
        },
        "epochs": epochs,
        "every": every,
        "level": sampling.level,
        "replicates": sampling.replicates,
        "seed": seed,
    }


def point_text(point: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={written(value)}" for name, value in point.items())
