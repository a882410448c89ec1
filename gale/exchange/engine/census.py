"""The statistics of a moment, from head counts: nothing here loops over pairs of critters.

They take each critter at its strongest weights on a clear channel, and so draw no random number.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gale.compiled import copy_into, rule, signed
from gale.exchange.engine.economy import give_and_want, idea_count
from gale.exchange.engine.language import best_sum, number_of, strongest, word_count
from gale.exchange.engine.readings import Readings
from gale.exchange.engine.state import BRAIN, GENES, RECENT_EPOCHS, Critter, Weights, World

FRAIL, ROBUST = 0, 1  # the robust have more than `diversity_lifespan`
SAY, HEAR = 0, 1


class Census(NamedTuple):
    """As of the latest reading. Each array has an axis for BRAIN and GENES, after any for slots."""

    # What a critter's weights amount to: its word for each meaning, the meaning of each word, the
    # idea in each sentence, and last how many ideas it would understand if it said them itself.
    lexicons: NDArray[np.uint8]
    groups: NDArray[np.uint8]  # 1 + the group in which that lexicon is counted, or 0
    heads: NDArray[np.int32]  # (FRAIL, ROBUST) × (SAY, HEAR) × word × meaning
    sentence_heads: NDArray[np.int32]  # (SAY, HEAR) × sentence × idea

    @classmethod
    def of(cls, world: World) -> Self:
        slots, words, meanings = world.brains.shape
        sentences = words**2 * world.sentences
        world.critters["surveyed"][: world.now["population"]] = False
        return cls(
            np.zeros((slots, 2, meanings + words + sentences + 1), np.uint8),
            np.zeros((slots, 2), np.uint8),
            np.zeros((2, 2, 2, words, meanings), np.int32),
            np.zeros((2, 2, sentences, idea_count(world)), np.int32),
        )


@rule
def take_reading(world: World, census: Census, readings: Readings, row: int) -> None:
    population, heads, figures = world.now.population, census.heads, readings.figures[row]
    discount_the_stale(world, census)
    lifespans, hoards, robust, by_brain, by_genes = 0.0, 0, 0, 0, 0
    for critter in world.critters[:population]:
        group = ROBUST if critter.lifespan > world.laws.diversity_lifespan else FRAIL
        by_brain += count(world, census, critter, group, BRAIN, world.brains[critter.slot])
        by_genes += count(world, census, critter, group, GENES, world.genes[critter.slot])
        robust += group == ROBUST
        lifespans += critter.lifespan
        hoards += critter.hoard.sum()

    figures.epoch, figures.population, figures.totals = world.now.epoch, population, world.totals
    figures.resources = world.grid.size - world.now.walls - world.now.empty_cells - population
    figures.recent_success = recent_success(world)
    exchanges = pairs(population) * idea_count(world)
    figures.intelligibility = share(understandings(world, census, BRAIN) - by_brain, exchanges)
    figures.gene_intelligibility = share(understandings(world, census, GENES) - by_genes, exchanges)
    figures.diversity = diversity(heads[BRAIN, ROBUST], robust)
    figures.gene_diversity = diversity(heads[GENES, ROBUST], robust)
    figures.mean_lifespan = share(lifespans, population)
    figures.mean_hoard = share(hoards, population)
    copy_into(readings.usage[row], world.usage)
    for at in range(readings.speakers[row].size):
        readings.speakers[row].flat[at] = everybody(heads[BRAIN], SAY, at)


@rule
def discount_the_stale(world: World, census: Census) -> None:
    """Those in slots that deaths have emptied; and every brain, if most of them have changed."""
    population, changed = world.now.population, 0
    for slot in range(population, len(census.groups)):
        if not census.groups[slot, BRAIN]:
            break
        for source in (BRAIN, GENES):
            tally(world, census, slot, source, -1)
            census.groups[slot, source] = 0
    sample = world.critters[: min(population, 32)]  # it decides only which way is quicker
    for critter in sample:
        changed += not critter.surveyed[BRAIN]
    if 2 * changed > len(sample):
        census.heads[BRAIN].fill(0)
        census.sentence_heads[BRAIN].fill(0)
        for slot in range(population):
            census.groups[slot, BRAIN] = 0


@rule
def count(
    world: World, census: Census, critter: Critter, group: int, source: int, weights: Weights
) -> int:
    """Bring a critter's head counts up to date. Returns how many of its phrases it understands."""
    slot, lexicon = signed(critter.slot), census.lexicons[critter.slot, source]
    if not critter.surveyed[source] or census.groups[slot, source] != 1 + group:
        if census.groups[slot, source]:
            tally(world, census, slot, source, -1)
        if not critter.surveyed[source]:
            survey(world, weights, lexicon)
        critter.surveyed[source], census.groups[slot, source] = True, 1 + group
        tally(world, census, slot, source, 1)
    return signed(lexicon[-1])


