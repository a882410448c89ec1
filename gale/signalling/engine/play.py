"""One play: nature draws a state, a sender signals, a receiver acts, and both learn."""

import numpy as np

from gale.arrays import Record
from gale.chance import below, sometimes, uniform
from gale.compiled import rule
from gale.signalling.engine.learners import (
    FAINTEST,
    Choice,
    choose,
    learn,
    pooled,
    replace_somebody,
    score,
)
from gale.signalling.engine.state import LATEST_PLAYS, RECENT_PLAYS, Numbers, Table


@rule
def play_once(table: Table) -> None:
    table.now.epoch += 1
    play = table.plays[table.now.epoch % LATEST_PLAYS]
    play.sender, play.receiver = somebody(table), somebody(table)
    play.state = draw_state(table)
    symbols = send(table, play)
    play.act = pick(table, play) if table.distractors else act(table, play)

    success = play.act == play.state
    is_new = table.invention > 0 and play.message[0] == table.now.signals
    table.now.signals += is_new & success
    if success or not is_new:  # a new signal that fails leaves no trace
        reward(table, play, success * max(FAINTEST, 1 - table.laws.symbol_cost * symbols))
    note(table, success)
    if sometimes(table.rng, table.laws.turnover):
        replace_somebody(table)


@rule
def somebody(table: Table) -> int:
    pairs = len(table.senders.weights)
    return below(table.rng, pairs) if pairs > 1 else 0


@rule
def draw_state(table: Table) -> int:
    """The first whose threshold is above a random number, by halving."""
    drawn, state, count = uniform(table.rng), 0, len(table.thresholds)
    while count > 1:
        half = count >> 1
        state += half * (table.thresholds[state + half - 1] <= drawn)
        count -= half
    return state


@rule
def send(table: Table, play: Record) -> int:
    """Returns how many symbols were sent beyond each sender's first."""
    further = 0
    for slot in range(slot_count(table)):
        if has_stopped(table, play.message, slot):
            play.message[slot] = silence(table)
        else:
            play.message[slot] = choose(table, score_symbols(table, play.sender, play.state, slot))
            further += not is_first(table, slot) and play.message[slot] != silence(table)
    return further


@rule
def score_symbols(table: Table, sender: int, state: int, slot: int) -> int:
    """For the signals that exist; and then for a new one, or for silence, if that is open."""
    choice = senders_choice(table, sender, state, slot)
    score(table, table.senders, choice)
    if table.invention and choice.options < table.senders.weights.shape[3]:
        table.scores[choice.options] = table.invention
        return choice.options + 1
    return choice.options


@rule
def act(table: Table, play: Record) -> int:
    """Name a state, facet by facet."""
    state = 0
    for facet in range(facet_count(table)):
        choice = receivers_choice(table, play.receiver, play.message, facet)
        score(table, table.receivers, choice)
        state = state * choice.options + choose(table, choice.options)
    return state


@rule
def pick(table: Table, play: Record) -> int:
    """Choose among the state and some distractors."""
    line_up(table, play.state)
    table.scores[: len(table.candidates)].fill(1.0)
    for facet in range(facet_count(table)):
        choice = receivers_choice(table, play.receiver, play.message, facet)
        for at, state in enumerate(table.candidates):
            table.scores[at] *= pooled(table, table.receivers, choice, table.values[state, facet])
    return int(table.candidates[choose(table, len(table.candidates))])


@rule
def line_up(table: Table, state: int) -> None:
    """Others, drawn evenly without repeats, with the state in place of one if it is not drawn."""
    lineup, is_there = table.lineup, False
    for at in range(table.distractors + 1):
        other = at + below(table.rng, len(lineup) - at)
        lineup[at], lineup[other] = lineup[other], lineup[at]
        table.candidates[at] = lineup[at]
        is_there |= lineup[at] == state
    if not is_there:
        table.candidates[0] = state


@rule
def reward(table: Table, play: Record, amount: float) -> None:
    for slot in range(slot_count(table)):
        if not has_stopped(table, play.message, slot):
            choice = senders_choice(table, play.sender, play.state, slot)
            learn(table, table.senders, choice, play.message[slot], amount)
    for facet in range(facet_count(table)):
        choice = receivers_choice(table, play.receiver, play.message, facet)
        learn(table, table.receivers, choice, table.values[play.act, facet], amount)


@rule
def note(table: Table, success: bool) -> None:
    now = table.now
    now.successes += success
    now.recent_successes += int(success) - int(table.recent[now.recent_at])
    table.recent[now.recent_at] = success
    now.recent_at = now.recent_at + 1 if now.recent_at + 1 < RECENT_PLAYS else 0


@rule
def senders_choice(table: Table, sender: int, state: int, slot: int) -> Choice:
    """Takes out an urn for each of the state's values."""
    for facet in range(facet_count(table)):
        table.urns[facet] = facet * value_count(table) + table.values[np.uint64(state), facet]
    return Choice(sender, slot, facet_count(table), option_count(table, slot))


@rule
def receivers_choice(table: Table, receiver: int, message: Numbers, facet: int) -> Choice:
    """Takes out an urn for each of the message's cues."""
    cues, slots, symbols = table.urns, slot_count(table), table.senders.weights.shape[3]
    for slot in range(slots):
        at = slot
        while table.is_bag and at and cues[at - 1] > message[slot]:  # sorting loses the order
            cues[at] = cues[at - 1]
            at -= 1
        cues[at] = message[slot]
    for slot in range(1, slots):
        if not table.by_parts:
            cues[0] = cues[0] * symbols + cues[slot]
        elif not table.is_bag:
            cues[slot] += slot * symbols
    return Choice(receiver, facet, slots if table.by_parts else 1, value_count(table))


@rule
def has_stopped(table: Table, message: Numbers, slot: int) -> bool:
    return table.may_stop and not is_first(table, slot) and message[slot - 1] == silence(table)


@rule
def is_first(table: Table, slot: int) -> bool:
    return slot == 0 or slot % table.length == 0


@rule
def silence(table: Table) -> int:
    return int(table.senders.weights.shape[3]) - int(table.may_stop)


@rule
def option_count(table: Table, slot: int) -> int:
    signals = int(table.now.signals) if table.invention else silence(table)
    return signals + (table.may_stop and not is_first(table, slot))


@rule
def slot_count(table: Table) -> int:
    return int(table.senders.weights.shape[1])


@rule
def facet_count(table: Table) -> int:
    return int(table.receivers.weights.shape[1])


@rule
def value_count(table: Table) -> int:
    return int(table.receivers.weights.shape[3])
