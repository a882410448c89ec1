import numpy as np
import pytest
from scipy import stats

from gale.chance import below, random_bits, seeded, uniform


@pytest.fixture(autouse=True)
def overflowing():
    with np.errstate(over="ignore"):
        yield


@pytest.mark.parametrize("seed", [0, 1, 2**100])
def test_the_generator_is_numpys_sfc64(seed):
    rng = seeded(seed)
    assert [random_bits(rng) for _ in range(100)] == list(np.random.SFC64(seed).random_raw(100))


def test_uniform_draws_are_numpys():
    rng, numpys = seeded(3), np.random.Generator(np.random.SFC64(3))
    assert [uniform(rng) for _ in range(100)] == list(numpys.random(100))


@pytest.mark.parametrize("limit", [7, 50_000_000])
def test_whole_numbers_are_even_over_their_range(limit):
    rng = seeded(0)
    draws = np.array([below(rng, limit) for _ in range(7000)])
    counts = np.bincount(draws * 7 // limit)
    assert len(counts) == 7
    assert stats.chisquare(counts).pvalue > 0.001
