"""The exchange world's screen: the keys and the mouse that look at it."""

import asyncio
from concurrent.futures import Future

import numpy as np
from textual import events

from gale import GaleError
from gale.exchange.vocabulary import critter_number

from ..control.controller import Controller
from .camera import Camera
from .dialogs import Form, Usage, on_keys
from .editor import Editor
from .frame import Frame
from .ink import figure
from .screen import RunScreen

SAMPLED_PAIRS = 100


class WorldScreen(RunScreen):
    BINDINGS = [
        on_keys("d", "diversity(False)"),
        on_keys("f", "diversity(True)"),
        on_keys("l", "list"),
        on_keys("e", "edit"),
        on_keys("v", "colours"),
        on_keys("c", "dialects"),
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
    ]
    frame: Frame

    def __init__(self, controller: Controller) -> None:
        width, height = controller.snapshot.picture.resources.shape
        wraps = controller.snapshot.parameters.wrap
        camera = Camera((width, height), centre=(width // 2, height // 2), wraps=wraps)
        super().__init__(controller, Frame(camera))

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
