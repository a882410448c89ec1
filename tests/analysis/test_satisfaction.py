from itertools import combinations, product

import numpy as np
import pytest

from gale import GaleError, satisfy


def splits(count, most):
    """Every way to put so many things into at most so many groups, as a row of labels each."""
    rows = [[]]
    for _ in range(count):
        rows = [[*row, new] for row in rows for new in range(min(max(row, default=-1) + 2, most))]
    return np.array(rows)


def least_frustration(assertions, count, most):
    labels = splits(count, most)
    return sum(abs(w) * ((labels[:, a] == labels[:, b]) != (w > 0)) for a, b, w in assertions).min()


def random_assertions(rng, count):
    pairs = [pair for pair in combinations(range(count), 2) if rng.random() < rng.uniform(0.3, 1.5)]
    return [(*pair, rng.normal() * rng.choice([0.1, 1, 10])) for pair in pairs + pairs[:3]]


def test_a_worked_example():
    friends = [("Ann", "Bo", 3), ("Bo", "Cy", 2), ("Di", "Ed", 1), ("Ann", "Bo", -0.5)]
    foes = [("Ann", "Cy", -4), ("Cy", "Di", -1), ("Ed", "Ed", -0.25)]
    groups, frustration, total = satisfy(friends + foes)
    assert groups == [{"Ann", "Bo"}, {"Di", "Ed"}, {"Cy"}]
    assert (frustration, total) == (2 + 0.5 + 0.25, 11.75)


@pytest.mark.parametrize("most", [2, 3, 9])
def test_small_cases_match_exhaustive_search(most):
    rng = np.random.default_rng(0)
    for _ in range(40):
        assertions = random_assertions(rng, 9)
        found = satisfy(assertions, most_groups=most)
        assert found.frustration == pytest.approx(least_frustration(assertions, 9, most))
        assert len(found.groups) <= most


def test_beliefs_give_the_least_ising_energy():
    rng, spins = np.random.default_rng(1), np.array([*product((1, -1), repeat=10)])
    for _ in range(30):
        assertions, fields = random_assertions(rng, 10), rng.normal(size=10)
        energies = -spins @ fields - sum(w * spins[:, a] * spins[:, b] for a, b, w in assertions)
        found = satisfy(assertions, dict(enumerate(fields)))
        best = spins[energies.argmin()]
        assert found.groups == [{*np.flatnonzero(best > 0)}, {*np.flatnonzero(best < 0)}]
        assert 2 * found.frustration - found.total == pytest.approx(energies.min())


@pytest.mark.parametrize("options", [{}, {"most_groups": 2}])
def test_a_long_chain_of_friends_is_one_group(options):
    assert satisfy(((n, n + 1, 1) for n in range(5000)), **options).frustration == 0


def test_nothing_is_easily_satisfied():
    assert satisfy([]) == ([], 0, 0)
    assert satisfy([], {"a": -1}) == ([set(), {"a"}], 0, 1)
    assert satisfy([("a", "b", 0)]).groups == [{"a"}, {"b"}]


@pytest.mark.parametrize("bad", [(1, 2), (1, 2, "3"), (1, 2, np.nan), ([], 2, 1), None])
def test_a_malformed_assertion_is_named(bad):
    with pytest.raises(GaleError, match=r"Assertion 2 must be \(a, b, weight\)"):
        satisfy([(1, 2, 3), bad])


@pytest.mark.parametrize("bad", [["a"], {"a": "x"}])
def test_malformed_beliefs_are_named(bad):
    with pytest.raises(GaleError, match="beliefs must be a dict"):
        satisfy([], bad)
