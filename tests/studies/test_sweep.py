import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import psutil
import pytest

from gale import GaleError, GaleModel, summarize, sweep
from gale.experiments.folders import locked
from gale.experiments.scenario import Scenario
from gale.experiments.studies.calls import finish_sweep
from gale.experiments.studies.study_folder import StudyFolder
from gale.experiments.studies.sweep import Sweep
from gale.experiments.studies.workers import Threads
from tests.studies.commands import PIPES, files_in, gale, journal_size, started

SWEEP = ["sweep", "--vary=resources_per_epoch=0,2", "--vary=learning-rate=1:100:3:log"]
LONG = [*SWEEP, "--replicates=60", "--seed=1"]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory, compiled):
    folder = tmp_path_factory.mktemp("unbroken")
    return folder, gale(*LONG, f"--out={folder}", "--workers=1").stdout


def test_gale_run_repeats_a_row_and_its_curve(unbroken):
    folder, _ = unbroken
    runs = pd.read_csv(folder / "runs.csv", engine="pyarrow")
    series = pd.read_parquet(folder / "series.parquet")
    assert runs.seed.nunique() == len(runs) == 360
    assert runs.learning_rate[::60].tolist() == [1, 10, 100] * 2
    for at in (61, 359):  # one that dies out, and one that talks
        row = runs.iloc[at]
        settings = [
            f"--set={name}={row[name]}" for name in ("resources_per_epoch", "learning_rate")
        ]
        gale("run", f"--seed={row.seed:.0f}", *settings, "--every=100", f"--out={at}")
        metrics = pd.read_csv(f"{at}/metrics.csv", engine="pyarrow")
        curve = series[series.seed == row.seed][metrics.columns].reset_index(drop=True)
        pd.testing.assert_frame_equal(curve, metrics, check_exact=True)
        pd.testing.assert_series_equal(row[metrics.columns], metrics.iloc[-1], check_names=False)
        assert row.total_births == metrics.births.sum()
        assert row.extinct == (at == 61)
    assert row.reached_epoch == metrics.epoch[metrics.recent_success >= 0.7].iloc[0]


def test_the_table_counts_the_runs_that_died_out_or_never_got_there(unbroken):
    folder, printed = unbroken
    summary = pd.read_csv(folder / "summary.csv")
    assert summary.extinct.tolist() == [60, 60, 60, 0, 0, 0]
    assert 0 < summary.reached[3] < summary.reached[5]
    last = summary.iloc[-1]
    margin = last.recent_success_high - last.recent_success_mean
    assert f"{last.recent_success_mean:.3f} ± {margin:.3f}" in printed
    assert f"{summary.reached[3]}/60" in printed
    assert "not by the end" in printed
    assert "died out" in printed


def test_luck_in_the_first_few_words_is_not_a_language():
    runs = sweep(replicates=200, epochs=400, every=1, level=0.6, seed=1, learning_rate=0, workers=1)
    assert runs.reached_epoch.count() == 0


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_the_same_command_finishes_an_interrupted_sweep_to_the_same_bytes(unbroken, how):
    folder, printed = "runs/classic-sweep-1", unbroken[1]
    with started(*LONG, "--workers=3", folder=folder) as process:
        (os.killpg if how == signal.SIGINT else os.kill)(process.pid, how)
        errors = process.communicate(timeout=20)[1]  # which waits for the workers too
    assert 10 <= journal_size(folder) < 360
    if how == signal.SIGINT:
        assert (process.returncode, errors.count("\n")) == (130, 2)
    again = gale(*LONG[:-1])  # it finds the folder, and takes the seed from there
    assert again.stdout.split("Files")[0] == printed.split("Files")[0]
    assert files_in(folder) == files_in(unbroken[0])


def test_a_different_command_is_refused_and_the_same_one_only_prints(unbroken):
    folder, printed = unbroken
    before = files_in(folder)
    assert "with replicates 60" in gale(*SWEEP, f"--out={folder}", status=2).stderr
    assert "with seed 1" in gale(*LONG[:-1], "--seed=2", f"--out={folder}", status=2).stderr
    assert "already holds results" in gale("run", f"--out={folder}", status=2).stderr
    with locked(folder):
        assert "Another gale command" in gale("resume", str(folder), status=2).stderr
    assert gale("resume", str(folder)).stdout == printed
    assert files_in(folder) == before


def test_a_mistake_writes_nothing():
    assert "width=1 is impossible" in gale("sweep", "--vary=width=35,1", status=2).stderr
    assert "workers must be" in gale("sweep", "--workers=0", status=2).stderr
    assert not list(Path().iterdir())


