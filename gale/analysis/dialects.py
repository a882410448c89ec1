"""Finds the groups of speakers that understand each other, without being told how many there are.

Two speakers assert that they belong together by as much as their understanding is above a level,
and apart by as much as it is below. Annealing splits them. A large population is annealed by
samples, and the rest join the group that they are most drawn to.
"""

from math import lgamma, log
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gale.analysis.annealing import Graph, anneal
from gale.compiled import kernel

NONE = -1
SAMPLE, MOST_SAMPLES, SWEEPS = 300, 8, 15
LEVEL = 0.4  # of the way from chance to the best that a vocabulary allows
FLUKE = 0.01  # a group is a dialect if random speakers would give its like less often than this


class Speakers(NamedTuple):
    says: NDArray[np.uint8]  # speaker × meaning: its word
    hears: NDArray[np.uint8]  # speaker × word: the meaning that it takes

    def at(self, which: NDArray[Any]) -> Self:
        return type(self)(self.says.take(which, axis=0), self.hears.take(which, axis=0))

    @property
    def level(self) -> float:
        """The understanding above which two belong together: a half, in the classic world."""
        words, meanings = self.hears.shape[1], self.says.shape[1]
        return float(1 + LEVEL * (min(words, meanings) - 1)) / int(meanings)

    def own_meanings(self) -> NDArray[np.int64]:
        """How many each would understand if it said them itself."""
        heard = np.take_along_axis(self.hears, self.says, 1)
        return np.asarray((heard == np.arange(self.says.shape[1])).sum(axis=1))

    def assertions(self) -> NDArray[np.float64]:
        """For each pair, the share of meanings that get across, both ways, less the level."""
        meanings = self.says.shape[1]
        caught = np.zeros((len(self.says), len(self.says)), np.uint8)
        for meaning, words in enumerate(self.says.T):
            caught += np.equal(self.hears.T, meaning).take(words, axis=0)
        shares = np.arange(2 * meanings + 1) / (2 * meanings)
        return np.asarray((shares - self.level).round(9).take(caught + caught.T))


class Dialects(NamedTuple):
    """The largest first."""

    members: NDArray[np.int64]  # each speaker's dialect, or NONE
    sizes: NDArray[np.int64]
    lexicons: NDArray[np.int64]  # dialect × meaning: the commonest word
    understanding: NDArray[np.float64]  # speaker's dialect × hearer's: the chance of getting across
    frustration: float  # the share of the assertions' weight that the best split leaves unsatisfied
    heads: NDArray[np.int64]  # (say, hear) × word × meaning × dialect

    def join(self, speakers: Speakers) -> NDArray[np.int64]:
        """The dialect that each of some other speakers is most drawn to, or NONE."""
        return _joined(speakers, self.heads)


def find_dialects(speakers: Speakers, ids: NDArray[np.int64]) -> Dialects:
    """The ids choose the samples, so that much the same ones are taken from moment to moment."""
    members, frustration = np.full(len(ids), NONE), np.nan
    for turn in range(MOST_SAMPLES):  # later ones look for small dialects among those left over
        left = np.flatnonzero(members == NONE)
        sample = left[_sample_of(ids[left])]
        groups, unsatisfied = _split(speakers.at(sample))
        frustration = frustration if turn else unsatisfied
        if len(sample) < len(left):
            groups = _spread(speakers.at(left), speakers.at(sample), groups)
            sample = left
        groups = _without_flukes(speakers.at(sample), groups, len(ids))
        members[sample] = np.where(groups == NONE, NONE, groups + members.max(initial=NONE) + 1)
        if len(left) <= SAMPLE or (groups == NONE).all():
            break
    members = _by_size(members, 1)
    heads = _heads(speakers, members)
    sizes = heads[0, :, 0].sum(axis=0)
    understanding = _understanding(speakers, members, heads, sizes)
    return Dialects(members, sizes, heads[0].argmax(axis=0).T, understanding, frustration, heads)


def _sample_of(ids: NDArray[np.int64]) -> NDArray[np.int64]:
    scrambled = ids.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)  # Knuth's golden hash
    first = scrambled.argpartition(SAMPLE)[:SAMPLE] if len(ids) > SAMPLE else np.arange(len(ids))
    return np.asarray(first[scrambled[first].argsort()])


