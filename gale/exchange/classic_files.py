"""The original program's files: numbers separated by spaces, with no header."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.errors import GaleError
from gale.exchange.engine.driver import Roll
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
    stats: Mapping[str, NDArray[Any]], rolls: list[Roll], given: Parameters, every: int
) -> Iterator[tuple[str, bytes]]:
    """The lines for some epochs, given their statistics and their living critters."""
    columns = [column.tolist() for column in stats.values()]
    yield "stats", b"".join(map(_line, zip(*columns, strict=True)))
    lines = defaultdict(list)
    for epoch, roll in zip(stats["epoch"], rolls, strict=True):
        try:
            check_size(len(roll.critters), epoch // every)
        except GaleError:
            _warn_once()
            continue
        numbers = _critter_numbers(epoch, roll, given)
        for critter_id, row in zip(roll.critters["id"].tolist(), numbers.tolist(), strict=True):
            lines[critter_id].append(_line(row))
    for critter_id, own in lines.items():
        yield f"critter{critter_id}.stats", b"".join(own)


def _critter_numbers(epoch: int, roll: Roll, given: Parameters) -> NDArray[Any]:
    """Epoch, lifespan, meetings and trades; then distance and diversity to each other critter."""
    critters, trades, lexicons = roll
    count = len(critters)
    places = np.column_stack([critters["x"], critters["y"]]).astype(np.int64)
    gaps = abs(places[:, None] - places)
    if given.wrap:
        gaps = np.minimum(gaps, (given.width, given.height) - gaps)
    distances = gaps.sum(axis=2)
    diversities = diversity_between(lexicons[:, None], lexicons)
    pairs = np.dstack([distances, diversities])[~np.eye(count, dtype=bool)]
    own = [np.full(count, epoch), critters["lifespan"], critters["meetings"], trades]
    return np.column_stack([*own, pairs.reshape(count, 2 * max(count - 1, 0))])


def _line(numbers: Any) -> bytes:
    return " ".join(map(str, numbers)).encode() + b"\n"
