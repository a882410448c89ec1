"""The measures as their definitions read: the cross-check and the speed baseline."""

from collections import Counter
from itertools import combinations

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy import stats
from scipy.spatial import distance


def topsim(meanings, messages):
    def apart(first, second):
        return Levenshtein.distance(first, second) / ((len(first) + len(second)) / 2)

    between_messages = [apart(*pair) for pair in combinations(messages, 2)]
    return stats.spearmanr(distance.pdist(meanings, "hamming"), between_messages).statistic


def entropy(*columns):
    return stats.entropy([*Counter(zip(*columns, strict=True)).values()], base=2)


def disentanglement(meanings, features):
    gaps = []
    for feature in features:
        shared = sorted(entropy(a) + entropy(feature) - entropy(a, feature) for a in meanings.T)
        if entropy(feature):
            gaps.append((shared[-1] - shared[-2]) / entropy(feature))
    return np.mean(gaps)
