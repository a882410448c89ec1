"""The error that a user's mistake raises."""

from collections.abc import Collection
from difflib import get_close_matches


class GaleError(ValueError):
    """A mistake that the user can mend. The message names the cause."""


class ConflictError(GaleError):
    """Settings that are each allowed, but not together."""


class EventError(GaleError):
    """A mistake in a timed event. Its number lets a file name the line."""

    def __init__(self, message: str, number: int = 0) -> None:
        super().__init__(message)
        self.number = number


def unknown(kind: str, given: str, known: Collection[str]) -> GaleError:
    """The error for a name that does not exist, with the nearest one that does."""
    nearest = get_close_matches(given[:200].lower(), known, n=1)
    advice = f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(known)}."
    return GaleError(f"There is no {kind} {given!r:.80}. {advice}")
