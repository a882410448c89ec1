"""How critters speak, hear, learn and inherit."""

from typing import NamedTuple

from gale.chance import happens
from gale.compiled import rule
from gale.exchange.engine.state import Critter, Weights, World
from gale.exchange.vocabulary import WORDS

CHOICES = len(WORDS)  # there are as many ideas as words


class Utterance(NamedTuple):
    word: int
    meant: int
    heard: int


@rule
def speak(brain: Weights, idea: int) -> int:
    """The word for an idea."""
    return strongest(brain[:, idea])


@rule
def hear(brain: Weights, word: int) -> int:
    """The idea that a word is taken to mean."""
    return strongest(brain[word, :])


@rule
def strongest(weights: Weights) -> int:
    """Where the greatest weight is. Ties go to the first."""
    best, greatest = 0, weights[0]
    for index in range(1, CHOICES):
        if weights[index] > greatest:
            best, greatest = index, weights[index]
    return best


@rule
def learn(world: World, speaker: Critter, hearer: Critter, utterance: Utterance) -> None:
    word, meant, heard = utterance
    rate = world.laws.learning_rate
    if heard == meant:
        reinforce(speaker.brain, word, meant, rate)
        reinforce(hearer.brain, word, heard, rate)
    else:
        speaker.brain[word, meant] -= rate
        hearer.brain[word, heard] -= rate
    speaker.brain_lexicon.fresh = hearer.brain_lexicon.fresh = False


@rule
def reinforce(brain: Weights, word: int, idea: int, rate: float) -> None:
    """Raise one weight, and lower every other weight of that word and of that idea."""
    raised = brain[word, idea] + rate
    for rival in range(CHOICES):
        brain[rival, idea] -= rate
        brain[word, rival] -= rate
    brain[word, idea] = raised


@rule
def inherit(world: World, child: Critter, mother: Critter, father: Critter) -> None:
    """Each gene comes from either parent's genes. What the parents learnt is not passed on."""
    for word in range(child.genes.shape[0]):
        for idea in range(child.genes.shape[1]):
            parent = mother if happens(world.rng, 0.5) else father
            child.brain[word, idea] = child.genes[word, idea] = parent.genes[word, idea]
