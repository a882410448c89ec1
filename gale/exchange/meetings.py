"""Reports of meetings, in names rather than the engine's numbers."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gale.exchange.engine.state import Records
from gale.exchange.vocabulary import IDEAS, RESOURCES, WORDS


class Utterance(NamedTuple):
    round: int  # 1 or 2
    speaker: int
    hearer: int
    word: str
    meant: str
    heard: str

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


def meetings_of(minutes: Records) -> list[Meeting]:
    fields = "epoch", "mover", "other", "place", "lifespan", "hoard", "traded", "child"
    columns = [minutes[field].tolist() for field in fields]
    return [
        Meeting(
            epoch,
            mover,
            other,
            tuple(place),
            lifespan,
            dict(zip(RESOURCES, hoard, strict=True)),
            tuple(said),
            said[2].meant if traded else None,
            child or None,
        )
        for epoch, mover, other, place, lifespan, hoard, traded, child, said in zip(
            *columns, _utterances(minutes), strict=True
        )
    ]


def _utterances(minutes: Records) -> list[list[Utterance]]:
    by_meeting: list[list[Utterance]] = [[] for _ in range(len(minutes))]
    columns = [column.tolist() for column in utterance_columns(minutes)]
    for meeting, round_, speaker, hearer, word, meant, heard in zip(*columns, strict=True):
        said = Utterance(round_, speaker, hearer, WORDS[word], IDEAS[meant], IDEAS[heard])
        by_meeting[meeting].append(said)
    return by_meeting


def utterance_columns(minutes: Records) -> tuple[NDArray[Any], ...]:
    """For each utterance: its minute, round, speaker, hearer, word, meaning and interpretation."""
    minute, round_, side = np.nonzero(minutes["said"][..., 0] >= 0)
    mover, other = minutes["mover"][minute], minutes["other"][minute]
    speaker, hearer = np.where(side, other, mover), np.where(side, mover, other)
    return minute, round_ + 1, speaker, hearer, *minutes["said"][minute, round_, side].T
