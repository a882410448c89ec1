"""All that a world is, as NumPy arrays and records."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gale.chance import Rng
from gale.exchange.vocabulary import IDEAS, RESOURCES, WORDS

# NumPy records, whose fields read as attributes both in Python and in compiled code.
Record: TypeAlias = Any
Records: TypeAlias = NDArray[Any]
Critter: TypeAlias = Record

Place: TypeAlias = tuple[np.uint16, np.uint16]  # unsigned, so that indexing checks no sign
Weights: TypeAlias = NDArray[Any]  # word × idea

WORD_BY_IDEA = (len(WORDS), len(IDEAS))
RECENT_EPOCHS = 1000


def record_type(**fields: Any) -> np.dtype[Any]:
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


# What a weight matrix amounts to. Only the census uses it, and works it out again when stale.
LEXICON = record_type(
    words=(np.uint8, len(IDEAS)),
    meanings=(np.uint8, len(WORDS)),
    self_understood=np.uint8,  # ideas whose word it would itself hear as meant
    fresh=np.bool_,
)

# The fields that every turn touches come first, to share a cache line.
CRITTER = record_type(
    x=np.uint16,
    y=np.uint16,
    hoard=(np.int32, len(RESOURCES)),
    lifespan=np.int64,
    meetings=np.int64,
    brain_lexicon=LEXICON,
    gene_lexicon=LEXICON,
    brain=(np.float64, WORD_BY_IDEA),
    genes=(np.int8, WORD_BY_IDEA),
    id=np.int64,
    parents=(np.int64, 2),
    trades=(np.int64, len(IDEAS)),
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
)

NOW = record_type(
    epoch=np.int64,
    population=np.int64,
    empty_cells=np.int64,
    last_id=np.int64,
    minutes_taken=np.int64,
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
    used_as=(np.int64, WORD_BY_IDEA),
    understood_as=(np.int64, WORD_BY_IDEA),
)


# The report of one meeting. The mover is described as it was when they met.
MINUTE = record_type(
    epoch=np.int64,
    mover=np.int64,
    other=np.int64,
    child=np.int64,  # 0 for no birth
    lifespan=np.int64,
    hoard=(np.int32, len(RESOURCES)),
    place=(np.uint16, 2),
    said=(np.int8, (2, 2, 3)),  # round × (mover, other) × (word, meant, heard); −1 for silence
    traded=np.bool_,
)


class World(NamedTuple):
    laws: Record
    now: Record
    totals: Record
    rng: Rng
    critters: Records  # the living come first
    grid: NDArray[np.int32]  # width × height; `grid.py` gives the numbers their meaning
    empty_places: NDArray[np.uint16]  # the (x, y) of each empty cell
    recent: NDArray[np.int64]  # a ring of the total (utterances, understood) at recent epochs
    minutes: Records  # room for reports of meetings; none unless somebody asks


def blank(record: np.dtype[Any]) -> Record:
    return np.zeros(1, record)[0]


def blank_world(width: int, height: int, capacity: int, rng: Rng) -> World:
    return World(
        laws=blank(LAWS),
        now=blank(NOW),
        totals=blank(TOTALS),
        rng=rng,
        critters=np.zeros(capacity, CRITTER),
        grid=np.zeros((width, height), np.int32),
        empty_places=np.zeros((width * height, 2), np.uint16),
        recent=np.zeros((RECENT_EPOCHS + 1, 2), np.int64),
        minutes=np.zeros(0, MINUTE),
    )


def living(world: World) -> Records:
    return world.critters[: world.now["population"]]
