"""Learns a lexicon from a corpus, and scores its links where the true ones are known."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

import numpy as np
from pydantic import BaseModel

from gale.analysis.corpus import TRUE_HEADS, Corpus, Numbers, texts_of
from gale.analysis.links.lexicon import Lexicon, disjuncts_of
from gale.analysis.links.parsing import MAX_WORDS, Disjunct, linkages
from gale.analysis.links.trees import best_trees
from gale.analysis.sources import Source, corpus_of
from gale.errors import GaleError

MAX_PAIRS = 50_000_000  # of words in the same sentence
BATCH = 1000
MOST_PARSED, LONGEST_PARSED = 300, 15


class Recovery(BaseModel):
    """Shares of the true links."""

    true_links: int
    by_trees: float
    by_neighbours: float
    parsed: int  # a sample of the short sentences, for the next two
    by_parses: float | None
    by_neighbours_in_sample: float | None


class Links(Lexicon):
    """The lexicon of a corpus, with the trees that it was counted from."""

    def __init__(self, corpus: Corpus) -> None:
        is_short = corpus.lengths <= MAX_WORDS
        self._corpus, self._lengths = corpus, corpus.lengths[is_short]
        self._rows, self.left_out = np.flatnonzero(is_short), int((~is_short).sum())
        if not is_short.any():
            raise GaleError(
                f"Links are found in sentences of up to {MAX_WORDS} words, and none is."
            )
        if (pairs := (self._lengths * (self._lengths - 1) // 2).sum()) > MAX_PAIRS:
            raise GaleError(
                f"Its sentences hold {pairs:,} pairs of words, and links are found for up to "
                f"{MAX_PAIRS:,}. Use fewer sentences, or shorter ones."
            )
        symbols = corpus.symbols[np.repeat(is_short, corpus.lengths)]
        self._words = np.array(corpus.names, object)[symbols].tolist()
        self._starts = self._lengths.cumsum() - self._lengths
        self.links = best_trees(symbols, self._lengths)
        super().__init__(Counter(self._disjuncts()), corpus.divide)

    @property
    def example(self) -> str:
        """The first of the sentences that are nearest to seven words long."""
        return " ".join(self._sentence(int(abs(self._lengths - 7).argmin())))

    def recovery(self, seed: int = 0) -> Recovery | None:
        """None unless the corpus has true links."""
        if self._corpus.true_heads is None or not len(true := self._true_links()):
            return None
        known, is_adjacent = set(map(tuple, true.tolist())), true[:, 1] - true[:, 0] == 1
        short = np.flatnonzero((self._lengths > 1) & (self._lengths <= LONGEST_PARSED))
        sample = np.random.default_rng(seed).permutation(short)[:MOST_PARSED]
        in_sample = np.isin(self._starts.searchsorted(true[:, 0], "right") - 1, sample)
        parsed = {link for row in sample for link in self._best_links(row)}
        return Recovery(
            true_links=len(known),
            by_trees=len(known.intersection(map(tuple, self.links.tolist()))) / len(known),
            by_neighbours=is_adjacent.mean(),
            parsed=len(sample),
            by_parses=len(known & parsed) / in_sample.sum() if in_sample.any() else None,
            by_neighbours_in_sample=is_adjacent[in_sample].mean() if in_sample.any() else None,
        )

    def _disjuncts(self) -> Iterator[tuple[str, Disjunct]]:
        """Of every word, a batch of sentences at a time to spare memory."""
        for start, end in pairwise([*self._starts[::BATCH].tolist(), len(self._words)]):
            links = self.links[slice(*self.links[:, 0].searchsorted([start, end]))] - start
            words = self._words[start:end]
            yield from zip(words, disjuncts_of(words, links.tolist()), strict=True)

    def _sentence(self, row: int) -> list[str]:
        return list(self._words[self._starts[row] : self._starts[row] + self._lengths[row]])

    def _best_links(self, row: int) -> list[tuple[int, int]]:
        with suppress(GaleError):  # one with too many readings recovers nothing
            if total := linkages(self._sentence(row), self.costs, 1.0, 1):
                start = int(self._starts[row])
                return [(start + left, start + right) for left, right in total.cheapest[0][1]]
        return []

    def _true_links(self) -> Numbers:
        assert self._corpus.true_heads is not None
        column, links = self._corpus.true_heads.iloc[self._rows], []
        for place, text, start, length in zip(
            column.index,
            texts_of(column),
            self._starts.tolist(),
            self._lengths.tolist(),
            strict=True,
        ):
            numbers = text.strip("[]").replace(",", " ").split()
            heads = [int(each) if each.isdecimal() and len(each) < 9 else -1 for each in numbers]
            if len(heads) != length or not 0 <= min(heads) <= max(heads) <= length:
                raise GaleError(
                    f"In {column.index.name or 'row'} {place}, {TRUE_HEADS} needs a number from 0 "
                    f"to {length} for each of the {length} words. To do without, --ignore it."
                )
            links += [
                (start + min(at, head - 1), start + max(at, head - 1))
                for at, head in enumerate(heads)
                if head not in (0, at + 1)
            ]
        return np.array(links, np.int64).reshape(-1, 2)


def learn_links(
    source: Source, *, characters: bool = False, prose: bool = False, ignore: Sequence[str] = ()
) -> Links:
    """The link lexicon of a model, a saved run, a corpus file, or a table like one."""
    return Links(corpus_of(source, characters, prose, ignore))
