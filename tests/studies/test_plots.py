import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from gale.visualization.cli.main import main
from gale.visualization.control.session import Session
from gale.visualization.plots.dialects import figures_of_dialects
from gale.visualization.plots.run import figures_of_run
from gale.visualization.plots.sweep import figures_of_sweep
from PIL import Image

from gale import GaleModel, export, summarize, sweep
from gale.experiments.scenario import Scenario
from gale.experiments.studies.calls import finish_sweep
from gale.experiments.studies.study_folder import StudyFolder
from gale.experiments.studies.sweep import Sweep
from gale.experiments.studies.workers import Threads
from tests.helpers import ROOT


def plot(*arguments, status=0):
    result = CliRunner().invoke(main, ["plot", *arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def swept(vary, **options):
    design = Sweep.planned(Scenario(), "classic", {}, vary, seed=1, **options)
    finish_sweep(StudyFolder(design, Path("out"), any_seed=False), Threads(2))
    return design, pd.read_csv("out/summary.csv")


def test_a_runs_figures_show_its_tables():
    folder = ROOT / "tests/saved/exchange-1"
    figures, model = figures_of_run(Session.of_saved_run(folder).snapshot()), GaleModel.load(folder)
    epochs, population = figures["curves"].axes[2].lines[0].get_data()
    metrics = pd.read_csv(folder / "metrics.csv").set_index("epoch")
    assert population.tolist() == metrics.population[epochs].tolist()
    shares = figures["lexicon"].axes[0].collections[0].get_array()
    np.testing.assert_allclose(shares, model.speakers / model.population)


def test_a_world_is_not_drawn_with_another_runs_tables(caplog):
    for rate in (0, 10):
        model = GaleModel(rng=1, learning_rate=rate)
        model.run(50)
        export(model, f"at-{rate}")
    run = Session.of_saved_run(Path("at-0/world.npz").rename("at-10/other.npz")).snapshot()
    assert run.curves["epoch"].tolist() == [50]
    assert "are of another run" in caplog.text
    assert figures_of_run(run)["curves"].get_suptitle().endswith("learning rate 0")
    assert len(Session.of_saved_run(Path("at-10/world.npz")).snapshot().curves["epoch"]) == 51

    Path("at-10/metrics.csv").unlink()
    plot("at-10")
    assert "metrics.csv is missing" in caplog.text
    assert [path.name for path in Path("at-10/figures").iterdir()] == ["lexicon.png"]


def test_every_format_and_a_gif_are_written_and_a_users_text_stays_text():
    model = GaleModel(rng=1)
    model.run(6)
    model.change(fecundity=0.5)
    model.run(6)
    model.save("$\\bad <b>$.npz")
    formats = [f"--format={suffix}" for suffix in ("png", "svg", "PDF")]
    assert plot("$\\bad <b>$.npz", *formats, "--gif", "--out=out").count("Wrote") == 10
    drawing = Path("out/curves.svg").read_text("utf-8")
    assert "$\\bad &lt;b&gt;$, seed 1" in drawing
    assert "fecundity → 0.5" in drawing
    assert Path("out/words.pdf").read_bytes().startswith(b"%PDF")
    with Image.open("out/world.gif") as gif:
        assert gif.n_frames == 13
    assert plot("$\\bad <b>$.npz", "--format=svg", "--out=out").count("Replaced") == 3
    assert Path("out/curves.svg").read_text("utf-8") == drawing


@pytest.mark.parametrize("parameters", [{"initial_critters": 0}, {"width": 500, "height": 1}])
def test_odd_worlds_are_drawn(parameters):
    model = GaleModel(rng=1, **parameters)
    model.run(2)
    model.save("odd.npz")
    assert plot("odd.npz", "--gif", "--format=svg").count("odd-figures") == 4


def test_a_sweeps_figures_show_its_summary_and_the_runs_that_died():
    vary = {"resources_per_epoch": "0,2", "learning_rate": "0,1,10"}
    design, summary = swept(vary, replicates=4, epochs=2000)
    Path("out/runs.csv").write_text("as;a;spreadsheet;left;it")
    figures = figures_of_sweep(design, Path("out"), "recent_success")
    heat = figures["heatmap-recent_success"].axes[0]
    np.testing.assert_allclose(heat.collections[0].get_array().ravel(), summary.recent_success_mean)
    assert ["†4" in text.get_text() for text in heat.texts] == [True] * 3 + [False] * 3
    panel = figures["curves-recent_success"].axes[2]
    assert panel.lines[2].get_ydata()[-1] == pytest.approx(summary.recent_success_mean[5])
    band = panel.collections[1].get_paths()[0].vertices
    assert band[band[:, 0] == 2000, 1].max() == pytest.approx(summary.recent_success_high[5])


@pytest.mark.parametrize(
    ("vary", "count"),
    [
        ({}, 1),
        ({"initial_critters": "0"}, 3),
        ({"smite": "0:20:21", "fecundity": "0,1", "width": "9:15:7"}, 3),
    ],
)
def test_sweeps_of_any_shape_are_drawn(vary, count):
    swept(vary, replicates=1, epochs=10)
    assert plot("out", "--format=svg", "--metric=Births").count("Wrote") == count


def test_mistakes_get_messages():
    assert "no folder" in plot("nothing", status=2)
    assert "not a folder from" in plot(".", status=2)
    swept({}, replicates=1, epochs=1)
    assert "Did you mean 'diversity'" in plot("out", "--metric=divercity", status=2)
    assert "single run" in plot("out", "--gif", status=2)
    Path("out/series.parquet").write_text("spoilt")
    assert "series.parquet: it is damaged" in plot("out", status=2)
    Path("out/runs.parquet").unlink()
    assert "gale resume out" in plot("out", status=2)
    assert not Path("out/figures").exists()


def test_a_released_sweep_still_opens():
    folder = shutil.copytree(ROOT / "tests/saved/sweep-1", "sweep")
    assert plot(folder, "--format=svg").count("Wrote") == 3
    summary = summarize(
        sweep({"fecundity": [0, 0.5]}, replicates=2, epochs=300, every=100, out=folder)
    )
    pd.testing.assert_frame_equal(summary, pd.read_csv("sweep/summary.csv"))


@pytest.mark.parametrize(
    "parameters", [{"sentences": True, "resource_kinds": 5}, {"words": 9, "mutation": 0.1}, {}]
)
def test_other_vocabularies_are_drawn_with_their_words_as_text(parameters):
    model = GaleModel(rng=1, word_names="_a,$b^$,<c>,жук", **parameters)
    model.run(200)
    model.save("world.npz")
    assert plot("world.npz", "--format=svg", "--out=out").count("Wrote") == 3
    drawing = Path("out/lexicon.svg").read_text("utf-8")
    assert all(f">{name}<" in drawing for name in ("_a", "$b^$", "&lt;c&gt;", "жук"))


@pytest.mark.parametrize(
    "vary", [{"learning_rule": "smith,Offer"}, {"sentences": "no,yes", "words": "2:4:2"}]
)
def test_a_sweep_over_choices_is_drawn(vary):
    swept(vary, replicates=2, epochs=10)
    assert plot("out", "--format=svg").count("Wrote") == 3
    drawing = Path("out/figures/curves-recent_success.svg").read_text("utf-8")
    assert ">offer<" in drawing or ">true<" in drawing


@pytest.mark.parametrize("epochs", [0, 40])
def test_dialects_over_time_are_drawn_as_the_table_has_them(epochs):
    words = ["=a", *"bcdef"]
    events = json.dumps([{"epoch": 20, "strangers": 26, "words": words}])
    settings = [f"--set=events={events}", f"--set=word_names={','.join(words)}", "--seed=1"]
    CliRunner().invoke(main, ["run", f"--epochs={epochs}", "--dialects", "--out=run", *settings])
    assert plot("run", "--format=svg").count("Wrote") == 5
    drawing = Path("run/figures/dialects.svg").read_text("utf-8")
    assert (">1: =a b c d e f<" in drawing) == (">26 strangers<" in drawing) == bool(epochs)
    run = Session.of_saved_run(Path("run")).snapshot()
    stack = figures_of_dialects(run, Path("run/dialects.csv"))["dialects"].axes[0]
    shares = pd.read_csv("run/dialects.csv").query("dialect == 1").share
    assert stack.collections[0].get_paths()[0].vertices[:, 1].max() == max(shares, default=0)
