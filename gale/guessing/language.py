"""What agents would say and understand now. Asking changes nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gale.guessing.derivations import best, heads_of, meaning_of, starting_with, words_of
from gale.guessing.formulas import BRACKETS, Formula, arity, bare, in_signs
from gale.guessing.generation import Known
from gale.guessing.grammar import Grammar
from gale.guessing.rules import SENTENCE, Rule
from gale.guessing.topics import Dice, Topics

CORPUS_SIZE = 2000
MOST_PHRASES = 2000  # in a typed sentence, as in a chain of 60 atoms with no brackets
CORPUS_COLUMNS = ("message", "connective", "first", "second", "true_heads")
ARGUMENTS, COMMUTING = ("P", "Q"), ("and", "or", "iff")
STAND_INS: Known = {
    (SENTENCE, name): starting_with(Rule(SENTENCE, name, name, 1)) for name in ARGUMENTS
}


class Saying(NamedTuple):
    sentence: str
    words: str  # the same with spaces, as the speaker divides it
    score: float


class Parse(NamedTuple):
    formula: str
    words: str
    score: float


class Entry(NamedTuple):
    """An atom or a construction, and the forms that agents prefer for it."""

    meaning: str
    forms: list[tuple[str, int]]  # each with its number of agents, the commonest first


def saying(grammar: Grammar, meaning: Formula) -> Saying | None:
    if not (ways := grammar.generate(meaning)):
        return None
    words = words_of(best(ways))
    return Saying("".join(words), " ".join(words), ways[0][0][0])


def parses(grammar: Grammar, sentence: str, most: int) -> list[Parse]:
    """The formulas of the best derivations. Several derivations may have the same one."""
    found: dict[str, Parse] = {}
    ways = grammar.parse(sentence, most, MOST_PHRASES)
    for score, rules in ways[0] if ways else ():
        formula = in_signs(bare(meaning_of(rules)))
        found.setdefault(formula, Parse(formula, " ".join(words_of(rules)), score))
    return [*found.values()]


def shared_language(grammars: Sequence[Grammar], topics: Topics) -> list[Entry]:
    connectives = [*topics.connectives, *[BRACKETS] * ("brackets" in topics.stages)]
    meanings: list[Formula] = [*topics.atoms, *((c, *ARGUMENTS[: arity(c)]) for c in connectives)]
    entries = []
    for meaning in meanings:
        forms = Counter(filter(None, (_form(grammar, meaning) for grammar in grammars)))
        entries.append(Entry(in_signs(meaning), forms.most_common()))
    return entries


def _form(grammar: Grammar, meaning: Formula) -> str | None:
    if not (ways := grammar.generate(meaning, given=STAND_INS)):
        return None
    words = words_of(best(ways))
    if meaning[0] in COMMUTING and isinstance(meaning, tuple):  # either order is the same language
        names = iter(ARGUMENTS)
        words = [next(names) if word in ARGUMENTS else word for word in words]
    return " ".join(words)


def corpus(grammars: Sequence[Grammar], topics: Topics, dice: Dice) -> Iterator[tuple[str, ...]]:
    """What random agents say for formulas of the mix, if they can."""
    for _ in range(CORPUS_SIZE):
        formula = topics.of_stage("mix", dice)
        if ways := dice.pick(grammars).generate(topics.meaning_of(formula)):
            first, second, *_ = *map(in_signs, formula[1:]), "none"
            words, heads = words_of(best(ways)), map(str, heads_of(best(ways)))
            yield " ".join(words), formula[0], first, second, f"[{' '.join(heads)}]"
