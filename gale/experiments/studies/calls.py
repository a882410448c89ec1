"""A whole sweep in one call, for Python and the command line alike."""

import warnings
from collections.abc import Callable, Mapping
from contextlib import closing
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gale.experiments.scenario import Scenario, locate
from gale.experiments.studies.journal import Journal
from gale.experiments.studies.study_folder import StudyFolder
from gale.experiments.studies.sweep import Sweep
from gale.experiments.studies.workers import Workers, hire

if TYPE_CHECKING:
    import pandas as pd


def sweep(
    vary: Mapping[str, Any] | None = None,
    *,
    scenario: str | PathLike[str] = "classic",
    replicates: int | None = None,
    epochs: int | None = None,
    every: int | None = None,
    level: float | None = None,
    seed: int | None = None,
    out: str | PathLike[str] | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    **parameters: Any,
) -> "pd.DataFrame":
    """Run every combination of some values on all cores, and return the table of `runs.csv`.

    >>> runs = sweep({"fecundity": [0, 0.01], "learning_rate": "1:100:3:log"}, epochs=1000)
    >>> len(runs)
    120

    The options are those of `gale sweep`, and other keywords set parameters. With `out` it also
    writes that folder, and the same call finishes a sweep that was interrupted.
    """
    options = {"replicates": replicates, "epochs": epochs, "every": every, "level": level}
    source = fspath(scenario)
    design = Sweep.planned(
        Scenario.load(source), locate(source).stem, parameters, vary or {}, seed=seed, **options
    )
    with hire(workers, cluster) as crew:
        if out is None:
            from gale.experiments.studies.tables import runs_table

            with closing(Journal(None)) as journal:
                design.perform(journal, crew, with_rows=False)
                runs = runs_table(design, journal.results(range(design.runs)))
        else:
            runs = finish_sweep(StudyFolder(design, Path(out), any_seed=seed is None), crew)
    if failed := runs["error"].count():
        first = runs["error"].dropna().iloc[0]
        warnings.warn(f"{failed:,} of {len(runs):,} runs failed. The first: {first}", stacklevel=2)
    return runs


def finish_sweep(
    folder: StudyFolder[Sweep],
    workers: Workers,
    progress: Callable[[int], object] = lambda done: None,
) -> "pd.DataFrame":
    """Do what is left of a folder's sweep, and return its table of runs."""
    with folder.opened() as journal:
        if journal:
            folder.study.perform(journal, workers, progress)
        workers.close()  # their memory is free before the tables need any
        from gale.experiments.studies.tables import mend, write_tables

        if journal is None:
            return mend(folder.study, folder.path)
        runs = write_tables(folder.study, journal, folder.path)
        if not runs["error"].count():
            folder.mark_finished(journal)
        return runs
