"""The main screen of any game: the keys that run it, change it and export it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, wait
from textwrap import wrap

from textual.app import ComposeResult
from textual.screen import Screen

from gale import GaleError
from gale.experiments.folders import unused_folder
from gale.settings import written

from ..control.controller import Controller
from ..control.runner import FRAME_SECONDS
from ..text import printable
from .canvas import Canvas
from .dialogs import Confirm, ExportForm, Form, Page, on_keys
from .ink import ink
from .layout import Layout, Notice

QUIT = "quit"


class RunScreen(Screen[None]):
    BINDINGS = [
        on_keys("o", "step(1)"),
        on_keys("t", "step(10)"),
        on_keys("h", "step(100)"),
        on_keys("k", "step(1000)"),
        on_keys("b", "step(-1)"),
        on_keys("g", "go_to"),
        on_keys("p", "parameters"),
        on_keys("x", "export"),
        on_keys("n", "new_world"),
        on_keys("q", "leave"),
        on_keys("space", "play"),
        on_keys("plus,equals_sign", "speed(1)"),
        on_keys("minus,underscore", "speed(-1)"),
        on_keys("question_mark,f1", "help"),
    ]

    def __init__(self, controller: Controller, frame: Layout) -> None:
        super().__init__()
        self.controller, self.frame, self.canvas = controller, frame, Canvas()
        self.exported: list[str] = []

    def compose(self) -> ComposeResult:
        yield self.canvas

    def redraw(self) -> None:
        self.canvas.show(self.frame.draw(self.controller.status, self.app.size))

    def tell(self, text: object, style: str = "bold") -> None:
        self.frame.notice = Notice(str(text), style)
        if len(str(text)) > self.app.size.width - 3 > 70:  # too long for its line
            lines = [[ink(line)] for line in wrap(printable(text), 72)]
            self.app.push_screen(Page("Note", lambda: lines))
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
        names = sorted(fields, key=lambda name: name not in given.tuned)
        entries = {
            name: (written(getattr(given, name)), fields[name].description or "")
            for name in names
            if given.is_live(name)
        }
        await self.app.push_screen(Form("Parameters", entries, self.controller.change))

    async def action_help(self) -> None:
        snapshot = self.controller.snapshot
        await self.app.push_screen(Page("Help", lambda: self.frame.help(snapshot)))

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
