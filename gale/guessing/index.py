"""Finds the few rules that can matter in a grammar of thousands."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from typing import Any

from gale.guessing.rules import Meaning, Rule, is_constant, replaced

Shelves = dict[Any, list[Rule]]  # each with its oldest rule first


class Index:
    def __init__(self) -> None:
        # By a first letter, or by a first category and the letter or category after it.
        self.by_start: Shelves = {}
        self._by_head: Shelves = {}
        self._by_meaning: Shelves = {}
        self._by_part: Shelves = {}
        self._by_gap: Shelves = {}

    def add(self, rule: Rule) -> None:
        for shelves, key in self._places(rule):
            shelves.setdefault(key, []).append(rule)

    def remove(self, rule: Rule) -> None:
        for shelves, key in self._places(rule):
            shelves[key].remove(rule)
            if not shelves[key]:
                del shelves[key]

    def that_may_say(self, category: int, meaning: Meaning) -> list[Rule]:
        rules = self._by_head.get((category, _head(meaning)), [])
        is_whole = isinstance(meaning, tuple)
        return rules + self._by_head.get((category, len(meaning)), []) if is_whole else rules

    def meaning(self, meanings: Iterable[Meaning]) -> list[Rule]:
        return _on(self._by_meaning, meanings)

    def containing(self, meaning: Meaning) -> list[Rule]:
        return _on(self._by_part, [meaning])

    def like(self, rule: Rule) -> list[Rule]:
        """Those of its category whose meaning differs in one part at most."""
        return _on(self._by_gap, _gaps(rule))

    def _places(self, rule: Rule) -> Iterator[tuple[Shelves, Hashable]]:
        first, *rest = (each[0] if isinstance(each, str) else each for each in rule.steps)
        yield self.by_start, first if isinstance(first, str) else (first, rest[0])
        yield self._by_head, (rule.category, _head(rule.meaning))
        yield self._by_meaning, rule.meaning
        yield from ((self._by_part, part) for part in {part for _, part in rule.parts})
        yield from ((self._by_gap, gap) for gap in _gaps(rule))


def _on(shelves: Shelves, keys: Iterable[Hashable]) -> list[Rule]:
    return [*dict.fromkeys(chain.from_iterable(shelves.get(key, ()) for key in keys))]


def _head(meaning: Meaning) -> Hashable:
    """Its connective, or its size if that is a variable."""
    if not isinstance(meaning, tuple):
        return meaning  # type: ignore[no-any-return]
    return len(meaning) if isinstance(meaning[0], int) else meaning[:1]


def _gaps(rule: Rule) -> list[Hashable]:
    """Its meaning, without each variable or constant part in turn."""
    return [
        (rule.category, replaced(rule.meaning, path, None))
        for path, part in rule.parts
        if isinstance(part, int) or is_constant(part)
    ]
