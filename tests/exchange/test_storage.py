"""Saved worlds."""

import errno
import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from gale import GaleError, GaleModel
from tests.helpers import ROOT, fingerprint

SAVED = ROOT / "tests/saved/exchange-1"


@pytest.fixture
def model():
    model = GaleModel(rng=1)
    model.run(200, every=50)
    model.save("world.npz")
    return model


def rewrite(**changed):
    with np.load("world.npz") as saved:
        arrays = dict(saved)
    arrays |= {name: change(arrays[name]) for name, change in changed.items()}
    np.savez("world.npz", **arrays)


def with_record(**fields):
    def change(record):
        return np.frombuffer(json.dumps(json.loads(record.tobytes()) | fields).encode(), np.uint8)

    return {"record": change}


def test_a_loaded_world_has_its_tables(model):
    loaded = GaleModel.load("world.npz")
    for table in ("metrics", "stats", "critters"):
        assert_frame_equal(getattr(loaded, table), getattr(model, table))


@pytest.mark.parametrize("saved", [SAVED, SAVED.with_name("exchange-2")], ids=["1", "2"])
def test_a_world_saved_in_each_format_opens_and_goes_on(saved):
    loaded, fresh = GaleModel.load(saved), GaleModel.repeat(saved / "run.json")
    loaded.run(100)
    fresh.run(100)
    assert loaded.epoch == 350
    assert fingerprint(loaded) == fingerprint(fresh)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (with_record(format_version=3, seed="new"), "format 3.*Upgrade GALE"),
        (with_record(engine_version=2), "engine 2.*Upgrade GALE"),
        (with_record(model="chess"), "'chess'"),
        (with_record(parameters={"width": 10**9}), "width must be"),
        (with_record(parameters={"width": 36}), "wrong grid"),
        (with_record(epoch=7), "damaged"),
        ({"grid": lambda grid: grid + 1000}, "damaged"),
        ({"grid": lambda grid: np.where(grid < 0, -1, grid)}, "empty cells"),
        ({"critters.x": lambda x: x + 35}, "damaged"),
        ({"critters.id": np.ones_like}, "ids"),
        ({"critters.hoard": lambda hoard: hoard - 5}, "hoards"),
        ({"critters.specialty": lambda kind: kind + 4}, "specialties"),
        (with_record(parameters={"words": 7}), "damaged"),
        ({"critters.brain": lambda brain: brain * np.nan}, "brains"),
        ({"now.population": lambda population: population + 10**12}, "population"),
        ({"rng": lambda _: np.array([os.getcwd], object)}, "pickle"),
    ],
)
def test_a_wrong_world_is_refused(model, changes, message):
    rewrite(**changes)
    with pytest.raises(GaleError, match=f"Cannot open world.npz.*{message}"):
        GaleModel.load("world.npz")


@given(st.floats(0, 1, exclude_max=True), st.integers(0, 255))
def test_a_cut_or_flipped_file_is_refused_or_read_right(share, flip):
    data = bytearray((SAVED / "world.npz").read_bytes())
    at = int(share * len(data))
    data[at] ^= flip
    Path("world.npz").write_bytes(data if flip else data[:at])
    try:
        loaded = GaleModel.load("world.npz")
    except GaleError:
        return
    assert flip
    assert fingerprint(loaded) == fingerprint(GaleModel.load(SAVED))


def test_a_missing_file_is_named():
    with pytest.raises(GaleError, match=r"Cannot open nowhere\.npz: No such file"):
        GaleModel.load("nowhere.npz")


def test_a_failed_save_leaves_the_old_file(model, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "disk full")

    model.run(10)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"disk full: 'world\.npz'"):
        model.save("world.npz")
    assert os.listdir() == ["world.npz"]  # noqa: PTH208
    assert GaleModel.load("world.npz").epoch == 200
