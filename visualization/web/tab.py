"""One browser tab's world, and what its controls do."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from gale import GaleError
from gale.errors import ConflictError
from gale.exchange.parameters import Parameters
from gale.experiments.scenario import Scenario
from gale.settings import Seed

from ..control.controller import Controller
from ..control.runner import SPEEDS
from ..control.session import Session
from .budget import Budget, bytes_for
from .links import Recipe
from .painter import Painter
from .panels.critter import CritterPanel
from .panels.download import Downloader
from .panels.feed import FeedPanel
from .panels.lexicon import LexiconPanel
from .panels.link import LinkButton
from .panels.timeline import TimelinePanel
from .panels.trends import RivalsPanel, TrendsPanel
from .panels.upload import UploadButton
from .panels.world import WorldPanel
from .tour import Tour

Result = TypeVar("Result")
FIRST_SPEED = 5  # at which the classic world's language forms in half a minute


class Notice(NamedTuple):
    text: str
    is_error: bool = False
    can_undo: bool = False


class Controls(NamedTuple):
    """What the Solara components show. It seldom changes, and frames do not pass through it."""

    scenario: str
    seed: int
    parameters: Parameters
    pending: dict[str, Any]  # parameters that wait for a reset
    moving: bool
    speed: int
    notice: Notice | None
    refusals: int  # each puts the values in force back into the fields


class Tab:
    def __init__(self, session: Session, budget: Budget) -> None:
        self.budget = budget
        self.controller = Controller(session)
        self.painter = Painter(self._paint, self.tell)
        self.tour = Tour(self.controller)
        self.on_controls: Callable[[Controls], object] = lambda controls: None
        self._pending: dict[str, Any] = {}
        self._notice: Notice | None = None
        self._replaced: Session | None = None
        self._refusals = 0

        self.world, self.timeline = WorldPanel(self), TimelinePanel(self)
        self.lexicon, self.critter = LexiconPanel(self), CritterPanel(self)
        self.trends, self.rivals, self.feed = TrendsPanel(self), RivalsPanel(self), FeedPanel(self)
        self.link, self.upload, self.download = LinkButton(self), UploadButton(self), Downloader()
        self._panels = [
            *(self.world, self.timeline, self.lexicon, self.critter),
            *(self.trends, self.rivals, self.feed, self.link),
        ]
        self.controller.on_change, self.controller.on_notice = self.painter.wake, self.tell
        self.controller.before_advance = budget.cover
        self.controller.set_speed(FIRST_SPEED)

    @property
    def controls(self) -> Controls:
        snapshot, playing, speed, task = self.controller.status
        return Controls(
            snapshot.scenario,
            snapshot.seed,
            snapshot.parameters,
            self._pending,
            playing or task is not None,
            SPEEDS.index(speed),
            self._notice,
            self._refusals,
        )

    def close(self) -> None:
        self.painter.close()
        self.controller.close()
        self._replaced = None
        for widget in (*self._panels, self.upload, self.download):
            widget.close()

    # Telling the user.

    def tell(self, news: str | BaseException | None, can_undo: bool = False) -> None:
        """Show a message, or with None take it away."""
        if not can_undo:
            self._replaced = None
        if isinstance(news, BaseException):
            self._notice = Notice(_explained(news), is_error=True)
            self._refusals += 1
        else:
            self._notice = Notice(news, can_undo=can_undo) if news else None
        self.refresh()

    def attempt(
        self, future: Future[Result], then: Callable[[Result], object] = lambda _: None
    ) -> None:
        """Show what comes of a command, or why nothing did."""

        def done(future: Future[Result]) -> None:
            self.tell(error) if (error := future.exception()) else then(future.result())
            self.refresh()

        future.add_done_callback(done)

    def refresh(self) -> None:
        for panel in self._panels:
            panel.due = 0
        self.painter.wake()

    # The controls.

    def play_or_pause(self) -> None:
        if self.controls.moving:
            self.controller.stop()
        else:
            self.controller.play()
        self.refresh()

    def set_parameter(self, name: str, value: Any) -> None:
        if Parameters.is_live(name):
            self.attempt(self.controller.change({name: value}))
            return
        try:
            with suppress(ConflictError):  # another of them may yet settle it
                Parameters.parse({name: value})
        except GaleError as error:
            self.tell(error)
            return
        self._pending = self._pending | {name: value}
        if float(value) == getattr(self.controller.snapshot.parameters, name):
            del self._pending[name]
        self.refresh()

    def reset(self, seed: Any = ...) -> Future[Session]:
        """Start again with the settings on show. The seed stays, or with None is drawn anew."""
        pending = self._pending

        def recipe(old: Session) -> Recipe:
            chosen = old.model.seed if seed is ... else seed
            return Recipe(
                old.scenario,
                Parameters.parse(old.model.parameters.model_dump(), pending),
                None if chosen is None else Seed.parse({"seed": chosen}).seed,
                old.horizon,
            )

        return self.replace(lambda old: self.make(recipe(old)))

    def choose_scenario(self, name: str) -> None:
        def make(old: Session) -> Session:
            return self.make(Recipe.of_scenario(name, old.model.seed, {}))

        self.replace(make, lambda: Scenario.load(name).description)

    def undo(self) -> None:
        if earlier := self._replaced:
            self.attempt(self.controller.replace(lambda _: earlier), lambda _: self.tell(None))

    def make(self, recipe: Recipe) -> Session:
        return self.budget.admit(recipe.session, bytes_for(recipe.parameters))

    def replace(
        self, make: Callable[[Session], Session], news: Callable[[], str] = lambda: ""
    ) -> Future[Session]:
        """Show another world. For a while, the one that it replaces can be had back."""

        def replaced(old: Session) -> None:
            self._pending = {}
            if worth_keeping := bool(old.model.epoch or old.model.changes):
                self._replaced = old
            self.tell(news() or "Started again." * worth_keeping, can_undo=worth_keeping)

        self._replaced = None
        self.attempt(future := self.controller.replace(make), replaced)
        return future

    def _paint(self, frame: int) -> None:
        status = self.controller.status
        self.tour.follow(status)
        self.on_controls(self.controls)
        for panel in self._panels:
            panel.show(status)
        self.world.draw(status, frame)


def _explained(error: BaseException) -> str:
    if isinstance(error, GaleError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory for this world."
    if isinstance(error, OSError):
        return f"The server could not use its disk: {error.strerror}."
    logging.getLogger("gale").error("A fault in GALE:", exc_info=error)
    return f"That went wrong through a fault in GALE ({type(error).__name__}: {error})."
