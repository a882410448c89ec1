"""The model as a Mesa user expects it."""

import gc
import pickle
import weakref

import mesa
import pandas as pd
import pytest

from gale import GaleError, GaleModel
from gale.exchange.critter import Critter
from tests.helpers import fingerprint

HAS_EVENTS = hasattr(mesa.Model, "run_for")
needs_events = pytest.mark.skipif(not HAS_EVENTS, reason="Mesa 3.3 has no event scheduling")


def test_critters_are_agents_in_an_agent_set():
    model = GaleModel(rng=1)
    model.run(300)
    assert isinstance(model, mesa.Model)
    assert model.agent_types == [Critter]
    assert all(isinstance(critter, mesa.Agent) for critter in model.agents_by_type[Critter])
    table = model.critters
    assert model.agents.get("unique_id") == table.id.tolist()
    assert model.agents.agg("lifespan", sum) == table.lifespan.sum()
    assert len(model.agents.select(lambda each: each.lifespan > 500)) == sum(table.lifespan > 500)
    by_word = model.agents.groupby(lambda each: each.words["dot_bar"]).count()
    assert by_word == {word: n for word, n in model.speakers.dot_bar.items() if n}


def test_agents_stay_themselves_through_births_and_deaths():
    model = GaleModel(rng=1, fecundity=0.1)
    agents = model.agents
    founders = {critter: critter.genes.tolist() for critter in agents}
    model.run(3000, every=100)
    assert [critter.unique_id for critter in agents] == model.critters.id.tolist()
    survivors = [critter for critter in founders if critter.alive]
    assert 0 < len(survivors) < len(founders)
    for critter, genes in founders.items():
        assert (critter in agents) == critter.alive
        if critter.alive:
            assert critter is model.critter(critter.unique_id)
            assert critter.genes.tolist() == genes
        else:
            assert (critter.pos, critter.lifespan) == (None, 0)
            with pytest.raises(GaleError, match="not alive"):
                _ = critter.brain


def test_removing_some_agents_leaves_the_others_themselves():
    model = GaleModel(rng=1)
    places = {critter: critter.pos for critter in model.agents if critter.unique_id % 3}
    model.agents.select(lambda critter: critter not in places).do("remove")
    assert {critter: critter.pos for critter in model.agents} == places
    assert model.critters.id.tolist() == model.agents.get("unique_id")


def test_removing_all_agents_ends_the_run():
    model = GaleModel(rng=1)
    model.remove_all_agents()
    assert (len(model.agents), model.population, model.running) == (0, 0, False)
    assert model.metrics[["epoch", "population", "deaths"]].values.tolist() == [[0, 0, 26]]


def test_a_subclasss_step_may_run_many_epochs():
    class Striding(GaleModel):
        def step(self):
            self.meetings = self.watch(10, every=10)

    model = Striding(rng=1)
    for _ in range(5):
        model.step()
    assert (model.steps, model.epoch, model.meetings[-1].epoch) == (5, 50, 50)


def test_run_model_stops_at_extinction():
    model = GaleModel(rng=1, initial_lifespan=7, widget_lifespan=0)
    model.run_model()
    assert model.steps == model.epoch == 7


def test_a_users_own_data_collector():
    class Collecting(GaleModel):
        def __init__(self, **keywords):
            super().__init__(**keywords)
            self.datacollector = mesa.DataCollector(
                {"alive": lambda model: len(model.agents), "diversity": "diversity"},
                {"lifespan": "lifespan"},
            )

        def step(self):
            super().step()
            self.datacollector.collect(self)

    model = Collecting(rng=1, fecundity=0.2, child_lifespan=5)
    for _ in range(40):
        model.step()
    rows = model.metrics[1:]
    collected = model.datacollector.get_model_vars_dataframe()
    assert rows.deaths.sum() > 0
    assert collected.alive.tolist() == rows.population.tolist()
    assert collected.diversity.tolist() == rows.diversity.tolist()
    lifespans = model.datacollector.get_agent_vars_dataframe().lifespan.groupby("Step").mean()
    assert lifespans.tolist() == pytest.approx(rows.mean_lifespan.tolist())


def test_the_built_in_collector_has_the_metrics():
    model = GaleModel(rng=1)
    collector = model.datacollector
    model.step()
    assert collector.model_vars["epoch"] == [0, 1]
    model.run(19, every=10)
    collector.collect(model)
    assert collector.model_vars["epoch"] == [0, 1, 10, 20]
    assert collector.get_model_vars_dataframe().equals(model.metrics)


@pytest.mark.parametrize("processes", [1, 2])
def test_batch_run_gives_the_runs_of_its_seeds(processes):
    seeds = {"rng": [1, 2]}
    results = mesa.batch_run(
        GaleModel,
        {"fecundity": [0, 0.1]} | ({} if HAS_EVENTS else seeds),
        **seeds if HAS_EVENTS else {},
        max_steps=200,
        data_collection_period=50,
        number_processes=processes,
        display_progress=False,
    )
    runs = pd.DataFrame(results).groupby(["rng", "fecundity"])
    assert len(runs) == 4
    for (seed, fecundity), rows in runs:
        model = GaleModel(rng=seed, fecundity=fecundity)
        model.run(200)
        assert rows.Step.tolist() == rows.epoch.tolist() == [0, 50, 100, 150, 200]
        assert rows.diversity.tolist() == model.metrics.diversity[::50].tolist()


def test_mesas_clock_keeps_time_however_the_model_is_advanced():
    model, straight = GaleModel(rng=1), GaleModel(rng=1)
    for _ in range(3):
        model.step()
        model.run(100, every=30)
        model.run_for(9) if HAS_EVENTS else model.run(9)
        model.save("world.npz")
        assert model.steps == model.epoch == getattr(model, "time", model.steps)
        model = GaleModel.load("world.npz")
    straight.run(330)
    assert (model.steps, fingerprint(model)) == (330, fingerprint(straight))


@needs_events
@pytest.mark.parametrize("way", ["run", "run_for"])
def test_scheduled_events_fire_on_time(way):
    model, fired = GaleModel(rng=1), []

    def note():
        fired.append((model.time, model.epoch))

    model.schedule_event(note, at=20.5)
    model.schedule_recurring(note, mesa.time.Schedule(interval=50))
    getattr(model, way)(100)
    model.step()
    assert fired == [(20.5, 20), (50, 50), (100, 100)]
    assert model.time == model.epoch == 101


@needs_events
def test_a_scheduled_event_can_stop_a_run():
    model = GaleModel(rng=1)

    def stop():
        model.running = False

    model.schedule_event(stop, at=500)
    model.run(100_000, every=100)
    assert model.epoch == 500


def test_a_model_with_agents_can_be_pickled():
    model = GaleModel(rng=1)
    model.run(100)
    eldest = max(model.agents, key=lambda critter: critter.lifespan)
    twin = pickle.loads(pickle.dumps(model))
    model.run(100)
    twin.run(100)
    assert fingerprint(twin) == fingerprint(model)
    assert twin.critter(eldest.unique_id) in twin.agents
    assert twin.agents.get("pos") == model.agents.get("pos")


def test_a_model_with_agents_is_freed():
    model = GaleModel(rng=1)
    assert len(model.agents) == 26
    reference = weakref.ref(model)
    del model
    gc.collect()
    assert reference() is None
