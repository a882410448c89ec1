"""A lexicon of costed disjuncts, and the parses that it gives."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from math import exp, log2
from unicodedata import normalize

import pandas as pd
from pydantic import BaseModel

from gale.analysis.corpus import Divide
from gale.analysis.links.arcs import arcs
from gale.analysis.links.parsing import MAX_WORDS, Disjunct, Link, linkages
from gale.errors import GaleError
from gale.settings import Number, Settings, Whole, setting


class Parsing(Settings):
    beta: Number = setting(1.0, 0, 1000, "How strongly cheap parses are preferred.")
    most: Whole = setting(3, 1, 100, "Parses to give.")


class Linkage(BaseModel):
    """One parse. It prints as arcs."""

    words: list[str]
    links: list[Link]
    disjuncts: list[str]
    cost: float
    probability: float

    def __str__(self) -> str:
        return arcs(self.words, self.links)


class Parses(BaseModel):
    sentence: str
    count: int
    beta: float
    log_partition: float | None  # ln Z, or None if there is no parse
    best: list[Linkage]


class Lexicon:
    """A disjunct costs −log₂ of its share of its word's."""

    def __init__(
        self, counts: Mapping[tuple[str, Disjunct], int], divide: Divide = str.split
    ) -> None:
        self.counts, self._divide, totals = counts, divide, Counter[str]()
        for (word, _), count in counts.items():
            totals[word] += count
        self.costs: dict[str, dict[Disjunct, float]] = {
            word: {} for word, _ in totals.most_common()
        }
        for (word, disjunct), count in counts.items():
            self.costs[word][disjunct] = log2(totals[word] / count)

    @property
    def table(self) -> pd.DataFrame:
        """The commonest word first, and its cheapest disjunct first."""
        rows = [
            (word, str(disjunct), self.counts[word, disjunct], costs[disjunct])
            for word, costs in self.costs.items()
            for disjunct in sorted(costs, key=costs.__getitem__)
        ]
        return pd.DataFrame(rows, columns=["word", "disjunct", "count", "cost"])

    def parse(self, sentence: str, beta: float | str = 1.0, most: int | str = 3) -> Parses:
        """The cheapest parses, each with the probability exp(−β · cost) / Z."""
        given = Parsing.parse({"beta": beta, "most": most})
        words = self._divide(normalize("NFC", sentence))
        self._check(words)
        total = linkages(words, self.costs, given.beta, given.most)
        best = (
            [
                Linkage(
                    words=words,
                    links=sorted(links),
                    disjuncts=[*map(str, disjuncts_of(words, links))],
                    cost=cost,
                    probability=min(1, exp(-given.beta * cost - total.log_weight)),
                )
                for cost, links in total.cheapest
            ]
            if total
            else []
        )
        return Parses(
            sentence=" ".join(words),
            count=total.ways if total else 0,
            beta=given.beta,
            log_partition=total.log_weight if total else None,
            best=best,
        )

    def _check(self, words: list[str]) -> None:
        if not 0 < len(words) <= MAX_WORDS:
            raise GaleError(f"A sentence to parse has 1 to {MAX_WORDS} words, not {len(words):,}.")
        for word in words:
            if word not in self.costs:
                near = get_close_matches(word[:100], self.costs, n=1)
                advice = (
                    f" Did you mean {near[0]!r}?"
                    if near
                    else " Put spaces between words." * (len(words) == 1)
                )
                raise GaleError(f"The corpus has no word {word!r:.60}.{advice}")


def disjuncts_of(words: Sequence[str], links: Iterable[Sequence[int]]) -> list[Disjunct]:
    lefts: list[tuple[str, ...]] = [()] * len(words)
    rights = lefts.copy()
    for left, right in sorted(map(tuple, links)):
        rights[left] += (words[right],)
        lefts[right] += (words[left],)
    return [*map(Disjunct, lefts, rights)]
