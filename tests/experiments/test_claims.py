"""Each shipped scenario does what its description says."""

import numpy as np

from gale.experiments.scenario import shipped
from tests.experiments.outcomes import meetings_of_languages, outcomes

CHANCE = 1 / 6


def clearly_above(more, less):
    return more.mean() - less.mean() > 3 * np.hypot(more.sem(), less.sem())


def test_every_scenario_has_a_test_here():
    assert all(f"test_{name.replace('-', '_')}" in globals() for name in shipped())


def test_classic():
    runs = outcomes("classic", 200)
    assert runs.recent_success.min() > 2 * CHANCE
    assert runs.recent_success.mean() > 0.8
    assert runs.diversity.mean() < 3


def test_no_births():
    runs = outcomes("no-births", 200)
    assert (runs.births == 0).all()
    assert (runs.population == 26).all()
    assert clearly_above(runs.recent_success, outcomes("classic", 200).recent_success)
    assert 0 < (runs.recent_success < 0.75).mean() < 0.5


def test_no_learning():
    runs = outcomes("no-learning", 40)
    assert (runs.births > 1000).all()
    assert CHANCE < runs.recent_success.mean() < 0.25


def test_overcrowding():
    runs = outcomes("overcrowding", 20)
    assert (runs.population / (35 * 15)).between(0.6, 0.75).all()
    assert 0.55 < runs.recent_success.mean() < 0.65


def test_stark_fist():
    runs, crowded = outcomes("stark-fist", 20), outcomes("overcrowding", 20)
    assert 0.28 < runs.population.mean() / crowded.population.mean() < 0.4
    assert clearly_above(runs.recent_success, crowded.recent_success)


def test_dialects():
    runs = outcomes("dialects", 6)
    assert (runs.near > 1.5 * runs.far).all()
    assert 1.7 < runs.near.mean() / runs.far.mean() < 2.5


def test_fluent():
    runs, classic = outcomes("fluent", 200), outcomes("classic", 200)
    assert runs.recent_success.mean() - 3 * runs.recent_success.sem() > 0.97
    assert 0.95 < runs.births.mean() / classic.births.mean() < 1.05


def test_specialists():
    runs, unlearned = outcomes("specialists", 40), outcomes("specialists", 40, learning_rate=0)
    assert 1.8 < runs.population.mean() / unlearned.population.mean() < 2.2


def test_noisy_channel():
    runs = outcomes("noisy-channel", 100)
    assert 0.55 < runs.recent_success.mean() < 0.7
    assert runs.intelligibility.mean() > 0.75


def test_few_words():
    runs = outcomes("few-words", 100)
    assert runs.intelligibility.max() <= 3 / 6
    assert 0.45 < runs.recent_success.mean() < 0.57


def test_many_ideas():
    assert outcomes("many-ideas", 40, 3000).recent_success.mean() < 0.3
    runs = outcomes("many-ideas", 40)
    assert runs.recent_success.mean() > 0.7
    assert runs.words_in_use.mean() > 18


def test_sentences():
    assert outcomes("sentences", 40, 3000).recent_success.mean() > 0.85
    runs = outcomes("sentences", 40)
    assert clearly_above(runs.recent_success, outcomes("many-ideas", 40).recent_success)
    assert (runs.words_in_use == 5).all()


def test_islands():
    runs = meetings_of_languages("islands", 40)
    assert (runs.dialects_before == 4).mean() > 0.7
    assert runs.success_before.mean() > 0.9
    assert runs.intelligibility_before.mean() < 0.45
    assert runs.success_after.mean() < 0.7
    assert (runs.dialects_at_end == 1).mean() > 0.7
    assert runs.success_at_end.mean() > 0.9


def test_strangers():
    runs = meetings_of_languages("strangers", 100)
    assert (runs.dialects_then == runs.dialects_before + 1).all()
    assert clearly_above(runs.success_before, runs.success_after)
    assert (runs.dialects_at_end == 1).mean() > 0.95
    assert runs.words_kept.mean() > 0.9
    stubborn = meetings_of_languages("strangers", 40, strangers=10, conviction=1e6)
    assert (stubborn.words_kept < 0.5).mean() > 0.5


def test_lewis():
    runs = outcomes("lewis", 200)
    assert runs.signalling_system.mean() > 0.75
    assert runs.partial_pooling.mean() > 0.05


def test_compositional():
    runs = outcomes("compositional", 40)
    assert runs.held_out_success.mean() > 0.8
    assert clearly_above(runs.topsim, outcomes("holistic", 40).topsim)


def test_holistic():
    runs = outcomes("holistic", 40)
    assert runs.expected_success.mean() > 0.95
    assert runs.held_out_success.mean() < 1 / 16


def test_logic():
    runs = outcomes("logic", 20)
    assert runs.recent_success.mean() >= 0.95
    assert runs.unmet_success.mean() >= 0.95
    assert runs.order_agreement.mean() >= 0.95
