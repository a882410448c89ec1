"""A study's results as tables, always in the order of its runs."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import parquet

from gale.experiments.studies.jobs import Result
from gale.experiments.studies.journal import Journal
from gale.experiments.studies.study import Study
from gale.experiments.studies.sweep import Sweep
from gale.files import blaming, replacing

RUNS, SERIES = "runs.parquet", "series.parquet"
RUNS_AT_ONCE, ROWS_AT_ONCE = 2000, 30_000
ALWAYS = ("epoch", "recent_success", "extinct", "reached_epoch")  # even if every run failed


def write_tables(sweep: Sweep, journal: Journal, folder: Path) -> pd.DataFrame:
    """Returns the table of runs."""
    _write_series(sweep, journal, folder / SERIES)
    runs = runs_table(sweep, journal.results(range(sweep.runs)))
    write_runs(sweep, runs, folder)
    return runs


def runs_table(sweep: Sweep, results: Iterable[Result]) -> pd.DataFrame:
    """From a result for each run, in order."""
    return pd.concat([pd.DataFrame(_labels(sweep)), outcomes_table(results)], axis=1)


def outcomes_table(results: Iterable[Result]) -> pd.DataFrame:
    parts, errors, whole = [], [], {"reached_epoch"}
    for chunk in _chunks(results, RUNS_AT_ONCE):
        parts.append(pd.DataFrame([each.outcome for each in chunk], dtype=float))
        errors += [each.error or None for each in chunk]
        sample = next((each.outcome for each in chunk if each.outcome), {})
        whole |= {name for name, value in sample.items() if isinstance(value, int)}
    table = pd.concat(parts, ignore_index=True)
    table = table.reindex(columns=[*dict.fromkeys([*table, *ALWAYS])])
    kinds = {name: "Int64" if table[name].hasnans else "int64" for name in whole}
    return table.astype(kinds).assign(error=pd.Series(errors, dtype="string"))


def write_csv(table: pd.DataFrame, path: Path) -> None:
    with replacing(path) as file:
        table.to_csv(file, index=False, lineterminator="\n")


def write_runs(study: Study, runs: pd.DataFrame, folder: Path) -> None:
    """GALE reads back the Parquet copy, which no spreadsheet will have sorted or rounded."""
    copy, path = runs.to_parquet(index=False, compression="zstd"), folder / RUNS
    _write_reports(study, runs, folder, keep=path.exists() and path.read_bytes() == copy)
    with replacing(path) as file:
        file.write(copy)


def mend(study: Study, folder: Path) -> pd.DataFrame:
    """Check a finished study, write any report that it has lost, and return its runs."""
    for name in study.results:
        with reading(folder / name), (folder / name).open("rb") as file:
            parquet.read_metadata(file)
    _write_reports(study, runs := read_runs(folder), folder, keep=True)
    return runs


def read_runs(folder: Path) -> pd.DataFrame:
    with reading(folder / RUNS), (folder / RUNS).open("rb") as file:
        return pd.read_parquet(file)


def reading(path: Path) -> AbstractContextManager[None]:
    return blaming(path, "Remove it, and gale resume will repeat the runs.")


def _write_reports(study: Study, runs: pd.DataFrame, folder: Path, keep: bool) -> None:
    """One that is kept may hold a user's own notes."""
    for name in study.reports:
        if keep and (folder / name).exists():
            continue
        if isinstance(report := study.report(name, runs), pd.DataFrame):
            write_csv(report, folder / name)
        elif report:
            with replacing(folder / name) as file:
                file.write(report.encode())


def _labels(sweep: Sweep) -> dict[str, NDArray[Any]]:
    return {
        **{
            name: np.repeat([point[name] for point in sweep.points], sweep.replicates)
            for name in sweep.vary
        },
        "replicate": np.arange(sweep.runs) % sweep.replicates,
        "seed": np.array(sweep.seeds(sweep.runs)),
    }


def _write_series(sweep: Sweep, journal: Journal, path: Path) -> None:
    tables = _series(sweep, journal)
    first = next(tables, None) or pa.table(_labels(sweep)).slice(0, 0)
    with (
        replacing(path) as file,
        parquet.ParquetWriter(file, first.schema, compression="zstd") as writer,
    ):
        writer.write_table(first)
        for table in tables:
            # An earlier GALE may have done some of the runs, with fewer columns.
            whole = pa.concat_tables([first.slice(0, 0), table], promote_options="default")
            writer.write_table(whole.select(first.column_names))


def _series(sweep: Sweep, journal: Journal) -> Iterator[pa.Table]:
    labels = _labels(sweep)
    results = (each for each in journal.results(range(sweep.runs)) if each.rows)
    runs_at_once = min(RUNS_AT_ONCE, 1 + ROWS_AT_ONCE // (1 + sweep.epochs // sweep.every))
    for chunk in _chunks(results, runs_at_once):
        runs = [pa.ipc.open_stream(zlib.decompress(each.rows)).read_all() for each in chunk]
        numbers = np.repeat([each.number for each in chunk], [len(run) for run in runs])
        rows = pa.concat_tables(runs, promote_options="default").combine_chunks()
        columns = {name: label[numbers] for name, label in labels.items()}
        yield pa.table(columns | dict(zip(rows.column_names, rows.columns, strict=True)))


def _chunks(results: Iterable[Result], size: int) -> Iterator[list[Result]]:
    remaining = iter(results)
    return iter(lambda: list(islice(remaining, size)), [])
