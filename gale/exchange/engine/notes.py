"""The bookkeeping of meetings: running totals always, and minutes if somebody asked."""

import numpy as np

from gale.arrays import Record
from gale.compiled import rule
from gale.exchange.engine.language import meanings_in, number_of, phrase_length
from gale.exchange.engine.state import NONE, UNDERSTOOD, USED, Critter, Utterance, World


@rule
def note_meeting(world: World, mover: Critter, other: Critter) -> None:
    world.totals.meetings += 1
    mover.meetings += 1
    other.meetings += 1
    if taking_minutes(world):
        open_minute(world, mover, other)


@rule
def note_birth(world: World, child: Critter) -> None:
    world.totals.births += 1
    if taking_minutes(world):
        current_minute(world).child = child.id


@rule
def note_utterance(world: World, round_: int, speaker: Critter, utterance: Utterance) -> None:
    said, caught, meant, heard = utterance
    world.totals.utterances += 1
    world.totals.understood += heard == meant
    for part in range(phrase_length(world)):
        word, meaning = np.uint64(said[part]), meanings_in(world, meant)[part]
        world.usage[USED, word, np.uint64(meaning)] += 1
        world.usage[UNDERSTOOD, word, np.uint64(meaning)] += (
            meanings_in(world, heard)[part] == meaning
        )
    if taking_minutes(world):
        minute = current_minute(world)
        line = minute.said[round_, int(speaker.id == minute.other)]
        line[0], line[1] = number_of(world, said), number_of(world, caught)
        line[2], line[3] = meant, heard


@rule
def note_trade(world: World) -> None:
    world.totals.trades += 1
    if taking_minutes(world):
        current_minute(world).traded = True


@rule
def taking_minutes(world: World) -> bool:
    return len(world.minutes) > 0


@rule
def current_minute(world: World) -> Record:
    return world.minutes[world.now.minutes_taken - 1]


@rule
def open_minute(world: World, mover: Critter, other: Critter) -> None:
    world.now.minutes_taken += 1
    minute = current_minute(world)
    minute.epoch, minute.mover, minute.other = world.now.epoch, mover.id, other.id
    minute.place[0], minute.place[1], minute.lifespan = mover.x, mover.y, mover.lifespan
    for kind in range(len(mover.hoard)):
        minute.hoard[kind] = mover.hoard[kind]
    minute.said.fill(NONE)
