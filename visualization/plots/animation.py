"""A run's world as a GIF, replayed from its seed."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from gale.exchange.model import GaleModel
from gale.files import replacing
from gale.record import RunRecord

from ..colours import by_dialect, colourings
from ..control.snapshot import WorldSnapshot
from ..control.survey import Surveyor
from .marks import label_changes, mark_changes, title_of
from .run import draw_success
from .style import WIDTH
from .world import inches_for, painter, prepare

FRAMES, DPI = 100, 100
MILLISECONDS, LAST_MILLISECONDS = 100, 2500


def write_gif(
    run: WorldSnapshot,
    record: RunRecord,
    path: Path,
    dialects: bool,
    progress: Callable[[int], object],
) -> None:
    first, *rest = _frames(run, record, dialects, progress)
    durations = [MILLISECONDS] * len(rest) + [LAST_MILLISECONDS]
    with replacing(path) as file:
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _frames(
    run: WorldSnapshot, record: RunRecord, dialects: bool, progress: Callable[[int], object]
) -> Iterator[Image.Image]:
    figure = Figure((WIDTH, inches_for(run) + 1.9), DPI, layout="constrained")
    canvas = FigureCanvasAgg(figure)
    world, chart = figure.subplots(2, height_ratios=(inches_for(run), 1))
    prepare(world, run)
    key = "a colour for each dialect" if dialects else "like speech, like colour"
    world.set_title(f"{title_of(run)}: {key}", loc="left")
    clock = world.set_title(" ", loc="right")
    draw_success(chart, run)
    mark_changes(chart, run)
    label_changes(chart, run)
    chart.set_xlabel("epoch")
    chart.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, borderaxespad=0)
    cursor = chart.axvline(0, color="black", linewidth=1)
    canvas.draw()  # type: ignore[no-untyped-call]
    figure.set_layout_engine("none")
    show, surveyor = painter(world, run), Surveyor()

    model = GaleModel.restored(record.retracing(run.epoch))
    for epoch in np.unique(np.linspace(0, run.epoch, FRAMES + 1, dtype=np.int64)).tolist():
        while model.running and model.epoch < epoch:
            model.advance(epoch, every=run.epoch + 1)
            progress(model.epoch)
        model.make_due_changes()
        picture = model.observer.picture()
        by_accent = colourings(run.vocabulary)[0]
        show(picture, by_dialect(surveyor.survey(picture.crowd)) if dialects else by_accent)
        clock.set_text(f"epoch {epoch:,}")
        cursor.set_xdata([epoch, epoch])
        canvas.draw()  # type: ignore[no-untyped-call]
        yield Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB").quantize(128)  # type: ignore[no-untyped-call]
