"""The original program's files: numbers separated by spaces, with no header."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.errors import GaleError
from gale.exchange.engine.rolls import Roll
from gale.exchange.observer import diversity_between
from gale.exchange.parameters import Parameters

PATTERNS = ["stats", "critter[0-9]*.stats"]

# Each critter's line has two numbers for every other critter.
MAX_POPULATION = 1000
MAX_PAIRS = 500_000_000  # population² × rows; about 3 GB


def check_size(population: int, rows: int) -> None:
    if population > MAX_POPULATION:
        raise GaleError(
            f"--classic-files allows {MAX_POPULATION:,} critters, and this world has "
            f"{population:,}. Use --critter-stats."
        )
    if population**2 * rows > MAX_PAIRS:
        raise GaleError(
            f"--classic-files allows critters² × rows up to {MAX_PAIRS:,}, and this run has "
            f"{population:,} critters and {rows:,} rows. Give a larger --every."
        )


@cache
def _warn_once() -> None:
    logging.getLogger("gale").warning(
        "The population has outgrown the limit of --classic-files. While it is so large, "
        "critterN.stats gets no lines. The other files are complete."
    )


def rows(
    stats: Mapping[str, NDArray[Any]], rolls: Iterable[Roll], given: Parameters, every: int
) -> Iterator[tuple[str, bytes]]:
    """The lines for some epochs, given their statistics and their living critters."""
    columns = [column.tolist() for column in stats.values()]
    yield "stats", b"".join(map(_line, zip(*columns, strict=True)))
    lines = defaultdict(list)
    fitting = (each for each in zip(stats["epoch"], rolls, strict=True) if _fits(*each, every))
    for _, spell in groupby(fitting, lambda each: each[1].critters["id"].tobytes()):
        epochs, same_critters = zip(*spell, strict=True)
        texts = _texts(_critter_numbers(epochs, same_critters, given))
        for critter_id, text in zip(same_critters[0].critters["id"].tolist(), texts, strict=True):
            lines[critter_id].append(text)
    for critter_id, own in lines.items():
        yield f"critter{critter_id}.stats", b"".join(own)


def _fits(epoch: int, roll: Roll, every: int) -> bool:
    try:
        check_size(len(roll.critters), epoch // every)
    except GaleError:
        _warn_once()
        return False
    return len(roll.critters) > 0


def _critter_numbers(
    epochs: Sequence[int], rolls: Sequence[Roll], given: Parameters
) -> NDArray[Any]:
    """Critter × epoch: epoch, lifespan, meetings and trades; distance and diversity to the rest."""
    x, y, lifespans, meetings = (
        np.array([roll.critters[name] for roll in rolls], np.int64)
        for name in ("x", "y", "lifespan", "meetings")
    )
    trades = np.array([roll.trades for roll in rolls])
    lexicons = np.array([roll.lexicons for roll in rolls])
    gaps = [abs(each[:, :, None] - each[:, None]) for each in np.array([x, y], np.int32)]
    if given.wrap:
        gaps = [
            np.minimum(g, size - g)
            for g, size in zip(gaps, (given.width, given.height), strict=True)
        ]
    diversities = diversity_between(lexicons[:, :, None], lexicons[:, None])
    others = np.flatnonzero(~np.eye(x.shape[1], dtype=bool))
    pairs = np.stack([sum(gaps), diversities], -1).reshape(len(x), -1, 2).take(others, axis=1)
    own = np.broadcast_to(np.c_[[*epochs]], x.shape), lifespans, meetings, trades
    return np.dstack([*own, pairs.reshape(*x.shape, 2 * x.shape[1] - 2)]).swapaxes(0, 1)


def _texts(numbers: NDArray[Any]) -> list[bytes]:
    """Each critter's lines. The numbers are written as one column, and then given their spaces."""
    from gale.csv_files import csv_of  # here, since a sweep's workers need not import Polars

    text = np.frombuffer(csv_of({"": numbers.ravel()}, header=False), np.uint8).copy()
    ends = np.flatnonzero(text == ord("\n")).reshape(numbers.shape)
    text[ends[:, :, :-1]] = ord(" ")
    return [part.tobytes() for part in np.split(text, ends[:-1, -1, -1] + 1)]


def _line(numbers: Any) -> bytes:
    return " ".join(map(str, numbers)).encode() + b"\n"
