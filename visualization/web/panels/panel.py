"""What the live panels have in common."""

from inspect import getfile
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, ClassVar

from ipyvuetify import VuetifyTemplate
from pydantic_core import to_json
from traitlets import Unicode, default

from ...control.runner import Status

if TYPE_CHECKING:
    from ..tab import Tab

PIECE_BYTES = 2**21  # of a file on its way to or from the browser
READABLE_BEAT = 0.1  # seconds
PARTS = {  # that any template may use
    f"gale-{name}": Path(__file__).with_name(f"{name}.vue").read_text("utf-8")
    for name in ("pager", "heading")
}


def is_slow(status: Status) -> bool:
    """Whether the eye can follow one frame to the next."""
    return not status.task and (not status.playing or status.speed.seconds >= READABLE_BEAT)


def pager(what: str, shown: range, count: int) -> dict[str, Any] | None:
    """Buttons for the pages before and after, unless there is only one."""
    if len(shown) == count:
        return None
    label = f"{what} {shown[0] + 1}{f'–{shown[-1] + 1}' * (len(shown) > 1)} of {count}"
    return {"what": what, "label": label, "back": (shown[0] - 1) % count, "on": shown.stop % count}


class Widget(VuetifyTemplate):
    """Drawn by the .vue file beside its class's. The browser calls `vue_x` as `x`."""

    def __init_subclass__(cls) -> None:
        if (template := Path(getfile(cls)).with_suffix(".vue")).exists():
            cls.template_file = str(template)

    @default("components")
    def _parts(self) -> dict[str, str]:
        return PARTS

    def call(self, method: str, *arguments: Any, buffers: list[Any] | None = None) -> None:
        """Call the template's `jupyter_<method>`."""
        self.send({"method": method, "args": arguments}, buffers)


class Panel(Widget):
    game: ClassVar[str] = ""  # if it is for only one
    seconds: ClassVar[float] = 0.125  # between updates, while the world moves fast

    # One string costs far less to compare, send and watch than the same in lists.
    json = Unicode("null").tag(sync=True)

    def __init__(self, tab: "Tab") -> None:
        self.tab, self.due = tab, 0.0
        super().__init__()
        self.show(tab.controller.status)

    def describe(self, status: Status) -> Any:
        """What the template shows."""
        raise NotImplementedError

    def show(self, status: Status) -> None:
        if self.game not in ("", status.snapshot.parameters.game):
            return
        if monotonic() >= self.due or is_slow(status):
            self.due = monotonic() + self.seconds
            self.json = to_json(self.describe(status), inf_nan_mode="null").decode()


class MainPanel(Panel):
    """Shown at every frame. Its template says when it has drawn `frame`."""

    frame = 0

    def draw(self, status: Status, number: int) -> None:
        self.frame, self.due = number, 0
        self.show(status)

    def vue_drawn(self, number: int) -> None:
        self.tab.painter.drawn(int(number))
