"""`gale run` and `gale resume`."""

import shlex
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn

import click

from gale import GaleError
from gale.experiments.folders import STUDIES, claim_folder
from gale.experiments.scenario import Scenario, locate
from gale.record import Plan

from ..text import printable
from .progress import progress_bar

if TYPE_CHECKING:
    from gale.experiments.run_folder import RunFolder

INTERRUPTED = 128 + signal.SIGINT


def start(
    scenario: str,
    epochs: str | None,
    out: Path | None,
    seed: int | None,
    overrides: dict[str, str],
    **plan_options: Any,
) -> None:
    loaded, name = Scenario.load(scenario), locate(scenario).stem
    plan = Plan.parse(plan_options, {"epochs": loaded.epochs if epochs is None else epochs})
    loaded.checked(overrides)  # before the slow imports, so that a mistake is answered at once
    from gale.experiments.run_folder import RunFolder

    with _abruptly_interruptible():
        model = loaded.build(seed, **overrides)
        model.exporter(plan)  # which refuses files that would be too large
        with RunFolder.create(out or claim_folder(name), model, plan, name) as run:
            _finish(run)
    _report(run)


def carry_on(folder: Path, epochs: str | None, overrides: dict[str, str]) -> None:
    if any((folder / name).is_file() for name in STUDIES):
        if epochs is not None:
            raise GaleError("Only a single run can be made longer, so leave out --epochs.")
        if overrides:
            raise GaleError("Only a single run's parameters can be changed midway.")
        from . import studies

        studies.carry_on(folder)
        return
    more = None if epochs is None else Plan.parse({"epochs": epochs}).epochs
    from gale.experiments.run_folder import RunFolder

    with _abruptly_interruptible(), RunFolder.reopen(folder, more) as run:
        if overrides and run.model.epoch >= run.plan.epochs:
            raise GaleError("The run is finished. Say how much longer to run it, with --epochs.")
        if overrides:
            run.model.change(**overrides)
        _finish(run)
    _report(run)


def _finish(run: "RunFolder") -> None:
    try:
        signal.signal(signal.SIGINT, _interrupt_once)
        with progress_bar(f"seed {run.model.seed}", "epoch", run.plan.epochs) as show:
            show(run.model.epoch)
            run.finish(lambda: show(run.model.epoch))
    except KeyboardInterrupt:
        _stop("Stopped.", run.path, INTERRUPTED)
    except OSError as error:
        _stop(f"Error: cannot write to {run.path}: {error.strerror}.", run.path, 1)


def _report(run: "RunFolder") -> None:
    from .summary import print_summary

    print_summary(run)


@contextmanager
def _abruptly_interruptible() -> Iterator[None]:
    """Python cannot interrupt the compiler, and until a run starts there is nothing to tidy."""
    before = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _interrupt_once(number: int, frame: FrameType | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    raise KeyboardInterrupt


def _stop(reason: str, folder: Path, status: int) -> NoReturn:
    from gale.experiments.run_folder import last_save

    saved = f"The run is saved at epoch {last_save(folder).epoch:,}. To carry on:"
    click.echo(f"{printable(reason)} {saved}", err=True)
    click.echo(f"  gale resume {shlex.quote(printable(folder))}", err=True)
    sys.exit(status)
