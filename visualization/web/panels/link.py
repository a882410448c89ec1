"""A link to the run. The tab keeps the latest, so that reloading replays the run."""

from typing import Any

from ...control.runner import Status
from ..links import link_to
from .panel import Panel


class LinkButton(Panel):
    seconds = 0.25

    def describe(self, status: Status) -> Any:
        snapshot = status.snapshot
        return {
            "query": link_to(snapshot),
            "epoch": f"{snapshot.epoch:,}",
            "settled": not (status.playing or status.task),
        }
