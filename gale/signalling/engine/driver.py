"""Runs the compiled rules from Python, and keeps the readings that are taken."""

import numpy as np

from gale.arrays import Records
from gale.compiled import kernel, rule
from gale.logbook import Logbook
from gale.signalling.engine.census import READING, Census, take_reading
from gale.signalling.engine.play import play_once
from gale.signalling.engine.state import (
    URN,
    Numbers,
    Table,
)

COUNTS = "plays", "successes"
WORK_PER_CALL = 8_000_000  # weights; Python answers Ctrl-C only between calls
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


class Driver:
    def __init__(self, table: Table) -> None:
        self.table, self.census = table, Census.of(table)
        pairs, slots, _, symbols = table.senders.weights.shape
        _, facets, _, values = table.receivers.weights.shape
        play = slots * facets * (symbols + values + table.distractors)
        row = pairs * self.census.sending.size * (slots + facets)
        self._plays_per_call, self.rows_per_call = (1 + WORK_PER_CALL // n for n in (play, row))
        self.logbook = Logbook(self.read, COUNTS)
        self.advance(until=0, every=1)  # compile now, not in the middle of a run

    @property
    def epoch(self) -> int:
        return int(self.table.now["epoch"])

    def read(self) -> Records:
        """One reading, of this moment. It is not kept."""
        read_game(self.table, self.census, reading := np.zeros(1, READING), 0)
        return reading

    def advance(self, until: int, every: int) -> None:
        """Run toward an epoch for a moment, taking a reading at each multiple of `every`."""
        room, taken = self.logbook.room_for(self.rows_per_call), self.logbook.taken
        stop = min(until, self.epoch + self._plays_per_call)
        run_with_readings(self.table, self.census, room, taken, stop, every)
