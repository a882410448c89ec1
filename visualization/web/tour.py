"""A newcomer's first run: slow enough to read a conversation, then fast enough to see it work."""

from time import monotonic

from ..control.controller import Controller
from ..control.runner import SPEEDS, Status

LEGS = ((0, 11), (3, 3), (5, 0))  # a notch of speed, and seconds at it


class Tour:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._leg, self._ends = len(LEGS) - 1, 0.0

    def start(self) -> None:
        self._controller.play()
        self._begin(0)

    def follow(self, status: Status) -> None:
        if self._leg < len(LEGS) - 1 and monotonic() >= self._ends:
            if status.playing and status.speed == SPEEDS[LEGS[self._leg][0]]:
                self._begin(self._leg + 1)
            else:  # the user has taken over
                self._leg = len(LEGS) - 1

    def _begin(self, leg: int) -> None:
        notch, seconds = LEGS[leg]
        self._ends, self._leg = monotonic() + seconds, leg
        self._controller.set_speed(notch)
