"""A signalling game's latest plays, in plain words."""

from typing import Any

from ...control.runner import Status
from .panel import Panel


class PlaysPanel(Panel):
    game = "signalling"
    seconds = 1.5  # long enough to read a line

    def describe(self, status: Status) -> Any:
        snapshot = status.snapshot
        return {
            "many": snapshot.parameters.pairs > 1,
            "plays": [play._asdict() for play in reversed(snapshot.plays)],
        }
