"""The one widget that shows drawn lines."""

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from .ink import Line, elided, fit


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, lines: list[Line] | None = None) -> None:
        super().__init__()
        self.lines = lines or []

    def show(self, lines: list[Line]) -> None:
        """Only the lines that changed are sent to the terminal."""
        before, self.lines = self.lines, lines
        if len(before) != len(lines):
            self.refresh(layout=True)
        elif changed := [row for row, line in enumerate(lines) if line != before[row]]:
            self.refresh(*(Region(0, row, self.size.width, 1) for row in changed))

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return max(map(Segment.get_line_length, self.lines), default=0)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines)

    def render_line(self, y: int) -> Strip:
        line, width = self.lines[y] if y < len(self.lines) else [], self.size.width
        return Strip(fit(elided(line, width), width))
