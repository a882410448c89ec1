"""`gale plot`."""

import shlex
from itertools import product
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

import click

from gale import GaleError
from gale.experiments.folders import RECORDS, locked, make_folder
from gale.text_files import may_exist

from ..text import printable
from .progress import progress_bar

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from gale.settings import GameParameters

PLOT_LOCK = ".plot.lock"  # not a run's, since figures may go to the folder of one that is going on
OVER_TIME = ("curves", "words")
FIGURES = {
    "exchange": "run:figures_of_run",
    "signalling": "code:figures_of_code",
    "guessing": "grammar:figures_of_grammar",
}


def draw(
    source: Path, formats: tuple[str, ...], metric: str | None, gif: bool, out: Path | None
) -> None:
    kind, source = _kind_of(source)
    if gif and kind != "run":
        raise GaleError("--gif needs a single run. gale run repeats one from its row in runs.csv.")
    if metric and kind != "sweep":
        raise GaleError("--metric chooses among a sweep's metrics, so leave it out here.")
    beside = source.with_name(f"{source.stem}-figures") if source.is_file() else source / "figures"
    folder = out or beside
    from ..plots.style import styled

    with styled():
        if kind == "run":
            _draw_run(source, folder, formats, gif)
        else:
            _save(_figures_of_study(kind, source, metric or "recent_success"), folder, formats)


def _draw_run(source: Path, folder: Path, formats: tuple[str, ...], gif: bool) -> None:
    from ..control.session import Session
    from ..control.snapshot import expects_dialects
    from ..plots.animation import write_gif
    from ..plots.dialects import figures_of_dialects

    session = Session.of_saved_run(source)
    run, table = session.snapshot(), source / "dialects.csv"
    if gif:
        _check_replay(run.parameters)
    figures = resolve_name(f"gale.visualization.plots.{FIGURES[session.model.name]}")(run)
    if run.epoch and len(run.curves["epoch"]) < 2:  # empty axes must not replace good figures
        figures = {name: each for name, each in figures.items() if name not in OVER_TIME}
    if with_dialects := table.is_file() or expects_dialects(run.parameters):
        figures |= figures_of_dialects(run, table)
    _save(figures, folder, formats)
    if with_dialects and "dialects" not in figures:
        click.echo("For a figure of dialects over time, give gale run --dialects.")
    if gif:
        news = _news(path := folder / "world.gif")
        with locked(folder, PLOT_LOCK), progress_bar("replaying", "epoch", run.epoch) as progress:
            write_gif(run, session.model.record, path, with_dialects, progress)
        click.echo(news)


def _save(figures: dict[str, "Figure"], folder: Path, formats: tuple[str, ...]) -> None:
    from ..plots.style import save

    make_folder(folder)
    with locked(folder, PLOT_LOCK):
        for (name, figure), suffix in product(figures.items(), dict.fromkeys(formats)):
            news = _news(path := folder / f"{name}.{suffix}")
            save(figure, path)
            click.echo(news)


def _check_replay(parameters: "GameParameters") -> None:
    if parameters.game != "exchange":
        raise GaleError("--gif animates a grid, and this game has none.")
    try:
        parameters.require_functions()
    except GaleError as error:
        raise GaleError(f"Leave out --gif, which runs the world again. {error}") from None


def _kind_of(source: Path) -> tuple[str, Path]:
    if not may_exist(source):
        raise GaleError(f"There is no folder {str(source)!r}.")
    in_a_run = source.name == "world.npz" and source.with_name("run.json").exists()
    if source.suffix == ".npz" and source.is_file() and not in_a_run:
        return "run", source
    folder = source.parent if source.is_file() else source
    for record in RECORDS:
        if (folder / record).exists():
            return record.removesuffix(".json"), folder
    if source == folder and (folder / "world.npz").exists():
        return "run", folder
    raise GaleError(f"{source} is not a folder from gale run, gale sweep or gale tune.")


def _figures_of_study(kind: str, folder: Path, metric: str) -> dict[str, "Figure"]:
    from gale.experiments.studies.study_folder import read_study
    from gale.experiments.studies.sweep import Sweep
    from gale.experiments.studies.tables import RUNS
    from gale.experiments.studies.tuning import Tuning

    from ..plots.sweep import figures_of_sweep
    from ..plots.tuning import figures_of_tuning

    if not (folder / RUNS).exists():
        raise GaleError(
            f"It is not finished. If it has stopped: gale resume {shlex.quote(str(folder))}"
        )
    if kind == "tune":
        return figures_of_tuning(read_study(Tuning, folder), folder)
    if not (figures := figures_of_sweep(read_study(Sweep, folder), folder, metric)):
        raise GaleError(f"This sweep varies nothing, and {metric} has no curve over time.")
    return figures


def _news(path: Path) -> str:
    return f"{'Replaced' if path.exists() else 'Wrote'} {printable(path)}"
