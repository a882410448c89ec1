"""Entropies, in bits, of things that are numbered from 0. Each row counts once."""

import numpy as np
from numpy.typing import NDArray

from gale.analysis.corpus import Corpus, Numbers


def entropy(items: Numbers) -> float:
    counts = np.unique(items, return_counts=True)[1]
    return float((counts * np.log2(len(items) / counts)).sum() / len(items))


def together(*columns: Numbers) -> Numbers:
    """A number for each distinct combination."""
    combined = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        combined = np.unique(combined * (column.max() + 1) + column, return_inverse=True)[1]
    return combined


def zipf_slope(symbols: Numbers) -> float:
    """Of log frequency against log rank, by least squares. Zipf's law has −1."""
    counts = np.sort(np.bincount(symbols))[::-1]
    return float(np.polyfit(np.log(np.arange(1, len(counts) + 1)), np.log(counts), 1)[0])


class Features:
    """What each message has at each position, or how often it has each symbol.

    Only what is there is listed. That a message lacks a feature is one more value of it.
    """

    def __init__(self, rows: Numbers, features: Numbers, values: Numbers, count: int) -> None:
        self._rows, self._features, self._count = rows, features, count
        self._kinds = together(features, values)
        self._feature_of_kind = np.zeros(self._kinds.max() + 1, np.int64)
        self._feature_of_kind[self._kinds] = features
        self._entropies = self._joint_entropies(np.zeros(count, np.int64))
        self.varying = self._entropies > 1e-12

    @classmethod
    def positions(cls, corpus: Corpus) -> "Features":
        rows = np.repeat(np.arange(len(corpus.lengths)), corpus.lengths)
        places = np.arange(len(rows)) - (corpus.lengths.cumsum() - corpus.lengths)[rows]
        return cls(rows, places, corpus.symbols, len(corpus.lengths))

    @classmethod
    def counts(cls, corpus: Corpus) -> "Features":
        rows, alphabet = (
            np.repeat(np.arange(len(corpus.lengths)), corpus.lengths),
            corpus.symbols.max() + 1,
        )
        pairs, counts = np.unique(rows * alphabet + corpus.symbols, return_counts=True)
        return cls(pairs // alphabet, pairs % alphabet, counts, len(corpus.lengths))

    def disentanglement(self, meanings: Numbers) -> float:
        """After Chaabouni and others (2020): how far each feature tells of one attribute alone.

        For each that varies, its greatest mutual information with an attribute less the second
        greatest, over its own entropy; and then the mean.
        """
        shared = [
            entropy(each) + self._entropies - self._joint_entropies(each) for each in meanings.T
        ]
        second, first = np.sort(shared, axis=0)[-2:, self.varying]
        return float(((first - second) / self._entropies[self.varying]).mean())

    def _joint_entropies(self, attribute: Numbers) -> NDArray[np.float64]:
        """Of each feature together with an attribute."""
        totals, values = np.bincount(attribute), attribute[self._rows]
        cells, present = np.unique(self._kinds * len(totals) + values, return_counts=True)
        sums = np.bincount(self._feature_of_kind[cells // len(totals)], _weighted(present))
        cells, present = np.unique(self._features * len(totals) + values, return_counts=True)
        features, whole = cells // len(totals), totals[cells % len(totals)]
        lacking = np.bincount(features, _weighted(whole - present) - _weighted(whole))
        return np.asarray(
            np.log2(self._count) - (sums + lacking + _weighted(totals).sum()) / self._count
        )


def _weighted(counts: Numbers) -> NDArray[np.float64]:
    return np.asarray(counts * np.log2(np.maximum(counts, 1)))
