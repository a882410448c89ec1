"""A slider over the run, to rewind to any epoch or to run on to one."""

from typing import Any

from ...control.runner import Status
from ...words import marks_of
from .panel import Panel


class TimelinePanel(Panel):
    def describe(self, status: Status) -> Any:
        snapshot, task = status.snapshot, status.task
        return {
            "epoch": task.epoch if task else snapshot.epoch,
            "end": max(snapshot.horizon, task.goal if task else 0, 1),
            "task": task and f"{task.verb.capitalize()}: {task.epoch:,} of {task.goal:,}",
            "marks": marks_of(snapshot.changes + snapshot.planned),
        }

    def vue_go(self, epoch: int | str) -> None:
        self.tab.attempt(self.tab.controller.go_to(epoch))
