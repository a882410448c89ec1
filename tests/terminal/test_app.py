"""The terminal view under Textual's pilot."""

import asyncio
import re
from contextlib import asynccontextmanager
from functools import wraps
from pathlib import Path

import pytest
from click.testing import CliRunner
from gale.visualization.cli.main import main
from gale.visualization.control.controller import Controller
from gale.visualization.control.session import Session
from gale.visualization.terminal.app import GaleApp
from rich.cells import cell_len

from gale import GaleModel
from gale.experiments.scenario import Scenario
from gale.experiments.timeline import Timeline
from tests.helpers import tables_in

LARGE = {"width": 300, "height": 200, "initial_critters": 3000}


def piloted(test):
    return wraps(test)(lambda *given, **named: asyncio.run(test(*given, **named)))


class User:
    def __init__(self, pilot, controller):
        self.pilot, self.controller = pilot, controller

    @property
    def lines(self):
        return [strip.text for strip in self.pilot.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    async def sees(self, text):
        async with asyncio.timeout(15):
            while text not in self.screen:
                await asyncio.sleep(0.01)

    async def presses(self, *keys, sees):
        await self.pilot.press(*keys)
        await self.sees(sees)


@asynccontextmanager
async def watching(size=(80, 24), scenario="classic", **parameters):
    controller = Controller(Session.of(Timeline(GaleModel(rng=1, **parameters)), scenario))
    try:
        async with GaleApp(controller).run_test(size=size) as pilot:
            user = User(pilot, controller)
            await user.sees("quit")
            yield user
    finally:
        controller.close()


def model_at(epoch, **parameters):
    model = GaleModel(rng=1, **parameters)
    model.run(epoch)
    return model


def glyphs_of(model):
    cells = [[".,_ "[kind] for kind in row] for row in model.resources.T]
    for critter in model.agents:
        cells[critter.pos[1]][critter.pos[0]] = critter.name
    return ["".join(row) for row in cells]


@piloted
async def test_the_classic_world_fits_80_by_24_with_all_its_parts():
    async with watching() as user:
        await user.presses(*"oOtThHkK", sees="Epoch 2,222  paused")
        model = model_at(2222)
        assert [line[:35] for line in user.lines[1:16]] == glyphs_of(model)
        assert re.search(rf"Success +{model.recent_success:.0%} +[▁-█]{{20}}", user.screen)
        assert re.search(rf"Diversity +{model.diversity:.1f} ", user.screen)
        assert re.search(rf"Population +{model.population} ", user.screen)
        shares = [f"{n / model.population:.0%}" if n else "·" for n in model.speakers.loc["Quux"]]
        assert re.search(" +".join(["│ Quux", *shares]), user.screen)
        assert re.fullmatch("O .*T .*H .*K .*D F .*L .*E .*N .*Q quit *", user.lines[-1])


@piloted
async def test_a_conversation_has_the_originals_form():
    meetings = [meeting for meeting in GaleModel(rng=1).watch(300) if meeting.utterances]
    last_of_epoch = {meeting.epoch: meeting for meeting in meetings}.values()
    meeting = next(each for each in last_of_epoch if each.trade and max(each[1:3]) <= 26)
    mover, other = chr(64 + meeting.mover), chr(64 + meeting.other)
    async with watching() as user:
        await user.presses("g", *str(meeting.epoch), "enter", sees=f"{mover} trades")
        heading, *said, ending = (line.strip() for line in user.lines[17:23])
    assert heading.startswith(
        f"Critter {meeting.mover} ({mover}) at ({meeting.place[0]} . {meeting.place[1]}) moving. "
        f"Lifespan: {meeting.lifespan} Goodies: ("
    )
    for line, u, mark in zip(said, meeting.utterances, "??..", strict=True):
        meant, heard = (idea.upper().replace("_", " . ") for idea in (u.meant, u.heard))
        assert line == (
            f"{'✓' if u.understood else '✗'} {chr(64 + u.speaker)}: {u.word}{mark} "
            f"(meaning ({meant}), interpreted as ({heard}))"
        )
    assert ending == "{} trades {} for {}'s {}".format(
        mover, *meeting.trade.upper().replace("_", f"_{other}_").split("_")
    )


@piloted
async def test_k_and_an_export_give_the_tables_of_gale_run():
    async with watching() as user:
        await user.presses("k", "x", "enter", sees="Exported to runs")
        await user.presses("x", *"runs/classic-1", "enter", sees="already holds results")
        await user.presses("down", "0", "enter", sees="every must be a whole number")
    CliRunner().invoke(main, ["run", "--seed", "1", "--epochs", "1000", "--out", "run"])
    assert tables_in("runs/classic-1") == tables_in("run")
    assert Path("runs/classic-1/run.json").read_text() == Path("run/run.json").read_text()


@piloted
async def test_diversity_the_list_and_help():
    model = model_at(100, diversity_lifespan=0)
    totals = model.stats.sum()
    async with watching() as user:
        await user.presses("h", sees="Epoch 100 ")
        await user.presses("d", sees=f"Diversity: {model.diversity:.3f}, over every pair")
        await user.presses("F", sees="random pairs")
        await user.presses("l", sees="used/correctly interpreted")
        counts = f"{totals.used_baz_dot_comma:.0f}/{totals.understood_baz_dot_comma:.0f}"
        assert re.search(f"Baz +{counts} ", user.screen)
        await user.presses("k", "?", sees="go to any epoch")
        await user.presses("escape", sees="Space play")
        assert user.controller.snapshot.epoch == 100


@piloted
async def test_editing_a_brain():
    async with watching() as user:
        await user.presses("e", sees="Critter 1 (A), a founder")
        await user.presses("tab", sees="Critter 2 (B)")
        before = user.controller.snapshot.followed.brain
        await user.presses("down", "left", "s", *"quick", "enter", sees="numbers, not 'quick'")
        assert (user.controller.snapshot.followed.brain == before).all()
        await user.presses("ctrl+u", *"77.5", "enter", sees="clear both")
        brain = user.controller.snapshot.followed.brain
        assert (brain[1, 5], (brain != before).sum()) == (77.5, 1)
        assert re.search(r"Bar .* 77\.5  │", user.screen)
        await user.presses("C", sees="Cleared")
        critter = user.controller.snapshot.followed
        assert abs(critter.brain).sum() == abs(critter.genes).sum() == 0
        await user.presses("q", sees="Conversations of B")


@piloted
async def test_one_bad_parameter_changes_none():
    async with watching() as user:
        await user.presses("p", *".5", "down", *"-1", "enter", sees="learning_rate must be")
        assert user.controller.snapshot.parameters.fecundity == 0.005
        assert "─ 2 of " in user.screen
        await user.presses("ctrl+u", "9", "enter", sees="fecundity 0.5, learning rate 9")


@piloted
async def test_play_speed_and_back():
    async with watching() as user:
        await user.presses(*"++++", "space", sees="playing, full speed")
        await user.presses("space", "-", sees="paused, 3,000 epochs a second")
        await asyncio.wrap_future(user.controller.stop())
        epoch = user.controller.snapshot.epoch
        await user.presses("b", sees=f"Epoch {epoch - 1:,}  paused")
        await user.presses("g", "x", "enter", sees="must be a whole number")


@piloted
async def test_following_by_click_by_name_and_in_turn():
    x, y = model_at(0).critter(7).pos
    async with watching() as user:
        await user.pilot.click(offset=(x, y + 1))
        await user.sees("G Lifespan: 1,000")
        await user.presses("shift+tab", sees="F Lifespan")
        await user.presses("slash", "z", "enter", sees="Critter 52 is not alive")
        await user.presses("backspace", "Z", "enter", sees="Z Lifespan")
        await user.presses("tab", sees="A Lifespan")
        await user.presses("escape", sees="─ Conversations ─")


@piloted
async def test_n_and_q_ask_only_when_there_is_much_to_lose():
    async with watching() as user:
        await user.presses("t", sees="Epoch 10 ")
        await user.presses("n", sees="Epoch 0 ")
        seed = user.controller.snapshot.seed
        assert seed != 1
        await user.presses("k", "n", sees="Unsaved run")
        await user.presses("n", sees="Space play")
        await user.presses("Q", sees="quit anyway")
        await user.presses("x", sees="folder")
        await user.pilot.press("enter")
        async with asyncio.timeout(15):
            while user.pilot.app.return_code is None:
                await asyncio.sleep(0.01)
    saved = GaleModel.load("runs/classic-1")
    assert (saved.seed, saved.epoch) == (seed, 1000)


@piloted
async def test_a_large_world_zooms_pans_and_follows():
    model = model_at(0, **LARGE)
    cells = glyphs_of(model)

    def assert_shows_the_cells_at_its_corner(user):
        x, y = map(int, re.search(r"at \((\d+) \. (\d+)\)  \[", user.screen).groups())
        expected = [(row * 2)[x : x + 35] for row in (cells * 2)[y : y + 15]]
        assert [line[:35] for line in user.lines[1:16]] == expected
        return x, y

    async with watching(**LARGE) as user:
        await user.sees("cells a mark")
        assert user.screen.count("█") > 50
        while "cells a mark" in user.screen:
            await user.pilot.press("]")
        x, y = assert_shows_the_cells_at_its_corner(user)
        await user.presses("right", "up", sees=f"at ({x + 4} . {y - 1})")
        assert_shows_the_cells_at_its_corner(user)
        at_the_edge = next(each for each in model.agents if each.pos[0] == 0).unique_id
        await user.presses("slash", *str(at_the_edge), "enter", sees="at (283 . ")
        assert_shows_the_cells_at_its_corner(user)


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        LARGE,
        {"width": 1, "height": 1, "initial_critters": 1},
        {"width": 5000, "height": 1},
        {"initial_critters": 0},
        {"initial_critters": 525},
    ],
    ids=str,
)
@piloted
async def test_every_world_draws_in_every_window(parameters):
    async with watching(scenario="[red]\x1b[2J", **parameters) as user:
        for size in ((81, 25), (200, 60), (20, 5), (120, 24), (80, 70)):
            await user.pilot.resize_terminal(*size)
            await user.pilot.press("o", "tab", "]", "v", "down", "[", "[")
            if size == (20, 5):
                await user.sees("needs 80 × 24")
            else:
                await user.sees("GALE [red]?[2J")
                assert "Q quit" in user.lines[-1]
                assert "X export" in user.screen


