"""Changes between epochs, and replaying them."""

from pathlib import Path

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

from gale import GaleError, GaleModel
from tests.helpers import fingerprint


@pytest.fixture
def meddled():
    """A run with every kind of change, and its fingerprint at some epochs."""
    model, seen = GaleModel(rng=3), {}
    for epochs, change in [
        (0, lambda: model.critter(1).clear()),
        (100, lambda: model.change(fecundity=0.2, learning_rate=0.5)),
        (50, lambda: None),
        (50, lambda: model.critter(2).set_weight("Quux", "bar-dot", 1e3)),
        (0, lambda: model.critter(3).remove()),
        (100, lambda: setattr(model.critter(4), "brain", np.eye(6) / 3)),
        (100, lambda: None),
    ]:
        model.run(epochs)
        change()
        seen[model.epoch] = fingerprint(model)
    return model, seen


def test_a_run_replays_to_any_earlier_epoch(meddled):
    model, seen = meddled
    assert {epoch: fingerprint(model.replay(epoch)) for epoch in seen} == seen
    assert_frame_equal(model.replay().metrics, model.metrics)
    assert model.replay().changes == model.changes


def test_going_on_from_a_replay_drops_the_later_changes(meddled):
    earlier = meddled[0].replay(150)
    assert [(change.epoch, change.action) for change in earlier.changes] == [
        (0, "clear"),
        (100, "parameters"),
    ]
    assert (earlier.fecundity, meddled[0].replay(99).fecundity) == (0.2, 0.005)


def test_the_record_alone_repeats_a_run(meddled):
    model, _ = meddled
    Path("run.json").write_bytes(model.record.to_json())
    assert fingerprint(GaleModel.repeat("run.json")) == fingerprint(model)


def test_a_loaded_world_keeps_its_changes(meddled):
    model, seen = meddled
    model.save("world.npz")
    loaded = GaleModel.load("world.npz")
    assert fingerprint(loaded.replay(200)) == seen[200]
    model.run(100)
    loaded.run(100)
    assert_frame_equal(loaded.metrics, model.metrics)


def test_a_parameter_acts_from_the_next_epoch():
    model = GaleModel(rng=0, fecundity=0)
    model.run(50)
    model.fecundity = 1
    model.step()
    assert model.metrics.births.iloc[-1] == model.metrics.births.sum() > 0


def test_edits_show_in_the_statistics_at_once():
    model = GaleModel(rng=0)
    model.agents.do("clear")
    assert (model.diversity, model.gene_diversity, model.intelligibility) == (1, 1, 1 / 6)
    model.agents.set("brain", np.eye(6))
    assert model.intelligibility == 1
    assert np.array_equal(model.speakers, 26 * np.eye(6))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda m: m.change(fecundity=0.5, smite=-1), "smite must be a whole number from 0"),
        (lambda m: m.change(width=9), "width is fixed"),
        (lambda m: m.change(fecundty=1), "Did you mean 'fecundity'"),
        (lambda m: m.critter(99), "Critter 99 is not alive"),
        (lambda m: m.critter(1).set_weight("Fou", 0, 1), "Did you mean 'foo'"),
        (lambda m: m.critter(1).set_weight(0, 6, 1), "no idea '6'"),
        (lambda m: m.critter(1).set_weight(0, 0, np.nan), "must be numbers"),
        (lambda m: m.critter(1).set_weight(0, 0, "much"), "must be numbers"),
        (lambda m: setattr(m.critter(1), "brain", np.ones(6)), "6 words × 6 ideas"),
        (lambda m: m.replay(1), "reached epoch 0"),
        (lambda m: m.run(-1), "epochs must be"),
        (lambda m: m.run(5, every=0), "every must be"),
        (lambda m: m.run(10**9), "rows in memory"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(mistake, message):
    model = GaleModel(rng=0)
    with pytest.raises(GaleError, match=message):
        mistake(model)
    assert (model.changes, model.fecundity) == ((), 0.005)
    assert fingerprint(model) == fingerprint(GaleModel(rng=0))


def test_a_brain_cannot_be_edited_behind_the_records_back():
    with pytest.raises(ValueError, match="read-only"):
        GaleModel(rng=0).critter(1).brain[0, 0] = 1
