"""One agent's rules, and how they come and go."""

from collections.abc import Iterable
from math import inf

from gale.guessing.derivations import Ways
from gale.guessing.generation import Known, generate
from gale.guessing.index import Index
from gale.guessing.induction import chunk_one, chunk_two, simplify
from gale.guessing.parsing import parse
from gale.guessing.rules import FIRST_SCORE, SENTENCE, Meaning, Rule

PURGING_USES = 30


class Grammar:
    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self.rules: list[Rule] = []
        self.size = 0  # in rules and their parts, which is what takes memory
        self._index = Index()
        for rule in rules:
            self._add(rule)

    def __str__(self) -> str:
        lines = (f"{rule.score:5.2f} {rule.uses:7d}  {rule}" for rule in self.ranked)
        return "\n".join(["score    uses  rule", *lines])

    @property
    def ranked(self) -> list[Rule]:
        """The highest scores first, and of those the simplest."""
        return sorted(self.rules, key=lambda rule: (-rule.score, rule.category, len(rule.parts)))

    def generate(
        self, meaning: Meaning, category: int = SENTENCE, given: Known | None = None
    ) -> Ways | None:
        """`given` has ways to say parts for which there need be no rule."""
        return generate(self._index, category, meaning, {**(given or {})})

    def parse(self, sentence: str, most: int = 1, room: float = inf) -> Ways | None:
        return parse(self._index, sentence, most, room)

    def categories_for(self, meaning: Meaning) -> list[int]:
        return [rule.category for rule in self._index.meaning([meaning])]

    def learn(self, meaning: Meaning, sentence: str) -> None:
        """Add the pair as a rule, and generalise until nothing more applies."""
        waiting = [Rule(SENTENCE, meaning, sentence)]
        while waiting:
            rule = waiting.pop(0)
            if not any(rule.shape == known.shape for known in self._index.meaning([rule.meaning])):
                waiting += self._take_in(rule, waiting)

    def adjust(self, rules: Iterable[Rule], change: float) -> None:
        """Count a use of each, change its score, and purge it if it has had its chance."""
        for rule in rules:
            rule.uses += 1
            rule.score = round(min(1.0, max(0.0, rule.score + change)), 9)  # so 0.01 stays 0.01
            if rule.uses > PURGING_USES and rule.score <= FIRST_SCORE:
                self._remove(rule)

    def _take_in(self, rule: Rule, waiting: list[Rule]) -> list[Rule]:
        """Keep a rule or replace it, and give the rules that then have to be taken in."""
        for known in self._index.meaning(part for _, part in rule.parts):
            if simpler := simplify(rule, known):
                return [simpler]
        alike = self._index.like(rule)
        for known in alike:
            if word := chunk_two(rule, known):
                return [word]
        newer = []
        for known in dict.fromkeys(self._index.containing(rule.meaning) + alike):
            if new := simplify(known, rule) or chunk_two(known, rule):
                self._remove(known)
                newer.append(new)
        if alike and not newer:
            unused = 1 + max(each.last_category for each in (rule, *self.rules, *waiting))
            for known in alike:
                if chunks := chunk_one(known, rule, unused):
                    self._remove(known)
                    return chunks
        self._add(rule)
        return newer

    def _add(self, rule: Rule) -> None:
        self.rules.append(rule)
        self._index.add(rule)
        self.size += 1 + len(rule.parts)

    def _remove(self, rule: Rule) -> None:
        self.rules.remove(rule)
        self._index.remove(rule)
        self.size -= 1 + len(rule.parts)
