"""Links, uploads and the memory that they may take."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from gale.visualization.control.controller import Controller
from gale.visualization.control.session import Session
from gale.visualization.web import uploads
from gale.visualization.web.budget import Budget, bytes_for
from gale.visualization.web.links import Recipe, link_to
from gale.visualization.web.strokes import Stroke
from hypothesis import given
from hypothesis import strategies as st

from gale import GaleError, GaleModel
from gale.experiments.timeline import Timeline
from tests.helpers import ROOT, fingerprint


def followed(query):
    recipe = Recipe.of_link(query)
    session = recipe.session()
    while session.model.epoch < recipe.epoch:
        session.advance(recipe.epoch)
    return session


def test_a_link_repeats_every_kind_of_change():
    model = GaleModel(rng=2**100, width=9, height=5, learning_rate=0.1)
    model.critter(2).set_weight("Foo", "dot_bar", 1 / 3)
    model.run(50)
    model.change(fecundity=0.3, smite=7)
    model.critter(5).clear()
    model.run(50)
    model.critter(6).remove()
    again = followed(link_to(Session.of(Timeline(model), "mine & yours").snapshot()))
    assert again.scenario == "mine & yours"
    assert again.model.record == model.record
    assert fingerprint(again.model) == fingerprint(model)


def test_a_link_holds_a_whole_brain_typed_by_hand_but_not_endless_edits():
    model = GaleModel(rng=1)
    for weight in range(36):
        model.critter(1).set_weight(*divmod(weight, 6), weight)
    again = followed(
        link_to(Session.of(Timeline(model), "classic").snapshot()) + "&utm_source=mail"
    )
    assert fingerprint(again.model) == fingerprint(model)
    for weight in range(60):
        model.critter(1 + weight % 2).set_weight(0, 0, weight)
    assert link_to(Session.of(Timeline(model), "classic").snapshot()) is None


def test_a_link_keeps_the_changes_that_its_replay_has_yet_to_make():
    session = followed('seed=1&changes=[[900,"parameters",{"smite":5}]]&epoch=10')
    assert Recipe.of_link(link_to(session.snapshot())).changes[0].epoch == 900


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("scenario=mine.toml", "There is no scenario 'mine.toml'"),
        ("seed=1&SEED=2", "given twice"),
        ("epoch=soon", "not 'soon'"),
        ("width=60000&height=60000", "at most 50,000,000"),
        ('changes=[[5,"parameters",{"fecundity":0.1', "cut short"),
        ('changes=[[5,"parameters",{"fecundity":7}]]', "from 0 to 1"),
        ('changes=[[5,"parameters",{"width":7}]]', "width is fixed"),
        ("name=" + "x" * 9000, "longer than"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_link_is_refused_before_a_world_is_made(query, message):
    Path("mine.toml").write_text("epochs = 5")
    with pytest.raises(GaleError, match=re.escape(message)):
        Recipe.of_link(query)


@given(st.integers(0, 90), st.integers(0, 3), st.text('09-e.[]{}",:&=%x', max_size=3))
def test_a_mangled_link_opens_or_gets_a_message(at, cut, inserted):
    link = 'seed=4&smite=9&changes=[[1,"clear",{"critter":3}],[2,"parameters",{"smite":5}]]&epoch=3'
    with suppress(GaleError):
        recipe = Recipe.of_link(link[:at] + inserted + link[at + cut :])
        session = recipe.session()
        session.advance(3)
        assert session.snapshot().epoch == 3


def test_a_change_that_cannot_be_made_is_told_once_and_the_run_can_go_on():
    session = Recipe.of_link('seed=1&changes=[[2,"clear",{"critter":999}]]').session()
    with pytest.raises(GaleError, match="999 is not alive"):
        session.advance(5)
    session.advance(5)
    assert session.model.epoch == 5


def opened(path, gigabytes=4):
    path, scratch = Path(path), Path("scratch")
    scratch.mkdir()
    uploads.check_upload(path.name, path.stat().st_size)
    copy = shutil.copy(path, scratch / f"upload{path.suffix.lower()}")
    return uploads.open_upload(copy, path.name, Budget(gigabytes))


def test_a_zip_of_a_released_run_folder_opens_with_its_curves():
    folder = ROOT / "tests/saved/exchange-1"
    snapshot = opened(shutil.make_archive("run", "zip", folder.parent, folder.name)).snapshot()
    assert snapshot.epoch == GaleModel.load(folder).epoch
    assert snapshot.curves["epoch"][0] == 0
    assert (snapshot.curves["population"] == snapshot.curves["speakers"].sum(axis=1).T).all()


def test_a_scenario_from_notepad_opens():
    Path("Mine.TOML").write_text("[parameters]\r\nfecundity = 0.25\r\n", encoding="utf-16")
    session = opened("Mine.TOML")
    assert (session.scenario, session.model.fecundity) == ("Mine", 0.25)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("metrics.csv", b"epoch", "Choose a world.npz"),
        ("a.npz", b"", "it is empty"),
        ("a.zip", b"words", "Cannot open a.zip: it is damaged"),
        ("a.zip", b"PK\5\6" + bytes(18), "0 files called world.npz"),
        ("a.toml", b"[parameters]\nwidht = 3", "a.toml: There is no parameter 'widht'"),
    ],
)
def test_a_bad_upload_is_named_as_the_visitor_knows_it(name, content, message):
    Path(name).write_bytes(content)
    with pytest.raises(GaleError, match=message) as refusal:
        opened(name)
    assert "scratch" not in str(refusal.value)


def test_a_small_file_that_unpacks_to_much_is_refused(monkeypatch):
    np.savez_compressed("small.npz", record=np.zeros(20_000_000, np.uint8))
    with pytest.raises(GaleError, match="GB of memory"):
        opened("small.npz", gigabytes=0.1)
    shutil.rmtree("scratch")
    monkeypatch.setattr(uploads, "MAX_BYTES", 100_000)
    with ZipFile("small.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("world.npz", bytes(200_000))
    with pytest.raises(GaleError, match="unpacks to over"):
        opened("small.zip")


def test_a_world_that_outgrows_the_budget_is_paused_and_kept():
    recipe = Recipe.of_link("seed=1&width=100&height=100&initial_critters=1000&fecundity=1")
    budget = Budget(2 * bytes_for(recipe.parameters) / 1e9)
    controller = Controller(budget.admit(recipe.session))
    controller.before_advance = budget.cover
    refusal = next(filter(None, (controller.step(1).exception() for _ in range(200))))
    controller.close()
    assert "GB of memory" in str(refusal)
    assert controller.status.task is None
    assert 1000 < controller.snapshot.population < 6000


def test_a_visitor_cannot_name_a_file_as_a_map():
    (secret := Path("secret.txt").resolve()).write_text("." * 100)
    Path("mine.toml").write_text(f"[parameters]\nmap = '{secret}'")
    with pytest.raises(GaleError, match="is not at hand"):
        opened("mine.toml")
    with pytest.raises(GaleError, match="map must be"):
        Recipe.of_link(f"map={secret}")


def test_a_stroke_leaves_no_gap_and_stays_on_the_grid():
    stroke = Stroke(points=[(0.5, 0.5), (2.5, 2.5), (2.5, 99), (2.5, 3.5)], brush=1, closed=True)
    model = GaleModel(width=4, height=5, initial_critters=0)
    model.close_wall(stroke.areas((4, 5)))
    assert model.map_now.split() == ["##..", ".##.", "..#.", "..#.", "..#."]
    assert Stroke(points=[(3.2, 4.9)], brush=3, closed=True).areas((4, 5)) == [[3, 3, 3, 4]]
