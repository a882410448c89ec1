"""The statistics of a moment, from head counts: nothing here loops over pairs of critters."""

import numpy as np

from gale.compiled import kernel, rule
from gale.exchange.engine.language import hear, speak
from gale.exchange.engine.state import (
    RECENT_EPOCHS,
    TOTALS,
    WORD_BY_IDEA,
    Record,
    Weights,
    World,
    record_type,
)

WORD_COUNT, IDEA_COUNT = WORD_BY_IDEA

# How many of a group say each idea with each word, and hear each word as each idea.
HEAD_COUNT = record_type(
    critters=np.int64,
    say=(np.int32, WORD_BY_IDEA),
    hear=(np.int32, WORD_BY_IDEA),
)

# Working space. The robust have more than `diversity_lifespan`, and the frail do not.
CENSUS = record_type(frail=HEAD_COUNT, robust=HEAD_COUNT, robust_genes=HEAD_COUNT)

# All that a row of the tables needs. An undefined figure is NaN.
READING = record_type(
    epoch=np.int64,
    population=np.int64,
    resources=np.int64,
    recent_success=np.float64,
    intelligibility=np.float64,
    diversity=np.float64,
    gene_diversity=np.float64,
    mean_lifespan=np.float64,
    mean_hoard=np.float64,
    speakers=(np.int32, WORD_BY_IDEA),
    totals=TOTALS,
)


@kernel
def take_reading(world: World, census: Record, reading: Record) -> None:
    population = world.now.population
    for heads in (census.frail, census.robust, census.robust_genes):
        heads.critters = 0
        heads.say.fill(0)
        heads.hear.fill(0)
    lifespans, hoards, self_understood = 0.0, 0, 0
    for critter in world.critters[:population]:
        refresh(critter.brain_lexicon, critter.brain)
        refresh(critter.gene_lexicon, critter.genes)
        if critter.lifespan > world.laws.diversity_lifespan:
            count(census.robust, critter.brain_lexicon)
            count(census.robust_genes, critter.gene_lexicon)
        else:
            count(census.frail, critter.brain_lexicon)
        lifespans += critter.lifespan
        hoards += critter.hoard.sum()
        self_understood += int(critter.brain_lexicon.self_understood)

    understood = 0
    for word in range(WORD_COUNT):
        for idea in range(IDEA_COUNT):
            speakers = census.frail.say[word, idea] + census.robust.say[word, idea]
            hearers = census.frail.hear[word, idea] + census.robust.hear[word, idea]
            understood += np.int64(speakers) * hearers
            reading.speakers[word, idea] = speakers

    reading.epoch, reading.population, reading.totals = world.now.epoch, population, world.totals
    reading.resources = world.grid.size - world.now.empty_cells - population
    reading.recent_success = recent_success(world)
    reading.intelligibility = share(understood - self_understood, pairs(population) * IDEA_COUNT)
    reading.diversity = diversity(census.robust)
    reading.gene_diversity = diversity(census.robust_genes)
    reading.mean_lifespan = share(lifespans, population)
    reading.mean_hoard = share(hoards, population)


@rule
def refresh(lexicon: Record, weights: Weights) -> None:
    if lexicon.fresh:
        return
    lexicon.fresh, lexicon.self_understood = True, 0
    for word in range(WORD_COUNT):
        lexicon.meanings[word] = hear(weights, word)
    for idea in range(IDEA_COUNT):
        lexicon.words[idea] = speak(weights, idea)
        lexicon.self_understood += lexicon.meanings[lexicon.words[idea]] == idea


@rule
def count(heads: Record, lexicon: Record) -> None:
    heads.critters += 1
    for idea in range(IDEA_COUNT):
        heads.say[lexicon.words[idea], idea] += 1
    for word in range(WORD_COUNT):
        heads.hear[word, lexicon.meanings[word]] += 1


@rule
def diversity(heads: Record) -> float:
    """The mean over pairs of 1 + the number of words and interpretations that differ."""
    agreements = 0
    for word in range(WORD_COUNT):
        for idea in range(IDEA_COUNT):
            agreements += pairs(heads.say[word, idea]) + pairs(heads.hear[word, idea])
    return 1 + WORD_COUNT + IDEA_COUNT - share(agreements, pairs(heads.critters))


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
    return int(critters) * (int(critters) - 1)


@rule
def share(part: float, whole: int) -> float:
    return part / whole if whole else np.nan
