"""Reports of meetings, in names rather than the engine's numbers."""

from dataclasses import dataclass
from typing import Self

from gale.exchange.engine.state import Record
from gale.exchange.vocabulary import IDEAS, RESOURCES, WORDS


@dataclass(frozen=True, slots=True)
class Utterance:
    round: int  # 1 or 2
    speaker: int
    hearer: int
    word: str
    meant: str
    heard: str

    @property
    def understood(self) -> bool:
        return self.meant == self.heard


@dataclass(frozen=True, slots=True)
class Meeting:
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

    @classmethod
    def from_minute(cls, minute: Record) -> Self:
        pair = int(minute.mover), int(minute.other)
        utterances = tuple(
            Utterance(number, pair[side], pair[1 - side], WORDS[word], IDEAS[meant], IDEAS[heard])
            for number, round_ in enumerate(minute.said.tolist(), start=1)
            for side, (word, meant, heard) in enumerate(round_)
            if word >= 0
        )
        return cls(
            int(minute.epoch),
            *pair,
            place=tuple(minute.place.tolist()),
            lifespan=int(minute.lifespan),
            hoard=dict(zip(RESOURCES, minute.hoard.tolist(), strict=True)),
            utterances=utterances,
            trade=utterances[2].meant if minute.traded else None,
            child=int(minute.child) or None,
        )
