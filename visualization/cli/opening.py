"""What a live view starts from: a scenario or a saved run."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gale import GaleError
from gale.experiments.scenario import Scenario, locate, shipped_file

if TYPE_CHECKING:
    from ..control.session import Session


def opener(source: str, seed: int | None, overrides: dict[str, str]) -> Callable[[], "Session"]:
    """Each call of the result makes a new session. A scenario is checked before any slow import."""
    path = Path(source).parent if Path(source).name == "run.json" else Path(source)
    if not shipped_file(source) and (os.path.isdir(path) or path.suffix == ".npz"):  # noqa: PTH112
        if seed is not None:
            raise GaleError("A saved run has its own seed, so leave out --seed.")
        return partial(_open_run, path, overrides)

    scenario = Scenario.load(source)
    scenario.checked(overrides)
    from ..control.session import Session

    return partial(Session.of_scenario, scenario, locate(source).stem, seed, overrides)


def _open_run(path: Path, overrides: dict[str, str]) -> "Session":
    from ..control.session import Session

    session = Session.of_saved_run(path)
    if overrides:
        session.model.change(**overrides)
    return session
