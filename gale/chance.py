"""Random draws for compiled rules, from Chris Doty-Humphrey's SFC64 generator.

The generator's whole state is four 64-bit words in an array, so it is saved with a world and
costs nothing to pass to a kernel. A seed gives the same bits as in `numpy.random.SFC64`.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gale.compiled import rule

Rng: TypeAlias = NDArray[np.uint64]


def seeded(seed: int) -> Rng:
    return np.array(np.random.SFC64(seed).state["state"]["state"], np.uint64)


@rule
def random_bits(rng: Rng) -> np.uint64:
    a, b, c, counter = rng[0], rng[1], rng[2], rng[3]
    bits: np.uint64 = a + b + counter
    rng[0] = b ^ (b >> np.uint64(11))
    rng[1] = c + (c << np.uint64(3))
    rng[2] = ((c << np.uint64(24)) | (c >> np.uint64(40))) + bits
    rng[3] = counter + np.uint64(1)
    return bits


@rule
def uniform(rng: Rng) -> float:
    """A number from 0 up to, but not including, 1."""
    return float(np.int64(random_bits(rng) >> np.uint64(11))) * 2.0**-53


@rule
def below(rng: Rng, limit: int) -> int:
    """One of 0 … limit − 1, with chances equal to within 2⁻³⁷. The limit is at most 2²⁶."""
    return int(np.int64(random_bits(rng) >> np.uint64(27)) * limit >> 37)


@rule
def happens(rng: Rng, chance: float) -> bool:
    return uniform(rng) < chance


@rule
def sometimes(rng: Rng, chance: float) -> bool:
    """As `happens`, but a chance of 0 draws nothing, so an option that is off alters no history."""
    return chance > 0 and happens(rng, chance)
