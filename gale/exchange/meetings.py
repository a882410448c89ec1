"""Reports of meetings, in names rather than the engine's numbers."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gale.arrays import Records
from gale.exchange.vocabulary import Vocabulary


class Utterance(NamedTuple):
    round: int  # 1 or 2
    speaker: int
    hearer: int
    word: str  # or a sentence of two
    meant: str
    heard: str
    heard_word: str  # differs from `word` if it was misheard

    @property
    def understood(self) -> bool:
        return self.meant == self.heard


class Meeting(NamedTuple):
    """Critters are given by id. The place, lifespan and hoard are the mover's as they met."""

    epoch: int
    mover: int
    other: int
    place: tuple[int, int]
    lifespan: int
    hoard: dict[str, int]
    utterances: tuple[Utterance, ...]
    trade: str | None  # the mover's offer, if it was taken
    child: int | None


@contextmanager
def _making_no_garbage() -> Iterator[None]:
    """Looking for it among so many new objects would take most of the time."""
    if was_enabled := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_making_no_garbage()
def meetings_of(vocabulary: Vocabulary, minutes: Records) -> list[Meeting]:
    fields = "epoch", "mover", "other", "place", "lifespan", "hoard", "traded", "child"
    columns = [minutes[field].tolist() for field in fields]
    return [
        Meeting(
            epoch,
            mover,
            other,
            tuple(place),
            lifespan,
            dict(zip(vocabulary.resources, hoard, strict=False)),
            tuple(said),
            said[2].meant if traded else None,
            child or None,
        )
        for epoch, mover, other, place, lifespan, hoard, traded, child, said in zip(
            *columns, _utterances(vocabulary, minutes), strict=True
        )
    ]


def _utterances(vocabulary: Vocabulary, minutes: Records) -> list[list[Utterance]]:
    by_meeting: list[list[Utterance]] = [[] for _ in range(len(minutes))]
    columns = [column.tolist() for column in utterance_columns(minutes)]
    words, ideas = vocabulary.phrases, vocabulary.ideas
    for meeting, round_, speaker, hearer, said, caught, meant, heard in zip(*columns, strict=True):
        by_meeting[meeting].append(
            Utterance(
                round_, speaker, hearer, words[said], ideas[meant], ideas[heard], words[caught]
            )
        )
    return by_meeting


def utterance_columns(minutes: Records) -> tuple[NDArray[Any], ...]:
    """For each utterance: its minute, round, speaker, hearer, and said, caught, meant and heard."""
    minute, round_, side = np.nonzero(minutes["said"][..., 0] >= 0)
    mover, other = minutes["mover"][minute], minutes["other"][minute]
    speaker, hearer = np.where(side, other, mover), np.where(side, mover, other)
    return minute, round_ + 1, speaker, hearer, *minutes["said"][minute, round_, side].T
