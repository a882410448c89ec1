"""What the commands do, as calls from Python."""

from os import PathLike, fspath
from pathlib import Path
from typing import Any

from gale.errors import GaleError
from gale.experiments.scenario import Scenario
from gale.experiments.timeline import Timeline
from gale.game import Game
from gale.record import Plan


def from_scenario(scenario: str | PathLike[str], *, rng: Any = None, **parameters: Any) -> Any:
    """The model of a shipped scenario or a TOML file, at epoch 0. Keywords override the file."""
    return Scenario.load(fspath(scenario)).build(rng, **parameters)


def export(model: Game, folder: str | PathLike[str], **options: Any) -> None:
    """Write a model's history as a run folder, by replaying it. The options are `gale run`'s."""
    if "epochs" in options:
        raise GaleError("An export ends at the model's epoch. Run or replay it to another first.")
    plan = Plan.parse(options, {"epochs": model.epoch})
    Timeline(model).export(Path(folder), plan, Path(folder).name, lambda epoch: None)
