"""A run's world as a GIF, replayed from its seed."""

from collections.abc import Callable, Iterator
from math import ceil
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import ListedColormap, to_rgba_array
from matplotlib.figure import Figure
from PIL import Image

from gale.exchange.model import GaleModel
from gale.exchange.observer import Picture
from gale.files import replacing
from gale.record import RunRecord

from ..colours import Colouring, colourings
from ..control.snapshot import Snapshot
from .run import draw_success, title_of
from .style import WIDTH, over_epochs

FRAMES, DPI = 100, 100
MILLISECONDS, LAST_MILLISECONDS = 100, 2500
GROUND, RESOURCE = "#f7f5ef", "#b8b6ae"
NEAR_SIDE, FAR_BLOCKS = 90, 175  # cells across for circles; blocks across at most


def write_gif(
    run: Snapshot, record: RunRecord, path: Path, progress: Callable[[int], object]
) -> None:
    first, *rest = _frames(run, record, progress)
    durations = [MILLISECONDS] * len(rest) + [LAST_MILLISECONDS]
    with replacing(path) as file:
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _frames(
    run: Snapshot, record: RunRecord, progress: Callable[[int], object]
) -> Iterator[Image.Image]:
    width, height = run.picture.resources.shape
    world_inches = float(np.clip((WIDTH - 0.9) * height / width, 0.5, 4.5))
    figure = Figure((WIDTH, world_inches + 1.9), DPI, layout="constrained")
    canvas = FigureCanvasAgg(figure)
    world, chart = figure.subplots(2, height_ratios=(world_inches, 1))
    world.set(xlim=(0, width), ylim=(height, 0), aspect="equal", xticks=[], yticks=[])
    world.set_facecolor(GROUND)
    world.spines[:].set_visible(False)
    world.set_title(f"{title_of(run)}: like speech, like colour", loc="left")
    clock = world.set_title(" ", loc="right")
    draw_success(chart, run)
    over_epochs(chart, run.epoch)
    chart.set_xlabel("epoch")
    chart.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, borderaxespad=0)
    cursor = chart.axvline(0, color="black", linewidth=1)
    canvas.draw()  # type: ignore[no-untyped-call]
    figure.set_layout_engine("none")
    style = _near if max(width, 1.5 * height) <= NEAR_SIDE else _far
    show = style(figure, colourings(run.vocabulary)[0], width, height)

    model = GaleModel.restored(record.retracing(run.epoch))
    for epoch in np.unique(np.linspace(0, run.epoch, FRAMES + 1, dtype=np.int64)).tolist():
        while model.running and model.epoch < epoch:
            model.advance(epoch, every=run.epoch + 1)
            progress(model.epoch)
        model.make_due_changes()
        show(model.observer.picture())
        clock.set_text(f"epoch {epoch:,}")
        cursor.set_xdata([epoch, epoch])
        canvas.draw()  # type: ignore[no-untyped-call]
        yield Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB").quantize(128)  # type: ignore[no-untyped-call]


def _near(figure: Figure, colouring: Colouring, width: int, _: int) -> Callable[[Picture], None]:
    axes = figure.axes[0]
    points = axes.get_window_extent().width / width * 72 / DPI  # to a cell
    resources = axes.scatter([], [], (points * 0.22) ** 2, RESOURCE, linewidths=0)
    critters = axes.scatter([], [], (points * 0.88) ** 2, edgecolors="#555", linewidths=0.5)

    def show(picture: Picture) -> None:
        crowd = picture.crowd
        resources.set_offsets(np.argwhere(picture.resources >= 0) + 0.5)
        critters.set_offsets(np.column_stack([crowd.x, crowd.y]) + 0.5)
        critters.set_facecolor(to_rgba_array(colouring.colours)[colouring.pick(crowd)])

    return show


def _far(
    figure: Figure, colouring: Colouring, width: int, height: int
) -> Callable[[Picture], None]:
    """A square shows one of the critters in a block of cells."""
    side = ceil(max(width, height) / FAR_BLOCKS)
    blocks = np.zeros((ceil(height / side), ceil(width / side)), np.uint8)
    palette = ListedColormap([GROUND, *colouring.colours])
    extent = 0, side * blocks.shape[1], side * blocks.shape[0], 0
    image = figure.axes[0].imshow(
        blocks, palette, vmin=-0.5, vmax=palette.N - 0.5, extent=extent, interpolation="nearest"
    )

    def show(picture: Picture) -> None:
        crowd = picture.crowd
        blocks.fill(0)
        blocks[crowd.y // side, crowd.x // side] = 1 + colouring.pick(crowd)
        image.set_data(blocks)

    return show
