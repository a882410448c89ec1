"""A guessing game's latest games, in plain words."""

from typing import Any

from ...control.runner import Status
from .panel import Panel


class GamesPanel(Panel):
    game = "guessing"
    seconds = 1.5  # long enough to read a line

    def describe(self, status: Status) -> Any:
        return [game._asdict() for game in reversed(status.snapshot.games)]
