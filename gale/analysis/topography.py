"""Topographic similarity (Brighton and Kirby, 2006): do like meanings have like messages?"""

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.spatial.distance import squareform

from gale.analysis.corpus import Corpus, Numbers


class Topography:
    """Spearman's correlation over all pairs of some rows, for their own meanings or any others.

    Distances take few values, so ranks come from counting and nothing is sorted.
    """

    def __init__(self, corpus: Corpus, rows: Numbers) -> None:
        lengths, ends = corpus.lengths[rows].astype(np.int32), corpus.lengths.cumsum()[rows]
        said = [
            corpus.symbols[end - size : end].tolist()
            for end, size in zip(ends, lengths, strict=True)
        ]
        edits = _pairs(cdist(said, said, scorer=Levenshtein.distance, dtype=np.int32))
        span = 2 * int(lengths.max()) + 1
        kinds = edits * span + _pairs(lengths[:, None] + lengths)
        counts = np.bincount(kinds)
        edit, total = np.divmod(np.arange(len(counts)), span)
        equals = np.unique(edit / np.maximum(total, 1), return_inverse=True)[1]
        ranks, self._spread = _centred_ranks(np.bincount(equals, counts))
        self._ranks = ranks[equals][kinds]

    @property
    def varies(self) -> bool:
        return self._spread > 0

    def similarity(self, meanings: Numbers) -> float:
        """NaN if all pairs of meanings are equally far apart."""
        apart = np.zeros((len(meanings),) * 2, np.uint8)
        for values in meanings.T:
            narrow = np.unique(values, return_inverse=True)[1].astype(np.uint16)
            apart += narrow[:, None] != narrow
        distances = _pairs(apart).astype(np.intp)
        ranks, spread = _centred_ranks(np.bincount(distances))
        if not spread:
            return np.nan
        return float(ranks @ np.bincount(distances, self._ranks) / (spread * self._spread))


def _pairs(square: NDArray[np.integer]) -> NDArray[np.integer]:
    return np.asarray(squareform(square, checks=False))


def _centred_ranks(counts: NDArray[np.number]) -> tuple[NDArray[np.float64], float]:
    """For groups of ties in order: each one's mean rank less the mean of all, and their norm."""
    ranks = np.asarray(counts.cumsum() - (counts + counts.sum()) / 2, np.float64)
    return ranks, float(np.sqrt(counts @ ranks**2))
