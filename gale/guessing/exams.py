"""Tests of a population, from which it learns nothing."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from gale.guessing.derivations import best, meaning_of, words_of
from gale.guessing.formulas import Formula, equivalent
from gale.guessing.grammar import Grammar
from gale.guessing.topics import Dice, Topics


class Exam(NamedTuple):
    """Shares of trials between two agents at random."""

    unmet_success: float  # with formulas one level deeper than any in play
    order_agreement: float  # p → q is taken for p → q, of two different atoms; NaN without →


def examine(grammars: Sequence[Grammar], topics: Topics, trials: int, dice: Dice) -> Exam:
    def is_understood(formula: Formula) -> bool:
        speaker, hearer = dice.two_of(grammars)
        said = speaker.generate(topics.meaning_of(formula))
        read = said and hearer.parse("".join(words_of(best(said))))
        return read is not None and equivalent(formula, meaning_of(best(read)))

    unmet = fmean(is_understood(topics.unmet(dice)) for _ in range(trials))
    if "if" not in topics.connectives:
        return Exam(unmet, float("nan"))
    implications = (("if", *dice.two_of(topics.atoms)) for _ in range(trials))
    return Exam(unmet, fmean(map(is_understood, implications)))
