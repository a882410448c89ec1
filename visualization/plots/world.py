"""A world from above: its ground, and its critters as circles or, from afar, as blocks."""

from collections.abc import Callable
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba, to_rgba_array

from gale.exchange.geography import WALLED
from gale.exchange.observer import Picture

from ..colours import REGION_COLOURS, Colouring
from ..control.snapshot import WorldSnapshot
from ..ground import GroundBlocks
from .style import WIDTH

GROUND, RESOURCE, WALL = "#f7f5ef", "#b8b6ae", "#66809f"
TINTS = np.array([*(to_rgba(each, 0.22) for each in REGION_COLOURS), to_rgba(WALL), (0, 0, 0, 0)])
NEAR_SIDE, FAR_BLOCKS = 90, 175  # cells across for circles; blocks across at most


def inches_for(run: WorldSnapshot) -> float:
    width, height = run.picture.resources.shape
    return float(np.clip((WIDTH - 0.9) * height / width, 0.5, 4.5))


def prepare(axes: Axes, run: WorldSnapshot) -> None:
    width, height = run.picture.resources.shape
    axes.set(xlim=(0, width), ylim=(height, 0), aspect="equal", xticks=[], yticks=[])
    axes.set_facecolor(GROUND)
    axes.spines[:].set(visible=not run.parameters.wrap, color=WALL, linewidth=1.5)


def painter(axes: Axes, run: WorldSnapshot) -> Callable[[Picture, Colouring], None]:
    """For axes that have been prepared and laid out. Each call replaces the last picture."""
    width, height = run.picture.resources.shape
    is_near = max(width, 1.5 * height) <= NEAR_SIDE
    side, grounds = 1 if is_near else ceil(max(width, height) / FAR_BLOCKS), GroundBlocks()
    blocks = np.zeros((ceil(height / side), ceil(width / side), 4))
    extent = 0, side * blocks.shape[1], side * blocks.shape[0], 0
    image = axes.imshow(blocks, extent=extent, interpolation="nearest")
    points = axes.get_window_extent().width / width * 72 / axes.figure.dpi  # to a cell
    resources = axes.scatter([], [], (points * 0.22) ** 2, RESOURCE, linewidths=0)
    critters = axes.scatter([], [], (points * 0.88) ** 2, edgecolors="#555", linewidths=0.5)

    def show(picture: Picture, colouring: Colouring) -> None:
        crowd, ground = picture.crowd, np.full(blocks.shape[:2], -1, np.int8)
        if picture.ground is not None:
            ground = grounds.of(picture.ground, range(width), range(height), (side, side)).T
        blocks[:] = TINTS[ground]
        colours = to_rgba_array(colouring.colours)[colouring.pick(crowd)]
        if is_near:
            resources.set_offsets(np.argwhere(picture.resources >= 0) + 0.5)
            critters.set_offsets(np.column_stack([crowd.x, crowd.y]) + 0.5)
            critters.set_facecolor(colours)
        else:  # a square shows one of the critters in a block of cells
            blocks[crowd.y // side, crowd.x // side] = colours
            blocks[ground == WALLED] = TINTS[WALLED]
        image.set_data(blocks)

    return show
