"""The page as a visitor has it: a real server, and real Chromium."""

import re
import subprocess
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest
from playwright.sync_api import expect

from gale import GaleModel
from tests.helpers import GALE, fingerprint, tables_in
from tests.web.browsing import serving
from tests.web.doing import click_cell, download, downloaded_world, upload
from tests.web.relay import Relay

CURVE = ".gale-trends figure:nth-child(2) path"  # diversity, which is defined from epoch 0


def test_play_changes_the_pixels_and_pause_holds_them_and_tabs_are_independent(visit):
    first, second = visit(), visit()
    before = first.pixels
    assert second.pixels == before
    first.clicks("Play")
    first.sees("understands.")
    first.clicks("Pause")
    expect(first.button("Play")).to_be_visible()
    first.page.wait_for_timeout(1200)  # a trade's animation ends
    paused = first.epoch, first.pixels
    first.page.wait_for_timeout(200)
    assert (first.epoch, first.pixels) == paused
    assert paused[0] > 0
    assert paused[1] != before
    assert (second.epoch, second.pixels) == (0, before)


def test_the_language_and_charts_show_the_models_figures(visit):
    model = GaleModel(rng=1)
    model.run(1111)
    visitor = visit()
    visitor.clicks("+1", "+10", "+100", "+1,000")
    visitor.reaches(1111)
    shares = (100 * model.speakers / model.population).to_numpy().ravel()
    cells = visitor.page.locator(".gale-lexicon td")
    expect(cells).to_have_text([f"{round(share)}%" for share in shares])
    visitor.sees(f"{model.recent_success:.0%} of recent words were understood")
    visitor.clicks("Understanding")
    totals = model.stats.sum()
    counts = (f"{totals[f'{kind}_foo_dot_comma']:,.0f}" for kind in ("understood", "used"))
    expect(cells.first).to_have_attribute("title", re.compile("{} of the {} ".format(*counts)))

    visitor.page.locator(".gale-trends .gale-plot").nth(2).hover(position={"x": 60, "y": 30})
    tip = visitor.page.get_by_role("tooltip").inner_text().replace(",", "")
    epoch, population = map(int, re.findall(r"\d+", tip))
    assert epoch > 0
    assert population == model.metrics.population[epoch]


def test_reset_twice_keeps_the_settings_and_clears_the_charts(visit):
    visitor = visit()
    visitor.types("Fecundity", "0.02")
    visitor.clicks("Parameters")
    visitor.types("initial critters", "40")
    visitor.sees("Needs a reset. Until then it is 26.")
    visitor.clicks("Reset now")
    visitor.sees("Population 40")
    for _ in range(2):
        visitor.clicks("+100")
        visitor.reaches(100)
        expect(visitor.page.locator(CURVE)).to_have_attribute("d", re.compile("L"))
        visitor.clicks("Reset")
        visitor.reaches(0)
        expect(visitor.page.locator(CURVE)).to_have_attribute("d", re.compile(r"^M0 \d+$"))
        expect(visitor.field("Fecundity")).to_have_value("0.02")
        expect(visitor.field("Seed")).to_have_value("1")
        visitor.sees("Population 40")
    visitor.clicks("Reset", "Start again with a new seed", "Back to the run before")
    visitor.reaches(100)


def test_a_pinned_run_stays_beside_the_next_and_a_change_is_marked(visit):
    visitor = visit("?seed=1&epoch=500")
    visitor.reaches(500)
    visitor.page.locator(".gale-dial [role=slider]").last.press("Home")
    expect(visitor.field("Learning rate")).to_have_value("0")
    visitor.sees("learning rate → 0")
    visitor.clicks("Pin curves")
    visitor.page.get_by_role("button").filter(has_text="classic").click()
    visitor.page.get_by_role("option", name="overcrowding").click()
    visitor.reaches(0)
    expect(visitor.field("Fecundity")).to_have_value("0.05")
    expect(visitor.page.locator(CURVE + ".gale-dashed")).to_have_attribute("d", re.compile("L"))
    expect(visitor.page.locator(".gale-mark")).to_have_count(0)
    visitor.clicks("Unpin")
    expect(visitor.page.locator(".gale-dashed")).to_have_count(0)


def test_a_clicked_critter_can_be_edited_and_play_works_afterwards(visit):
    model = GaleModel(rng=1)
    visitor = visit()
    click_cell(visitor, *model.critter(3).pos)
    visitor.sees("Critter C")
    weight = visitor.field("Bar for dot for comma")
    expect(weight).to_have_value(f"{model.critter(3).brain[1, 0]:g}")
    visitor.types("Bar for dot for comma", "many")
    visitor.sees("Weights must be numbers")
    visitor.types("Bar for dot for comma", "99")
    expect(weight).to_have_value("99")
    visitor.clicks("Next critter")
    visitor.sees("Critter D")
    visitor.clicks("Clear weights")
    expect(weight).to_have_value("0")
    visitor.clicks("Play")
    visitor.sees(" meets ")
    visitor.clicks("Pause")

    played = downloaded_world(visitor)
    model.critter(3).set_weight("Bar", "dot_comma", 99)
    model.critter(4).clear()
    model.run(played.epoch)
    assert played.epoch > 0
    assert fingerprint(played) == fingerprint(model)


