import json
import signal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from gale import GaleError, GuessingModel, analyze
from gale.guessing.population import Population
from tests.cli.test_commands import gale
from tests.helpers import fingerprint


@pytest.fixture(scope="module")
def model():
    model = GuessingModel(rng=1)
    model.run(15_000, every=1000)
    return model


def test_what_one_agent_says_the_others_parse(model):
    formula, before = "¬(a → ¬(b → (c → ¬u)))", fingerprint(model)
    said = model.say(formula)
    assert [kind.__name__ for kind in model.agent_types] == ["Speaker"]
    assert [*said.index] == [agent.unique_id for agent in model.agents] == [1, 2, 3, 4, 5]
    for sentence in (*said.sentence, said.words[1].upper()):
        assert [*model.parse(sentence).groupby("agent").formula.first()] == [formula] * 5
    assert model.parse("q").empty
    assert GuessingModel().say("a").sentence.isna().all()
    assert model.examine(50) == model.examine(50)
    assert fingerprint(model) == before


def test_stages_bring_their_own_topics():
    model = GuessingModel(
        atoms="Rain, wet", connectives=["→", "not"], stages=[16, 16, 0, 16], depth=1
    )
    for stage, sign in enumerate(["", "→", None, "("]):
        if sign is not None:
            model.run(16, every=16)
            assert model.metrics.stage_number.iloc[-1] == stage
            for game in model.latest_games:
                assert sign in game.formula if sign else game.formula in ("rain", "wet")
    assert model.stage == "mix"
    assert np.isnan(GuessingModel(connectives="and").examine().order_agreement)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"atoms": 21}, "from 2 to 20"),
        ({"atoms": "p,p"}, "there twice"),
        ({"atoms": "p,and"}, "'and' cannot be"),
        ({"connectives": "nand"}, "Did you mean 'and'"),
        ({"stages": "10,20"}, "one each for atoms, not, and, or, if, iff, brackets"),
        ({"stages": "many"}, "stages must be auto"),
    ],
)
def test_a_bad_parameter_is_named(given, message):
    with pytest.raises(GaleError, match=message):
        GuessingModel(**given)


def test_a_run_writes_its_grammars_language_and_corpus(model):
    shown = gale("run logic --seed 1 --every 1000 --out run").stdout
    assert_frame_equal(pd.read_csv("run/language.csv"), model.language)
    assert_frame_equal(pd.read_csv("run/corpus.csv"), model.corpus())
    assert all(form in shown for form in model.language.form)
    assert all(str(each) in Path("run/grammars.txt").read_text("utf-8") for each in model.grammars)
    assert analyze("run/corpus.csv") == analyze(model)
    assert analyze(model).warnings == []


def test_ctrl_c_waits_for_the_end_of_a_game(monkeypatch):
    interrupted, unbroken = GuessingModel(rng=1), GuessingModel(rng=1)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with monkeypatch.context() as patch:
        patch.setattr(Population, "_examine", lambda _: signal.raise_signal(signal.SIGINT))
        with pytest.raises(KeyboardInterrupt):
            interrupted.run(999)
    signal.signal(signal.SIGINT, usual)
    for each in (interrupted, unbroken):
        each.run(1000 - each.epoch)
    assert_frame_equal(interrupted.metrics.iloc[:, :9], unbroken.metrics.iloc[:, :9])


def test_grammars_may_not_grow_for_ever(monkeypatch):
    monkeypatch.setattr("gale.guessing.model.MAX_SIZE", 1000)
    with pytest.raises(GaleError, match="outgrown the limit"):
        GuessingModel(rng=1, stages=0).run(5000)


@pytest.mark.parametrize(
    "rule", [[0, 0, [[]]], [0, "a", []], [0, "z", ["x"]], [0, ["not", 0], ["x"]], [0, "a", [[5]]]]
)
def test_a_saved_rule_that_no_agent_could_have_is_refused(model, rule):
    model.save("world.npz")
    with np.load("world.npz") as saved:
        arrays = dict(saved)
    population = json.loads(arrays["population"].tobytes())
    population["grammars"][0].append([*rule, 0.5, 0])
    np.savez(
        "world.npz",
        **arrays | {"population": np.frombuffer(json.dumps(population).encode(), np.uint8)},
    )
    with pytest.raises(GaleError, match="damaged"):
        GuessingModel.load("world.npz")


def test_it_is_tuned_and_a_sweep_judges_only_the_mix(caplog):
    brief = "logic --epochs 1500 --replicates 2 --seed 1 --workers 1"
    gale(f"sweep {brief} --vary stages=60,300 --set depth=1 --level 0.5 --out s")
    assert "Runs with stages=300 end before epoch 2,100" in caplog.text
    assert pd.read_csv("s/runs.csv").reached_epoch.fillna(0).tolist() == [1425, 1425, 0, 0]
    gale("tune logic --epochs 40 --trials 3 --replicates 2 --seed 1 --workers 1 --out t")
    assert "inhibition" in Path("t/best.toml").read_text()


def test_resuming_keeps_an_edited_grammar_and_mends_one_that_was_cut_short():
    gale("run logic --epochs 50 --out run")
    whole = (path := Path("run/grammars.txt")).read_bytes()
    path.write_bytes(whole + b"My notes")
    assert "has been changed" in gale("resume run --epochs 9").stderr
    assert path.read_bytes().endswith(b"My notes")
    path.write_bytes(whole[:99])
    gale("resume run")
    assert path.read_bytes() == whole