@piloted
async def test_critters_that_speak_alike_share_a_colour():
    def colours(user):
        strips = user.pilot.app.screen._compositor.render_strips()[1:16]
        parts = [part for strip in strips for part in strip.crop(0, 35)]
        return {part.style.color for part in parts if part.text[:1].isalpha()}

    async with watching() as user:
        assert len(colours(user)) > 5
        for critter in range(1, 27):
            user.controller.clear(critter)
        await user.sees("Diversity   1.0")
        assert len(colours(user)) == 1


@piloted
async def test_a_large_vocabulary_can_be_read_and_edited_to_its_last_weight():
    async with watching(resource_kinds=6, words=64) as user:
        await user.presses("k", sees="Epoch 1,000")
        model = model_at(1000, resource_kinds=6, words=64)
        assert re.search(rf"\./, {model.speakers.dot_comma.idxmax()[:5]}", user.screen)
        await user.presses("l", sees="words 1–9 of 64, ideas 1–6 of 30")
        await user.presses("down", "right", sees="words 10–18 of 64, ideas 7–12 of 30")
        await user.presses("q", "e", "up", "left", sees="words 56–64 of 64, ideas 25–30 of 30")
        await user.presses("s", "7", "7", "enter", sees=" 77")
        assert user.controller.snapshot.followed.brain[63, 29] == 77


