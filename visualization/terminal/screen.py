"""The main screen: what each key and the mouse do."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, wait

import numpy as np
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from gale import GaleError
from gale.exchange.vocabulary import critter_number
from gale.experiments.folders import unused_folder
from gale.settings import written

from ..control.controller import Controller
from ..control.runner import FRAME_SECONDS
from .camera import Camera
from .canvas import Canvas
from .dialogs import Confirm, ExportForm, Form, Page, Usage, on_keys
from .editor import Editor
from .frame import Frame, Notice
from .ink import figure
from .pages import draw_help

QUIT = "quit"
SAMPLED_PAIRS = 100


class WorldScreen(Screen[None]):
    BINDINGS = [
        on_keys("o", "step(1)"),
        on_keys("t", "step(10)"),
        on_keys("h", "step(100)"),
        on_keys("k", "step(1000)"),
        on_keys("b", "step(-1)"),
        on_keys("g", "go_to"),
        on_keys("d", "diversity(False)"),
        on_keys("f", "diversity(True)"),
        on_keys("l", "list"),
        on_keys("e", "edit"),
        on_keys("p", "parameters"),
        on_keys("x", "export"),
        on_keys("v", "colours"),
        on_keys("c", "dialects"),
        on_keys("n", "new_world"),
        on_keys("q", "leave"),
        on_keys("space", "play"),
        on_keys("plus,equals_sign", "speed(1)"),
        on_keys("minus,underscore", "speed(-1)"),
        on_keys("tab", "follow_next(1)"),
        on_keys("shift+tab", "follow_next(-1)"),
        on_keys("slash", "find"),
        on_keys("escape", "unfollow"),
        on_keys("right_square_bracket", "zoom(1)"),
        on_keys("left_square_bracket", "zoom(-1)"),
        on_keys("left", "pan(-1, 0)"),
        on_keys("right", "pan(1, 0)"),
        on_keys("up", "pan(0, -1)"),
        on_keys("down", "pan(0, 1)"),
        on_keys("question_mark,f1", "help"),
    ]

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        width, height = controller.snapshot.picture.resources.shape
        wraps = controller.snapshot.parameters.wrap
        self.frame = Frame(Camera((width, height), centre=(width // 2, height // 2), wraps=wraps))
        self.canvas = Canvas()
        self.exported: list[str] = []

    def compose(self) -> ComposeResult:
        yield self.canvas

    def redraw(self) -> None:
        self.canvas.show(self.frame.draw(self.controller.status, self.app.size))

    def tell(self, text: object, style: str = "bold") -> None:
        self.frame.notice = Notice(str(text), style)
        self.redraw()

    def after(self, future: Future[None]) -> None:
        """Tell the user if a command turns out to be a mistake."""

        async def outcome() -> None:
            try:
                await asyncio.wrap_future(future)
            except GaleError as error:
                self.tell(error, "bold red")

        self.run_worker(outcome())

    def on_resize(self) -> None:
        self.redraw()

    # Running.

    async def action_step(self, epochs: int) -> None:
        self.after(stepped := self.controller.step(epochs))
        # Briefly, so that a key typed ahead sees where a small world got to.
        await asyncio.to_thread(wait, [stepped], timeout=FRAME_SECONDS)
        self.redraw()

    def action_play(self) -> None:
        controller = self.controller
        controller.stop() if controller.playing or controller.task else controller.play()
        self.redraw()

    async def _stop(self) -> None:
        stopped = self.controller.stop()
        self.redraw()
        await asyncio.wrap_future(stopped)

    def action_speed(self, notches: int) -> None:
        self.controller.change_speed(notches)
        self.redraw()

    async def action_go_to(self) -> None:
        entry = str(self.controller.snapshot.epoch), "Going back drops the changes made since."
        form = Form(
            "Go to", {"epoch": entry}, lambda values: self.controller.go_to(values["epoch"])
        )
        await self.app.push_screen(form)

    async def action_parameters(self) -> None:
        given = self.controller.snapshot.parameters
        fields = type(given).model_fields
        names = sorted(fields, key=lambda name: name not in ("fecundity", "learning_rate"))
        entries = {
            name: (written(getattr(given, name)), fields[name].description or "")
            for name in names
            if given.is_live(name)
        }
        await self.app.push_screen(Form("Parameters", entries, self.controller.change))

    # Keeping and dropping.

    async def action_export(self, then: Callable[[], object] = lambda: None) -> None:
        def exported(values: dict[str, str] | None) -> None:
            if values:
                self.tell(f"Exported to {values['folder']}", "bold green")
                self.exported.append(values["folder"])
                then()

        self.controller.playing = False
        folder = unused_folder(self.controller.snapshot.scenario)
        await self.app.push_screen(ExportForm(self.controller, folder), exported)

    async def action_new_world(self) -> None:
        await self._unless_regretted(
            "make a new world", lambda: self.after(self.controller.new_world())
        )

    async def action_leave(self) -> None:
        await self._unless_regretted(QUIT, self.app.exit)

    async def _unless_regretted(self, doing: str, drop: Callable[[], object]) -> None:
        async def answered(answer: str | None) -> None:
            if answer == "drop":
                drop()
            elif answer == "export":
                await self.action_export(then=drop)

        await self._stop()
        if (snapshot := self.controller.snapshot).at_risk:
            await self.app.push_screen(Confirm(doing, snapshot.epoch), answered)
        else:
            drop()

    # Looking.

    def action_diversity(self, sampled: bool) -> None:
        snapshot = self.controller.snapshot
        if sampled:
            value = snapshot.picture.sampled_diversity(SAMPLED_PAIRS, np.random.default_rng())
        else:
            value = snapshot.picture.exact_diversity()
        how = f"{SAMPLED_PAIRS} random pairs" if sampled else "every pair of critters"
        self.tell(f"Diversity: {figure(value, '.3f')}, over {how} at epoch {snapshot.epoch:,}")

    async def action_list(self) -> None:
        await self.app.push_screen(Usage(self.controller))

    async def action_help(self) -> None:
        vocabulary = self.controller.snapshot.vocabulary
        await self.app.push_screen(Page("Help", lambda: draw_help(vocabulary)))

    def action_colours(self) -> None:
        self.controller.show_dialects(False)
        self.frame.next_colouring(self.controller.snapshot.vocabulary)
        self.redraw()

    def action_dialects(self) -> None:
        self.frame.coloured_idea = None
        self.controller.show_dialects(not self.controller.wants_dialects)

    async def action_edit(self) -> None:
        controller = self.controller
        await self._stop()
        if controller.snapshot.population and not controller.snapshot.followed:
            await asyncio.wrap_future(controller.follow_next(1))
        if critter := controller.snapshot.followed:
            await self.app.push_screen(Editor(controller, critter))
        else:
            self.tell("No critter is alive.")

    def action_follow_next(self, by: int) -> None:
        self.after(self.controller.follow_next(by))

    async def action_find(self) -> None:
        def follow(values: dict[str, str]) -> Future[None]:
            number = critter_number(values["critter"].removeprefix("@"))
            if number is None:
                raise GaleError(f"A critter is one letter or a number, not {values['critter']!r}.")
            return self.controller.follow(number)

        await self.app.push_screen(
            Form("Follow", {"critter": ("", "Its letter or its number.")}, follow)
        )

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
