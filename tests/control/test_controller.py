import time
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from gale.visualization.control.controller import Controller
from gale.visualization.control.runner import Speed
from gale.visualization.control.session import Session
from gale.visualization.control.world_session import FEED_LENGTH

from gale import GaleError, GaleModel, SignallingModel
from gale.experiments.timeline import Timeline
from tests.exchange.worlds import WORDS

GROUPS = [
    {"epoch": epoch, "strangers": count, "words": words}
    for epoch, count, words in [(0, 5, WORDS), (10, 9, WORDS[::-1]), (20, 20, WORDS)]
]


def sizes_in(snapshot):
    return snapshot.survey and snapshot.survey.found.sizes.tolist()


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.fixture
def control():
    made = []

    def make(session=None, **parameters):
        session = session or Session.of(Timeline(GaleModel(rng=1, **parameters)), "test")
        made.append(Controller(session))
        return made[-1]

    yield make
    for controller in made:
        controller.close()


def arrive(controller, future):
    future.result()
    wait_until(lambda: controller.task is None)
    return controller.snapshot


def spoken(epochs):
    return [meeting for meeting in GaleModel(rng=1).watch(epochs) if meeting.utterances]


def test_steps_add_up_and_end_with_the_latest_conversations(control):
    controller = control()
    controller.step(1000)
    controller.step(100)
    snapshot = arrive(controller, controller.step(10))
    assert snapshot.epoch == 1110
    assert list(snapshot.conversations) == spoken(1110)[-FEED_LENGTH:]


def test_stepping_back_shows_what_was_shown_then(control):
    controller = control()
    before = arrive(controller, controller.step(500))
    arrive(controller, controller.step(1))
    controller.change({"fecundity": "1"}).result()
    after = arrive(controller, controller.step(-1))
    assert (after.epoch, after.parameters.fecundity) == (500, 0.005)
    assert after.conversations == before.conversations
    np.testing.assert_equal(after.picture, before.picture)
    assert arrive(controller, controller.step(-9999)).epoch == 0


def test_the_slowest_speeds_show_every_conversation_in_turn(control, monkeypatch):
    monkeypatch.setattr("gale.visualization.control.runner.SILENT_EPOCH_SECONDS", 0)
    controller, shown = control(), []
    controller.on_change = lambda: shown.extend(controller.snapshot.conversations[-1:])
    controller.speed = Speed("test", 0, 0)
    controller.play()
    wait_until(lambda: controller.snapshot.epoch > 100)
    controller.stop().result()
    in_turn = [each for at, each in enumerate(shown) if shown[at - 1 : at] != [each]]
    assert len(in_turn) > 20
    assert in_turn == spoken(controller.snapshot.epoch)[: len(in_turn)]


def test_a_beat_runs_all_its_epochs_however_many_stretches_they_take(control):
    controller = control()
    controller.speed = Speed("test", 50_000, 100)
    controller.play()
    wait_until(lambda: controller.snapshot.epoch)
    assert controller.snapshot.epoch == 50_000


def test_a_long_run_can_be_stopped(control):
    controller = control()
    controller.go_to("1e9")
    wait_until(lambda: controller.snapshot.epoch > 10_000)
    stopped = arrive(controller, controller.stop()).epoch
    assert arrive(controller, controller.step(1)).epoch == stopped + 1 < 10**9


def test_following_hears_all_of_one_critter_until_it_dies(control):
    controller, news = control(), []
    controller.on_notice = news.append
    controller.follow(3)
    snapshot = arrive(controller, controller.step(300))
    own = [meeting for meeting in spoken(300) if 3 in (meeting.mover, meeting.other)]
    assert list(snapshot.conversations) == own[-FEED_LENGTH:]
    controller.change({"widget_lifespan": 0})
    assert arrive(controller, controller.step(100_000)).followed is None
    assert ["Critter 3 is not alive" in str(each) for each in news] == [True]


