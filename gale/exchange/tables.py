"""The columns of the exchange world's tables, for data frames and CSV files alike."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gale.exchange.engine.state import Records
from gale.exchange.meetings import utterance_columns
from gale.exchange.vocabulary import IDEAS, RESOURCES, WORDS
from gale.game import Column, Table

COUNTS = ("moves", "meetings", "utterances", "understood", "trades", "widgets", "births", "deaths")
FIGURES = (
    "recent_success",
    "intelligibility",
    "diversity",
    "gene_diversity",
    "mean_lifespan",
    "mean_hoard",
    "resources",
)
WORD_IDEA_PAIRS = tuple(f"{word.lower()}_{idea}" for word in WORDS for idea in IDEAS)


def metrics(readings: Records) -> dict[str, NDArray[Any]]:
    """A row for each reading but the first, which is where the counts start."""
    rows = readings[1:]
    counts = {name: np.diff(readings["totals"][name]) for name in COUNTS}
    with np.errstate(invalid="ignore"):
        success = counts["understood"] / counts["utterances"]
    return {
        "epoch": rows["epoch"],
        "population": rows["population"],
        **counts,
        "success": success,
        **{name: rows[name] for name in FIGURES},
    }


def stats(readings: Records) -> dict[str, NDArray[Any]]:
    """The original program's 110 columns, for the same rows."""
    rows = readings[1:]
    blocks = {
        "used": np.diff(readings["totals"]["used_as"], axis=0),
        "understood": np.diff(readings["totals"]["understood_as"], axis=0),
        "speakers": rows["speakers"],
    }
    columns = {"epoch": rows["epoch"], "diversity": rows["diversity"]}
    for title, block in blocks.items():
        by_pair = block.reshape(len(rows), len(WORD_IDEA_PAIRS)).T
        columns |= {f"{title}_{pair}": by_pair[at] for at, pair in enumerate(WORD_IDEA_PAIRS)}
    return columns


def critters(epochs: NDArray[Any], critters: Records) -> Table:
    """A row for each critter. Their lexicons must be fresh."""
    lexicons = critters["brain_lexicon"]
    parents = np.ma.masked_equal(critters["parents"], 0)  # founders have none
    return {
        "epoch": epochs,
        "id": critters["id"],
        "parent_1": parents[:, 0],
        "parent_2": parents[:, 1],
        "x": critters["x"],
        "y": critters["y"],
        "lifespan": critters["lifespan"],
        **{f"hoard_{kind}": critters["hoard"][:, at] for at, kind in enumerate(RESOURCES)},
        "meetings": critters["meetings"],
        **{f"trades_{idea}": critters["trades"][:, at] for at, idea in enumerate(IDEAS)},
        **{f"word_{idea}": (lexicons["words"][:, at], WORDS) for at, idea in enumerate(IDEAS)},
        **{
            f"meaning_{word.lower()}": (lexicons["meanings"][:, at], IDEAS)
            for at, word in enumerate(WORDS)
        },
    }


def conversations(minutes: Records) -> Table:
    """A row for each utterance."""
    meeting, round_, speaker, hearer, word, meant, heard = utterance_columns(minutes)
    return {
        "epoch": minutes["epoch"][meeting],
        "speaker": speaker,
        "hearer": hearer,
        "round": round_,
        "word": (word, WORDS),
        "meant": (meant, IDEAS),
        "heard": (heard, IDEAS),
        "traded": minutes["traded"][meeting],
    }


def frame(table: Table) -> pd.DataFrame:
    return pd.DataFrame({name: _series(column) for name, column in table.items()})


def _series(column: Column) -> Any:
    if isinstance(column, tuple):
        return pd.Categorical.from_codes(column[0], pd.Index(column[1]))
    if isinstance(column, np.ma.MaskedArray):
        return pd.arrays.IntegerArray(column.data.copy(), np.ma.getmaskarray(column).copy())
    # Narrow integers would overflow in a user's sums and products.
    return column.astype(np.int64) if column.dtype.kind in "iu" else column
