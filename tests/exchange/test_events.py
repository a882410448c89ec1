"""Timed events, strangers, and the dialects of a run."""

import json
from pathlib import Path

import pandas as pd
import pytest

from gale import GaleError, GaleModel, sweep
from gale.experiments.scenario import Scenario
from gale.experiments.timeline import Timeline
from gale.record import Plan
from tests.cli.test_commands import gale
from tests.exchange.worlds import WORDS, barren
from tests.helpers import fingerprint, tables_in

STORY = """
[parameters]
map = '''
  dd...1.....
  .....1...cc
'''
width = 22
height = 12
learning_rate = 10

[[events]]
Epoch = 450
set = { Fecundity = 0.05 }

[[events]]  # listed out of order
epoch = 0
close = [0, 0, 0, 11]

[[events]]
epoch = 300
open = 1

[[events]]
epoch = 300
strangers = 6
area = [12, 0, 21, 11]
"""


@pytest.fixture
def story():
    Path("story.toml").write_text(STORY)
    return lambda seed=1: Scenario.load("story.toml").build(seed)


def test_events_go_through_the_log_however_the_world_is_run(story):
    stepped, run = story(), story()
    for _ in range(450):
        stepped.step()
    run.run(450, every=77)
    log = [(each.epoch, each.action) for each in run.changes]
    assert log == [(0, "close"), (300, "open"), (300, "strangers"), (450, "parameters")]
    assert (run.fecundity, run.walls.sum(), run.edits) == (0.05, 12, ())
    assert fingerprint(stepped) == fingerprint(run) == fingerprint(run.replay())


def test_going_back_keeps_later_events_and_drops_later_edits(story):
    model, unedited = story(), story()
    model.run(200)
    model.add_strangers(2)
    model.run(300)
    earlier = model.replay(100)
    earlier.run(400)
    unedited.run(500)
    assert fingerprint(earlier) == fingerprint(unedited) != fingerprint(model)


def test_a_resumed_run_and_an_export_have_the_same_bytes_dialects_included(story):
    options = "story.toml --seed 1 --every 7 --dialects"
    assert "6 strangers" in gale(f"run {options} --epochs 900 --out whole").stdout
    gale(f"run {options} --epochs 300 --out parts")
    gale("resume parts --epochs 250")
    gale("resume parts --epochs 350")
    timeline = Timeline(story())
    timeline.model.run(900, every=900)
    timeline.export(Path("export"), Plan(epochs=900, every=7, dialects=True), "story", int)
    assert tables_in("parts") == tables_in("whole") == tables_in("export")
    assert json.loads(Path("parts/run.json").read_text())["changes"][1]["timed"]

    dialects, metrics = (pd.read_csv(f"whole/{name}.csv") for name in ("dialects", "metrics"))
    assert dialects.groupby("epoch")["size"].sum().tolist() == metrics.population.tolist()
    last = dialects.query("epoch == 900 and dialect > 0")
    found = timeline.model.dialects()
    assert last["size"].tolist() == found.table["size"].tolist() != []
    assert found.members.value_counts()[found.table.index].tolist() == last["size"].tolist()
    assert last.inside.tolist() == pytest.approx(found.understanding.to_numpy().diagonal())


def test_sweeps_and_searches_carry_the_map_and_the_events(story):
    runs = sweep(scenario="story.toml", replicates=1, epochs=500, workers=1)
    model = story(runs.seed[0])
    model.run(500)
    assert runs.recent_success[0] == model.recent_success
    gale("tune story.toml --trials 2 --replicates 2 --epochs 300 --seed 1 --workers 1 --out tuned")
    best = Scenario.load("tuned/best.toml").checked({})
    assert (best.map, best.events) == (model.map, model.events)
    with pytest.raises(GaleError, match="map can be set but not varied"):
        sweep({"map": "a.txt,b.txt"})


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ("opne = 1", "There is no key 'opne'. Did you mean 'open'?"),
        ("", "It does nothing"),
        ("open = 1\nstrangers = 2", "It has open and strangers"),
        ("open = 2", "The map has no wall 2"),
        ("close = [1, 2, 3]", "close must be a digit of the map, an area as [x1, y1, x2, y2]"),
        ("close = [0, 0, 22, 0]", "The area [0, 0, 22, 0] leaves the grid, where x is 0 to 21"),
        ("fecundity = 0", "fecundity goes under [parameters], above the events. To change it"),
        ("set = { width = 44 }", "width is fixed"),
        ("set = { fecundity = 2 }", "fecundity must be a number from 0 to 1"),
        ("open = 1\nlifespan = 5", "lifespan goes only with strangers"),
        ("strangers = 0", "strangers must be a whole number from 1"),
        ("strangers = 1\nwords = ['Foo']", "words needs one for each of the 6 ideas, not 1"),
        (f"strangers = 1\nwords = {['Fo'] * 6}", "There is no word 'Fo'. Did you mean 'foo'?"),
    ],
)
def test_a_malformed_event_is_refused_with_its_line(event, message):
    Path("bad.toml").write_text(STORY.replace("open = 1", event), newline="\r\n")
    result = gale("run bad.toml")
    assert result.exit_code == 2
    assert f"bad.toml, line 19: Event 3: {message}" in result.stderr


def test_events_in_one_list_have_lines_too():
    Path("bad.toml").write_text("events = [\n{epoch = 1, strangers = 2},\n{strangers = 1},\n]")
    assert "line 3: Event 2: It needs an epoch" in gale("run bad.toml").stderr


@pytest.mark.parametrize("parameters", [{}, {"words": 9}, {"sentences": True}])
def test_strangers_share_a_language_with_no_word_of_the_natives(parameters):
    for seed in range(10):
        model = GaleModel(rng=seed, **parameters)
        usual = model.speakers.idxmax()
        model.add_strangers(200, lifespan=7)
        first, last = model.critter(27), model.critter(226)
        assert first.words == last.words
        assert all(word != usual[meaning] for meaning, word in first.words.items())
        assert (last.lifespan, last.parents) == (7, ())


@pytest.mark.parametrize("words", [2, 6, 9])
def test_strangers_have_a_whole_language_even_if_the_natives_have_one_word(words):
    model = GaleModel(rng=0, words=words)
    model.agents.do("clear")
    model.add_strangers(1)
    assert len({*model.critter(27).words.values()}) == min(words, 6)


def test_strangers_can_found_a_world_with_words_that_are_given():
    events = [
        {"epoch": 0, "strangers": count, "words": words, "area": area}
        for count, words, area in [(20, WORDS, (0, 0, 9, 9)), (99, WORDS[::-1], (20, 0, 22, 2))]
    ]
    model = barren(initial_critters=0, events=events)
    model.step()
    found = model.dialects()
    assert found.table["size"].tolist() == [20, 9]
    assert found.table.filter(like="word_").to_numpy().tolist() == [[*WORDS], [*WORDS[::-1]]]
    assert [each.details["landed"] for each in model.changes] == [20, 9]
    assert found.understanding.to_numpy().tolist() == [[1, 0], [0, 1]]
