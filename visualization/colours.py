"""How critters are coloured. Up to six words, each palette suits red-green colour blindness."""

from collections.abc import Callable
from colorsys import hls_to_rgb
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gale.exchange.observer import Crowd
from gale.exchange.vocabulary import MAX_WORDS, Vocabulary

from .control.survey import Survey
from .words import offer


def _further_colour(at: int) -> str:
    """A golden angle on in hue from the last, and of another lightness."""
    channels = hls_to_rgb((0.9 + at * 0.382) % 1, (0.62, 0.4, 0.75)[at % 3], 0.55)
    return "#" + bytes(round(255 * each) for each in channels).hex()


# The first six are Okabe and Ito's.
WORD_COLOURS = (
    *("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00"),
    *map(_further_colour, range(MAX_WORDS - 6)),
)
# A ring in lightness and blue-yellow, the two dimensions that nearly everybody sees.
ACCENT_COLOURS = (
    *("#4b47b3", "#3573d4", "#3f9be0", "#72c2ea", "#aee0e3", "#dcebae"),
    *("#f5df58", "#f2b632", "#e08a1e", "#bd6325", "#96463f", "#74417f"),
)
# From viridis, by van der Walt and Smith.
LIFESPAN_COLOURS = ("#46327e", "#365c8d", "#277f8e", "#1fa187", "#73d056", "#fde725")
GREY = "#b4b8c0"
DIALECT_COLOURS = (
    GREY,
    *("#e69f00", "#0072b2", "#009e73", "#cc79a7", "#56b4e9", "#f0e442"),
    *WORD_COLOURS[5:-1],
)
REGION_COLOURS = WORD_COLOURS[:6]
LIFESPAN_STEPS = (100, 250, 500, 1000, 2500)


class Colouring(NamedTuple):
    name: str
    colours: tuple[str, ...]
    labels: tuple[str, ...]  # none, where only likeness has a meaning
    pick: Callable[[Crowd], NDArray[Any]]  # an index into the colours for each critter


BY_LIFESPAN = Colouring(
    "lifespan",
    LIFESPAN_COLOURS,
    (f"< {LIFESPAN_STEPS[0]}", *(f"{step:,}+" for step in LIFESPAN_STEPS)),
    lambda crowd: np.digitize(crowd.lifespans, LIFESPAN_STEPS),
)


@cache
def colourings(vocabulary: Vocabulary, specialists: bool = False) -> tuple[Colouring, ...]:
    kinds = vocabulary.resources
    by_specialty = Colouring(
        "specialty",
        (GREY, *WORD_COLOURS[: len(kinds)]),
        ("none", *kinds),
        lambda crowd: crowd.specialties + 1,
    )
    return (
        Colouring("way of speaking", ACCENT_COLOURS, (), partial(_by_accent, vocabulary)),
        *(_by_word_for(vocabulary, at) for at in range(len(vocabulary.meanings))),
        BY_LIFESPAN,
        *[by_specialty] * specialists,
    )


def by_dialect(survey: Survey | None) -> Colouring:
    """Grey is for critters in none, and for all until the first survey."""
    pick = survey.inks_of if survey else lambda crowd: np.zeros(len(crowd.ids), np.uint8)
    return Colouring("dialect", DIALECT_COLOURS, (), pick)


def _by_accent(vocabulary: Vocabulary, crowd: Crowd) -> NDArray[Any]:
    turns = np.angle(accents(vocabulary, crowd.words)) / (2 * np.pi) + 1
    return np.asarray((turns * len(ACCENT_COLOURS)).astype(np.uint8) % len(ACCENT_COLOURS))


def _by_word_for(vocabulary: Vocabulary, meaning: int) -> Colouring:
    name, words = f"word for “{offer(vocabulary.meanings[meaning])}”", vocabulary.words
    return Colouring(name, WORD_COLOURS[: len(words)], words, lambda crowd: crowd.words[:, meaning])


@cache
def _pulls(words: int, meanings: int) -> NDArray[np.complex64]:
    """Each (meaning, word) pulls a critter's hue its own way, a golden angle on from the last."""
    pulls = np.exp(1j * np.pi * (3 - 5**0.5) * np.arange(meanings * words) ** 2)
    return np.asarray(pulls.reshape(meanings, words), np.complex64)


def accents(vocabulary: Vocabulary, words: NDArray[np.uint8]) -> NDArray[np.complex64]:
    """A point for each critter's words. Its angle is a hue: like speech gets a like colour."""
    pulls = _pulls(*vocabulary.shape)
    return np.asarray(sum(each.take(words[:, at]) for at, each in enumerate(pulls)))
