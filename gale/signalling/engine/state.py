"""All that a game is, as NumPy arrays and records.

Players see a state as *facets* that each have a value: one facet for the whole state, or one for
each attribute. A receiver sees a message as *cues*: one for the whole, or one for each symbol.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gale.arrays import Record, Records, record_type
from gale.chance import Rng
from gale.signalling.parameters import LEARNERS, MAX_SLOTS

Weights = NDArray[np.float64]
Numbers = NDArray[np.int64]

URN, BUSH_MOSTELLER, BAYESIAN = range(len(LEARNERS))
RECENT_PLAYS, LATEST_PLAYS = 1000, 16

LAWS = record_type(
    turnover=np.float64,
    learning_rate=np.float64,
    punishment=np.float64,
    forgetting=np.float64,
    step_size=np.float64,
    symbol_cost=np.float64,
)
NOW = record_type(
    epoch=np.int64,
    successes=np.int64,
    signals=np.int64,  # that exist
    recent_successes=np.int64,
    recent_at=np.int64,  # in the ring
)
PLAY = record_type(
    sender=np.int64,
    receiver=np.int64,
    state=np.int64,
    act=np.int64,
    message=(np.int64, MAX_SLOTS),
)


class Side(NamedTuple):
    """Each has the shape player × choice × urn × option.

    A sender makes a choice for each slot, with an urn for each facet's value. A receiver makes one
    for each facet, with an urn for each cue.
    """

    weights: Weights
    trials: Weights  # of each option, which only a Bayesian counts


class Table(NamedTuple):
    learner: int
    length: int  # slots of one sender
    may_stop: bool
    is_bag: bool
    by_parts: bool
    distractors: int
    invention: float
    laws: Record
    now: Record
    rng: Rng
    senders: Side
    receivers: Side
    values: Numbers  # state × facet
    chances: Weights  # of each state; 0 if it is held out
    thresholds: Weights  # their running sum
    lineup: Numbers  # the states in play, in the order that the last draw left them
    recent: NDArray[np.bool_]  # a ring of the latest successes
    plays: Records  # the latest, by epoch round a ring
    # Working space.
    urns: Numbers  # in use by the choice that is being made
    scores: Weights
    candidates: Numbers
