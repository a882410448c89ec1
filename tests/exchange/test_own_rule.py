"""A learning rule of the user's own."""

import json
import random
from pathlib import Path
from types import ModuleType

import numba
import numpy as np
import pytest

from gale import GaleError, GaleModel, sweep
from gale.experiments.run_folder import RunFolder
from gale.functions import OwnFunction
from gale.record import Plan
from tests.cli.test_commands import gale
from tests.helpers import fingerprint, tables_in
from tests.studies.commands import files_in


def as_in_1993(brain, word, meant, heard, speaking, rate):
    if heard == meant:
        brain[word, :] -= rate
        brain[:, meant] -= rate
        brain[word, meant] += 3 * rate
    else:
        brain[word, meant if speaking else heard] -= rate


def ran(model, epochs=1000):
    model.run(epochs, every=100)
    return model


@pytest.mark.parametrize("parameters", [{}, {"sentences": True, "words": 5, "mishearing": 0.1}])
def test_the_classic_rule_written_by_a_user_gives_the_classic_history(parameters):
    own = ran(GaleModel(rng=1, learning_rule=as_in_1993, **parameters))
    assert fingerprint(own) == fingerprint(ran(GaleModel(rng=1, **parameters)))
    assert fingerprint(ran(own.copy(), 50)) == fingerprint(ran(own.replay(500), 550))


def test_a_saved_run_can_be_read_without_its_rule_and_goes_on_only_with_it():
    model = GaleModel(rng=1, learning_rule=as_in_1993)
    with RunFolder.create(Path("run"), model, Plan(epochs=250, every=100), "mine") as run:
        run.finish()
    label = json.loads(Path("run/run.json").read_text())["parameters"]["learning_rule"]
    assert label == model.learning_rule == OwnFunction.of(as_in_1993)
    assert label.startswith("as_in_1993#")

    bare, tables = GaleModel.load("run"), tables_in("run")
    assert bare.speakers.equals(model.speakers)
    for going_on in (bare.step, bare.replay):
        with pytest.raises(GaleError, match=f"{label}, and it cannot go on without it"):
            going_on()
    refusal = gale("resume run --epochs 10")
    assert (refusal.exit_code, label in refusal.stderr, tables_in("run")) == (2, True, tables)
    with pytest.raises(GaleError, match=f"made with {label}, and this function is ran#"):
        GaleModel.load("run", learning_rule=ran)

    expected = fingerprint(ran(model))
    assert fingerprint(ran(GaleModel.load("run", learning_rule=as_in_1993))) == expected
    assert fingerprint(ran(GaleModel.repeat("run", learning_rule=as_in_1993))) == expected


def with_gain(gain):
    @numba.njit
    def scaled(rate):
        return gain[0] * rate

    def rule(brain, word, meant, heard, speaking, rate):
        brain[word, meant] += scaled(rate)

    return rule


def test_the_hash_follows_the_code_and_what_it_reads_but_not_comments():
    labels = [OwnFunction.of(with_gain(np.array([gain]))) for gain in (1.0, 1.0, 2.0)]
    assert labels[0] == labels[1] != labels[2]

    def typed(body):
        exec(f"def rule(brain, word, meant, heard, speaking, rate):\n {body}", scope := {})
        return OwnFunction.of(scope["rule"])

    assert typed("brain[0] += 1") == typed("brain[ 0 ] += 1  # more") != typed("brain[0] += 2")


@pytest.mark.parametrize(
    "change", ["helper()", "config.GAIN", "(lambda: GAIN)()", "[GAIN * n for n in range(2)][1]"]
)
def test_a_changed_value_is_a_new_rule_however_it_is_read(change):
    notebook = {"numba": numba, "config": ModuleType("config"), "__name__": "__main__"}
    exec("@numba.njit\ndef helper(): return GAIN", notebook)
    exec(
        f"def rule(brain, word, meant, heard, speaking, rate): brain[word, meant] += {change}",
        notebook,
    )
    models = []
    for gain in (1.0, 0.0):
        notebook["GAIN"] = notebook["config"].GAIN = gain
        models.append(ran(GaleModel(rng=1, learning_rule=notebook["rule"]), 200))
    assert models[0].learning_rule != models[1].learning_rule
    assert fingerprint(models[1]) == fingerprint(ran(GaleModel(rng=1, learning_rate=0), 200))


def test_a_variable_that_shares_an_attributes_name_is_not_read():
    exec("def rule(brain): brain -= brain.mean()", notebook := {})
    before = OwnFunction.of(notebook["rule"])
    notebook["mean"] = 3
    assert OwnFunction.of(notebook["rule"]) == before


def too_short(brain, word): ...


def not_for_numba(brain, word, meant, heard, speaking, rate):
    json.dumps(word)


def by_luck(brain, word, meant, heard, speaking, rate):
    brain[word, meant] += np.random.rand()


@numba.njit
def noise():
    return random.gauss(0, 1)


def by_a_helpers_luck(brain, word, meant, heard, speaking, rate):
    brain[word, meant] += noise()


def not_in_place(brain, word, meant, heard, speaking, rate):
    return brain * 0.9


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (too_short, r"def too_short\(brain, word, meant, heard, speaking, rate\)"),
        (not_for_numba, "Numba cannot compile not_for_numba"),
        (by_luck, "a seed would not repeat"),
        (by_a_helpers_luck, "a seed would not repeat"),
        (not_in_place, "must return nothing"),
        (lambda *_: None, "written with def"),
    ],
)
def test_an_unfit_function_is_refused(rule, message):
    with pytest.raises(GaleError, match=message):
        GaleModel(learning_rule=rule)
    with pytest.raises(GaleError, match=message):
        sweep(learning_rule=rule)


def out_of_bounds(brain, word, meant, heard, speaking, rate):
    brain[word + 6, meant] = 1


def overflowing(brain, word, meant, heard, speaking, rate):
    brain[word, meant] *= 1e300


@pytest.mark.parametrize(
    ("rule", "cause"), [(out_of_bounds, "out of bounds"), (overflowing, "a weight is not a number")]
)
def test_a_rule_that_fails_stops_the_world_and_spoils_no_file(rule, cause):
    model = GaleModel(rng=1, learning_rule=rule)
    for attempt in (lambda: ran(model), model.step, lambda: model.save("world.npz")):
        with pytest.raises(GaleError, match=f"{rule.__name__} failed in .* epoch .*{cause}"):
            attempt()
    assert not Path("world.npz").exists()


def test_a_function_cannot_be_brought_in_midway():
    with pytest.raises(GaleError, match="only from the start"):
        GaleModel().change(learning_rule=as_in_1993)


def test_a_sweep_takes_a_rule_to_its_workers():
    runs = sweep(
        {"learning_rule": ["smith", as_in_1993]}, replicates=1, epochs=900, workers=1, out="out"
    )
    assert runs.learning_rule.tolist() == ["smith", OwnFunction.of(as_in_1993)]
    assert runs.recent_success[1] == ran(GaleModel(rng=runs.seed[1]), 900).recent_success

    Path("out/series.parquet").unlink()
    before = files_in("out")
    assert "Only Python can run this" in gale("resume out").stderr
    assert files_in("out") == before
