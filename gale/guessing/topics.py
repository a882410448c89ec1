"""What the agents talk about, and all else that is left to chance."""

from bisect import bisect
from collections.abc import Sequence
from random import Random
from string import ascii_lowercase
from typing import TypeVar

from gale.guessing.formulas import BRACKETS, Formula, arity, bracketed
from gale.guessing.parameters import Parameters

Item = TypeVar("Item")
WORD_LENGTHS = range(3, 7)


class Dice(Random):
    """Uses only `random()`, the one method whose results Python promises never to change."""

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.random() * len(items))]

    def two_of(self, items: Sequence[Item]) -> tuple[Item, Item]:
        first = self.pick(range(len(items)))
        return items[first], items[first - self.pick(range(1, len(items)))]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.random())

    def word(self) -> str:
        return "".join(self.pick(ascii_lowercase) for _ in range(self.pick(WORD_LENGTHS)))


class Topics:
    def __init__(self, given: Parameters) -> None:
        self.atoms, self.connectives = given.atom_names, given.connective_names
        self.stages, self._starts = given.stage_names, given.stage_starts
        self._depth, self._has_brackets = given.depth, given.brackets

    def stage_after(self, games: int) -> int:
        return bisect(self._starts, games) - 1

    def of_stage(self, stage: str, dice: Dice) -> Formula:
        match stage:
            case "atoms":
                return dice.pick(self.atoms)
            case "brackets":
                return BRACKETS, self.of_depth(1, dice)
            case "mix":
                return self.of_depth(dice.pick(range(1, self._depth + 1)), dice)
        return stage, *(dice.pick(self.atoms) for _ in range(arity(stage)))

    def unmet(self, dice: Dice) -> Formula:
        """One level deeper than any formula in play."""
        return self.of_depth(self._depth + 1, dice)

    def of_depth(self, depth: int, dice: Dice) -> Formula:
        """One argument is as deep as it may be, and any other has a random depth."""
        if not depth:
            return dice.pick(self.atoms)
        connective, depths = dice.pick(self.connectives), [depth - 1]
        if arity(connective) == 2:
            depths = dice.shuffled([depth - 1, dice.pick(range(depth))])
        return connective, *(self.of_depth(each, dice) for each in depths)

    def meaning_of(self, formula: Formula) -> Formula:
        """What an agent has to put into words."""
        if not self._has_brackets or (isinstance(formula, tuple) and formula[0] == BRACKETS):
            return formula
        return bracketed(formula)
