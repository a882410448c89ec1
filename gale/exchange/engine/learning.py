"""How an utterance changes the brains of its speaker and its hearer."""

from typing import NamedTuple

from gale.arrays import Record
from gale.compiled import call, rule
from gale.exchange.engine.language import meanings_in, phrase_length
from gale.exchange.engine.state import BRAIN, Critter, Utterance, Weights, World
from gale.exchange.parameters import LEARNING_RULES

CLASSIC, OFFER, SMITH = map(LEARNING_RULES.index, ("classic", "offer", "smith"))


class Lesson(NamedTuple):
    """What one critter knows about one word, once both have shown their offers."""

    word: int
    meant: int
    heard: int
    speaking: bool


@rule
def forget(world: World, critter: Critter) -> None:
    if world.laws.forgetting:
        brain, kept = world.brains[critter.slot], 1 - world.laws.forgetting
        for at in range(brain.size):
            brain.flat[at] *= kept


@rule
def learn(world: World, speaker: Critter, hearer: Critter, utterance: Utterance) -> None:
    meant, heard = meanings_in(world, utterance.meant), meanings_in(world, utterance.heard)
    for part in range(phrase_length(world)):
        study(world, speaker, Lesson(utterance.said[part], meant[part], heard[part], True))
        study(world, hearer, Lesson(utterance.caught[part], meant[part], heard[part], False))


@rule
def study(world: World, critter: Critter, lesson: Lesson) -> None:
    laws, brain = world.laws, world.brains[critter.slot]
    if laws.learning_rule == CLASSIC:
        by_trial_and_error(laws, brain, lesson)
    elif laws.learning_rule == OFFER:
        from_the_offer(laws, brain, lesson)
    elif laws.learning_rule == SMITH:
        by_observing(laws, brain, lesson)
    else:
        call(laws.learning_rule, (brain, lesson, laws.learning_rate))
    critter.surveyed[BRAIN] = False


@rule
def by_trial_and_error(laws: Record, brain: Weights, lesson: Lesson) -> None:
    """The rule of 1993: after a misunderstanding, each weakens the link that it used."""
    word, meant, heard, speaking = lesson
    if heard == meant:
        reinforce(laws, brain, word, meant)
    else:
        brain[word, meant if speaking else heard] -= laws.learning_rate


@rule
def from_the_offer(laws: Record, brain: Weights, lesson: Lesson) -> None:
    """After a misunderstanding only the hearer learns, as if it had understood."""
    if lesson.heard == lesson.meant or not lesson.speaking:
        reinforce(laws, brain, lesson.word, lesson.meant)


@rule
def by_observing(laws: Record, brain: Weights, lesson: Lesson) -> None:
    """As in Smith (2002), only the hearer learns, and success plays no part."""
    if not lesson.speaking:
        reinforce(laws, brain, lesson.word, lesson.meant)


@rule
def reinforce(laws: Record, brain: Weights, word: int, meaning: int) -> None:
    """Smith's four changes. By default one weight rises, and its row and its column fall."""
    rate, (words, meanings) = laws.learning_rate, brain.shape
    both = brain[word, meaning] + rate * laws.change_both
    idea_only, word_only = rate * laws.change_idea_only, rate * laws.change_word_only
    for rival in range(words):
        brain[rival, meaning] += idea_only
    for rival in range(meanings):
        brain[word, rival] += word_only
    brain[word, meaning] = both
    if laws.change_neither:
        shift_the_rest(brain, word, meaning, rate * laws.change_neither)


@rule
def shift_the_rest(brain: Weights, word: int, meaning: int, change: float) -> None:
    for row in range(brain.shape[0]):
        for column in range(brain.shape[1]):
            brain[row, column] += change * ((row != word) & (column != meaning))
