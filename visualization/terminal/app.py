"""The terminal view's keys and mouse."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import numpy as np
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen

from gale import GaleError
from gale.exchange.vocabulary import critter_number
from gale.experiments.run_folder import unused_folder

from ..control.controller import SAMPLED_PAIRS, Controller
from .camera import Camera
from .canvas import Canvas
from .dialogs import Confirm, Dialog, ExportForm, Form, Page, either_case
from .editor import Editor
from .frame import Frame, Notice
from .ink import figure
from .pages import draw_help, draw_usage


class Changed(Message):
    """From the world's thread: there is a new snapshot."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Changed)


class Failed(Message):
    def __init__(self, error: Exception) -> None:
        super().__init__()
        self.error = error


class WorldScreen(Screen[None]):
    BINDINGS = [
        either_case("o", "step(1)"),
        either_case("t", "step(10)"),
        either_case("h", "step(100)"),
        either_case("k", "step(1000)"),
        either_case("b", "step(-1)"),
        either_case("g", "go_to"),
        either_case("d", "diversity(False)"),
        either_case("f", "diversity(True)"),
        either_case("l", "list"),
        either_case("e", "edit"),
        either_case("p", "parameters"),
        either_case("x", "export"),
        either_case("v", "colours"),
        either_case("n", "new_world"),
        either_case("q", "leave"),
        Binding("space", "play"),
        Binding("plus,equals_sign", "speed(1)"),
        Binding("minus,underscore", "speed(-1)"),
        Binding("tab", "follow_next(1)"),
        Binding("shift+tab", "follow_next(-1)"),
        Binding("slash", "find"),
        Binding("escape", "unfollow"),
        Binding("right_square_bracket", "zoom(1)"),
        Binding("left_square_bracket", "zoom(-1)"),
        Binding("left", "pan(-1, 0)"),
        Binding("right", "pan(1, 0)"),
        Binding("up", "pan(0, -1)"),
        Binding("down", "pan(0, 1)"),
        Binding("question_mark,f1", "help"),
    ]

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        width, height = controller.snapshot.picture.resources.shape
        self.frame = Frame(Camera((width, height), centre=(width // 2, height // 2)))
        self.canvas = Canvas()
        self.exported: list[str] = []

    def compose(self) -> ComposeResult:
        yield self.canvas

    def redraw(self) -> None:
        self.canvas.show(self.frame.draw(self.controller.status, self.app.size))

    def tell(self, text: object, style: str = "bold") -> None:
        self.frame.notice = Notice(str(text), style)
        self.redraw()

    def after(self, future: Future[Any], then: Callable[[Any], object] = lambda _: None) -> None:
        async def wait() -> None:
            try:
                result = await asyncio.wrap_future(future)
            except GaleError as error:
                self.tell(error, "bold red")
            else:
                then(result)

        self.run_worker(wait())

    def on_resize(self) -> None:
        self.redraw()

    def on_key(self) -> None:
        self.frame.notice = None
        self.call_later(self.redraw)

    # Running.

    def action_step(self, epochs: int) -> None:
        self.after(self.controller.step(epochs))

    def action_play(self) -> None:
        controller = self.controller
        controller.stop() if controller.playing or controller.task else controller.play()
        self.redraw()

    def action_speed(self, notches: int) -> None:
        self.controller.change_speed(notches)
        self.redraw()

    def action_go_to(self) -> None:
        entry = str(self.controller.snapshot.epoch), "Going back drops the changes made since."
        form = Form(
            "Go to", {"epoch": entry}, lambda values: self.controller.go_to(values["epoch"])
        )
        self.app.push_screen(form)

    def action_parameters(self) -> None:
        given = self.controller.snapshot.parameters
        fields = type(given).model_fields
        names = sorted(fields, key=lambda name: name not in ("fecundity", "learning_rate"))
        entries = {
            name: (f"{getattr(given, name):.15g}", fields[name].description or "")
            for name in names
            if given.is_live(name)
        }
        self.app.push_screen(Form("Parameters", entries, self.controller.change))

    # Keeping and dropping.

    def action_export(self, then: Callable[[], object] = lambda: None) -> None:
        def exported(values: dict[str, str] | None) -> None:
            if values:
                self.tell(f"Exported to {values['folder']}", "bold green")
                self.exported.append(values["folder"])
                then()

        self.controller.playing = False
        folder = unused_folder(self.controller.snapshot.scenario)
        self.app.push_screen(ExportForm(self.controller, folder), exported)

    def action_new_world(self) -> None:
        self._unless_regretted("make a new world", lambda: self.after(self.controller.new_world()))

    def action_leave(self) -> None:
        self._unless_regretted("quit", self.app.exit)

    def _unless_regretted(self, doing: str, drop: Callable[[], object]) -> None:
        def answered(answer: str | None) -> None:
            if answer == "drop":
                drop()
            elif answer == "export":
                self.action_export(then=drop)

        def stopped(_: None) -> None:
            snapshot = self.controller.snapshot
            if not snapshot.at_risk:
                drop()
            elif self.is_active:
                self.app.push_screen(Confirm(doing, snapshot.epoch), answered)

        self.after(self.controller.stop(), stopped)

    # Looking.

    def action_diversity(self, sampled: bool) -> None:
        how = f"{SAMPLED_PAIRS} random pairs" if sampled else "every pair of critters"
        self.after(
            self.controller.diversity(sampled),
            lambda value: self.tell(f"Diversity: {figure(value, '.3f')}, over {how}"),
        )

    def action_list(self) -> None:
        self.app.push_screen(Page("Statistics", lambda: draw_usage(self.controller.snapshot)))

    def action_help(self) -> None:
        self.app.push_screen(Page("Help", draw_help))

    def action_colours(self) -> None:
        self.frame.next_colouring()
        self.redraw()

    def action_edit(self) -> None:
        def open_editor(_: None) -> None:
            if (critter := self.controller.snapshot.followed) and self.is_active:
                self.app.push_screen(Editor(self.controller, critter, self.action_follow_next))

        def stopped(_: None) -> None:
            if self.controller.snapshot.followed:
                open_editor(None)
            else:
                self.action_follow_next(1, open_editor)

        self.after(self.controller.stop(), stopped)

    def action_follow_next(self, by: int, then: Callable[[Any], object] = lambda _: None) -> None:
        self.after(self.controller.follow_next(by), then)

    def action_find(self) -> None:
        def follow(values: dict[str, str]) -> Future[None]:
            number = critter_number(values["critter"].removeprefix("@"))
            if number is None:
                raise GaleError(f"A critter is one letter or a number, not {values['critter']!r}.")
            return self.controller.follow(number)

        self.app.push_screen(Form("Follow", {"critter": ("", "Its letter or its number.")}, follow))

    def action_unfollow(self) -> None:
        self.controller.follow(None)

    def action_zoom(self, closer: int) -> None:
        self.frame.camera.change_zoom(closer)
        self.redraw()

    def action_pan(self, right: int, down: int) -> None:
        if self.controller.snapshot.followed:
            self.action_unfollow()
        self.frame.camera.pan(right, down)
        self.redraw()

    def on_click(self, click: events.Click) -> None:
        """Follow the critter nearest to the pointer."""
        crowd = self.controller.snapshot.picture.crowd
        if (cell := self._cell_under(click)) and len(crowd.ids):
            nearest = np.argmin(abs(crowd.x - cell[0]) + abs(crowd.y - cell[1]))
            self.after(self.controller.follow(int(crowd.ids[nearest])))

    def on_mouse_scroll_up(self, wheel: events.MouseScrollUp) -> None:
        self.frame.camera.centre = self._cell_under(wheel) or self.frame.camera.centre
        self.action_zoom(1)

    def on_mouse_scroll_down(self) -> None:
        self.action_zoom(-1)

    def _cell_under(self, pointer: events.MouseEvent) -> tuple[int, int] | None:
        camera, column, row = self.frame.camera, pointer.screen_x, pointer.screen_y - 1
        over_the_grid = column < camera.window[0] and 0 <= row < camera.window[1]
        return camera.cell_at(column, row) if over_the_grid else None


class GaleApp(App[None]):
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, controller: Controller) -> None:
        super().__init__(ansi_color=True)  # the terminal's own colours, light or dark
        self.theme = "ansi-dark"
        self.world = WorldScreen(controller)

    def get_default_screen(self) -> WorldScreen:
        return self.world

    def on_mount(self) -> None:
        controller = self.world.controller
        controller.on_change = lambda: self.post_message(Changed())
        controller.on_notice = lambda error: self.post_message(Failed(error))

    def on_changed(self) -> None:
        self.world.redraw()
        if isinstance(self.screen, Dialog):
            self.screen.redraw()

    def on_failed(self, failed: Failed) -> None:
        if not isinstance(failed.error, GaleError | MemoryError):
            raise failed.error
        self.world.tell(failed.error, "bold red")

    async def action_quit(self) -> None:
        """As Q. At the question about unsaved work, a second Ctrl-C means yes."""
        if isinstance(self.screen, Confirm):
            self.exit()
            return
        while self.screen is not self.world:
            await self.pop_screen()
        self.world.action_leave()