def test_a_failed_run_is_reported_alone_and_only_it_is_run_again(monkeypatch):
    design = Sweep.planned(Scenario(), "classic", {}, {"smite": "1,2"}, replicates=3, epochs=200)
    begin, begun, bad_seeds = GaleModel._begin, [], [design.seeds(6)[4]]

    def unreliable(model):
        begun.append(model.seed)
        if model.seed in bad_seeds:
            raise MemoryError("no room")
        begin(model)

    def finish(folder):
        return finish_sweep(StudyFolder(design, Path(folder), any_seed=False), Threads(2))

    monkeypatch.setattr(GaleModel, "_begin", unreliable)
    runs = finish("out")
    assert runs.error.dropna().to_dict() == {4: "MemoryError: no room"}
    assert summarize(runs)[["failed", "population_n"]].to_numpy().tolist() == [[0, 3], [1, 2]]
    begun.clear()
    bad_seed = bad_seeds.pop()
    mended = finish("out")
    assert begun == [bad_seed]
    assert mended.population.drop(4).tolist() == runs.population.drop(4).tolist()
    finish("clean")
    assert files_in("out") == files_in("clean")


def test_a_killed_worker_damages_no_run(unbroken):
    with started(*LONG, "--workers=2", "--out=out", folder="out") as process:
        family = psutil.Process(process.pid).children(recursive=True)
        max(family, key=lambda each: (len(each.parents()), each.pid)).kill()
        assert process.communicate()[1] == ""
    assert files_in("out") == files_in(unbroken[0])


def test_one_call_in_a_plain_script_gives_the_same_table(unbroken):
    Path("mine.py").write_text(
        "from gale import sweep\n"
        "vary = {'resources_per_epoch': [0, 2], 'learning_rate': '1:100:3:log'}\n"
        "print(sweep(vary, replicates=60, seed=1).to_csv(index=False), end='')"
    )
    result = subprocess.run([sys.executable, "mine.py"], **PIPES)
    assert (result.stdout, result.stderr) == ((unbroken[0] / "runs.csv").read_text(), "")


def test_a_finished_folder_is_mended_and_notes_in_it_are_kept():
    def again():
        with Threads(1) as workers:
            return finish_sweep(StudyFolder(design, Path("out"), any_seed=False), workers)

    design = Sweep.planned(Scenario(), "classic", {}, {"smite": "0,9"}, epochs=50, seed=1)
    again()
    Path("out/runs.csv").write_text("my notes")
    whole = files_in("out")
    Path("out/summary.csv").unlink()
    again()
    assert files_in("out") == whole

    os.truncate("out/series.parquet", 1000)
    with pytest.raises(GaleError, match=r"series\.parquet: it is damaged.*Remove it"):
        again()
    Path("out/series.parquet").unlink()
    again()
    assert files_in("out") == whole


def test_another_engines_runs_are_not_mixed_in():
    sweep(replicates=1, epochs=1, out="out", workers=1)
    record = json.loads(Path("out/sweep.json").read_text())
    Path("out/sweep.json").write_text(json.dumps(record | {"engine_version": 0}))
    with pytest.raises(GaleError, match=r"sweep\.json: it has been changed"):
        sweep(replicates=1, epochs=1, out="out")
    del record["crc32"]
    Path("out/sweep.json").write_text(json.dumps(record | {"engine_version": 0}))
    Path("out/runs.parquet").unlink()
    with pytest.raises(GaleError, match="with engine_version 0"):
        sweep(replicates=1, epochs=1, out="out")
    assert "needs engine 0" in gale("resume", "out", status=2).stderr


def test_a_cluster_that_loses_a_worker_gives_the_same_bytes(unbroken, tmp_path_factory):
    def dask(*arguments):
        elsewhere = tmp_path_factory.mktemp("machine")
        command = [sys.executable, "-m", "dask", *arguments, "--host=127.0.0.1", "--no-dashboard"]
        return subprocess.Popen(
            [*command, "--dashboard-address=127.0.0.1:0"], cwd=elsewhere, stderr=subprocess.PIPE
        )

    processes = [scheduler := dask("scheduler", "--port=0")]
    try:
        address = next(line for line in scheduler.stderr if b"Scheduler at" in line).split()[-1]
        processes += [dask("worker", address, "--nthreads=1", "--no-nanny") for _ in range(2)]
        for worker in processes[1:]:
            next(line for line in worker.stderr if b"Registered to" in line)
        cluster = f"--cluster={address.decode()}"
        with started(*LONG, cluster, "--out=out", folder="out", runs=40) as process:
            processes[1].kill()
            assert journal_size("out") < 360
            assert process.communicate()[1] == ""
        assert files_in("out") == files_in(unbroken[0])

        with started(*LONG, cluster, "--out=lost", folder="lost") as process:
            scheduler.kill()
            assert "gale resume lost" in process.communicate(timeout=60)[1]
        assert process.returncode == 1
    finally:
        for process in processes:
            process.kill()
            process.communicate()
