"""Sets a game up, and runs its compiled rules from Python."""

import numpy as np

from gale.arrays import Records, blank
from gale.chance import Rng, below
from gale.compiled import kernel, rule
from gale.signalling.engine.census import Census, take_reading
from gale.signalling.engine.learners import first_weight
from gale.signalling.engine.play import play_once
from gale.signalling.engine.state import (
    BAYESIAN,
    LATEST_PLAYS,
    LAWS,
    NOW,
    PLAY,
    RECENT_PLAYS,
    URN,
    Numbers,
    Side,
    Table,
    Weights,
)
from gale.signalling.parameters import LEARNERS, MAX_SLOTS, Parameters

FEW = 8  # options, for which a loop is best left simple


@kernel
def run_any_game(table: Table, until: int) -> None:
    while table.now.epoch < until:
        play_once(table)


@kernel
def run_simple_game(table: Table, until: int) -> None:
    """The same rules. Under this test the compiler can leave out most of them."""
    if is_simple(table):
        while table.now.epoch < until:
            play_once(table)


@rule
def is_simple(table: Table) -> bool:
    is_plain = not (table.may_stop or table.is_bag or table.by_parts or table.distractors)
    has_one_choice = table.senders.weights.shape[1] == table.receivers.weights.shape[1] == 1
    is_small = max(table.senders.weights.shape[3], table.receivers.weights.shape[3]) <= FEW
    return is_plain and has_one_choice and is_small and table.learner == URN and not table.invention


@kernel
def run_with_readings(
    table: Table, census: Census, readings: Records, taken: Numbers, until: int, every: int
) -> None:
    """Stops early if there is no room for another reading."""
    while table.now.epoch < until and taken[0] < len(readings):
        stop = min(until, (table.now.epoch // every + 1) * every)
        run_simple_game(table, stop)
        run_any_game(table, stop)
        if stop % every == 0:
            read_game(table, census, readings, taken[0])
            taken[0] += 1


@kernel
def read_game(table: Table, census: Census, readings: Records, row: int) -> None:
    take_reading(table, census, readings[row])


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
