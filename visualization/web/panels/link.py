"""A link to the run. It is also kept in the address bar, so that reloading loses nothing."""

from typing import Any

from ...control.runner import Status
from ..links import link_to
from .panel import Panel


class LinkButton(Panel):
    seconds = 2

    def describe(self, status: Status) -> Any:
        snapshot = status.snapshot
        return {
            "query": link_to(snapshot),
            "epoch": f"{snapshot.epoch:,}",
            "settled": not (status.playing or status.task),
        }