def test_the_timeline_rewinds_and_a_link_or_a_reload_repeats_the_run(visit):
    visitor = visit("?scenario=stark-fist&seed=7&width=20")
    visitor.clicks("+1,000")
    visitor.reaches(1000)
    visitor.types("Fecundity", "0.5")
    visitor.field("Timeline").fill("300")
    visitor.sees("Going back dropped 1 later change.")
    visitor.reaches(300)
    visitor.types("Learning rate", "7")
    visitor.types("Go to epoch", "1,200")
    visitor.reaches(1200)
    visitor.clicks("Link")
    expect(visitor.field("Link to this run")).to_have_value(re.compile("epoch=1200$"))
    link = visitor.field("Link to this run").input_value()

    model = GaleModel(rng=7, width=20, resources_per_epoch=20, fecundity=0.05, smites_per_epoch=10)
    model.run(300)
    model.change(learning_rate=7)
    model.run(900)
    friend = visit("?" + link.partition("?")[2])
    friend.reaches(1200)
    assert fingerprint(downloaded_world(friend)) == fingerprint(model)
    expect(visitor.page).to_have_url(link)
    visitor.page.reload()
    visitor.reaches(1200)


def test_downloads_equal_gale_run_and_open_again(visit):
    command = [GALE, "run", "--seed=5", "--epochs=3000", "--every=7", "--out=run"]
    subprocess.run(command, check=True, capture_output=True)
    visitor = visit("?seed=5&epoch=3000")
    visitor.reaches(3000)
    table = download(visitor, "stats.csv", every="7")
    assert table.name == "classic-seed-5-epoch-3000-stats.csv"
    assert table.read_bytes() == Path("run/stats.csv").read_bytes()
    folder = download(visitor, "The run folder", every="7")
    with ZipFile(folder) as archive:
        archive.extractall()
    assert tables_in(folder.stem) == tables_in("run")

    other = visit()
    upload(other, folder)
    other.reaches(3000)
    expect(other.field("Seed")).to_have_value("5")
    assert other.page.locator(CURVE).get_attribute("d").count("L") > 100


def test_a_world_of_several_megabytes_goes_up_and_comes_down_whole(visit):
    model = GaleModel(rng=2, width=400, height=200, initial_critters=9000)
    model.run(3)
    model.save("<b>mine.npz")
    visitor = visit()
    upload(visitor, "<b>mine.npz")
    visitor.sees("Opened <b>mine.npz.")
    visitor.reaches(3)
    assert download(visitor, "critters.csv").read_text().count("\n") > 4 * 9000
    assert fingerprint(downloaded_world(visitor)) == fingerprint(model)


def test_a_mistake_gets_a_message_and_leaves_the_world_as_it_was(visit):
    visitor = visit("?seed=1&fecundty=1")
    visitor.sees("Did you mean 'fecundity'?")
    visitor.clicks("+1")
    visitor.reaches(1)
    visitor.page.wait_for_timeout(200)
    before = visitor.pixels
    visitor.types("Fecundity", "2")
    visitor.sees("fecundity must be a number from 0 to 1, not '2'.")
    expect(visitor.field("Fecundity")).to_have_value("0.005")
    visitor.types("Seed", "<i>x</i>")
    visitor.sees("not '<i>x</i>'")
    visitor.types("Go to epoch", "-3")
    visitor.sees("not '-3'")
    Path("cut.npz").write_bytes(b"PK\x03\x04 and no more")
    upload(visitor, "cut.npz")
    visitor.sees("Cannot open cut.npz: it is damaged")
    visitor.clicks("Parameters")
    for name, value in [("width", "7000"), ("height", "7000"), ("initial critters", "2e6")]:
        visitor.types(name, value)
    visitor.clicks("Reset now")
    visitor.sees("GB of memory")
    assert (visitor.epoch, visitor.pixels) == (1, before)


def test_bubbles_colours_zoom_and_pan_are_drawn(visit):
    visitor = visit()
    seen = {visitor.pixels}

    def changed():
        visitor.page.wait_for_timeout(100)
        visitor.page.wait_for_function(
            "seen => !seen.includes(document.querySelector('canvas').toDataURL())", arg=[*seen]
        )
        seen.add(visitor.pixels)

    visitor.field("Colour by").select_option("lifespan")
    visitor.sees("2,500+")
    changed()
    visitor.clicks("Zoom in")
    changed()
    visitor.page.locator("canvas").drag_to(visitor.page.locator(".gale-headline"))
    changed()
    visitor.page.evaluate("""() => {
        const pen = CanvasRenderingContext2D.prototype, write = pen.fillText;
        window.written = new Set();
        pen.fillText = function (text, ...at) { written.add(text); write.call(this, text, ...at); };
    }""")
    visitor.clicks("Fit", "Show me, slowly at first")
    word = visitor.page.locator(".gale-utterance b:last-child").first.inner_text()
    visitor.page.wait_for_function("word => written.has(word + '?')", arg=word)


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (900, 700), (390, 800)])
def test_the_world_and_play_are_in_view_without_scrolling(visit, width, height):
    visitor = visit(viewport={"width": width, "height": height}, color_scheme="dark")
    for part in (visitor.page.locator("canvas"), visitor.button("Play")):
        expect(part).to_be_in_viewport(ratio=1)
    size = visitor.page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
    assert size[0] <= width
    assert size[1] <= height * (1 if width == 1280 else 3)
    corner = "canvas => canvas.getContext('2d').getImageData(0, 0, 1, 1).data[0]"
    assert visitor.page.locator("canvas").evaluate(corner) < 64