@rule
def tally(world: World, census: Census, slot: int, source: int, change: int) -> None:
    lexicon, (words, meanings) = census.lexicons[slot, source], world.brains.shape[1:]
    heads = census.heads[source, np.uint64(census.groups[slot, source] - 1)]
    for meaning in range(meanings):
        heads[SAY, lexicon[meaning], meaning] += change
    for word in range(words):
        heads[HEAR, word, lexicon[meanings + word]] += change
    if world.sentences:
        sentences = census.sentence_heads[source]
        for idea in range(idea_count(world)):
            sentences[SAY, phrase_for(world, lexicon, idea), idea] += change
        for sentence in range(words**2):
            sentences[HEAR, sentence, idea_in(world, lexicon, sentence)] += change


@rule
def survey(world: World, weights: Weights, lexicon: NDArray[np.uint8]) -> None:
    words, meanings = world.brains.shape[1:]
    for meaning in range(meanings):
        lexicon[meaning] = strongest(weights[:, meaning])
    for word in range(words):
        lexicon[meanings + word] = strongest(weights[word])
    for first in range(words * world.sentences):
        for second in range(words):
            give, want = signed(lexicon[meanings + first]), signed(lexicon[meanings + second])
            idea = best_sum(world, weights[first], weights[second], give, want)
            lexicon[meanings + words + number_of(world, (first, second))] = idea
    lexicon[-1] = 0
    for idea in range(idea_count(world)):
        lexicon[-1] += idea_in(world, lexicon, phrase_for(world, lexicon, idea)) == idea


@rule
def phrase_for(world: World, lexicon: NDArray[np.uint8], idea: int) -> int:
    if not world.sentences:
        return signed(lexicon[idea])
    give, want = give_and_want(world, idea)
    return number_of(world, (signed(lexicon[give]), signed(lexicon[want])))


@rule
def idea_in(world: World, lexicon: NDArray[np.uint8], phrase: int) -> int:
    return signed(lexicon[world.brains.shape[2] + word_count(world) * world.sentences + phrase])


@rule
def understandings(world: World, census: Census, source: int) -> int:
    """Over every speaker, hearer and idea, a critter that talks to itself included."""
    heads, sentences, total = census.heads[source], census.sentence_heads[source], 0
    if world.sentences:
        for at in range(sentences[SAY].size):
            total += signed(sentences[SAY].flat[at]) * sentences[HEAR].flat[at]
    else:
        for at in range(heads[FRAIL, SAY].size):
            total += everybody(heads, SAY, at) * everybody(heads, HEAR, at)
    return total


@rule
def everybody(heads: NDArray[np.int32], verb: int, at: int) -> int:
    return signed(heads[FRAIL, verb].flat[at]) + signed(heads[ROBUST, verb].flat[at])


@rule
def diversity(heads: NDArray[np.int32], critters: int) -> float:
    """The mean over pairs of 1 + the number of words and interpretations that differ."""
    agreements = 0
    for at in range(heads.size):
        agreements += pairs(signed(heads.flat[at]))
    return float(1 + heads.shape[1] + heads.shape[2]) - share(agreements, pairs(critters))


@rule
def remember_success(world: World) -> None:
    """Called after each epoch, so that `recent_success` does not depend on the rows' interval."""
    totals = world.recent[world.now.epoch % (RECENT_EPOCHS + 1)]
    totals[0], totals[1] = world.totals.utterances, world.totals.understood


@rule
def recent_success(world: World) -> float:
    before = world.recent[(world.now.epoch - RECENT_EPOCHS) % (RECENT_EPOCHS + 1)]
    return share(world.totals.understood - before[1], world.totals.utterances - before[0])


@rule
def pairs(critters: int) -> int:
    """Ordered pairs of two different critters."""
    return critters * (critters - 1)


@rule
def share(part: float, whole: int) -> float:
    return part / whole if whole else np.nan
