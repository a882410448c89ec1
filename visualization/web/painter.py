"""Keeps a page up to date from a thread of its own, no faster than the browser can draw."""

from collections.abc import Callable
from threading import Condition, Thread

MAX_UNDRAWN = 2  # one frame is on its way while the other is drawn
SECONDS_TO_GIVE_UP = 1  # on hearing of a frame: the tab is hidden, or the message was lost


class Painter:
    def __init__(self, paint: Callable[[int], None], on_error: Callable[[Exception], None]) -> None:
        """`paint` sends the frame with the number that it is given."""
        self._paint, self._on_error = paint, on_error
        self._news = Condition()
        self._stale = self._closed = False
        self._sent = self._drawn = 0
        Thread(target=self._work, name="gale painter", daemon=True).start()

    def wake(self) -> None:
        with self._news:
            self._stale = True
            self._news.notify()

    def drawn(self, frame: int | None = None) -> None:
        """The browser has drawn this frame, or wants a new one whatever it was sent."""
        with self._news:
            self._drawn = self._sent if frame is None else frame
            self._news.notify()

    def close(self) -> None:
        self._closed = True
        self.wake()

    def _has_room(self) -> bool:
        return self._closed or self._sent - self._drawn < MAX_UNDRAWN

    def _work(self) -> None:
        failing = False
        while True:
            with self._news:
                while not (self._stale or self._closed):
                    unheard = self._drawn < self._sent  # the last frame must not be the lost one
                    if not self._news.wait(SECONDS_TO_GIVE_UP if unheard else None):
                        break
                self._news.wait_for(self._has_room, SECONDS_TO_GIVE_UP)
                if self._closed:
                    return
                self._stale, self._sent = False, self._sent + 1
            try:
                self._paint(self._sent)
                failing = False
            except Exception as error:
                if not (failing or self._closed):  # telling of it paints again
                    self._on_error(error)
                failing = True
