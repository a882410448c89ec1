"""The games that a scenario or a saved run can name."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from gale.errors import unknown
from gale.settings import GameParameters

if TYPE_CHECKING:
    from gale.game import Game

# By name, so that settings can be checked without the second that importing a model takes.
GAMES = {"exchange": ("gale.exchange.parameters:Parameters", "gale.exchange.model:GaleModel")}


def parameters_of(game: str) -> type[GameParameters]:
    return resolve_name(_names(game)[0])  # type: ignore[no-any-return]


def model_of(game: str) -> "type[Game]":
    return resolve_name(_names(game)[1])  # type: ignore[no-any-return]


def _names(game: str) -> tuple[str, str]:
    if game.lower() not in GAMES:
        raise unknown("model", game, GAMES)
    return GAMES[game.lower()]
