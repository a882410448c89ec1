import os
import signal
from pathlib import Path

import pandas as pd
import pytest

from gale import GaleError
from gale.experiments.scenario import Scenario
from gale.experiments.studies.tuning import Tuning, shortfalls
from tests.studies.commands import files_in, gale, started

TUNE = [
    *("tune", "--vary=fecundity=0.0001:0.5:log", "--vary=learning_rate=0:20", "--set=smite=90"),
    *("--require=births>=150", "--epochs=2500", "--trials=24", "--replicates=6", "--seed=1"),
]


@pytest.fixture(scope="module")
def tuned(tmp_path_factory, compiled):
    folder = tmp_path_factory.mktemp("tuned")
    return folder, gale(*TUNE, f"--out={folder}", "--workers=1").stdout


def test_the_winner_meets_the_bound_on_fresh_seeds_and_is_a_scenario(tuned):
    folder, printed = tuned
    runs, trials = pd.read_csv(folder / "runs.csv"), pd.read_csv(folder / "trials.csv")
    assert runs.seed.is_unique
    winner, defaults = (runs[runs.stage == stage] for stage in ("winner", "defaults"))
    assert len(winner) == len(defaults) == 60
    assert winner.total_births.mean() >= 150 > defaults.total_births.mean()
    fit = trials[(trials.stage == "search") & (trials.meets_bounds == 1)]
    assert winner.recent_success.mean() > fit.recent_success_mean.quantile(0.25)
    assert f"{winner.recent_success.mean():.3f} ±" in printed
    assert "The defaults miss total_births >= 150." in printed

    row = winner.iloc[0]
    gale("run", str(folder / "best.toml"), f"--seed={row.seed}", "--out=again")
    assert pd.read_csv("again/metrics.csv").births.sum() == row.total_births
    assert Scenario.load(str(folder / "best.toml")).checked({}).smite == 90


def test_an_interrupted_search_on_other_workers_ends_the_same(tuned):
    with started(*TUNE, "--out=out", "--workers=2", folder="out", runs=50) as process:
        os.killpg(process.pid, signal.SIGINT)
        assert "gale resume out" in process.communicate()[1]
    gale("resume", "out")
    assert files_in("out") == files_in(tuned[0])
    for name in Tuning.reports:
        Path("out", name).unlink()
    assert gale("resume", "out").stdout.split("Watch")[0] == tuned[1].split("Watch")[0]
    assert files_in("out") == files_in(tuned[0])
    assert "search.svg" in gale("plot", "out", "--format=svg").stdout


def test_minimising_finds_a_known_answer():
    options = ["--epochs=1", "--trials=16", "--replicates=2", "--workers=1", "--out=out"]
    search = ["--vary=initial_critters=1:20", "--minimize=population", "--require=moves>=0"]
    assert "beats the defaults" in gale("tune", *search, *options, "--seed=1").stdout
    trials = pd.read_csv("out/trials.csv")
    assert (
        Scenario.load("out/best.toml").checked({}).initial_critters == trials.initial_critters.min()
    )


def test_with_no_setting_in_bounds_there_is_no_winner():
    options = ["--epochs=100", "--trials=4", "--replicates=2", "--workers=1", "--out=out"]
    assert (
        "total_births >= 1e+06" in gale("tune", "--require=births>=1e6", *options, status=1).stdout
    )
    assert not Path("out/best.toml").exists()


def planned(vary=None, metric="recent_success", require=()):
    vary = vary or {"smite": "0:9"}
    return Tuning.planned(Scenario(), "classic", {}, vary, (metric, True), require)


def test_runs_that_die_out_or_lack_a_figure_count_against_a_setting():
    runs = pd.DataFrame({"diversity": [1, None], "reached_epoch": [8, None], "extinct": [0, 1]})
    runs["error"] = None
    assert shortfalls(planned(metric="diversity"), runs) == [0.5, 0.5]
    assert shortfalls(planned(metric="reached_epoch", require=["extinct<=1"]), runs) == [0, -0.5]
    assert planned().values(runs, "reached_epoch").tolist() == [8, 10_000]


@pytest.mark.parametrize(("bound", "is_met"), [(">=0", 1), (">0", 0), ("<=0", 1), ("<0", 0)])
def test_a_strict_bound_is_not_met_by_its_limit(bound, is_met):
    runs = pd.DataFrame({"recent_success": [1], "total_births": [0], "extinct": [0], "error": None})
    assert (max(shortfalls(planned(require=["births" + bound]), runs)) <= 0) == is_met


def test_a_search_warns_of_an_event_that_undoes_it(caplog):
    scenario = Scenario(parameters={"events": [{"epoch": 1, "set": {"smite": 0}}]})
    Tuning.planned(scenario, "mine", {}, {"smite": "0:9"}, ("recent_success", True), ())
    assert "An event sets smite" in caplog.text


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"metric": "sucess"}, "Did you mean 'success'"),
        ({"require": ["births"]}, "in quotes"),
        ({"require": ["births>=nan"]}, "in quotes"),
        ({"vary": {"fecundity": "0:1:5"}}, "LOW:HIGH or"),
        ({"vary": {"width": "1:50"}}, "width=1 is impossible"),
    ],
)
def test_a_bad_search_is_refused_as_it_is_planned(given, message):
    with pytest.raises(GaleError, match=message):
        planned(**given)
