"""All that a world is, as NumPy arrays and records."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gale.arrays import Record, Records, blank, record_type
from gale.chance import Rng
from gale.exchange.parameters import Parameters
from gale.exchange.vocabulary import MAX_KINDS, offers_of

Critter: TypeAlias = Record

Place: TypeAlias = tuple[np.uint64, np.uint64]  # unsigned, so that indexing checks no sign
Weights: TypeAlias = NDArray[Any]  # word × meaning
Phrase: TypeAlias = tuple[int, int]  # two words, or one and NONE

# East, south, west and north. A set of directions is a bit for each.
STEP_X, STEP_Y = np.array([1, 0, -1, 0]), np.array([0, 1, 0, -1])

NONE = -1  # no word, idea or kind
WALL = -(2**31)  # on the grid
BRAIN, GENES = 0, 1
USED, UNDERSTOOD = 0, 1
RECENT_EPOCHS = 1000
MOST_IDEAS, MOST_WISHES = len(offers_of(MAX_KINDS)), MAX_KINDS**2 // 4


# All of a critter that has the same size in every world.
CRITTER = record_type(
    x=np.uint16,
    y=np.uint16,
    slot=np.uint32,
    lifespan=np.int64,
    meetings=np.int64,
    wish_count=np.uint8,
    wishes=(np.int8, MOST_WISHES + 1),  # the ideas that its hoard allows, and then NONE
    specialty=np.int8,
    surveyed=(np.uint8, 2),  # the census has a lexicon of its BRAIN and its GENES as they are now
    hoard=(np.int32, MAX_KINDS),
    id=np.int64,
    parents=(np.int64, 2),
)

# The parameters that the rules consult as the world runs.
LAWS = record_type(
    resources_per_epoch=np.int64,
    widget_lifespan=np.int64,
    child_lifespan=np.int64,
    breeding_lifespan=np.int64,
    fecundity=np.float64,
    learning_rate=np.float64,
    smite=np.int64,
    smites_per_epoch=np.int64,
    diversity_lifespan=np.int64,
    learning_rule=np.int64,  # a place in LEARNING_RULES, or the address of the user's own
    change_both=np.float64,
    change_idea_only=np.float64,
    change_word_only=np.float64,
    change_neither=np.float64,
    forgetting=np.float64,
    proportional_choice=np.bool_,
    mishearing=np.float64,
    schooling=np.float64,
    mutation=np.float64,
    breeding_cost=np.int64,
    specialisation=np.float64,
    richness=np.float64,
)

NOW = record_type(
    epoch=np.int64,
    population=np.int64,
    empty_cells=np.int64,
    walls=np.int64,
    last_id=np.int64,
    minutes_taken=np.int64,
    scores=(np.float64, MOST_IDEAS),  # working space for hearing a sentence
)

# Events since the world began. A table's row is the difference of two of these, so the world
# does not depend on how often it is looked at.
TOTALS = record_type(
    moves=np.int64,
    meetings=np.int64,
    utterances=np.int64,
    understood=np.int64,
    trades=np.int64,
    widgets=np.int64,
    births=np.int64,
    deaths=np.int64,
)


# The report of one meeting. The mover is described as it was when they met.
MINUTE = record_type(
    epoch=np.int64,
    mover=np.int64,
    other=np.int64,
    child=np.int64,  # 0 for no birth
    lifespan=np.int64,
    hoard=(np.int32, MAX_KINDS),
    place=(np.uint16, 2),
    said=(np.int16, (2, 2, 4)),  # round × (mover, other) × the fields of an Utterance, or NONE
    traded=np.bool_,
)


class Utterance(NamedTuple):
    said: Phrase
    caught: Phrase  # as it reached the hearer
    meant: int
    heard: int


class World(NamedTuple):
    kinds: int
    sentences: bool
    wraps: bool
    laws: Record
    now: Record
    totals: Record
    usage: NDArray[np.int64]  # (USED, UNDERSTOOD) × word × meaning, since the world began
    rng: Rng
    critters: Records  # each has a slot here and in the next three, and the living come first
    brains: NDArray[np.float64]  # slot × word × meaning
    genes: NDArray[np.int8]
    trades: NDArray[np.int64]  # slot × idea
    grid: NDArray[np.int32]  # width × height; `grid.py` gives the numbers their meaning
    empty_places: NDArray[np.uint16]  # the (x, y) of each empty cell
    next_x: NDArray[np.uint16]  # at 4 × x + direction, where a step leads if the edges wrap
    next_y: NDArray[np.uint16]
    # These two are as large as the grid, or empty where there is nothing to tell.
    regions: NDArray[np.int8]  # the kind that a cell is rich in, or NONE
    lands: NDArray[np.int32]  # the same number for cells that no walls keep apart
    recent: NDArray[np.int64]  # a ring of the total (utterances, understood) at recent epochs
    minutes: Records  # room for reports of meetings; none unless somebody asks


BY_SLOT = ("critters", "brains", "genes", "trades")


def blank_world(given: Parameters, capacity: int, rng: Rng) -> World:
    width, height, vocabulary = given.width, given.height, given.vocabulary
    return World(
        kinds=len(vocabulary.resources),
        sentences=vocabulary.sentences,
        wraps=given.wrap,
        laws=blank(LAWS),
        now=blank(NOW),
        totals=blank(TOTALS),
        usage=np.zeros((2, *vocabulary.shape), np.int64),
        rng=rng,
        critters=np.zeros(capacity, CRITTER),
        brains=np.zeros((capacity, *vocabulary.shape)),
        genes=np.zeros((capacity, *vocabulary.shape), np.int8),
        trades=np.zeros((capacity, len(vocabulary.ideas)), np.int64),
        grid=np.zeros((width, height), np.int32),
        empty_places=np.zeros((width * height, 2), np.uint16),
        next_x=_steps(width, STEP_X),
        next_y=_steps(height, STEP_Y),
        regions=np.zeros((0, 0), np.int8),
        lands=np.zeros((0, 0), np.int32),
        recent=np.zeros((RECENT_EPOCHS + 1, 2), np.int64),
        minutes=np.zeros(0, MINUTE),
    )


def _steps(size: int, steps: NDArray[np.int64]) -> NDArray[np.uint16]:
    return np.asarray((np.arange(size)[:, None] + steps) % size, np.uint16).ravel()


def living(world: World) -> Records:
    return world.critters[: world.now["population"]]
