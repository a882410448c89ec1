"""How a player chooses among options, and learns from the result.

A choice draws a ball from one urn, or from several poured together. Only the urn that the ball
came from gains or loses by it, so an urn that has nothing to say falls behind the others.
"""

from typing import NamedTuple

import numpy as np

from gale.chance import below, uniform
from gale.compiled import rule
from gale.signalling.engine.state import (
    BAYESIAN,
    BUSH_MOSTELLER,
    URN,
    Side,
    Table,
    Weights,
)

FAINTEST = 1e-9  # that a weight can fade to


class Choice(NamedTuple):
    """Counts, and not slices of arrays, so that the compiler can see which are 1."""

    player: int
    number: int  # a sender's slot, or a receiver's facet
    urns: int  # the first so many of the table's
    options: int


@rule
def weight(table: Table, side: Side, choice: Choice, urn: int, option: int) -> float:
    return float(side.weights[place_of(table, choice, urn)][np.uint64(option)])


@rule
def place_of(table: Table, choice: Choice, urn: int) -> tuple[np.uint64, np.uint64, np.uint64]:
    return np.uint64(choice.player), np.uint64(choice.number), np.uint64(table.urns[urn])


@rule
def pooled(table: Table, side: Side, choice: Choice, option: int) -> float:
    total = weight(table, side, choice, 0, option)
    for urn in range(1, choice.urns):
        total += weight(table, side, choice, urn, option)
    return total


@rule
def score(table: Table, side: Side, choice: Choice) -> None:
    for option in range(choice.options):
        table.scores[option] = pooled(table, side, choice, option)


@rule
def favour(table: Table, options: int) -> float:
    """Leave the scores in proportion to the chances of being chosen, and return their sum.

    A Bayesian takes the option likeliest to succeed, and tosses up between equals.
    """
    if table.learner == BAYESIAN:
        best = 0.0
        for option in range(options):
            best = max(best, table.scores[option])
        for option in range(options):
            table.scores[option] = table.scores[option] == best
    total = table.scores[0]
    for option in range(1, options):
        total += table.scores[option]
    return float(total)


@rule
def choose(table: Table, options: int) -> int:
    """By the first so many of the table's scores."""
    left, chosen = favour(table, options) * uniform(table.rng), 0
    for option in range(options - 1):  # with no branch, which could not be predicted
        left -= table.scores[option]
        chosen += left >= 0
    return chosen


@rule
def learn(table: Table, side: Side, choice: Choice, chosen: int, reward: float) -> None:
    laws, option = table.laws, np.uint64(chosen)
    place = place_of(table, choice, source_of(table, side, choice, chosen))
    weights = side.weights[place]
    if table.learner == URN:
        for urn in range(choice.urns if laws.forgetting else 0):
            shrink(side.weights[place_of(table, choice, urn)], choice.options, laws.forgetting)
        weights[option] += laws.learning_rate * reward
        if laws.punishment and not reward:
            weights[option] = max(weights[option] - laws.punishment, min(weights[option], 1.0))
    elif table.learner == BUSH_MOSTELLER:
        shrink(weights, choice.options, laws.step_size * reward)
        weights[option] += laws.step_size * reward
    else:
        trials = side.trials[place]
        trials[option] += 1
        weights[option] += (reward - weights[option]) / (trials[option] + 2)


@rule
def source_of(table: Table, side: Side, choice: Choice, chosen: int) -> int:
    """The urn that a ball came from."""
    if choice.urns == 1:
        return 0
    for urn in range(choice.urns):
        table.scores[urn] = weight(table, side, choice, urn, chosen)
    return choose(table, choice.urns)


@rule
def shrink(weights: Weights, options: int, share: float) -> None:
    for option in range(options):
        weights[option] = max(weights[option] * (1 - share), FAINTEST)


@rule
def first_weight(learner: int, options: int) -> float:
    """A ball of each kind, an even chance, or the mean of a flat prior."""
    return 1.0 if learner == URN else 1 / options if learner == BUSH_MOSTELLER else 0.5


@rule
def replace_somebody(table: Table) -> None:
    side = table.senders if below(table.rng, 2) else table.receivers
    player = below(table.rng, len(side.weights))
    side.weights[player].fill(first_weight(table.learner, side.weights.shape[3]))
    if table.learner == BAYESIAN:
        side.trials[player].fill(0.0)
