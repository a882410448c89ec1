"""Which part of the world is in the window, and at what size."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Size = tuple[int, int]


class Zoom(NamedTuple):
    """So many cells take so many characters, across and down."""

    cells: Size
    characters: Size

    def size_of(self, world: Size) -> Size:
        across, down = (-(-world[at] // self.cells[at]) * self.characters[at] for at in (0, 1))
        return across, down


# A character is twice as high as it is wide, so all but the original's own keep cells square.
ORIGINAL = Zoom((1, 1), (1, 1))
ZOOMS = [
    Zoom((1, 1), (4, 2)),
    Zoom((1, 1), (2, 1)),
    ORIGINAL,
    *(Zoom((side, 2 * side), (1, 1)) for power in range(16) for side in (2**power, 3 * 2**power)),
]
ZOOMS[3:] = sorted(ZOOMS[3:])


def fitting(world: Size, window: Size) -> Zoom:
    """The closest zoom that shows the whole world."""
    return next((z for z in ZOOMS if np.less_equal(z.size_of(world), window).all()), ZOOMS[-1])


@dataclass
class Camera:
    world: Size
    window: Size = (1, 1)
    centre: Size = (0, 0)
    chosen_zoom: Zoom | None = None  # None keeps the whole world in view
    wraps: bool = True

    @property
    def zoom(self) -> Zoom:
        return self.chosen_zoom or fitting(self.world, self.window)

    @property
    def tiles(self) -> Size:
        """How many tiles are in view. A tile is what is drawn as one glyph."""
        zoom = self.zoom
        whole = zoom.size_of(self.world)
        across, down = (min(whole[at], self.window[at]) // zoom.characters[at] for at in (0, 1))
        return max(1, across), max(1, down)

    @property
    def corner(self) -> Size:
        """The first cell in view. Like the world, the view may wrap at the edges."""
        spans = np.multiply(self.tiles, self.zoom.cells).tolist()
        x, y = (
            0 if span >= size else self._kept_in(centre - span // 2, size, span)
            for span, size, centre in zip(spans, self.world, self.centre, strict=True)
        )
        return x, y

    @property
    def margin(self) -> Size:
        """The blank characters that centre a small world."""
        left, top = (np.subtract(self.window, np.multiply(self.tiles, self.zoom.characters))) // 2
        return max(0, int(left)), max(0, int(top))

    def change_zoom(self, closer: int) -> None:
        farthest = max(ZOOMS.index(fitting(self.world, self.window)), ZOOMS.index(ORIGINAL))
        zoom = ZOOMS[min(max(ZOOMS.index(self.zoom) - closer, 0), farthest)]
        self.chosen_zoom = None if zoom == fitting(self.world, self.window) else zoom

    def pan(self, right: int, down: int) -> None:
        """Move by an eighth of the view."""
        steps = np.maximum(np.array(self.tiles) // 8, 1) * self.zoom.cells * (right, down)
        middle = np.add(self.corner, np.multiply(self.tiles, self.zoom.cells) // 2)
        x, y = map(
            self._kept_in, ((self.centre if self.wraps else middle) + steps).tolist(), self.world
        )
        self.centre = x, y

    def _kept_in(self, cell: int, size: int, span: int = 1) -> int:
        return cell % size if self.wraps else min(max(cell, 0), size - span)

    def tiles_of(self, x: NDArray[Any], y: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The column and row of each cell's tile, which may lie beyond those in view."""
        (left, top), (width, height), (across, down) = self.corner, self.world, self.zoom.cells
        return (x - left) % width // across, (y - top) % height // down

    def cell_at(self, column: int, row: int) -> Size:
        """The cell under a character of the window."""
        zoom = self.zoom
        tile = np.subtract((column, row), self.margin) // zoom.characters
        tile = np.clip(tile, 0, np.subtract(self.tiles, 1))
        x, y = (self.corner + tile * zoom.cells + np.floor_divide(zoom.cells, 2)) % self.world
        return int(x), int(y)
