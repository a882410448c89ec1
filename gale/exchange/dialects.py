"""The dialects of an exchange world, as tables."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from gale.analysis.dialects import NONE, Dialects, Speakers, find_dialects
from gale.analysis.lineage import Lineage
from gale.exchange import tables
from gale.exchange.engine.rolls import Roll
from gale.exchange.vocabulary import Vocabulary
from gale.game import Table

COLUMNS = ("dialect", "size", "share", "inside", "outside", "frustration")


class DialectReport(NamedTuple):
    """Dialects are numbered from 1, the largest first."""

    table: pd.DataFrame  # size, share, understanding and words of each
    understanding: pd.DataFrame  # the chance that a speaker (row) gets across to a hearer (column)
    frustration: float
    members: "pd.Series[int]"  # by critter id; 0 for none

    @classmethod
    def of(cls, vocabulary: Vocabulary, roll: Roll) -> Self:
        found = _found_in(vocabulary, roll)
        numbers = pd.RangeIndex(1, len(found.sizes) + 1)
        table = tables.frame(_table(vocabulary, [0], [found], [[*numbers]], [0]))
        return cls(
            table[:-1].drop(columns=["epoch", "frustration"]).set_index("dialect"),
            pd.DataFrame(found.understanding, numbers.rename("speaker"), numbers.rename("hearer")),
            float(found.frustration),
            pd.Series(found.members + 1, pd.Index(roll.critters["id"], name="id"), name="dialect"),
        )


def dialects_over_time(
    vocabulary: Vocabulary, epochs: list[int], rolls: Iterable[Roll], lineage: Lineage
) -> Table:
    """Most epochs change nobody's words, and then the rows are those of the epoch before."""
    looks, look_of, last = [], [], None
    for roll in rolls:
        if last != (last := (roll.critters["id"].tobytes(), roll.lexicons.tobytes())):
            looks.append(_found_in(vocabulary, roll))
        look_of.append(len(looks) - 1)
    numbers = [lineage.numbers_for(each.lexicons) for each in looks]
    return _table(vocabulary, epochs, looks, numbers, look_of)


def _found_in(vocabulary: Vocabulary, roll: Roll) -> Dialects:
    says, hears = np.hsplit(roll.lexicons, [len(vocabulary.meanings)])
    return find_dialects(Speakers(says.copy(), hears.copy()), roll.critters["id"])


def _table(
    vocabulary: Vocabulary,
    epochs: list[int],
    looks: list[Dialects],
    numbers: list[list[int]],
    look_of: list[int],
) -> Table:
    """At each epoch, a row for each dialect, and then one numbered 0 for the critters in none."""
    rows, lexicons = [], []
    for found, own in zip(looks, numbers, strict=True):
        population, sizes = len(found.members), found.sizes
        mutual = (found.understanding + found.understanding.T) / 2
        inside = mutual.diagonal()
        with np.errstate(invalid="ignore"):
            outside = ((mutual - np.diag(inside)) @ sizes) / (sizes.sum() - sizes)
        for each in (
            *zip(own, sizes, inside, outside, strict=True),
            (0, population - sizes.sum(), np.nan, np.nan),
        ):
            share = each[1] / population if population else np.nan
            rows.append((*each[:2], share, *each[2:], found.frustration))
        lexicons += [found.lexicons, np.full((1, len(vocabulary.meanings)), NONE)]
    ends = np.cumsum([0, *map(len, lexicons)])[::2].tolist()
    spans = [range(ends[look], ends[look + 1]) for look in look_of]
    at = np.fromiter(chain.from_iterable(spans), np.int64)
    words = zip(vocabulary.meanings, np.concatenate(lexicons)[at].T, strict=True)
    return {
        "epoch": np.repeat(epochs, [*map(len, spans)]),
        **{name: np.array(cells)[at] for name, *cells in zip(COLUMNS, *rows, strict=True)},
        **{f"word_{meaning}": (codes, vocabulary.words) for meaning, codes in words},
    }
