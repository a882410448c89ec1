"""One history per seed."""

import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from gale import GaleModel
from gale.exchange.engine import ENGINE_VERSION
from gale.exchange.engine.locality import LARGE_POPULATION
from gale.exchange.tables import COUNTS
from tests.exchange.worlds import settings
from tests.helpers import fingerprint

LARGE = {"width": 700, "height": 600, "initial_critters": 60_000, "resources_per_epoch": 5000}


@pytest.mark.parametrize(
    ("parameters", "epochs", "checksum"),
    [
        ({}, 10_000, "4e40962c1914b845"),
        (
            {"fecundity": 0.5, "learning_rate": 0.7, "width": 2, "height": 90},
            2000,
            "11d95630b2b658f2",
        ),
        (LARGE, 260, "6e8025e4a429841c"),
    ],
    ids=["classic", "narrow", "large"],
)
def test_the_stored_checksums(parameters, epochs, checksum):
    """If a change of history is meant, raise ENGINE_VERSION and store the new checksums."""
    model = GaleModel(rng=1993, **parameters)
    model.run(epochs, every=1000)
    assert (ENGINE_VERSION, fingerprint(model)) == (1, checksum)


def look_at(model):
    model.agents.shuffle().get(["pos", "brain", "words"])
    model.random.random(), model.rng.random()
    return model.metrics, model.stats, model.critters, model.speakers, model.diversity


ways = st.sampled_from(["step", "run", "watch", "look", "reload", "copy"])


@given(settings(), st.lists(st.tuples(ways, st.integers(0, 30), st.integers(1, 40)), max_size=6))
def test_any_way_of_running_gives_the_same_history(given, legs):
    model = GaleModel(**given)
    for way, epochs, every in legs:
        if way == "look":
            look_at(model)
        elif way == "copy":
            model = copy.deepcopy(model)
        elif way == "reload":
            model.save("world.npz")
            model = GaleModel.load("world.npz")
        if way == "step":
            for _ in range(epochs):
                model.step()
        else:
            (model.watch if way == "watch" else model.run)(epochs, every)

    straight = GaleModel(**given)
    straight.run(sum(epochs for _, epochs, _ in legs))
    assert fingerprint(model) == fingerprint(straight)
    rows, all_rows = (
        each.metrics.drop(columns="success").set_index("epoch") for each in (model, straight)
    )
    for table in (rows, all_rows):
        table[list(COUNTS)] = table[list(COUNTS)].cumsum()
    assert_frame_equal(rows, all_rows.loc[rows.index])


def test_a_large_world_reorders_its_turns_at_the_same_epochs_however_it_is_run():
    straight, broken = GaleModel(rng=2, **LARGE), GaleModel(rng=2, **LARGE)
    critter = broken.critter(777)
    genes = critter.genes
    straight.run(260, every=260)
    broken.run(3)
    assert np.array_equal(critter.genes, genes)
    broken.save("world.npz")
    broken = GaleModel.load("world.npz")
    broken.run(257, every=50)
    assert straight.population > LARGE_POPULATION
    assert fingerprint(broken) == fingerprint(straight)


def test_rows_fall_at_zero_at_each_multiple_and_at_the_end():
    model = GaleModel(rng=0)
    model.run(250, every=100)
    model.step()
    model.run(100, every=100)
    assert (
        model.metrics.epoch.tolist()
        == model.stats.epoch.tolist()
        == [0, 100, 200, 250, 251, 300, 351]
    )


def test_seeds_differ_and_a_drawn_one_repeats():
    drawn = GaleModel()
    assert fingerprint(drawn) == fingerprint(GaleModel(rng=drawn.seed))
    assert fingerprint(drawn) != fingerprint(GaleModel(rng=drawn.seed + 1))


@pytest.mark.parametrize("make", [np.int64, np.random.default_rng, np.random.SeedSequence])
def test_numpys_kinds_of_seed_are_recorded_as_one_number(make):
    model = GaleModel(rng=make(4))
    assert model.seed == GaleModel(rng=make(4)).seed != GaleModel(rng=make(5)).seed
    assert fingerprint(model) == fingerprint(GaleModel(rng=model.seed))
