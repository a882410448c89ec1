"""Every connected planar way to satisfy a sentence's disjuncts, without listing them.

The recursion is that of Daniel Sleator and Davy Temperley's link grammar parser (1991).
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, log1p
from typing import NamedTuple

from gale.errors import GaleError

MAX_WORDS, MAX_STEPS = 200, 3_000_000
Link = tuple[int, int]  # the places of two words, from 0
Words = tuple[str, ...]


class Disjunct(NamedTuple):
    """The words that a word links to, in the sentence's order."""

    left: Words
    right: Words

    def __str__(self) -> str:
        connectors = [f"{word}-" for word in self.left] + [f"{word}+" for word in self.right]
        return " & ".join(connectors) or "()"


class Sum(NamedTuple):
    """Of some ways to link a stretch of words."""

    ways: int
    log_weight: float  # of the sum of exp(−β · cost)
    cheapest: list[tuple[float, tuple[Link, ...]]]


NOTHING_TO_LINK = Sum(1, 0.0, [(0.0, ())])


def linkages(
    words: Sequence[str], costs: Mapping[str, Mapping[Disjunct, float]], beta: float, most: int
) -> Sum | None:
    # A word's choices, by its farthest connector on one side. Each list has the farthest first.
    choices: dict[tuple[int, str, str], list[tuple[Words, Words, Sum]]] = defaultdict(list)
    for at, word in enumerate(words):
        for (left, right), cost in costs[word].items():
            if _is_among(left, words[:at]) and _is_among(right, words[at + 1 :]):
                choice = left, right[::-1], Sum(1, -beta * cost, [(cost, ())])
                choices[at, "-", left[0] if left else ""].append(choice)
                choices[at, "+", right[-1] if right else ""].append(choice)
    steps = 0

    @cache
    def between(first: int, last: int, rightward: Words, leftward: Words) -> Sum | None:
        """The ways to join the words between two to them, by just these connectors of the two."""
        nonlocal steps
        if last == first + 1 or not (rightward or leftward):
            return NOTHING_TO_LINK if last == first + 1 and not (rightward or leftward) else None
        total = None
        for at in range(first + 1, last):
            if words[at] != (rightward or leftward)[0]:
                continue
            options = choices[(at, "-", words[first]) if rightward else (at, "+", words[last])]
            if (steps := steps + len(options)) > MAX_STEPS:
                raise GaleError("The sentence has too many readings. Try a shorter one.")
            for left, right, own in options:
                if rightward:
                    before = linked(first, at, rightward, left)
                else:
                    before = between(first, at, (), left)
                if before:
                    after = linked(at, last, right, leftward)
                    if rightward:
                        after = _either(after, between(at, last, right, leftward), most)
                    if after:
                        total = _either(total, _both(_both(own, before, most), after, most), most)
        return total

    @cache
    def linked(first: int, last: int, rightward: Words, leftward: Words) -> Sum | None:
        """The same, where the farthest connectors link the two to each other."""
        if not (leftward and rightward[:1] == (words[last],) and leftward[0] == words[first]):
            return None
        inside = between(first, last, rightward[1:], leftward[1:])
        return inside and _both(Sum(1, 0.0, [(0.0, ((first, last),))]), inside, most)

    total = None
    for _, right, own in choices[0, "-", ""]:
        rest = between(0, len(words), right, ())
        total = _either(total, rest and _both(own, rest, most), most)
    between.cache_clear()
    linked.cache_clear()
    return total


def _is_among(wanted: Words, words: Sequence[str]) -> bool:
    rest = iter(words)
    return all(word in rest for word in wanted)


def _both(one: Sum, other: Sum, most: int) -> Sum:
    cheapest = sorted(
        (cost + extra, links + more)
        for rank, (cost, links) in enumerate(one.cheapest, 1)
        for extra, more in other.cheapest[: most // rank]
    )
    return Sum(one.ways * other.ways, one.log_weight + other.log_weight, cheapest[:most])


def _either(one: Sum | None, other: Sum | None, most: int) -> Sum | None:
    if not (one and other):
        return one or other
    low, high = sorted((one.log_weight, other.log_weight))
    cheapest = sorted(one.cheapest + other.cheapest)[:most]
    return Sum(one.ways + other.ways, high + log1p(exp(low - high)), cheapest)
