"""Where a corpus can come from."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import pandas as pd

from gale.analysis.corpus import Corpus, divider, read_corpus
from gale.errors import GaleError
from gale.games import load_run

if TYPE_CHECKING:
    from gale.game import Game

Source: TypeAlias = "Game | Corpus | pd.DataFrame | list[str] | str | PathLike[str]"


def corpus_of(
    source: Source, characters: bool = False, prose: bool = False, ignore: Sequence[str] = ()
) -> Corpus:
    if isinstance(source, Corpus):
        return source
    divide = divider(characters, prose)
    ignored = [ignore] if isinstance(ignore, str) else ignore
    if not isinstance(source, str | PathLike):
        return Corpus.of(_table_of(source), divide, ignored)
    path = Path(source)
    run = path.parent if path.name == "run.json" else path
    if run.is_dir() and (run / "runs.csv").exists():
        raise GaleError(f"{run} is a study. Give one run: gale run repeats a row of runs.csv.")
    model = load_run(run) if run.is_dir() or run.suffix == ".npz" else None
    try:
        return Corpus.of(_table_of(model) if model else read_corpus(path), divide, ignored)
    except GaleError as error:
        raise GaleError(f"{path}: {error}") from None


def _table_of(source: Any) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        return source
    if isinstance(source, list):
        return pd.DataFrame({"message": source})
    if not hasattr(source, "corpus"):
        raise GaleError(
            f"Give a model, a path, a list of sentences or a data frame, not {source!r:.60}."
        )
    if (table := pd.DataFrame(source.corpus())).empty:
        raise GaleError("Nobody has anything to say, so there is no language.")
    return table
