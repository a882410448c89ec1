"""How critters are coloured. Each palette stays distinct with red-green colour blindness."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gale.exchange.observer import Crowd
from gale.exchange.vocabulary import IDEAS, WORDS

from .control.snapshot import accents
from .words import offer

# Okabe and Ito's.
WORD_COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00")
# A ring in lightness and blue-yellow, the two dimensions that nearly everybody sees.
ACCENT_COLOURS = (
    *("#4b47b3", "#3573d4", "#3f9be0", "#72c2ea", "#aee0e3", "#dcebae"),
    *("#f5df58", "#f2b632", "#e08a1e", "#bd6325", "#96463f", "#74417f"),
)
# From viridis, by van der Walt and Smith.
LIFESPAN_COLOURS = ("#46327e", "#365c8d", "#277f8e", "#1fa187", "#73d056", "#fde725")
LIFESPAN_STEPS = (100, 250, 500, 1000, 2500)


class Colouring(NamedTuple):
    name: str
    colours: tuple[str, ...]
    labels: tuple[str, ...]  # none, where only likeness has a meaning
    pick: Callable[[Crowd], NDArray[Any]]  # an index into the colours for each critter


def _by_accent(crowd: Crowd) -> NDArray[Any]:
    turns = np.angle(accents(crowd.words)) / (2 * np.pi) + 1
    return np.asarray((turns * len(ACCENT_COLOURS)).astype(np.uint8) % len(ACCENT_COLOURS))


def _by_word_for(idea: int) -> Colouring:
    name = f"word for “{offer(IDEAS[idea])}”"
    return Colouring(name, WORD_COLOURS, WORDS, lambda crowd: crowd.words[:, idea])


COLOURINGS = (
    Colouring("way of speaking", ACCENT_COLOURS, (), _by_accent),
    *map(_by_word_for, range(len(IDEAS))),
    Colouring(
        "lifespan",
        LIFESPAN_COLOURS,
        (f"< {LIFESPAN_STEPS[0]}", *(f"{step:,}+" for step in LIFESPAN_STEPS)),
        lambda crowd: np.digitize(crowd.lifespans, LIFESPAN_STEPS),
    ),
)
