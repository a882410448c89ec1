import json
import shutil
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from gale import GaleError, GaleModel
from gale.exchange import classic_files, export
from gale.experiments import run_folder
from gale.experiments.run_folder import RunFolder
from gale.record import Plan
from tests.helpers import ROOT, fingerprint, tables_in

EVERYTHING = {"critter_stats": True, "conversations": True, "classic_files": True}


def model_of(epochs=0, every=1):
    model = GaleModel(rng=7, fecundity=0.05, child_lifespan=30)
    return model, model.watch(epochs, every)


def write(folder, **plan):
    with RunFolder.create(Path(folder), model_of()[0], Plan(**plan), "test") as run:
        run.finish()
    return Path(folder)


def resume(folder, epochs=None):
    with RunFolder.reopen(Path(folder), epochs) as run:
        run.finish()


def test_the_tables_have_the_documented_columns():
    folder = write("run", epochs=3)
    assert {path.name for path in folder.iterdir()} == {
        "run.json",
        "metrics.csv",
        "stats.csv",
        "world.npz",
    }
    header, first_row, *_ = (folder / "metrics.csv").read_text().splitlines()
    assert header == (
        "epoch,population,moves,meetings,utterances,understood,trades,widgets,births,deaths,"
        "success,recent_success,intelligibility,diversity,gene_diversity,mean_lifespan,mean_hoard,"
        "resources,gene_intelligibility"
    )
    assert first_row.startswith("0,26,0,0,0,0,0,0,0,0,,,0.")
    columns = pd.read_csv(folder / "stats.csv").columns
    assert len(columns) == 110
    assert {number: columns[number - 1] for number in (2, 3, 4, 9, 39, 75, 110)} == {
        2: "diversity",
        3: "used_foo_dot_comma",
        4: "used_foo_dot_bar",
        9: "used_bar_dot_comma",
        39: "understood_foo_dot_comma",
        75: "speakers_foo_dot_comma",
        110: "speakers_flugblogs_bar_comma",
    }


@pytest.mark.parametrize(("epochs", "every"), [(0, 1), (9000, 1), (250, 100), (5, 100)])
def test_the_files_equal_the_models_frames(epochs, every):
    folder, (model, _) = write("run", epochs=epochs, every=every), model_of(epochs, every)
    assert_frame_equal(pd.read_csv(folder / "metrics.csv"), model.metrics, rtol=1e-14)
    assert_frame_equal(pd.read_csv(folder / "stats.csv"), model.stats, rtol=1e-14)
    assert fingerprint(GaleModel.load(folder)) == fingerprint(model)
    assert fingerprint(GaleModel.repeat(folder / "run.json")) == fingerprint(model)


def test_critters_and_conversations_equal_the_agents_and_their_meetings():
    folder, (model, meetings) = (
        write("run", epochs=250, every=100, **EVERYTHING),
        model_of(250, 100),
    )
    critters = pd.read_csv(folder / "critters.csv")
    assert critters.groupby("epoch").size().tolist() == model.metrics.population.tolist()
    last = critters[critters.epoch == 250]
    for row, critter in zip(last.to_dict("records"), model.agents, strict=True):
        parents = tuple(row[each] for each in ("parent_1", "parent_2") if pd.notna(row[each]))
        assert (row["id"], parents) == (critter.unique_id, critter.parents)
        assert ((row["x"], row["y"]), row["lifespan"]) == (critter.pos, critter.lifespan)
        assert {idea: row[f"trades_{idea}"] for idea in critter.trades} == critter.trades
        assert {idea: row[f"word_{idea}"] for idea in critter.words} == critter.words
        assert {w: row[f"meaning_{w.lower()}"] for w in critter.meanings} == critter.meanings
    assert list(pd.read_csv(folder / "conversations.csv").itertuples(index=False, name=None)) == [
        (m.epoch, u.speaker, u.hearer, u.round, u.word, u.meant, u.heard, bool(m.trade), u.word)
        for m in meetings
        for u in m.utterances
    ]


def test_the_classic_files_have_the_originals_columns():
    folder, (model, _) = write("run", epochs=200, every=100, **EVERYTHING), model_of(200, 100)
    assert np.array_equal(np.loadtxt(folder / "stats"), model.stats)
    me = model.critter(3)
    expected = [200, me.lifespan, me.meetings, *me.trades.values()]
    for other in model.agents.select(lambda critter: critter is not me):
        dx, dy = (abs(mine - theirs) for mine, theirs in zip(me.pos, other.pos, strict=True))
        same = len((me.words | me.meanings).items() & (other.words | other.meanings).items())
        expected += [min(dx, 35 - dx) + min(dy, 15 - dy), 1 + 12 - same]
    lines = (folder / "critter3.stats").read_text().splitlines()
    assert len(lines) == 3
    assert [int(number) for number in lines[-1].split()] == expected


