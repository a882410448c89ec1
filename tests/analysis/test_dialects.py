from itertools import combinations

import numpy as np
import pytest

from gale.analysis.dialects import NONE, Speakers, find_dialects
from gale.analysis.lineage import Lineage
from tests.analysis.test_satisfaction import least_frustration

SHAPES = [(6, 6), (2, 6), (3, 6), (6, 3), (20, 20), (64, 30)]


def speaking(brains):
    return Speakers(brains.argmax(axis=1).astype(np.uint8), brains.argmax(axis=2).astype(np.uint8))


def random_speakers(rng, count, shape=(6, 6)):
    return speaking(rng.integers(-10, 11, (count, *shape), np.int8))


def planted(rng, sizes, noise, words=6):
    """Dialects with no word for an idea in common. `noise` of each speaker's entries are random."""
    truth = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    says, hears = ((np.arange(words) + way * truth[:, None]) % words for way in (1, -1))
    noisy = (
        np.where(rng.random(each.shape) < noise, rng.integers(words, size=each.shape), each)
        for each in (says, hears)
    )
    return Speakers(*(each.astype(np.uint8) for each in noisy)), truth


def found_in(speakers):
    return find_dialects(speakers, np.arange(1, len(speakers.says) + 1))


@pytest.mark.parametrize(
    "sizes", [(14, 12), (60, 40, 30, 20), (2000, 1500, 900, 500, 400), (50_000, 30_000, 20_000)]
)
def test_planted_dialects_are_recovered_under_noise(sizes):
    for seed in range(20 if sum(sizes) < 1000 else 3):
        speakers, truth = planted(np.random.default_rng(seed), sizes, noise=0.15)
        found = found_in(speakers)
        shifts = found.lexicons[:, 0]
        assert sorted(shifts) == [*range(len(sizes))]
        assert (found.lexicons == (np.arange(6) + shifts[:, None]) % 6).all()
        placed = found.members != NONE
        assert placed.mean() > 0.8
        assert (shifts[found.members] == truth)[placed].mean() > 0.99


def test_a_dialect_too_small_for_the_first_sample_is_found():
    speakers, _ = planted(np.random.default_rng(0), (60_000, 40_000, 30), noise=0)
    assert found_in(speakers).sizes.tolist() == [60_000, 40_000, 30]


@pytest.mark.parametrize("count", [2, 26, 5000])
def test_a_uniform_population_is_one_dialect(count):
    found = found_in(planted(np.random.default_rng(0), [count], noise=0)[0])
    assert (found.sizes.tolist(), found.frustration) == ([count], 0)
    assert found.understanding.tolist() == [[1]]


@pytest.mark.parametrize("shape", SHAPES)
def test_random_speakers_have_none(shape):
    rng = np.random.default_rng(0)
    for count in [0, 1, *[26] * 30, 300, 3000]:
        assert not len(found_in(random_speakers(rng, count, shape)).sizes)


def understands(speakers, speaker, hearer):
    return np.mean(speakers.hears[hearer, speakers.says[speaker]] == np.arange(6))


def test_the_frustration_is_the_least_that_exhaustive_search_finds():
    rng = np.random.default_rng(0)
    for _ in range(60):
        speakers, _ = planted(rng, (4, 3, 2), noise=rng.uniform(0.1, 0.4))
        assertions = [
            (a, b, (understands(speakers, a, b) + understands(speakers, b, a)) / 2 - 0.5)
            for a, b in combinations(range(9), 2)
        ]
        share = least_frustration(assertions, 9, 9) / sum(abs(each[2]) for each in assertions)
        assert found_in(speakers).frustration == pytest.approx(share)


def test_understanding_is_the_mean_over_pairs():
    speakers, _ = planted(np.random.default_rng(0), (20, 15), noise=0.15)
    found = found_in(speakers)
    first, second = (np.flatnonzero(found.members == each) for each in range(2))
    expected = [
        [
            np.mean([understands(speakers, a, b) for a in said for b in heard if a != b])
            for heard in (first, second)
        ]
        for said in (first, second)
    ]
    assert found.understanding == pytest.approx(np.array(expected))


def test_a_dialect_keeps_its_number_as_it_drifts_shrinks_and_comes_back():
    lineage, east, west = Lineage(), [0, 1, 2, 3, 4, 5], [1, 2, 3, 4, 5, 0]
    looks = [
        ([east, west], [1, 2]),
        ([west, [0, 1, 2, 5, 3, 4]], [2, 1]),
        ([[5, 0, 1, 2, 3, 4], [2, 0, 1, 5, 3, 4]], [3, 1]),
        ([], []),
        ([west], [2]),
    ]
    for lexicons, numbers in looks:
        lineage = Lineage.model_validate_json(lineage.model_dump_json())
        assert lineage.numbers_for(np.reshape(lexicons, (-1, 6))) == numbers
