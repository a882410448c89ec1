"""How critters speak and hear.

A word stands for a *meaning*. That is a whole idea; or, with sentences, one resource, and then an
idea is the word for what it gives and the word for what it wants.
"""

import numpy as np

from gale.chance import below, sometimes, uniform
from gale.compiled import rule
from gale.exchange.engine.economy import give_and_want, idea_count, idea_of
from gale.exchange.engine.state import NONE, Critter, Phrase, Weights, World


@rule
def speak(world: World, speaker: Critter, idea: int) -> Phrase:
    """A word for each meaning in an idea."""
    brain, (first, second) = world.brains[speaker.slot], meanings_in(world, idea)
    word = choose(world, brain[:, np.uint64(first)])
    return word, choose(world, brain[:, second]) if world.sentences else NONE


@rule
def transmit(world: World, phrase: Phrase) -> Phrase:
    word = mishear(world, phrase[0])
    return word, mishear(world, phrase[1]) if world.sentences else NONE


@rule
def hear(world: World, hearer: Critter, phrase: Phrase) -> int:
    """The idea that a phrase is taken to mean."""
    brain = world.brains[hearer.slot]
    if not world.sentences:
        return choose(world, brain[np.uint64(phrase[0])])
    first, second = brain[np.uint64(phrase[0])], brain[np.uint64(phrase[1])]
    if world.laws.proportional_choice:
        scores = world.now.scores[: idea_count(world)]
        return in_proportion(world, summed(world, first, second, scores))
    return best_sum(world, first, second, strongest(first), strongest(second))


@rule
def summed(world: World, first: Weights, second: Weights, scores: Weights) -> Weights:
    """For each idea, the first word's weight for what it gives plus the second's for its want."""
    for idea in range(len(scores)):
        give, want = give_and_want(world, idea)
        scores[idea] = first[give] + second[want]
    return scores


@rule
def best_sum(world: World, first: Weights, second: Weights, give: int, want: int) -> int:
    """The strongest of `summed`, from each word's strongest meaning. If they agree, one yields."""
    if give != want:
        return idea_of(world, give, want)
    other_give, other_want = runner_up(first, give), runner_up(second, want)
    lead = (first[give] + second[other_want]) - (first[other_give] + second[want])
    if lead > 0 or (lead == 0 and give < other_give):
        return idea_of(world, give, other_want)
    return idea_of(world, other_give, want)


@rule
def mishear(world: World, word: int) -> int:
    """Now and then, any other word."""
    if not sometimes(world.rng, world.laws.mishearing):
        return word
    other = below(world.rng, word_count(world) - 1)
    return other + (other >= word)


@rule
def choose(world: World, weights: Weights) -> int:
    return in_proportion(world, weights) if world.laws.proportional_choice else strongest(weights)


@rule
def strongest(weights: Weights) -> int:
    """Where the greatest weight is. Ties go to the first."""
    best, greatest = 0, weights[0]
    for index in range(1, len(weights)):
        if weights[index] > greatest:
            best, greatest = index, weights[index]
    return best


@rule
def runner_up(weights: Weights, best: int) -> int:
    second = int(best == 0)
    for index in range(1, len(weights)):
        if (index != best) & (weights[index] > weights[second]):
            second = index
    return second


@rule
def in_proportion(world: World, weights: Weights) -> int:
    """By chance among the weights above 0. If there are none, the strongest."""
    total = 0.0
    for index in range(len(weights)):
        total += max(weights[index], 0.0)
    left = total * uniform(world.rng)
    for index in range(len(weights)):
        left -= max(weights[index], 0.0)
        if left < 0:
            return index
    return strongest(weights)


@rule
def meanings_in(world: World, idea: int) -> tuple[int, int]:
    return give_and_want(world, idea) if world.sentences else (idea, NONE)


@rule
def number_of(world: World, phrase: Phrase) -> int:
    """Its place among the vocabulary's phrases."""
    return phrase[0] * word_count(world) + phrase[1] if world.sentences else phrase[0]


@rule
def phrase_length(world: World) -> int:
    return 2 if world.sentences else 1


@rule
def word_count(world: World) -> int:
    return int(world.brains.shape[1])
