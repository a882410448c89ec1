"""A game before its first play."""

import numpy as np

from gale.arrays import blank
from gale.chance import Rng, below
from gale.signalling.engine.learners import first_weight
from gale.signalling.engine.state import (
    BAYESIAN,
    LATEST_PLAYS,
    LAWS,
    NOW,
    PLAY,
    RECENT_PLAYS,
    Numbers,
    Side,
    Table,
    Weights,
)
from gale.signalling.parameters import LEARNERS, MAX_SLOTS, Parameters


def new_table(given: Parameters, rng: Rng) -> Table:
    learner, states = LEARNERS.index(given.learner), np.arange(given.state_count)
    attributes = np.column_stack(np.unravel_index(states, (given.states,) * given.attributes))
    odds = given.probabilities or np.arange(1.0, given.states + 1) ** -given.skew
    chances = np.divide(odds, max(odds))[attributes].prod(axis=1)
    chances[_held_out(attributes, given.held_out_count, rng)] = 0
    running, now = chances.cumsum(), blank(NOW)
    now["signals"] = given.first_signals
    return Table(
        learner,
        given.length,
        given.variable_length,
        given.aggregation == "bag",
        given.units == "parts",
        given.distractors,
        given.invention,
        blank(LAWS),
        now,
        rng,
        senders=_beginners(learner, given.shapes[0]),
        receivers=_beginners(learner, given.shapes[1]),
        values=attributes if given.units == "parts" else states.reshape(-1, 1),
        chances=chances / running[-1],
        thresholds=running / running[-1],
        lineup=np.flatnonzero(chances),
        recent=np.zeros(RECENT_PLAYS, np.bool_),
        plays=np.zeros(LATEST_PLAYS, PLAY),
        urns=np.zeros(max(MAX_SLOTS, given.attributes), np.int64),
        scores=np.zeros(max(given.symbols + 1, given.state_count, MAX_SLOTS)),
        candidates=np.zeros(given.distractors + 1, np.int64),
    )


def _beginners(learner: int, shape: tuple[int, ...]) -> Side:
    trials: Weights = np.zeros(shape if learner == BAYESIAN else (0, 0, 0, 0))
    return Side(np.full(shape, first_weight(learner, shape[3])), trials)


def _held_out(attributes: Numbers, count: int, rng: Rng) -> list[int]:
    """At random; but never one whose values are all alike, so that every value comes up in play."""
    mixed = np.flatnonzero(np.ptp(attributes, axis=1)).tolist()
    with np.errstate(over="ignore"):  # the generator overflows on purpose
        return [mixed.pop(below(rng, len(mixed))) for _ in range(count)]
