import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from gale.visualization.cli.main import main

from gale import GaleError, GaleModel, export, from_scenario
from gale.exchange.parameters import Parameters
from gale.experiments.run_folder import RunFolder
from gale.experiments.scenario import shipped
from gale.record import Plan
from tests.helpers import tables_in


def gale(command, *more):
    return CliRunner().invoke(main, [*command.split(), *more], catch_exceptions=False)


def words_of(text):
    return " ".join(text.split())


def test_run_alone_works_twice_and_shows_the_language():
    first, second = gale("run"), gale("run")
    assert (first.exit_code, first.stderr, second.exit_code) == (0, "", 0)
    assert "Files in runs/classic-2" in second.stdout.replace("\\", "/")
    model, shown = GaleModel.load("runs/classic-1"), words_of(first.stdout)
    assert f"classic, seed {model.seed}, epoch 10,000" in shown
    speakers = model.speakers.bar_dot
    assert (
        f"give bar, want dot {speakers.idxmax()} {speakers.max() / model.population:.0%}" in shown
    )
    assert f"Success {model.recent_success:.0%}" in shown
    assert f"Diversity {model.diversity:.1f}" in shown
    births = pd.read_csv("runs/classic-1/metrics.csv").births.sum()
    assert f"Population {model.population} 26 founders, {births} born" in shown
    assert "\x1b" not in first.stdout


def test_the_command_line_overrides_the_scenario():
    Path("mine.toml").write_text("epochs = 5\n[parameters]\nsmite = 1\nfecundity = 1\nwidth = 20")
    gale("run mine.toml --epochs 1e1 --seed 4 --set Smite=2 --fecundity 0 --learning-rate .5")
    record = json.loads(Path("runs/mine-1/run.json").read_text())
    assert (record["seed"], record["epoch"]) == (4, 10)
    expected = Parameters(smite=2, fecundity=0, width=20, learning_rate=0.5)
    assert record["parameters"] == expected.model_dump(mode="json")


@pytest.mark.parametrize(
    ("options", "report"),
    [
        ("--set initial_lifespan=9 --set widget_lifespan=0", "The last critter died in epoch 9"),
        ("--set initial_critters=0", "Nobody ever lived"),
        ("--set initial_critters=1", "it takes two critters"),
        ("--set width=1 --set height=1 --set initial_critters=1 --set smite=0", "grid is full"),
        ("--set initial_critters=525", "grid is full"),
        ("--set initial_resources=0 --set resources_per_epoch=0", "nobody spoke"),
    ],
)
def test_unusual_ends_are_ordinary(options, report):
    files = "--critter-stats --conversations --classic-files"
    result = gale(f"run --seed 0 --epochs 50 --every 7 --out run {files} {options}")
    assert (result.exit_code, result.stderr) == (0, "")
    assert report in words_of(result.stdout)
    assert "nan" not in result.stdout + Path("run/metrics.csv").read_text().lower()
    tables = tables_in("run")
    assert gale("resume run").stdout == result.stdout
    assert tables_in("run") == tables


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run clasic", "There is no scenario 'clasic'. Did you mean 'classic'?"),
        ("run nowhere/mine.toml", "There is no file 'nowhere/mine.toml'"),
        ("run --fecundity 2", "fecundity must be a number from 0 to 1, not '2'."),
        ("run --set lerning_rate=1", "Did you mean 'learning_rate'?"),
        ("run --set width", "--set takes NAME=VALUE"),
        ("run --set fecundity=0 --fecundity 1", "fecundity is given twice"),
        ("run --set width=60000 --set height=60000", "at most 50,000,000"),
        ("run --epochs -1", "epochs must be a whole number from 0"),
        ("run --every 0", "every must be a whole number from 1"),
        ("run --seed one", "seed must be a whole number"),
        ("run dialects --classic-files", "--classic-files allows 1,000 critters"),
        ("run --epochs 1e7 --classic-files", "critters² × rows up to 500,000,000"),
        ("resume nowhere", "nowhere is not a run folder"),
        ("scenarios no-birth", "Did you mean 'no-births'?"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(command, message):
    result = gale(command)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
    assert list(Path().iterdir()) == []


def test_results_are_never_overwritten():
    gale("run --epochs 5 --out run")
    tables = tables_in("run")
    result = gale("run --epochs 9 --out run")
    assert result.exit_code == 2
    assert "already holds results" in result.stderr
    assert tables_in("run") == tables
    assert gale("run --out run/run.json").exit_code == 2


def test_a_printed_scenario_runs_as_the_shipped_one():
    assert all(name in gale("scenarios").stdout for name in shipped())
    Path("copy.toml").write_bytes(gale("scenarios stark-fist").stdout_bytes)
    gale("run copy.toml --seed 1 --epochs 99 --out copy")
    gale("run Stark_Fist --seed 1 --epochs 99 --out shipped")
    assert tables_in("copy") == tables_in("shipped")


def test_a_users_names_stay_text():
    Path("[red]:smile:\x1b[2J.toml").write_text("epochs = 1")
    result = gale("run", "[red]:smile:\x1b[2J.toml")
    assert result.stdout.startswith("[red]:smile:?[2J, seed")
    assert "_red_smile_2J-1" in result.stdout
    assert "\x1b" not in result.stdout
    assert "gone?[2J" in gale("resume", "gone\x1b[2J").stderr


def test_help_lists_the_parameters():
    shown = words_of(gale("run --help").stdout)
    assert all(field.description in shown for field in Parameters.model_fields.values())


@pytest.mark.parametrize("arguments", [["--help"], ["scenarios"], ["run", "--fecundity", "2"]])
def test_help_and_mistakes_wait_for_no_heavy_import(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "gale.visualization.cli", *arguments]
    log = subprocess.run(command, capture_output=True, text=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "numba", "mesa", "pandas", "polars"}


def test_resuming_with_a_parameter_is_a_change_from_there_on():
    gale("run --seed 1 --epochs 300 --out run")
    assert "with --epochs" in gale("resume run --learning-rate 9").stderr
    assert "fixed once" in gale("resume run --epochs 200 --set width=9").stderr
    gale("resume run --epochs 200 --learning-rate 9")
    model = from_scenario("classic", rng=1)
    model.run(300)
    model.change(learning_rate=9)
    model.run(200)
    with pytest.raises(GaleError, match="ends at the model's epoch"):
        export(model, "from-python", epochs=9)
    export(model, "from-python")
    assert tables_in("run") == tables_in("from-python")


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("plot run.zip", "Unzip run.zip first"),
        ("run .", "use gale resume"),
        ("run --set states=3", 'model = "signalling"'),
    ],
)
def test_a_likely_slip_gets_advice(command, advice):
    assert advice in gale(command).stderr


def test_what_would_mislead_gets_a_warning(caplog):
    Path("mine.toml").write_text("epochs = 20\n[[events]]\nepoch = 9\nset = { fecundity = 0 }")
    gale("sweep mine.toml --vary fecundity=0,1 --replicates 1 --workers 1")
    assert "An event sets fecundity" in caplog.text
    with RunFolder.create(Path("run"), from_scenario("classic"), Plan(epochs=99), "classic") as run:
        run._save()
    gale("analyze run")
    assert "last saved at epoch 0 of 99" in caplog.text
