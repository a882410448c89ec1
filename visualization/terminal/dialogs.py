"""The boxes that open over the main screen."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from os.path import expanduser
from pathlib import Path
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Label

from gale import GaleError

from ..control.controller import Controller
from ..text import printable
from .canvas import Canvas
from .ink import Line, keys
from .pages import draw_usage
from .tables import COLUMNS, ROWS, Excerpt


def on_keys(keys: str, action: str) -> Binding:
    """A letter works in either case. The action ends before a key typed ahead is looked at."""
    return Binding(f"{keys},{keys.upper()}" if len(keys) == 1 else keys, action, priority=True)


class Entry(Input):
    """Textual would edit only after letters that were typed ahead. This keeps all keys in order."""

    async def on_key(self, event: events.Key) -> None:
        for binding in self._bindings.key_to_bindings.get(event.key, ()):
            if await self.app.run_action(binding.action, self):
                event.stop()


class Dialog(ModalScreen[Any]):
    """A titled box, with a line where mistakes are explained, and a line of keys."""

    BINDINGS = [on_keys("escape", "close")]

    def __init__(self, title: str, hints: Line) -> None:
        super().__init__()
        self._title = title
        self.hints = Canvas([hints])
        self.remark = Label(markup=False, classes="remark")

    def body(self) -> Iterable[Widget]:
        return []

    def compose(self) -> ComposeResult:
        box = Vertical(*self.body(), self.remark, self.hints, classes="box")
        box.border_title = self._title
        yield box

    def say(self, text: object, mistake: bool = False) -> None:
        self.remark.update("✗ " * mistake + printable(text))
        self.remark.set_class(mistake, "mistake")

    def attempt(self, future: Future[Any], then: Callable[[], object]) -> None:
        """Wait for the controller without holding up the keys, and explain any mistake here."""

        async def wait() -> None:
            try:
                await asyncio.wrap_future(future)
            except GaleError as error:
                self.say(error, mistake=True)
            except OSError as error:
                self.say(f"Cannot write {error.filename or 'it'}: {error.strerror}.", mistake=True)
            else:
                then()

        self.run_worker(wait())

    def close(self, result: Any = None) -> None:
        if self.is_active:  # keys typed ahead may ask twice
            self.dismiss(result)

    def action_close(self, result: Any = None) -> None:
        self.close(result)

    def redraw(self) -> None:
        """Called when there is a new snapshot."""


class Page(Dialog):
    """Something to read. Any key closes it."""

    def __init__(self, title: str, draw: Callable[[], list[Line]]) -> None:
        super().__init__(title, keys(("Any key", "closes this")))
        self._draw = draw
        self._page = Canvas(draw())

    def body(self) -> Iterable[Widget]:
        yield self._page

    def redraw(self) -> None:
        self._page.show(self._draw())

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        self.press(event.key)

    def press(self, key: str) -> None:
        self.close()


class Usage(Page):
    """The original's list of statistics. Arrows turn its pages, if it has several."""

    TURNS = {"up": (-ROWS, 0), "down": (ROWS, 0), "left": (0, -COLUMNS), "right": (0, COLUMNS)}

    def __init__(self, controller: Controller) -> None:
        self._shown = Excerpt.around(controller.snapshot.vocabulary, 0, 0)
        super().__init__("Statistics", lambda: draw_usage(controller.snapshot, self._shown))
        if not self._shown.is_whole:
            self.hints.lines = [keys(("←↑↓→", "more"), ("Any other key", "closes this"))]

    def press(self, key: str) -> None:
        if self._shown.is_whole or key not in self.TURNS:
            self.close()
            return
        (vocabulary, words, meanings), (down, right) = self._shown, self.TURNS[key]
        self._shown = Excerpt.around(vocabulary, words[-1] + down, meanings[-1] + right)
        self.redraw()


class Confirm(Dialog):
    """Asks before unsaved work is dropped. The answer is "drop", "export" or None."""

    BINDINGS = [
        on_keys("y", "close('drop')"),
        on_keys("x", "close('export')"),
        on_keys("n", "close"),
    ]

    def __init__(self, doing: str, epoch: int) -> None:
        hints = keys(("Y", f"{doing} anyway"), ("X", "export first"), ("N", "keep it"))
        super().__init__("Unsaved run", hints)
        self.doing = doing
        self.say(f"This run is at epoch {epoch:,}, and has not been exported as it is now.")


class Form(Dialog):
    """Labelled entries. Enter hands them all to `submit`; it closes only if they are taken."""

    BINDINGS = [on_keys("up", "app.focus_previous"), on_keys("down", "app.focus_next")]

    def __init__(
        self,
        title: str,
        entries: Mapping[str, tuple[str, str]],  # name: (first value, help)
        submit: Callable[[dict[str, str]], Future[Any]],
    ) -> None:
        moving = [("↑ ↓", "choose")] * (len(entries) > 1)
        super().__init__(title, keys(*moving, ("Enter", "go ahead"), ("Esc", "cancel")))
        self._entries, self._submit = entries, submit
        self._submitted: Future[Any] | None = None
        self._inputs = {
            name: Entry(value, name=name, compact=True, max_length=1000)
            for name, (value, _) in entries.items()
        }

    def body(self) -> Iterable[Widget]:
        entries = (
            Horizontal(Label(name, name=name, classes="name"), entry, classes="entry")
            for name, entry in self._inputs.items()
        )
        yield VerticalScroll(*entries, classes="entries", can_focus=False)

    def on_mount(self) -> None:
        self.set_focus(next(iter(self._inputs.values())))

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for label in self.query(".name"):
            label.set_class(label.name == event.widget.name, "chosen")
        names, name = [*self._entries], event.widget.name or ""
        self.say(self._entries[name][1])
        if len(names) > 1:  # not all may be in view
            self.query_one(".box").border_subtitle = f"{names.index(name) + 1} of {len(names)}"

    @property
    def is_waiting(self) -> bool:
        return self._submitted is not None and not self._submitted.done()

    def on_input_submitted(self) -> None:
        if self.is_waiting:
            return
        values = {name: entry.value.strip() for name, entry in self._inputs.items()}
        try:
            self._submitted = self._submit(values)
        except GaleError as error:
            self.say(error, mistake=True)
        else:
            self.attempt(self._submitted, lambda: self.close(values))


class ExportForm(Form):
    def __init__(self, controller: Controller, folder: Path) -> None:
        entries = {
            "folder": (str(folder), "A new folder for the run's CSV files and its world."),
            "every": ("1", "Epochs between rows."),
        }
        extras = {
            "critter_stats": ("no", "Yes adds critters.csv: each critter at each row."),
            "conversations": ("no", "Yes adds conversations.csv: each utterance."),
            "dialects": ("no", "Yes adds dialects.csv: each dialect at each row."),
            "classic_files": ("no", "Yes adds the 1993 program's header-less files."),
        }
        entries |= extras if controller.snapshot.parameters.game == "exchange" else {}
        super().__init__("Export", entries, self._export)
        self._controller = controller

    def _export(self, values: dict[str, str]) -> Future[None]:
        options = dict(values)
        if not (folder := options.pop("folder")):
            raise GaleError("Name a folder.")
        return self._controller.export(Path(expanduser(folder)), options)  # noqa: PTH111 (never raises)

    def redraw(self) -> None:
        if self.is_waiting and (task := self._controller.task):
            self.say(f"{task.verb.capitalize()}: epoch {task.epoch:,} of {task.goal:,}")

    def action_close(self, result: Any = None) -> None:
        if self.is_waiting:
            self._controller.stop()
        else:
            self.close()
