"""`gale sweep` and `gale tune`."""

import logging
import re
import shlex
import signal
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gale import GaleError
from gale.experiments.scenario import Scenario, locate
from gale.experiments.studies.calls import finish_sweep
from gale.experiments.studies.study_folder import JOURNAL, StudyFolder, read_study
from gale.experiments.studies.sweep import Sweep
from gale.experiments.studies.workers import Workers, hire

from ..text import printable
from .options import named_values
from .progress import progress_bar

if TYPE_CHECKING:
    from gale.experiments.studies.tuning import Tuning


def sweep(
    scenario: str,
    vary: tuple[str, ...],
    overrides: dict[str, str],
    out: Path | None,
    workers: str | None,
    cluster: str | None,
    **options: Any,
) -> None:
    varied = named_values(vary, "--vary", "fecundity=0,0.01,0.1")
    for name, value in overrides.items():
        is_numbers = re.fullmatch(r"([-+\d.,:\s]|e|log)+", value, re.IGNORECASE)
        if is_numbers and re.search(r":|\d,\d*\.|\.\d*,", value):
            raise GaleError(f"For several values, use --vary {name}={value}.")
    loaded, name = Scenario.load(scenario), locate(scenario).stem
    design = Sweep.planned(loaded, name, overrides, varied, **options)
    with _hired(workers, cluster) as crew:
        _finish_sweep(StudyFolder(design, out, any_seed=options["seed"] is None), crew)


def tune(
    scenario: str,
    vary: tuple[str, ...],
    maximize: str | None,
    minimize: str | None,
    require: tuple[str, ...],
    overrides: dict[str, str],
    out: Path | None,
    workers: str | None,
    cluster: str | None,
    **options: Any,
) -> None:
    if maximize is not None and minimize is not None:
        raise GaleError("Give --maximize or --minimize, not both. Bound the other with --require.")
    loaded, name = Scenario.load(scenario), locate(scenario).stem
    varied = named_values(vary, "--vary", "learning_rate=1:100") or _usual(loaded, overrides)
    from gale.experiments.studies.tuning import Tuning

    goal = (minimize, False) if minimize is not None else (maximize or "recent_success", True)
    design = Tuning.planned(loaded, name, overrides, varied, goal, require, **options)
    with _hired(workers, cluster) as crew:
        _finish_tuning(StudyFolder(design, out, any_seed=options["seed"] is None), crew)


def carry_on(path: Path) -> None:
    with _hired(None, None) as crew:
        if (path / "sweep.json").exists():
            _finish_sweep(StudyFolder(read_study(Sweep, path), path, any_seed=False), crew)
        else:
            from gale.experiments.studies.tuning import Tuning

            _finish_tuning(StudyFolder(read_study(Tuning, path), path, any_seed=False), crew)


def _hired(workers: str | None, cluster: str | None) -> Workers:
    if cluster:
        logging.disable(logging.CRITICAL)  # Dask logs tracebacks of what our own message says
    return hire(workers, cluster, forked=True)


def _usual(scenario: Scenario, overrides: dict[str, str]) -> dict[str, str]:
    parameters = scenario.checked(overrides)
    free = type(parameters).model_fields.keys() - parameters.spelled(overrides)
    ranges = {name: dial.searched for name, dial in parameters.tuned.items() if name in free}
    if not ranges:
        raise GaleError("Say what to search, as in --vary NAME=LOW:HIGH.")
    return ranges


def _finish_sweep(folder: StudyFolder[Sweep], workers: Workers) -> None:
    with _watched(folder.path, folder.study.runs) as progress:
        runs = finish_sweep(folder, workers, progress)
    from .sweep_report import print_sweep

    print_sweep(folder.study, runs, folder.path)
    sys.exit(1 if runs["error"].count() else 0)


def _finish_tuning(folder: "StudyFolder[Tuning]", workers: Workers) -> None:
    from gale.experiments.studies.tuning import finish_tuning

    from .tuning_report import print_tuning

    with _watched(folder.path, folder.study.runs) as progress:
        finish_tuning(folder, workers, progress)
    sys.exit(0 if print_tuning(folder.study, folder.path) else 1)


@contextmanager
def _watched(path: Path, runs: int) -> Iterator[Callable[[int], None]]:
    """Shows progress, and if the work is stopped says how to go on."""
    status = 1
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the workers end too
    try:
        with progress_bar("", "run", runs) as progress:
            yield progress
        return
    except KeyboardInterrupt:
        reason, status = "Stopped.", 128 + signal.SIGINT
    except ConnectionError as error:
        reason = f"Error: {error}"
    except sqlite3.OperationalError as error:
        reason = f"Error: cannot write to {path}: {error}."
    except sqlite3.DatabaseError:
        raise GaleError(
            f"{path / JOURNAL} is damaged. Remove it to run everything again."
        ) from None
    except OSError as error:
        reason = f"Error: cannot write to {path}: {error.strerror}."
    click.echo(printable(reason), err=True, nl=not (path / JOURNAL).exists())
    if (path / JOURNAL).exists():
        click.echo(" Finished runs are kept. To carry on, repeat the command, or:", err=True)
        click.echo(f"  gale resume {shlex.quote(printable(path))}", err=True)
    sys.exit(status)
