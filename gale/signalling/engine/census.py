"""What the players would do now, worked out exactly from their weights. It draws no number."""

from math import log2
from typing import NamedTuple, Self

import numpy as np

from gale.arrays import Record, record_type
from gale.compiled import rule
from gale.signalling.engine.learners import favour, score
from gale.signalling.engine.play import (
    facet_count,
    has_stopped,
    receivers_choice,
    score_symbols,
    silence,
    slot_count,
)
from gale.signalling.engine.state import RECENT_PLAYS, Numbers, Table, Weights

# An undefined figure is NaN.
READING = record_type(
    epoch=np.int64,
    successes=np.int64,  # since the start
    recent_success=np.float64,
    expected_success=np.float64,
    held_out_success=np.float64,
    information=np.float64,
    mean_length=np.float64,
    repertoire=np.int64,  # signals that exist
    signalling_system=np.int64,
    partial_pooling=np.int64,
    total_pooling=np.int64,
)


class Census(NamedTuple):
    """Chances are means over the players."""

    sending: Weights  # state × message
    acting: Weights  # message × state
    symbols: Numbers  # message × slot
    code: Numbers  # state × (its likeliest message, the likeliest act on that)
    odds: Weights  # working space: choice × option

    @classmethod
    def of(cls, table: Table) -> Self:
        _, slots, _, symbols = table.senders.weights.shape
        states, messages = len(table.values), symbols**slots
        return cls(
            np.zeros((states, messages)),
            np.zeros((messages, states)),
            np.column_stack(np.unravel_index(np.arange(messages), (symbols,) * slots)),
            np.zeros((states, 2), np.int64),
            np.zeros((max(slots, facet_count(table)), len(table.scores))),
        )


@rule
def take_reading(table: Table, census: Census, reading: Record) -> None:
    pairs, messages = len(table.senders.weights), message_count(table, census)
    census.sending[:, :messages].fill(0.0)
    census.acting[:messages].fill(0.0)
    for player in range(pairs):
        for state in range(len(table.values)):
            add_sender(table, census, player, state, 1 / pairs)
        for message in range(messages):
            add_receiver(table, census, player, message, 1 / pairs)

    now = table.now
    reading.epoch, reading.successes, reading.repertoire = now.epoch, now.successes, now.signals
    reading.recent_success = share(now.recent_successes, min(now.epoch, RECENT_PLAYS))
    weigh_success(table, census, reading)
    weigh_messages(table, census, reading)
    name_outcome(table, census, reading)


@rule
def message_count(table: Table, census: Census) -> int:
    """With invention, those that exist and the next one."""
    most = len(census.symbols)
    return min(int(table.now.signals) + 1, most) if table.invention else most


@rule
def add_sender(table: Table, census: Census, sender: int, state: int, part: float) -> None:
    for slot in range(slot_count(table)):
        census.odds[slot, : silence(table) + 1].fill(0.0)
        keep_chances(table, score_symbols(table, sender, state, slot), census.odds[slot])
    for message in range(message_count(table, census)):
        chance, symbols = part, census.symbols[message]
        for slot, symbol in enumerate(symbols):
            if has_stopped(table, symbols, slot):
                chance *= symbol == silence(table)
            else:
                chance *= census.odds[slot, symbol]
        census.sending[state, message] += chance


@rule
def add_receiver(table: Table, census: Census, receiver: int, message: int, part: float) -> None:
    for facet in range(facet_count(table)):
        choice = receivers_choice(table, receiver, census.symbols[message], facet)
        score(table, table.receivers, choice)
        keep_chances(table, choice.options, census.odds[facet])
    for state in range(len(table.values)):
        chance = part
        for facet in range(facet_count(table)):
            chance *= census.odds[facet, table.values[state, facet]]
        census.acting[message, state] += chance


@rule
def keep_chances(table: Table, options: int, chances: Weights) -> None:
    total = favour(table, options)
    for option in range(options):
        chances[option] = table.scores[option] / total


@rule
def weigh_success(table: Table, census: Census, reading: Record) -> None:
    expected, unseen, held_out = 0.0, 0.0, 0
    for state, chance in enumerate(table.chances):
        success = 0.0
        for message in range(message_count(table, census)):
            success += census.sending[state, message] * census.acting[message, state]
        expected += chance * success
        unseen += success * (chance == 0)
        held_out += chance == 0
    reading.expected_success, reading.held_out_success = expected, share(unseen, held_out)


@rule
def weigh_messages(table: Table, census: Census, reading: Record) -> None:
    information = length = 0.0
    for message in range(message_count(table, census)):
        overall = 0.0
        for state, chance in enumerate(table.chances):
            overall += chance * census.sending[state, message]
        for state, chance in enumerate(table.chances):
            sending = census.sending[state, message]
            if chance * sending > 0:
                information += chance * sending * log2(sending / overall)
        for symbol in census.symbols[message]:
            length += overall * (symbol != silence(table))
    reading.information, reading.mean_length = max(information, 0.0), length


@rule
def name_outcome(table: Table, census: Census, reading: Record) -> None:
    """By where each state in play ends up, if both players do what is likeliest."""
    all_right = all_alike = True
    for state in range(len(table.values)):
        message = census.sending[state, : message_count(table, census)].argmax()
        census.code[state, 0], census.code[state, 1] = message, census.acting[message].argmax()
    for state in table.lineup:
        all_right &= census.code[state, 1] == state
        all_alike &= census.code[state, 1] == census.code[table.lineup[0], 1]
    reading.signalling_system, reading.total_pooling = all_right, all_alike
    reading.partial_pooling = not (all_right or all_alike)


@rule
def share(part: float, whole: int) -> float:
    return part / whole if whole else np.nan
