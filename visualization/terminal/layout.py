"""What the main screens of all games have in common."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from ..control.runner import Status
from ..text import printable
from .camera import Size
from .ink import FAINT, Line, ink, keys, spread

SMALLEST = (80, 24)


class Notice(NamedTuple):
    text: str
    style: str = "bold"


class Layout(ABC):
    notice: Notice | None = None

    def draw(self, status: Status, size: Size) -> list[Line]:
        if size[0] < SMALLEST[0] or size[1] < SMALLEST[1]:
            return [
                [ink("The window is {} × {}.".format(*size))],
                [ink("GALE needs {} × {}.".format(*SMALLEST))],
                keys(("Q", "quit")),
            ]
        return [_title(status, size[0]), *self._body(status, size)]

    @abstractmethod
    def help(self, snapshot: Any) -> list[Line]: ...

    @abstractmethod
    def _body(self, status: Status, size: Size) -> list[Line]:
        """All but the first line."""

    def _news(self, width: int) -> Line | None:
        if not self.notice:
            return None
        label = ink(f" {printable(self.notice.text)} ", self.notice.style)
        return spread([ink("─", FAINT), label], [], width, "─")


def _title(status: Status, width: int) -> Line:
    snapshot, task = status.snapshot, status.task
    if task:
        state = ink(f"{task.verb} to {task.goal:,}", "bold yellow")
        if task.verb != "running":
            state = ink(f"{task.verb} {task.epoch / max(1, task.goal):.0%}", "bold yellow")
    elif not snapshot.running:
        state = ink("extinct", "bold red")
    else:
        state = ink("playing", "bold green") if status.playing else ink("paused", "bold")
    name = [ink("GALE ", "bold cyan"), ink(f"{printable(snapshot.scenario)}, seed {snapshot.seed}")]
    speed = ink("" if task else f", {status.speed.name}", FAINT)
    return spread(name, [ink(f"  Epoch {snapshot.epoch:,}  ", "bold"), state, speed], width)


def running_keys(status: Status) -> Line:
    does = "stop" if status.playing or status.task else "play"
    return keys(("Space", does), ("- +", "speed"), ("B", "back"), ("?", "help"))


def padded(lines: list[Line], height: int) -> list[Line]:
    return (lines + [[]] * height)[:height]