def test_a_closed_tab_gives_its_memory_back_and_a_saved_run_opens(browser, visit):
    model = GaleModel(rng=3, width=300, height=300, initial_critters=2000)
    model.run(5)
    model.save("world.npz")
    with open("log", "w") as log, serving("world.npz", "--memory=0.12", stderr=log) as server:  # noqa: PTH123
        first = visit(url=server.url)
        first.reaches(5)
        first.clicks("Play")
        page = browser.new_page()
        page.goto(server.url)
        expect(page.get_by_text("close other tabs")).to_be_visible()
        first.page.close()  # which runs none of the page's scripts
        for _ in range(10):  # the server hears of that a moment later
            page.reload()
            expect(page.locator(".gale-epoch b, [role=alert]").first).to_be_visible()
            if page.locator(".gale-epoch b").count():
                break
        expect(page.locator(".gale-epoch b")).to_have_text("5")
        page.get_by_role("button", name="Play").click()
        expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.close()
    assert server.process.returncode == 130
    assert not Path("log").read_text()


def test_a_reload_while_playing_keeps_the_run(visit):
    visitor = visit()
    visitor.types("Seed", "77")
    visitor.clicks("Play")
    visitor.page.wait_for_function("/epoch=\\d{3}/.test(sessionStorage.getItem('gale.run'))")
    visitor.page.reload()
    visitor.waits_for_world().sees(" meets ")
    expect(visitor.field("Seed")).to_have_value("77")


def test_a_lost_connection_pauses_the_world_and_the_page_goes_on_from_there(visit, server):
    with closing(Relay(server.url)) as relay:
        visitor = visit(url=relay.url)
        visitor.clicks("Play")
        visitor.sees(" meets ")
        relay.cut()
        visitor.page.wait_for_timeout(1000)
        relay.connected = True
        expect(visitor.button("Play")).to_be_visible()
        visitor.types("Go to epoch", "5000")
        visitor.reaches(5000)


def test_a_bad_number_stops_the_reset_that_sent_it_and_a_rewind_can_be_undone(visit):
    visitor = visit("?seed=1&epoch=300")
    visitor.reaches(300)
    visitor.field("Seed").fill("abc")
    visitor.clicks("Reset")
    visitor.sees("not 'abc'")
    visitor.types("Fecundity", "0.1")
    expect(visitor.page.get_by_text("not 'abc'")).to_have_count(0)
    visitor.types("Go to epoch", "5")
    visitor.sees("Going back dropped 1 later change.")
    visitor.clicks("Back to the run before")
    visitor.reaches(300)
    expect(visitor.field("Fecundity")).to_have_value("0.1")


def test_an_experiment_fills_in_can_be_cancelled_and_opens_its_runs(visit):
    visitor = visit()
    visitor.clicks("Experiments")
    visitor.field("Fecundities").fill("0, 2")
    visitor.clicks("Run sweep")
    visitor.sees("fecundity must be a number from 0 to 1")
    visitor.field("Fecundities").fill("0:0.02:3")
    visitor.field("Learning rates").fill("0, 10")
    visitor.field("Runs of each").fill("3000")
    visitor.clicks("Run sweep")
    cells = visitor.page.locator(".gale-grid button")
    expect(cells).to_have_count(6)
    visitor.clicks("Cancel")
    visitor.sees("of 18,000 runs, cancelled")

    visitor.field("Runs of each").fill("3")
    visitor.clicks("Run sweep")
    with visitor.page.expect_download() as saving:
        visitor.clicks("Save runs.csv")
    command = visitor.page.locator(".gale-command").inner_text().split()[1:]
    subprocess.run([GALE, *command, "--out=same", "--workers=1"], check=True, capture_output=True)
    assert saving.value.path().read_bytes() == Path("same/runs.csv").read_bytes()

    runs = pd.read_csv("same/runs.csv").tail(3).sort_values("recent_success")
    expect(cells.last).to_contain_text(f"{runs.recent_success.mean():.0%}")
    cells.last.click()
    visitor.reaches(10_000)
    expect(visitor.field("Seed")).to_have_value(str(runs.seed.iloc[1]))
    visitor.sees(f"{runs.recent_success.iloc[1]:.0%} of recent words")
