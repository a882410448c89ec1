"""Weighted assertions that may contradict each other, and the split that satisfies most of them.

After Linas Vepštas's note "Aggregate satisfaction" (2025).
"""

from collections.abc import Hashable, Iterable, Mapping
from itertools import chain
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import coo_array

from gale.analysis.annealing import Graph, anneal
from gale.errors import GaleError
from gale.settings import MAX_SEED, Settings, Whole, setting

MAX_ASSERTIONS = 10_000_000
MAX_WEIGHT = 1e100
VISITS = 10_000_000  # of edges; a small problem gets more tries within this
TRUTH = object()  # a belief ties a thing to this, or parts it from this


class Options(Settings):
    most_groups: Whole = setting(10**9, 1, 10**9, "Groups that there may be.")
    sweeps: Whole = setting(200, 1, 10**6, "Steps in which it cools.")
    seed: Whole = setting(0, 0, MAX_SEED, "Fixes the result.")


class Satisfaction(NamedTuple):
    groups: list[set[Any]]  # the largest first; or, with beliefs, the true and then the false
    frustration: float  # the weight of what is not satisfied
    total: float  # the weight of everything


def satisfy(
    assertions: Iterable[tuple[Hashable, Hashable, float]],
    beliefs: Mapping[Any, float] | None = None,
    **options: int,
) -> Satisfaction:
    """Group things so as to satisfy as much weight as annealing can find.

    (a, b, weight) asserts that a and b belong together, or with a negative weight that they do not.

    >>> satisfy([("a", "b", 2), ("b", "c", 3), ("a", "c", -1)]).frustration
    1.0

    A belief {a: weight} asserts that a is true, or false. With beliefs there are just those two
    groups, and this minimises Ising's energy. The options are `most_groups`, `sweeps` and `seed`.
    """
    if not isinstance(beliefs, Mapping | None) or not all(
        map(_is_weight, (beliefs or {}).values())
    ):
        raise GaleError(f"beliefs must be a dict of finite weights, not {beliefs!r:.80}.")
    given, numbers = Options.parse(options), {} if beliefs is None else {TRUTH: 0}
    first, second, weights = _numbered(assertions, beliefs or {}, numbers)
    links = coo_array(
        (weights * (first != second), (first, second)), (len(numbers), len(numbers))
    ).tocsr()
    links += links.T
    graph = Graph(links.indptr.astype(np.int64), links.indices.astype(np.int64), links.data)
    tries = int(np.clip(VISITS // (given.sweeps * (links.nnz + len(numbers)) + 1), 1, 50))
    most = given.most_groups if beliefs is None else min(given.most_groups, 2)
    labels = anneal(graph, most, given.sweeps, tries, given.seed)

    groups: dict[int, set[Any]] = {}
    for thing, label in zip(numbers, labels.tolist(), strict=True):
        groups.setdefault(label, set()).add(thing)
    if beliefs is None:
        listed = sorted(groups.values(), key=len, reverse=True)
    else:
        listed = [groups.pop(labels[0]) - {TRUTH}, set().union(*groups.values())]
    broken = (labels[first] == labels[second]) != (weights > 0)
    return Satisfaction(listed, float(abs(weights[broken]).sum()), float(abs(weights).sum()))


def _is_weight(value: Any) -> bool:
    return isinstance(value, float | Real) and abs(float(value)) <= MAX_WEIGHT


def _numbered(
    assertions: Iterable[Any], beliefs: Mapping[Any, float], numbers: dict[Any, int]
) -> tuple[Any, Any, Any]:
    """Arrays of both ends and the weight. Each new thing is added to `numbers`."""
    ends: list[int] = []
    weights: list[float] = []
    ties = ((thing, TRUTH, weight) for thing, weight in beliefs.items())
    for assertion in chain(assertions, ties):
        try:
            a, b, weight = assertion
            ends += numbers.setdefault(a, len(numbers)), numbers.setdefault(b, len(numbers))
            if not _is_weight(weight):
                raise ValueError
        except (TypeError, ValueError, OverflowError):
            raise GaleError(
                f"Assertion {len(weights) + 1:,} must be (a, b, weight), with a finite number "
                f"for the weight, not {assertion!r:.80}."
            ) from None
        weights.append(weight)
        if len(weights) > MAX_ASSERTIONS:
            raise GaleError(f"There may be at most {MAX_ASSERTIONS:,} assertions.")
    first, second = np.array(ends, np.int64).reshape(-1, 2).T
    return first, second, np.array(weights, np.float64)
