"""One guessing game."""

from typing import NamedTuple

from gale.guessing.derivations import best, meaning_of, words_of
from gale.guessing.formulas import BRACKETS, Formula, equivalent
from gale.guessing.grammar import Grammar
from gale.guessing.parameters import Parameters
from gale.guessing.rules import SENTENCE
from gale.guessing.topics import Dice


class Outcome(NamedTuple):
    words: list[str]  # as the speaker has them; the hearer gets no spaces
    heard: Formula | None
    success: bool
    invented: bool
    adopted: bool


def play(
    speaker: Grammar, hearer: Grammar, meaning: Formula, given: Parameters, dice: Dice
) -> Outcome:
    said = speaker.generate(meaning)
    if invented := said is None:
        speaker.learn(meaning, invent(speaker, meaning, dice))
        said = speaker.generate(meaning)
    assert said  # induction loses no pair
    words = words_of(best(said))
    read = hearer.parse(sentence := "".join(words))
    heard = read and meaning_of(best(read))
    success = heard is not None and equivalent(meaning, heard)
    for grammar, ways in ((speaker, said), (hearer, read)):
        if ways:
            used = set(best(ways))
            grammar.adjust(used, given.learning_rate if success else -given.learning_rate)
            if success:
                grammar.adjust(ways[1] - used, -given.inhibition)
    if adopted := not success and (read is None or dice.random() < given.adoption):
        hearer.learn(meaning, sentence)
    return Outcome(words, heard, success, invented, adopted)


def invent(grammar: Grammar, meaning: Formula, dice: Dice) -> str:
    """A new word, or the expressions of the parts in a random order."""

    def express(part: Formula, categories: list[int]) -> str:
        for category in categories:
            if ways := grammar.generate(part, category):
                return "".join(words_of(best(ways)))
        return invent(grammar, part, dice)

    if isinstance(meaning, str):
        return dice.word()
    connective, arguments = meaning[0], [express(part, [SENTENCE]) for part in meaning[1:]]
    if connective == BRACKETS:
        return dice.word() + arguments[0] + dice.word()
    word = express(connective, grammar.categories_for(connective))
    return "".join(dice.shuffled([word, *arguments]))
