"""The terminal application: carries news from the world's thread to the screens."""

from collections.abc import Callable

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.message import Message

from gale import GaleError

from ..control.controller import Controller
from .dialogs import Confirm, Dialog
from .layout import Layout
from .plays import CodeLayout, GrammarLayout
from .screen import QUIT, RunScreen
from .world_screen import WorldScreen

LAYOUTS: dict[str, Callable[[], Layout]] = {"signalling": CodeLayout, "guessing": GrammarLayout}


class Changed(Message):
    """From the world's thread: there is a new snapshot."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Changed)


class News(Message):
    def __init__(self, news: str | Exception) -> None:
        super().__init__()
        self.news = news


class GaleApp(App[None]):
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, controller: Controller) -> None:
        super().__init__(ansi_color=True)  # the terminal's own colours, light or dark
        self.theme = "ansi-dark"
        layout = LAYOUTS.get(controller.snapshot.parameters.game)
        self.world = RunScreen(controller, layout()) if layout else WorldScreen(controller)

    def get_default_screen(self) -> RunScreen:
        return self.world

    def on_mount(self) -> None:
        controller = self.world.controller
        controller.on_change = lambda: self.post_message(Changed())
        controller.on_notice = lambda news: self.post_message(News(news))

    def on_changed(self) -> None:
        self.world.redraw()
        if isinstance(self.screen, Dialog):
            self.screen.redraw()

    def on_news(self, message: News) -> None:
        if not isinstance(message.news, str | GaleError | MemoryError):
            raise message.news
        self.world.tell(message.news, "bold yellow")

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded and self.world.frame.notice:
            self.world.frame.notice = None
            self.world.call_later(self.world.redraw)
        await super().on_event(event)

    async def action_quit(self) -> None:
        """As Q. When Q asks about unsaved work, Ctrl-C means yes."""
        if isinstance(self.screen, Confirm) and self.screen.doing == QUIT:
            self.exit()
            return
        while self.screen is not self.world:
            await self.pop_screen()
        await self.world.action_leave()
