"""Links each sentence's words by the planar tree with the most mutual information."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gale.analysis.corpus import Numbers
from gale.compiled import kernel, rule

Floats = NDArray[np.float64]
NEARNESS = 1e-9  # between trees that are otherwise as good, the one with shorter links wins


def best_trees(symbols: Numbers, lengths: Numbers) -> Numbers:
    """Rows of (left, right), as places in `symbols`, in order of the left."""
    starts = lengths.cumsum() - lengths
    places = [starts[lengths == n, None] + np.arange(n) for n in np.unique(lengths[lengths > 1])]
    if not places:
        return np.zeros((0, 2), np.int64)
    narrow = symbols.astype(np.int32)
    lefts, rights = (
        np.concatenate(
            [narrow[each][:, np.triu_indices(each.shape[1], 1)[side]].ravel() for each in places]
        )
        for side in (0, 1)
    )
    gains, links = mutual_information(lefts, rights), []
    for group in places:
        sentences, n = group.shape
        own, gains = np.split(gains, [sentences * n * (n - 1) // 2])
        links.append(
            (planar_trees(own.reshape(sentences, -1), n) + group[:, :1, None]).reshape(-1, 2)
        )
    joined = np.concatenate(links)
    return np.asfortranarray(joined[joined[:, 0].argsort()])


def mutual_information(lefts: NDArray[Any], rights: NDArray[Any]) -> Floats:
    """For each pair, log₂ of how much commoner it is than its two words would make it."""
    kinds = pd.factorize(lefts * np.int64(rights.max() + 1) + rights)[0]
    gains = np.log2(np.bincount(kinds) * float(len(kinds)))[kinds]
    for words in (lefts, rights):
        gains -= np.log2(np.maximum(np.bincount(words), 1))[words]
    return np.asarray(gains)


def planar_trees(gains: Floats, words: int) -> Numbers:
    """Sentence × link × (left, right), from sentence × pair in the order of `triu_indices`."""
    links = np.zeros((len(gains), words - 1, 2), np.int64)
    best, splits = np.zeros((2, words, words)), np.zeros((2, words, words), np.int64)
    _find_trees(gains, links, best, splits, np.zeros((words + 1, 2), np.int64))
    return links


TREE, LINKED = 0, 1  # over a span of words: any tree, and one that links the span's ends


@kernel
def _find_trees(
    gains: Floats, links: Numbers, best: Floats, splits: Numbers, stack: Numbers
) -> None:
    for sentence in range(len(gains)):
        _fill_spans(gains[sentence], best, splits)
        _trace(links[sentence], splits, stack)


@rule
def _fill_spans(gains: Floats, best: Floats, splits: Numbers) -> None:
    """A link spans two trees side by side. A tree is its first word's longest link, then a tree."""
    words = best.shape[1]
    for left in range(words - 2, -1, -1):
        for right in range(left + 1, words):
            best[TREE, left, right] = best[LINKED, left, right] = -np.inf
            pair = left * (2 * words - left - 1) // 2 + right - left - 1
            gain = gains[pair] - NEARNESS * (right - left)
            for split in range(left, right):
                total = gain + best[TREE, left, split] + best[TREE, split + 1, right]
                if total > best[LINKED, left, right]:
                    best[LINKED, left, right], splits[LINKED, left, right] = total, split
            for split in range(left + 1, right + 1):
                total = best[LINKED, left, split] + best[TREE, split, right]
                if total > best[TREE, left, right]:
                    best[TREE, left, right], splits[TREE, left, right] = total, split


@rule
def _trace(links: Numbers, splits: Numbers, stack: Numbers) -> None:
    stack[0, 0], stack[0, 1], waiting = 0, len(links), 1
    for link in range(len(links)):
        waiting -= 1
        left, right = stack[waiting, 0], stack[waiting, 1]
        far = splits[TREE, left, right]
        gap = splits[LINKED, left, far]
        links[link, 0], links[link, 1] = left, far
        for first, last in ((left, gap), (gap + 1, far), (far, right)):
            if first < last:
                stack[waiting, 0], stack[waiting, 1] = first, last
                waiting += 1
