"""Reports of meetings, in names rather than the engine's numbers."""

from dataclasses import dataclass

from gale.exchange.engine.state import MINUTE, Records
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


def meetings_of(minutes: Records) -> list[Meeting]:
    columns = [minutes[field].tolist() for field in MINUTE.names or ()]
    return [_meeting(*minute) for minute in zip(*columns, strict=True)]


def _meeting(
    epoch: int,
    mover: int,
    other: int,
    child: int,
    lifespan: int,
    hoard: list[int],
    place: list[int],
    said: list[list[list[int]]],
    traded: bool,
) -> Meeting:
    pair = mover, other
    utterances = tuple(
        Utterance(number, pair[side], pair[1 - side], WORDS[word], IDEAS[meant], IDEAS[heard])
        for number, round_ in enumerate(said, start=1)
        for side, (word, meant, heard) in enumerate(round_)
        if word >= 0
    )
    return Meeting(
        epoch,
        mover,
        other,
        place=(place[0], place[1]),
        lifespan=lifespan,
        hoard=dict(zip(RESOURCES, hoard, strict=True)),
        utterances=utterances,
        trade=utterances[2].meant if traded else None,
        child=child or None,
    )
