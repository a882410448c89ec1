"""Other vocabularies, maps and games, in real Chromium."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.testing import assert_frame_equal
from playwright.sync_api import expect

from gale import GaleModel, GuessingModel, SignallingModel
from gale.experiments.scenario import Scenario
from tests.helpers import GALE, fingerprint
from tests.web.doing import click_cell, download, downloaded_world, drag, upload


def test_another_vocabulary_is_set_up_shown_as_text_edited_and_kept_in_the_link(visit):
    visitor = visit()
    visitor.clicks("Parameters")
    visitor.page.get_by_role("tab", name="Beyond 1993").click()
    visitor.types("word names", "<img/src=x>, {{1+1}}, c, d, e, f, g, h&i=j")
    visitor.types("resource kinds", "4")
    visitor.page.get_by_role("button", name="learning rule").click()
    visitor.page.get_by_role("option", name="offer").click()
    visitor.sees("Until then it is 3")
    visitor.clicks("Reset now")
    visitor.sees("ideas 1–6 of 12")
    names = ["<img/src=x>", "{{1+1}}", *"cdefg", "h&i=j"]
    model = GaleModel(rng=1, word_names=names, resource_kinds=4, learning_rule="offer")
    click_cell(visitor, *model.critter(1).pos)
    expect(visitor.page.locator(".gale-critter")).to_contain_text("{{1+1}}")
    assert not visitor.page.locator(".gale img").count()
    for pages in ("Later words", "Later ideas"):
        visitor.page.locator(".gale-critter").get_by_label(pages).click()
    visitor.types("h&i=j for star for bar", "77")
    visitor.clicks("+1,000")
    visitor.reaches(1000)
    model.critter(1).set_weight("h&i=j", "star_bar", 77)
    model.run(1000)
    visitor.page.wait_for_url(re.compile("epoch=1000"))
    again = visit("?" + visitor.page.url.partition("?")[2])
    again.reaches(1000)
    assert fingerprint(downloaded_world(again)) == fingerprint(model)


def test_walls_drawn_while_it_runs_outlast_a_link_a_reset_and_a_download(visit):
    visitor = visit()
    visitor.clicks("Play", "Draw walls")
    visitor.sees("understands.")
    drag(visitor, (10, 0), (10, 14))
    visitor.clicks("Erase")
    drag(visitor, (8, 3), (12, 3))
    visitor.sees("a wall opened")
    visitor.clicks("Pause")
    visitor.page.wait_for_url(re.compile("open"))
    model = downloaded_world(visitor)
    assert np.argwhere(model.walls).tolist() == [[10, y] for y in range(15) if y != 3]
    assert model.changes[0].epoch > 0

    visitor.page.wait_for_url(re.compile(f"epoch={model.epoch}$"))
    again = visit("?" + visitor.page.url.partition("?")[2])
    again.reaches(model.epoch)
    assert fingerprint(downloaded_world(again)) == fingerprint(model)
    again.clicks("Reset")
    again.reaches(0)
    saved = download(again, "map.txt")
    assert saved.read_text() == model.map_now
    upload(again, saved)
    again.sees("Opened")
    assert downloaded_world(again).map == model.map_now

    again.clicks("Draw walls")
    drag(again, (20, 0), (20, 14))
    again.clicks("Experiments")
    again.field("Runs of each").fill("1")
    again.field("Epochs in a run").fill("1")
    again.clicks("Run sweep")
    command = shlex.split(again.page.locator(".gale-command").inner_text())
    subprocess.run([GALE, *command[1:], "--workers=1", "--out=sweep"], check=True)
    parameters = json.loads(Path("sweep/sweep.json").read_text())["parameters"]
    assert (parameters["map"], len(parameters["events"])) == (model.map_now, 1)


def test_the_islands_show_their_dialects_and_their_event(visit):
    visitor, model = visit("?scenario=islands&seed=1&epoch=4001"), Scenario.load("islands").build(1)
    model.run(4001, every=4001)
    visitor.reaches(4001)
    visitor.sees("wall 1 opened")
    for size in model.dialects().table["size"]:
        expect(visitor.page.locator(".gale-dialects")).to_contain_text(f" {size} critters")
    coloured = visitor.pixels
    visitor.field("Colour by").select_option("lifespan")
    visitor.sees("The language")
    assert visitor.pixels != coloured


def test_a_signalling_game_is_played_changed_linked_and_left(visit):
    visitor = visit()
    visitor.page.locator(".gale-scenario").click()
    visitor.page.get_by_role("option", name="lewis").click()
    visitor.sees("No code yet")
    visitor.clicks("+100")
    visitor.reaches(100)
    visitor.types("Forgetting", "0.01")
    visitor.clicks("+1,000")
    visitor.reaches(1100)
    model = SignallingModel(rng=1, states=3)
    model.run(100)
    model.change(forgetting=0.01)
    model.run(1000)
    for name, table in (("Sender", model.code.sending), ("Receiver", model.code.acting.T)):
        cells = visitor.page.get_by_role("table", name=name).locator("td")
        expect(cells).to_have_text([f"{share:.0%}" for share in table.flat])
    expect(visitor.page.locator(".gale-utterance").first).to_contain_text(
        "sees {} and sends {};".format(*model.latest_plays[-1][3:5])
    )
    assert_frame_equal(pd.read_csv(download(visitor, "metrics.csv")), model.metrics)

    visitor.page.wait_for_url(re.compile("epoch=1100"))
    again = visit("?" + visitor.page.url.partition("?")[2])
    again.reaches(1100)
    again.sees("forgetting → 0.01")
    visitor.page.locator(".gale-scenario").click()
    visitor.page.get_by_role("option", name="classic").click()
    visitor.clicks("+10")
    visitor.reaches(10)
    expect(visitor.page.locator("canvas")).to_be_visible()


def test_the_guessing_game_answers_a_formula_a_sentence_and_a_mistake(visit):
    visitor, model = visit("?scenario=logic&seed=1&epoch=8000"), GuessingModel(rng=1)
    model.run(8000, every=8000)
    visitor.reaches(8000)
    answer, forms = visitor.page.locator(".gale-asking"), [e.forms[0][0] for e in model.entries]
    expect(visitor.page.locator(".gale-entries .gale-form")).to_have_text(forms)
    expect(visitor.page.locator(".gale-band span").last).to_have_text("mix")
    visitor.sees("".join(model.latest_games[-1].words))
    visitor.types("Formula", "a -> ~b")
    visitor.button(model.say("a -> ~b").words[1]).click()
    expect(answer).to_contain_text("a → ¬b")
    visitor.types("Formula", "a & <b>")
    expect(answer.locator("pre")).to_contain_text("At character 5")
    expect(answer.locator("pre")).to_contain_text("a & <b>")
    visitor.clicks("An agent’s rules", "Earlier agent")
    rules = visitor.page.get_by_role("table", name="Rules").locator(".gale-form")
    expect(rules).to_have_text([*map(str, model.grammars[-1].ranked)])
    assert_frame_equal(pd.read_csv(download(visitor, "language.csv", "100")), model.language)