def test_diversity_counts_every_critter_exactly_or_by_sample(control):
    controller, model = control(diversity_lifespan=10**6), GaleModel(rng=1)
    picture, rng = arrive(controller, controller.step(1500)).picture, np.random.default_rng(0)
    model.run(1500)
    lexicons = [(critter.words | critter.meanings).items() for critter in model.agents]
    pairs = [13 - len(one & other) for one, other in combinations(lexicons, 2)]
    assert picture.exact_diversity() == pytest.approx(np.mean(pairs))
    samples = [picture.sampled_diversity(100, rng) for _ in range(100)]
    assert len(set(samples)) > 1
    assert abs(np.mean(samples) - np.mean(pairs)) < 4 * np.std(pairs) / 100


def test_playing_stops_at_extinction(control):
    controller = control(initial_lifespan=5, widget_lifespan=0)
    controller.play()
    wait_until(lambda: not controller.playing)
    assert (arrive(controller, controller.step(10)).epoch, controller.snapshot.population) == (5, 0)
    with pytest.raises(GaleError, match="No critter is alive"):
        controller.follow_next(1).result()
    assert arrive(controller, controller.step(-1)).population == 26


def test_only_long_or_edited_runs_that_are_not_exported_are_at_risk(control):
    controller = control()
    assert not arrive(controller, controller.step(999)).at_risk
    assert arrive(controller, controller.step(1)).at_risk
    assert not arrive(controller, controller.export(Path("run"), {})).at_risk
    assert not arrive(controller, controller.change({"fecundity": "0.005"})).at_risk
    assert arrive(controller, controller.clear(26)).at_risk
    assert not arrive(controller, controller.step(-1)).at_risk


def test_a_history_that_parts_from_the_exported_one_is_at_risk(control):
    controller, news = control(), []
    controller.on_notice = news.append
    arrive(controller, controller.step(10))
    controller.change({"fecundity": 0})
    controller.step(5000)
    controller.export(Path("run"), {}).result()
    assert not arrive(controller, controller.go_to(3000)).at_risk
    assert not arrive(controller, controller.go_to(5)).at_risk
    assert news == ["Going back dropped 1 later change."]
    assert arrive(controller, controller.step(2000)).at_risk


def test_an_opened_run_has_its_trends_and_its_past(control):
    first = control()
    earlier = arrive(first, first.step(2000))
    first.step(1000)
    first.export(Path("run"), {"every": "10"}).result()
    opened = control(Session.of_saved_run(Path("run")))
    model = GaleModel(rng=1)
    model.run(3000, every=10)
    assert (opened.snapshot.scenario, opened.snapshot.at_risk) == ("test", False)
    assert opened.snapshot.curves["diversity"].tolist() == model.metrics.diversity.tolist()
    np.testing.assert_equal(arrive(opened, opened.go_to(2000)).curves, earlier.curves)


def test_dialects_keep_their_colours_while_they_overtake_each_other(control):
    controller = control(initial_critters=0, learning_rate=0, fecundity=0, events=GROUPS)
    seen = []
    for epoch, sizes in [(0, [5]), (10, [9, 5]), (20, [25, 9]), (10, [9, 5])]:
        arrive(controller, controller.go_to(epoch))
        wait_until(lambda sizes=sizes: sizes_in(controller.snapshot) == sizes)
        crowd = (snapshot := controller.snapshot).picture.crowd
        seen.append({*zip(crowd.words[:, 0], snapshot.survey.inks_of(crowd), strict=True)})
    assert seen == [{(0, 1)}, *[{(0, 1), (5, 2)}] * 3]


def test_a_new_world_has_the_users_changes_but_not_an_events(control):
    controller = control(events=[{"epoch": 5, "set": {"smite": 1}}])
    arrive(controller, controller.step(10))
    controller.change({"fecundity": 0.5})
    parameters = arrive(controller, controller.new_world()).parameters
    assert (parameters.smite, parameters.fecundity) == (100, 0.5)


def test_another_game_of_the_same_name_is_not_surveyed_for_dialects(control):
    controller = control()
    controller.show_dialects(True).result()
    controller.replace(lambda old: Session.of(Timeline(SignallingModel()), old.scenario)).result()
    assert controller.snapshot.parameters.game == "signalling"