def test_a_population_that_outgrows_the_classic_files_only_leaves_gaps_in_them(monkeypatch, caplog):
    monkeypatch.setattr(classic_files, "MAX_POPULATION", 27)
    rows = pd.read_csv(write("run", epochs=500, classic_files=True) / "metrics.csv")
    lines = Path("run/critter1.stats").read_text().splitlines()
    assert len(lines) < len(rows) == len(np.loadtxt("run/stats")) == 501
    assert [int(line.split()[0]) for line in lines] == rows.epoch[rows.population <= 27].tolist()
    assert "outgrown the limit" in caplog.text


def test_a_longer_run_in_parts_is_the_unbroken_one():
    write("parts", epochs=130, every=50, **EVERYTHING)
    for more in (None, 0, 20, 45, 65):
        resume("parts", more)
    whole = write("whole", epochs=260, every=50, **EVERYTHING)
    assert tables_in("parts") == tables_in(whole)
    assert Path("parts/run.json").read_text() == (whole / "run.json").read_text()


def test_a_kill_at_any_write_is_mended_by_resuming(monkeypatch):
    """Copy the folder as it is before each write, rename and cut, as a kill would leave it."""
    plan, copies = (
        {"epochs": 50, "every": 20, "conversations": True, "critter_stats": True},
        count(),
    )

    def copying(method):
        def copy_first(path, *arguments, **keywords):
            if Path("run/run.json").exists():
                shutil.copytree("run", f"copies/{next(copies)}")
            return method(path, *arguments, **keywords)

        return copy_first

    with monkeypatch.context() as patch:
        patch.setattr(run_folder, "SECONDS_BETWEEN_SAVES", 0)
        patch.setattr(run_folder, "RUNNING_PER_SAVING", 0)
        patch.setattr(export, "PAIRS_PER_BATCH", 1)
        patch.setattr(export, "LEAST_ROWS_PER_BATCH", 1)
        for method in ("open", "replace", "unlink"):
            patch.setattr(Path, method, copying(getattr(Path, method)))
        write("run", **plan)
    assert next(copies) > 40
    for copy in Path("copies").iterdir():
        resume(copy)
        assert tables_in(copy) == tables_in("run")


def test_a_folder_saved_in_the_first_format_resumes():
    shutil.copytree(ROOT / "tests/saved/exchange-1", "old")
    resume("old", 50)
    model = GaleModel(rng=1993)
    model.run(300, every=100)
    assert_frame_equal(
        pd.read_csv("old/metrics.csv"), model.metrics.drop(columns="gene_intelligibility")
    )
    assert_frame_equal(pd.read_csv("old/stats.csv"), model.stats)


def test_a_change_made_in_python_carries_into_the_resumed_run():
    model = GaleModel.load(write("run", epochs=100))
    model.fecundity = 0
    model.save("run/world.npz")
    resume("run", 200)
    assert pd.read_csv("run/metrics.csv").births[101:].sum() == 0
    changes = json.loads(Path("run/run.json").read_text())["changes"]
    assert changes == [{"epoch": 100, "action": "parameters", "details": {"fecundity": 0}}]


def add_a_note(folder):
    with (folder / "metrics.csv").open("a") as file:
        file.write("mean,27.5\n")


def run_on_in_python(folder):
    model = GaleModel.load(folder)
    model.step()
    model.save(folder / "world.npz")


def resave_as_a_spreadsheet(folder):
    table = folder / "metrics.csv"
    table.write_bytes(table.read_bytes().replace(b"\n", b"\r\n"))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (resave_as_a_spreadsheet, "metrics.csv has been changed"),
        (add_a_note, "metrics.csv has been added to"),
        (lambda folder: (folder / "stats.csv").unlink(), "stats.csv has been removed"),
        (lambda folder: (folder / "world.npz").unlink(), "world.npz is missing"),
        (lambda folder: (folder / "world.npz").write_bytes(b"PK"), "world.npz: it is damaged"),
        (run_on_in_python, "run from Python"),
    ],
)
def test_a_folder_that_cannot_go_on_is_left_as_it_is(damage, message):
    folder = write("run", epochs=50)
    damage(folder)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(GaleError, match=message):
        resume(folder, 10)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_users_own_files_are_left_alone():
    Path("run").mkdir()
    Path("run/critters.csv").write_text("mine")
    with pytest.raises(GaleError, match=r"already holds results \(critters.csv\)"):
        write("run", epochs=5, critter_stats=True)
    resume(write("run", epochs=5), 5)
    assert Path("run/critters.csv").read_text() == "mine"
