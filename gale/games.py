"""The games that a scenario or a saved run can name."""

import logging
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from gale.errors import unknown
from gale.settings import GameParameters

if TYPE_CHECKING:
    from gale.game import Game


class Names(NamedTuple):
    parameters: str
    model: str
    engine_version: str


# By name, so that settings can be checked without the second that importing a model takes.
GAMES = {
    "exchange": Names(
        "gale.exchange.parameters:Parameters",
        "gale.exchange.model:GaleModel",
        "gale.exchange.engine:ENGINE_VERSION",
    ),
    "signalling": Names(
        "gale.signalling.parameters:Parameters",
        "gale.signalling.model:SignallingModel",
        "gale.signalling.engine:ENGINE_VERSION",
    ),
    "guessing": Names(
        "gale.guessing.parameters:Parameters",
        "gale.guessing.model:GuessingModel",
        "gale.guessing:ENGINE_VERSION",
    ),
}


def parameters_of(game: str) -> type[GameParameters]:
    return resolve_name(_names(game).parameters)  # type: ignore[no-any-return]


def model_of(game: str) -> "type[Game]":
    return resolve_name(_names(game).model)  # type: ignore[no-any-return]


def load_run(path: Path) -> "Game":
    """A saved world or a run folder, of whatever game."""
    from gale.files import read_record

    model = model_of(read_record(path).model).load(path)
    export = model.record.export
    if export and model.running and export.epoch == model.epoch < export.plan.epochs:
        logging.getLogger("gale").warning(
            f"This run is unfinished, and was last saved at epoch {model.epoch:,} of "
            f"{export.plan.epochs:,}. gale resume would finish it."
        )
    return model


def engine_version_of(game: str) -> int:
    return int(resolve_name(_names(game).engine_version))


def _names(game: str) -> Names:
    if game.lower() not in GAMES:
        raise unknown("model", game, GAMES)
    return GAMES[game.lower()]
