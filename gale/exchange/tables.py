"""The columns of the exchange world's tables, for data frames and CSV files alike."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gale.arrays import Records
from gale.exchange.engine.readings import Readings
from gale.exchange.engine.rolls import Roll
from gale.exchange.engine.state import UNDERSTOOD, USED
from gale.exchange.meetings import utterance_columns
from gale.exchange.vocabulary import Vocabulary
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
    "gene_intelligibility",
)


def metrics(figures: Records) -> dict[str, NDArray[Any]]:
    """A row for each reading but the first, which is where the counts start."""
    rows = figures[1:]
    counts = {name: np.diff(figures["totals"][name]) for name in COUNTS}
    with np.errstate(invalid="ignore"):
        success = counts["understood"] / counts["utterances"]
    return {
        "epoch": rows["epoch"],
        "population": rows["population"],
        **counts,
        "success": success,
        **{name: rows[name] for name in FIGURES},
    }


def stats(vocabulary: Vocabulary, readings: Readings) -> dict[str, NDArray[Any]]:
    """For the same rows. In the classic world, these are the original program's 110 columns."""
    rows, usage = readings.figures[1:], np.diff(readings.usage, axis=0)
    blocks = {
        "used": usage[:, USED],
        "understood": usage[:, UNDERSTOOD],
        "speakers": readings.speakers[1:],
    }
    columns = {"epoch": rows["epoch"], "diversity": rows["diversity"]}
    for title, block in blocks.items():
        narrow = block.astype(np.min_scalar_type(block.max(initial=0)))  # twice as quick to write
        by_pair = narrow.reshape(len(rows), len(vocabulary.pairs)).T.copy()
        columns |= {f"{title}_{pair}": by_pair[at] for at, pair in enumerate(vocabulary.pairs)}
    return columns


def critters(vocabulary: Vocabulary, epochs: NDArray[Any], roll: Roll) -> Table:
    """A row for each critter."""
    critters, trades, lexicons = roll
    words, meanings = vocabulary.words, vocabulary.meanings
    parents = np.ma.masked_equal(critters["parents"], 0)  # founders have none
    return {
        "epoch": epochs,
        "id": critters["id"],
        "parent_1": parents[:, 0],
        "parent_2": parents[:, 1],
        "x": critters["x"],
        "y": critters["y"],
        "lifespan": critters["lifespan"],
        **{
            f"hoard_{kind}": critters["hoard"][:, at]
            for at, kind in enumerate(vocabulary.resources)
        },
        "meetings": critters["meetings"],
        **{f"trades_{idea}": trades[:, at] for at, idea in enumerate(vocabulary.ideas)},
        **{f"word_{meaning}": (lexicons[:, at], words) for at, meaning in enumerate(meanings)},
        **{
            f"meaning_{word.lower()}": (lexicons[:, at], meanings)
            for at, word in enumerate(words, len(meanings))
        },
        "specialty": (critters["specialty"], vocabulary.resources),
    }


def conversations(vocabulary: Vocabulary, minutes: Records) -> Table:
    """A row for each utterance."""
    meeting, round_, speaker, hearer, said, caught, meant, heard = utterance_columns(minutes)
    return {
        "epoch": minutes["epoch"][meeting],
        "speaker": speaker,
        "hearer": hearer,
        "round": round_,
        "word": (said, vocabulary.phrases),
        "meant": (meant, vocabulary.ideas),
        "heard": (heard, vocabulary.ideas),
        "traded": minutes["traded"][meeting],
        "heard_word": (caught, vocabulary.phrases),
    }


def corpus(vocabulary: Vocabulary, lexicons: NDArray[np.uint8]) -> pd.DataFrame:
    """A row for each critter and idea."""
    give, want = np.tile(vocabulary.offers, (len(lexicons), 1)).T
    said = lexicons[:, : len(vocabulary.meanings)].astype(np.int64)
    if vocabulary.sentences:
        said = said[:, vocabulary.offers] @ (len(vocabulary.words), 1)
    kinds = vocabulary.resources
    return frame(
        {
            "give": (give, kinds),
            "want": (want, kinds),
            "message": (said.ravel(), vocabulary.phrases),
        }
    )


def frame(table: Table) -> pd.DataFrame:
    return pd.DataFrame({name: _series(column) for name, column in table.items()})


def _series(column: Column) -> Any:
    if isinstance(column, tuple):
        return pd.Categorical.from_codes(column[0], pd.Index(column[1]))
    if isinstance(column, np.ma.MaskedArray):
        return pd.arrays.IntegerArray(column.data.copy(), np.ma.getmaskarray(column).copy())
    # Narrow integers would overflow in a user's sums and products.
    return column.astype(np.int64) if column.dtype.kind in "iu" else column
