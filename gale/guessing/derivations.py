"""A derivation is the rules that make a sentence: the top one, then each variable's in turn.

There may be exponentially many, so they are never listed. `Ways` keeps the best few, and the set
of all rules that any of them uses.
"""

from operator import itemgetter
from typing import TypeAlias

from gale.guessing.rules import Meaning, Rule, replaced

Derivation: TypeAlias = tuple[Rule, ...]
# Scores with their derivations, the best first; and the rules. A plain tuple is quickest to make.
Ways: TypeAlias = tuple[list[tuple[float, Derivation]], frozenset[Rule]]

_score = itemgetter(0)


def starting_with(rule: Rule) -> Ways:
    return [(rule.score, (rule,))], frozenset((rule,))


def both(first: Ways, then: Ways, most: int) -> Ways:
    ranked = [
        (score * factor, rules + more)
        for rank, (score, rules) in enumerate(first[0], 1)
        for factor, more in then[0][: most // rank]  # any other has `most` that are no worse
    ]
    if most > 1:
        ranked = sorted(ranked, key=_score, reverse=True)[:most]
    return ranked, first[1] | then[1]


def either(one: Ways | None, other: Ways, most: int) -> Ways:
    """Of two that score the same, the first stays ahead."""
    if one is None:
        return other
    return sorted(one[0] + other[0], key=_score, reverse=True)[:most], one[1] | other[1]


def best(ways: Ways) -> Derivation:
    return ways[0][0][1]


def meaning_of(derivation: Derivation) -> Meaning:
    rules = iter(derivation)

    def next_meaning() -> Meaning:
        meaning = (rule := next(rules)).meaning
        for path in rule.variables:
            meaning = replaced(meaning, path, next_meaning())
        return meaning

    return next_meaning()


def words_of(derivation: Derivation) -> list[str]:
    rules, words = iter(derivation), []

    def say_next() -> None:
        for each in next(rules).form:
            words.append(each) if isinstance(each, str) else say_next()

    say_next()
    return words


def heads_of(derivation: Derivation) -> list[int]:
    """For each word, the number from 1 of the word that it depends on, or 0 if none.

    A rule's words and arguments depend on its connective, and so on the first of two brackets.
    """
    rules, heads = iter(derivation), list[int]()

    def new_word() -> int:
        heads.append(0)
        return len(heads)

    def next_head() -> int:
        form = next(rules).form
        members = [new_word() if isinstance(each, str) else next_head() for each in form]
        own = [index for index, each in enumerate(form) if isinstance(each, str)]
        head = members[form.index((0,)) if (0,) in form else (own or [0])[0]]
        for member in members:
            heads[member - 1] = head if member != head else 0
        return head

    next_head()
    return heads
