"""The latest plays of a signalling game or a guessing game, in plain words."""

from typing import Any

from ...control.runner import Status
from ...words import latest_plays
from .panel import Panel

WELCOMES = {
    "signalling": (
        "Watch signals come to mean something.",
        "Nature picks a state. The sender sees it, and sends a message. The receiver sees only the "
        "message, and guesses the state. If it is right, both are likelier to do the same again.",
    ),
    "guessing": (
        "Watch a grammar grow from nothing.",
        "One agent thinks of a formula of logic and says it, inventing words if it must. Another "
        "hears only a string of letters, and guesses the formula. They learn from the result, and "
        "look for patterns in what they know.",
    ),
}


class PlaysPanel(Panel):
    seconds = 1.5  # long enough to read a line

    def describe(self, status: Status) -> Any:
        welcome = WELCOMES.get(status.snapshot.parameters.game)
        return {
            "welcome": welcome or (),
            "plays": latest_plays(status.snapshot)[::-1] if welcome else [],
        }
