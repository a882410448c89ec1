"""What every game must do, through the commands that they share."""

import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from gale import GaleError, SignallingModel, analyze
from gale.experiments.findings import SIGNALLING
from gale.experiments.replication import judged
from gale.experiments.scenario import Scenario
from gale.games import GAMES, load_run
from tests.cli.test_commands import gale
from tests.helpers import GALE, ROOT, fingerprint, tables_in

CASES = {
    "exchange": ("classic", {}),
    "signalling": ("lewis", {}),
    "guessing": ("logic", {"stages": 60}),
    "inventors": ("lewis", {"invention": 1, "pairs": 3, "turnover": 0.01}),
    "bayesians": ("lewis", {"learner": "bayesian", "senders": 2}),
    "parts": ("compositional", {"distractors": 3, "variable_length": True, "symbol_cost": 0.1}),
}
each_case = pytest.mark.parametrize(("scenario", "given"), CASES.values(), ids=CASES)


def test_every_game_is_among_the_cases():
    assert GAMES.keys() <= CASES.keys()


@each_case
def test_a_seed_has_one_history_however_it_is_run(scenario, given):
    stepped, run = (Scenario.load(scenario).build(7, **given) for _ in range(2))
    for _ in range(1200):
        stepped.step()
    run.run(500, every=7)
    run.corpus()
    run.save("world.npz")
    run = load_run(Path("world.npz"))
    run.run(700, every=600)
    for model in (stepped, run):
        model.change(learning_rate=0.5)
        model.run(50)
    assert fingerprint(stepped) == fingerprint(run) == fingerprint(run.replay())
    assert stepped.recent_success == run.recent_success
    assert stepped.metrics[list(run.counts)].sum().equals(run.metrics[list(run.counts)].sum())


@each_case
def test_it_runs_resumes_is_plotted_and_is_analyzed(scenario, given):
    options = f"{scenario} --seed 3 --every 7 " + " ".join(
        f"--set {k}={v}" for k, v in given.items()
    )
    gale(f"run {options} --epochs 500 --out whole")
    gale(f"run {options} --epochs 200 --out parts")
    gale("resume parts --epochs 300")
    assert tables_in("parts") == tables_in("whole")
    again = type(model := load_run(Path("whole"))).repeat("whole", every=7)
    assert_frame_equal(pd.read_csv("whole/metrics.csv"), again.metrics)
    assert analyze("whole") == analyze(model) == analyze(again.corpus())
    assert "curves.svg" in gale("plot whole --format svg").stdout


def test_a_signalling_game_is_swept_and_tuned_like_any_other():
    shown = gale(
        "sweep lewis --vary signals=1,3 --replicates 5 --seed 1 --workers 1 --out s"
    ).stdout
    runs = pd.read_csv("s/runs.csv")
    assert shown.splitlines()[5].split()[-3:] == ["0", "0", "5"]  # one signal can only pool
    model = Scenario.load("lewis").build(runs.seed.iloc[-1])
    model.run(10_000, every=10_000)
    assert runs.expected_success.iloc[-1] == pytest.approx(model.expected_success)
    assert len(pd.read_csv("s/summary.csv")) == 2
    assert gale("plot s --format svg").exit_code == 0
    gale("tune lewis --trials 4 --replicates 3 --seed 1 --workers 1 --out t")
    assert {"learning_rate", "forgetting"} < Scenario.load("t/best.toml").parameters.keys()


def test_gale_run_prints_the_learnt_code():
    shown = gale("run lewis --seed 1 --set signals=2 --out run").stdout
    code = SignallingModel.load("run").code
    lines = [line.split() for line in shown.splitlines()[4:7]]
    assert [(line[0], line[1], line[3]) for line in lines] == [
        *code.table[["message", "act"]].itertuples(name=None)
    ]
    ((message, states),) = code.homonyms.items()
    assert f"Partial pooling. {message} means {' or '.join(states)}." in shown
    assert "only for the exchange world" in gale("run lewis --critter-stats").stderr


@pytest.mark.parametrize("name", ["signalling-2", "guessing-2"])
def test_a_saved_game_opens_and_goes_on(name):
    loaded = load_run(saved := ROOT / "tests/saved" / name)
    fresh = type(loaded).repeat(saved / "run.json")
    for model in (loaded, fresh):
        model.run(100)
    assert fingerprint(loaded) == fingerprint(fresh)


@pytest.mark.parametrize(
    "name", ["now.signals", "now.recent_at", "lineup", "plays.state", "senders.weights"]
)
def test_a_damaged_signalling_game_is_refused(name):
    SignallingModel(rng=1).save("world.npz")
    with np.load("world.npz") as saved:
        arrays = dict(saved)
    np.savez("world.npz", **arrays | {name: arrays[name] - 5})
    with pytest.raises(GaleError, match="damaged"):
        SignallingModel.load("world.npz")


def test_the_quick_replication_agrees_with_every_known_figure():
    result = subprocess.run(
        [GALE, "replicate", "--quick", "--seed=0"], capture_output=True, text=True
    )
    assert (result.returncode, result.stdout.count("agrees")) == (0, 33), result.stdout
    assert "could not be opened" in " ".join(result.stdout.split())


def test_a_replication_can_disagree():
    (finding,) = SIGNALLING.experiments[1].findings
    for failures, agrees in [(9, True), (30, False)]:
        runs = pd.DataFrame({"cumulative_success": [0.6] * failures + [1] * (100 - failures)})
        assert judged(finding, runs, 1000).agrees == agrees
