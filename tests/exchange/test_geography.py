"""Maps, edges, and walls that change."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gale import GaleError, GaleModel
from gale.experiments.scenario import Scenario
from tests.cli.test_commands import gale
from tests.exchange.test_rules import evenly_spread
from tests.exchange.worlds import barren, settings
from tests.helpers import fingerprint

CLEAN = "dd.#....\n...1..cc\n...#..cc\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", " \t \n").encode(),
        (CLEAN + "\n").encode(),
        ("\n" + CLEAN.strip()).upper().encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
    ],
)
def test_a_map_as_people_save_it_reads_like_a_clean_one(content):
    Path("my map.txt").write_bytes(content)
    model = GaleModel(map="my map.txt", initial_critters=3)
    assert (model.map, model.width, model.height) == (CLEAN, 8, 3)
    assert np.argwhere(model.walls).tolist() == [[3, 0], [3, 1], [3, 2]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("....\n..x.\n", "map.txt: Line 2 of the map has 'x' in column 3. Use . for"),
        ("  #..\n  #..\n", "Line 1 of the map has ' ' in column 1"),
        ("\n...\n....\n....\n", "map.txt: Line 2 of the map has 3 cells, where most have 4"),
        ("....\n\n....\n", "Line 2 of the map has 0 cells"),
        (" \n", "map.txt: It is empty"),
        ("." * 30 + "\n" + "s" * 30, "Row 2 of the map has 's', so resource_kinds must be 4"),
        ("#" * 30 + ".", "initial_critters is 26, but a 31 × 1 grid with 30 cells of wall holds 1"),
    ],
)
def test_a_malformed_map_is_refused_with_its_line(content, message):
    Path("map.txt").write_text(content)
    result = gale("run --set map=map.txt")
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


def test_a_scenario_names_a_map_beside_it_and_the_run_carries_it():
    Path("mine").mkdir()
    Path("mine/land.txt").write_text(CLEAN)
    Path("mine/s.toml").write_text("[parameters]\nmap = 'land.txt'\nwidth = 16\nheight = 9")
    gale("run mine/s.toml --epochs 50 --out run")
    Path("mine/land.txt").unlink()
    assert GaleModel.load("run").walls.sum() == 3 * 2 * 3
    assert fingerprint(GaleModel.repeat("run/run.json")) == fingerprint(GaleModel.load("run"))
    with pytest.raises(GaleError, match=r"There is no file 'mine.land\.txt'"):
        Scenario.load("mine/s.toml")
    with pytest.raises(GaleError, match="width is 35, and the map's is 8"):
        GaleModel(map=CLEAN, width=35)


def test_a_copy_of_a_shipped_scenario_finds_its_map():
    Path("mine.toml").write_text(gale("scenarios islands").stdout)
    assert Scenario.load("mine.toml").checked({}).map == gale("scenarios islands.txt").stdout


@pytest.mark.parametrize(("wrap", "meet"), [(True, True), (False, False)])
def test_critters_meet_across_an_edge_only_if_it_wraps(wrap, meet):
    model = barren(map=[".#."], initial_critters=2, wrap=wrap)
    assert bool(model.watch(20)) == meet


def test_without_wrapping_a_critter_still_visits_every_cell_alike():
    model, visits = (
        barren(width=3, height=2, initial_critters=1, initial_lifespan=10**6, wrap=False),
        Counter(),
    )
    critter = model.critter(1)
    for epoch in range(12_000):
        before = critter.pos
        model.step()
        assert abs(np.subtract(critter.pos, before)).sum() <= 1
        visits[critter.pos] += epoch % 20 == 0
    assert evenly_spread(visits, 6)


@pytest.mark.parametrize("wrap", [True, False])
def test_a_child_is_born_where_its_mother_could_walk(wrap):
    rows = ["....#......#...."] * 10
    model = barren(map=rows, initial_critters=0, wrap=wrap, fecundity=1, breeding_lifespan=0)
    model.add_strangers(30, area=(0, 0, 3, 9))
    model.run(30)
    columns = {critter.pos[0] for critter in model.agents}
    assert columns == {0, 1, 2, 3} | ({12, 13, 14, 15} if wrap else set())
    assert model.population == 10 * len(columns)


def test_a_region_is_rich_in_its_kind():
    model = GaleModel(rng=0, map=["b."], width=200, height=50, initial_resources=9000, richness=0.7)
    rich, plain = (half[half >= 0] for half in np.split(model.resources, 2))
    assert stats.binomtest((rich == 2).sum(), len(rich), 0.7 + 0.3 / 3).pvalue > 0.001
    assert evenly_spread(Counter(plain), 3)


def test_a_critter_steps_aside_from_a_new_wall_and_dies_only_if_there_is_no_room():
    model = barren(width=9, height=9, initial_critters=1)
    critter = model.critter(1)
    x, y = critter.pos
    model.close_wall((x, y, x, y))
    assert abs(np.subtract(critter.pos, (x, y))).sum() == 1
    model.close_wall((8, 8, 0, 0))
    assert (critter.alive, model.running, model.walls.all()) == (False, False, True)


def test_the_map_of_now_has_the_changes():
    model = barren(map=CLEAN, initial_critters=1)
    model.open_wall(1)
    model.close_wall([(0, 0, 0, 2), (7, 2, 7, 2)])
    assert model.map_now == "#d.#....\n#.....cc\n#..#..c#\n"


@given(settings(), st.booleans(), st.data())
def test_whatever_is_built_every_cell_holds_one_thing_and_the_run_repeats(given, wrap, data):
    model, arrivals = GaleModel(**given, wrap=wrap), given["initial_critters"]
    corner = st.integers(0, model.width - 1), st.integers(0, model.height - 1)
    for _ in range(4):
        area = data.draw(st.tuples(*corner, *corner))
        data.draw(st.sampled_from([model.open_wall, model.close_wall, model.close_wall]))(area)
        population = model.population
        model.add_strangers(3, area=data.draw(st.tuples(*corner, *corner)))
        arrivals += model.population - population
        walls = model.walls
        model.run(10)
        held = walls + (model.resources >= 0).astype(int)
        for critter in model.agents:
            held[critter.pos] += 1
        assert held.max() <= 1
        assert (model.walls == walls).all()
    last = model.copy()
    last.run(5)
    model.run(5)
    assert fingerprint(model) == fingerprint(last) == fingerprint(model.replay())
    rows = model.metrics
    assert model.population == arrivals + rows.births.sum() - rows.deaths.sum()
    assert rows.resources.iloc[-1] == (model.resources >= 0).sum()