def _split(speakers: Speakers) -> tuple[NDArray[np.int64], float]:
    """Groups of two or more, and the frustration."""
    # Like speakers that understand each other are best kept together, so they are one node.
    rows, is_clear = (
        np.hstack(speakers),
        speakers.own_meanings() > speakers.level * speakers.says.shape[1],
    )
    firsts: dict[bytes | int, int] = {}
    twins = [
        firsts.setdefault(rows[at].tobytes() if clear else at, at)
        for at, clear in enumerate(is_clear)
    ]
    nodes, node_of, counts = np.unique(
        np.array(twins, int), return_inverse=True, return_counts=True
    )
    weights = speakers.at(nodes).assertions()
    among_twins = weights.diagonal() @ (counts * (counts - 1))
    np.fill_diagonal(weights, 0)
    weights *= counts
    weights *= counts[:, None]
    tries = 1 + 60 // max(len(nodes), 10)
    groups = anneal(Graph.of_matrix(weights), len(nodes), SWEEPS, tries, seed=0)
    broken, total = weights[(groups[:, None] == groups) != (weights > 0)], abs(weights).sum()
    total += among_twins
    return _by_size(groups[node_of], 2), abs(broken).sum() / total if total else np.nan


def _spread(everybody: Speakers, sample: Speakers, groups: NDArray[np.int64]) -> NDArray[np.int64]:
    """Twice, so that a group is drawn around all its members and not its few in the sample."""
    groups = _joined(everybody, _heads(sample, groups))
    return _joined(everybody, _heads(everybody, _by_size(groups, 2)))


def _without_flukes(
    speakers: Speakers, groups: NDArray[np.int64], population: int
) -> NDArray[np.int64]:
    """Keep a group if it agrees on words better than any so many random speakers are likely to.

    That is a Chernoff bound on one group and one lexicon, times the number of ways to choose them.
    """
    said = _heads(speakers, groups)[0]
    words, meanings = said.shape[:2]
    kept = []
    for size, agreeing in zip(said[:, 0].sum(0).tolist(), said.max(0).sum(0).tolist(), strict=True):
        differing, expected = size * meanings - agreeing, size * meanings / words
        evidence = _surprise(agreeing, expected) + _surprise(differing, expected * (words - 1))
        ways = lgamma(population + 1) - lgamma(size + 1) - lgamma(population - size + 1)
        kept.append(evidence > ways + meanings * log(words) - log(FLUKE))
    return np.where(np.array([*kept, False])[groups], groups, NONE)


def _surprise(seen: int, expected: float) -> float:
    return seen * log(seen / expected) if seen else 0


def _by_size(groups: NDArray[np.int64], least: int) -> NDArray[np.int64]:
    """Numbered from the largest. Those that are too small become NONE."""
    sizes = np.bincount(groups + 1)[1:]
    ranks = np.argsort(-sizes, kind="stable").argsort()
    return np.append(np.where(sizes >= least, ranks, NONE), NONE)[groups]


def _understanding(
    speakers: Speakers, members: NDArray[np.int64], heads: NDArray[np.int64], sizes: NDArray[Any]
) -> NDArray[np.float64]:
    """Exactly, over all pairs of different speakers."""
    own = np.bincount(members + 1, speakers.own_meanings(), len(sizes) + 1)[1:]
    caught = np.einsum("wms,wmh->sh", heads[0], heads[1]) - np.diag(own)
    return np.asarray(caught / ((np.outer(sizes, sizes) - np.diag(sizes)) * heads.shape[2]))


def _heads(speakers: Speakers, groups: NDArray[np.int64]) -> NDArray[np.int64]:
    shape = 2, speakers.hears.shape[1], speakers.says.shape[1], groups.max(initial=NONE) + 1
    _count_heads(speakers, groups, heads := np.zeros(shape, np.int64))
    return heads


def _joined(speakers: Speakers, heads: NDArray[np.int64]) -> NDArray[np.int64]:
    needed = 2 * speakers.says.shape[1] * speakers.level * heads[0, :, 0].sum(axis=0)
    groups = np.full(len(speakers.says), NONE)
    _join(speakers, heads, needed + 1e-6, np.zeros(len(needed), np.int64), groups)
    return groups


@kernel
def _count_heads(speakers: Speakers, groups: NDArray[np.int64], heads: NDArray[np.int64]) -> None:
    for speaker, group in enumerate(groups):
        if group != NONE:
            for meaning, word in enumerate(speakers.says[speaker]):
                heads[0, word, meaning, group] += 1
            for word, meaning in enumerate(speakers.hears[speaker]):
                heads[1, word, meaning, group] += 1


@kernel
def _join(
    speakers: Speakers,
    heads: NDArray[np.int64],
    needed: NDArray[np.float64],
    caught: NDArray[np.int64],
    groups: NDArray[np.int64],
) -> None:
    """A speaker's assertions about all of a group add up to a few of its head counts."""
    for speaker in range(len(groups)):
        caught.fill(0)
        for meaning, word in enumerate(speakers.says[speaker]):
            for group in range(len(caught)):
                caught[group] += heads[1, word, meaning, group]
        for word, meaning in enumerate(speakers.hears[speaker]):
            for group in range(len(caught)):
                caught[group] += heads[0, word, meaning, group]
        strongest = 0.0
        for group in range(len(caught)):
            if caught[group] - needed[group] > strongest:
                groups[speaker], strongest = group, caught[group] - needed[group]
