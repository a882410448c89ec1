"""One browser tab's world, and what its controls do."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

from gale.experiments.scenario import Scenario
from gale.settings import GameParameters, Seed

from ..control.controller import Controller
from ..control.runner import SPEEDS
from ..control.session import Session
from ..control.snapshot import drawn_walls
from .budget import Budget
from .links import Recipe
from .messages import Messages, Notice
from .painter import Painter
from .panels.asking import AskingPanel
from .panels.critter import CritterPanel
from .panels.dialects import DialectsPanel
from .panels.download import Downloader
from .panels.experiments import ExperimentsPanel
from .panels.feed import FeedPanel
from .panels.grammar import GrammarPanel
from .panels.lexicon import LexiconPanel
from .panels.link import LinkButton
from .panels.matrices import MatricesPanel
from .panels.panel import MainPanel
from .panels.plays import PlaysPanel
from .panels.timeline import TimelinePanel
from .panels.trends import RivalsPanel, TrendsPanel
from .panels.upload import UploadButton
from .panels.world import WorldPanel
from .tour import Tour

FIRST_SPEED = 5  # at which the classic world's language forms in half a minute
WALLS_LOST = "The walls that you drew do not fit the new size. The back arrow returns to them."


class Controls(NamedTuple):
    """What the Solara components show. It seldom changes, and frames do not pass through it."""

    scenario: str
    seed: int
    parameters: GameParameters
    pending: dict[str, Any]  # parameters that wait for a reset
    moving: bool
    speed: int
    can_undo: bool
    page: str
    dialog: str
    notice: Notice | None
    refusals: int  # each puts the values in force back into the fields


class Tab:
    def __init__(self, session: Session, budget: Budget) -> None:
        self.budget = budget
        self.controller = Controller(session)
        self.messages = Messages(self.refresh)
        self.tell, self.attempt = self.messages.tell, self.messages.attempt
        self.painter = Painter(self._paint, self.tell)
        self.tour = Tour(self.controller)
        self.on_controls: Callable[[Controls], object] = lambda controls: None
        self._pending: dict[str, Any] = {}
        self._earlier: Session | None = None
        self._page, self._dialog = "World", ""

        self.world, self.timeline = WorldPanel(self), TimelinePanel(self)
        self.lexicon, self.critter = LexiconPanel(self), CritterPanel(self)
        self.trends, self.rivals, self.feed = TrendsPanel(self), RivalsPanel(self), FeedPanel(self)
        self.link, self.upload, self.download = LinkButton(self), UploadButton(self), Downloader()
        self.dialects, self.experiments = DialectsPanel(self), ExperimentsPanel(self)
        self.matrices, self.plays = MatricesPanel(self), PlaysPanel(self)
        self.grammar, self.asking = GrammarPanel(self), AskingPanel(self)
        self._mains: dict[str, WorldPanel | MainPanel] = {
            each.game: each for each in (self.world, self.matrices, self.grammar)
        }
        self._panels = [
            *(self.matrices, self.plays, self.grammar, self.asking),
            *(self.world, self.timeline, self.lexicon, self.dialects, self.critter),
            *(self.trends, self.rivals, self.feed, self.link, self.experiments),
        ]
        self.controller.on_change, self.controller.on_notice = self.painter.wake, self.tell
        self.controller.on_loss, self.controller.before_advance = self._keep, budget.cover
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
            self._earlier is not None,
            self._page,
            self._dialog,
            self.messages.notice,
            self.messages.refusals,
        )

    def close(self) -> None:
        self.painter.close()
        self.controller.close()
        self._earlier = None
        for widget in (*self._panels, self.upload, self.download):
            widget.close()

    def refresh(self) -> None:
        for panel in self._panels:
            panel.due = 0
        self.painter.wake()

    # The controls.

    def show_page(self, page: str) -> None:
        if page != "World" and self.controller.playing:
            self.controller.stop()
        self._page = page
        self.refresh()

    def show_dialog(self, dialog: str = "") -> None:
        self._dialog = dialog
        self.refresh()

    def play_or_pause(self) -> None:
        if self.controls.moving:
            self.controller.stop()
        elif self.controller.snapshot.running:
            self.controller.play()
        else:
            self.tell("No critter is alive, so nothing more can happen.")
        self.refresh()

    def set_parameter(self, name: str, typed: Any) -> None:
        with self.messages.checking():
            given = self.controller.snapshot.parameters
            value = given.value_of(name, typed)
            if given.is_live(name):
                self.attempt(self.controller.change({name: value}))
                return
            self._pending = self._pending | {name: value}
            if value == getattr(given, name):
                del self._pending[name]

    def set_seed(self, typed: str) -> None:
        with self.messages.checking():
            seed = Seed.value_of("seed", typed)
            self._start_again(lambda _: seed)

    def draw_seed(self) -> None:
        self._start_again(lambda _: None)

    def reset(self) -> None:
        # Leaving a field is what sends its text, so this very click may have met a refusal.
        if not self.messages.just_refused():
            self._start_again(lambda seed: seed)

    def choose_scenario(self, name: str) -> None:
        def make(old: Session) -> Session:
            return self.budget.make(Recipe.of_scenario(name, old.model.seed, {}))

        self.replace(make, lambda: Scenario.load(name).description)

    def undo(self) -> None:
        earlier, self._earlier = self._earlier, None
        if earlier:
            self.replace(lambda _: earlier)

    def replace(
        self, make: Callable[[Session], Session], news: Callable[[], str] = lambda: ""
    ) -> Future[None]:
        """Show another world. Undo brings back the last one that had a history."""

        def replaced(_: None) -> None:
            self._pending, self._dialog = {}, ""
            if self.controller.snapshot.parameters.game != self.experiments.game:
                self._page = "World"
            self.refresh()
            self.tell(news())

        self.attempt(future := self.controller.replace(make), replaced)
        return future

    def _start_again(self, choose_seed: Callable[[int], int | None]) -> None:
        pending = self._pending
        is_resized = not pending.keys().isdisjoint(("width", "height"))
        loses_walls = is_resized and bool(drawn_walls(self.controller.snapshot.changes))

        def make(old: Session) -> Session:
            parameters = old.model.Parameters.parse(old.chosen_parameters.model_dump(), pending)
            walls = () if is_resized else drawn_walls(old.model.changes)
            seed = choose_seed(old.model.seed)
            return self.budget.make(Recipe(old.scenario, parameters, seed, old.horizon, walls))

        self.replace(make, lambda: WALLS_LOST * loses_walls)

    def _keep(self, lost: Session) -> None:
        if lost.model.epoch or lost.model.edits:
            self._earlier = lost

    def _paint(self, frame: int) -> None:
        status = self.controller.status
        self.tour.follow(status)
        for panel in self._panels:
            panel.show(status)
        self.on_controls(self.controls)  # now that another game's panels have something to show
        self._mains[status.snapshot.parameters.game].draw(status, frame)
