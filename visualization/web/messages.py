"""What a tab tells its user: one message at a time."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple, TypeVar

from gale import GaleError

Result = TypeVar("Result")
CLICK_SECONDS = 0.5  # from pressing a button to letting it go


class Notice(NamedTuple):
    text: str
    is_error: bool = False


class Messages:
    def __init__(self, refresh: Callable[[], None]) -> None:
        self.notice: Notice | None = None
        self.refusals = 0
        self._refresh, self._refused_at = refresh, -CLICK_SECONDS

    def tell(self, news: str | BaseException | None) -> None:
        """Show a message, or with none take it away."""
        if isinstance(news, BaseException):
            self.notice = Notice(_explained(news), is_error=True)
            self.refusals += 1
        else:
            self.notice = Notice(news) if news else None
        self._refresh()

    def attempt(
        self, future: Future[Result], then: Callable[[Result], object] = lambda _: None
    ) -> None:
        """Show what comes of a command, or why nothing did."""

        def done(future: Future[Result]) -> None:
            self.tell(error) if (error := future.exception()) else then(future.result())
            self._refresh()

        self._forget_error()
        future.add_done_callback(done)

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Within this, a mistake in what the user typed becomes a message."""
        self._forget_error()
        try:
            yield
        except GaleError as error:
            self._refused_at = monotonic()
            self.tell(error)
        self._refresh()

    def just_refused(self) -> bool:
        return monotonic() - self._refused_at < CLICK_SECONDS

    def _forget_error(self) -> None:
        if self.notice and self.notice.is_error:
            self.notice = None


def _explained(error: BaseException) -> str:
    if isinstance(error, GaleError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory for this world."
    if isinstance(error, OSError):
        return f"The server could not use its disk: {error.strerror}."
    logging.getLogger("gale").error("A fault in GALE:", exc_info=error)
    return f"That went wrong through a fault in GALE ({type(error).__name__}: {error})."
