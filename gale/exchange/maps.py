"""A map as text, with a character for each cell."""

import re
from collections import Counter
from os import PathLike
from pathlib import Path
from textwrap import dedent
from typing import Any

from gale.errors import GaleError
from gale.exchange.vocabulary import RESOURCES
from gale.text_files import read_text

GROUND, WALL, GATES = ".", "#", "123456789"  # a gate is a wall that events can name
REGIONS = "".join(kind[0] for kind in RESOURCES)
_STRAY = re.compile(f"[^{GROUND}{WALL}{GATES}{REGIONS}{REGIONS.upper()}]")
KEY = (
    f"Use {GROUND} for ground, {WALL} or 1 to 9 for walls, and one of {', '.join(REGIONS)} for "
    f"ground that is rich in {', '.join(RESOURCES)}."
)


def as_map(given: Any) -> str:
    """From a file's path, a text or its rows. Each row of the result ends in a newline."""
    if isinstance(given, PathLike):
        try:
            return _tidy(read_text(Path(given)))
        except GaleError as error:
            raise GaleError(f"{given}: {error}") from None
    if isinstance(given, list | tuple) and all(isinstance(row, str) for row in given):
        return _tidy("\n".join(given))
    if not isinstance(given, str) or (given and "\n" not in given):
        raise ValueError("not a map")  # a name becomes a path only where its source is trusted
    return given and _tidy(dedent(given))


def size_of(text: str) -> tuple[int, int]:
    return text.index("\n"), text.count("\n")


def _tidy(text: str) -> str:
    lines = [line.rstrip() for line in text.splitlines()]
    drawn = [number for number, line in enumerate(lines) if line]
    if not drawn:
        raise GaleError("It is empty.")
    rows = lines[drawn[0] : drawn[-1] + 1]
    width = Counter(len(row) for row in rows if row).most_common(1)[0][0]
    for number, row in enumerate(rows, drawn[0] + 1):
        if stray := _STRAY.search(row):
            place = f"Line {number:,} of the map has {stray[0]!r} in column {stray.end():,}"
            raise GaleError(f"{place}. {KEY}")
        if (cells := len(row)) != width:
            raise GaleError(
                f"Line {number:,} of the map has {cells:,} cells, where most have {width:,}. "
                f"Fill each line with {GROUND}, since spaces do not count."
            )
    return "".join(row.lower() + "\n" for row in rows)