@piloted
async def test_a_users_words_stay_text_and_the_new_parameters_can_be_changed():
    names = "[red]a[/],猫猫猫猫猫猫,<b>"
    async with watching(word_names=names, sentences=True, mishearing=1) as user:
        assert "[red]a[/]" in user.screen
        assert {cell_len(line) for line in user.lines} == {80}
        await user.presses("k", sees="[misheard: ")
        await user.presses("p", "up", "up", sees="specialisation")
        await user.presses("1", "enter", sees="quit")
        await asyncio.wrap_future(user.controller.stop())
        assert [each.details for each in user.controller.snapshot.changes] == [
            {"specialisation": 1}
        ]


@piloted
async def test_a_map_its_event_and_its_dialects_are_shown():
    rows, arrival = ["dddd#" + "." * 30] * 15, {"epoch": 5, "strangers": 7, "area": [9, 0, 34, 14]}
    async with watching(map=rows, initial_resources=0, events=[arrival]) as user:
        assert all(re.match("[:A-Z]{4}#", line) for line in user.lines[1:16])
        await user.sees("No dialects")
        await user.presses("t", sees="At 5: 7 strangers")
        await user.sees("█ 1        7 100")
        assert all(line.count("│") == 2 for line in user.lines[1:4])
        await user.presses("c", sees="give/want")


@pytest.mark.parametrize(("scenario", "news"), [("lewis", "Sender sees"), ("logic", " means ")])
@piloted
async def test_the_other_games_are_stepped_changed_and_exported(scenario, news):
    controller = Controller(Session.of_scenario(Scenario.load(scenario), scenario, 1, {}))
    async with GaleApp(controller).run_test(size=(80, 24)) as pilot:
        user = User(pilot, controller)
        await user.presses("k", "b", sees="Epoch 999")
        await user.sees(news)
        await user.presses("x", sees="folder")
        await user.presses("enter", sees="Exported")
        await user.presses("p", sees="learning_rate")
        await user.presses(*"0.5", "enter", sees="learning rate → 0.5")
        await user.presses("q", sees="Unsaved run")
    controller.close()
    CliRunner().invoke(main, ["run", scenario, "--seed=1", "--epochs=999", "--out=direct"])
    assert tables_in(f"runs/{scenario}-1") == tables_in("direct")
