"""Each rule on a small world."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from gale import GaleModel
from tests.exchange.worlds import barren, brain, face_to_face


def evenly_spread(counter, outcomes):
    return len(counter) == outcomes and stats.chisquare(list(counter.values())).pvalue > 0.001


def test_a_critter_steps_to_each_of_four_neighbours_alike_and_wraps():
    model = barren(width=5, height=4, initial_critters=1, initial_lifespan=10_000)
    critter, steps, visited = model.critter(1), Counter(), set()
    for _ in range(2000):
        x, y = critter.pos
        model.step()
        steps[(critter.pos[0] - x) % 5, (critter.pos[1] - y) % 4] += 1
        visited.add(critter.pos)
    assert set(steps) == {(1, 0), (4, 0), (0, 1), (0, 3)}
    assert evenly_spread(steps, 4)
    assert len(visited) == 20


@pytest.mark.parametrize(
    ("width", "height", "neighbours"), [(3, 3, 4), (2, 3, 3), (3, 1, 2), (2, 2, 2), (1, 2, 1)]
)
def test_on_a_full_grid_nobody_moves_and_each_neighbour_is_met_alike(width, height, neighbours):
    model = barren(width=width, height=height, initial_critters=width * height)
    places = model.agents.get("pos")
    met = Counter(meeting.other for meeting in model.watch(900) if meeting.mover == 1)
    assert model.agents.get("pos") == places
    assert met.total() == 900
    assert 1 not in met
    assert len(met) == 1 if neighbours == 1 else evenly_spread(met, neighbours)


def test_each_critter_takes_each_place_in_the_order_of_turns_alike():
    movers = [meeting.mover for meeting in barren(width=3, height=1, initial_critters=3).watch(900)]
    assert evenly_spread(Counter(map(tuple, np.reshape(movers, (900, 3)))), 6)


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 5), (2, 2)])
def test_a_lone_critter_never_meets_itself(width, height):
    model = barren(width=width, height=height, initial_critters=1)
    assert model.watch(100) == []
    assert model.epoch == 100


@pytest.mark.parametrize(
    ("hoard", "wishes"),
    [
        ((0, 0, 0), set()),
        ((1, 1, 0), set()),
        ((2, 0, 0), {"dot_comma", "dot_bar"}),
        ((0, 2, 1), {"comma_dot"}),
        ((9, 0, 2), {"dot_comma", "bar_comma"}),
    ],
)
def test_a_critter_offers_what_it_has_two_of_for_what_it_lacks(hoard, wishes):
    meetings = [face_to_face(hoard, (0, 0, 2), seed)[0].watch(1)[0] for seed in range(20)]
    said = [utterance for meeting in meetings for utterance in meeting.utterances]
    assert {u.meant for u in said if (u.round, u.speaker) == (1, 1)} == wishes
    assert all(bool(meeting.utterances) == bool(wishes) for meeting in meetings)


def test_ties_go_to_the_first_word_and_the_first_idea():
    model, mover, other = face_to_face((0, 2, 1), (0, 2, 1))
    mover.clear()
    other.clear()
    assert {(u.word, u.heard) for u in model.watch(1)[0].utterances} == {("Foo", "dot_comma")}


def test_a_trade_needs_no_understanding():
    """Each has two wishes and mishears the first, so both show their second."""
    traded = []
    for seed in range(30):
        model, mover, other = face_to_face((2, 0, 0), (0, 0, 2), seed)
        mover.brain, other.brain = brain(Foo__comma_bar=1), brain(Foo__comma_dot=1)
        meeting = model.watch(1)[0]
        assert not any(utterance.understood for utterance in meeting.utterances)
        offers = [utterance.meant for utterance in meeting.utterances[2:]]
        assert meeting.trade == (offers[0] if set(offers) == {"dot_bar", "bar_dot"} else None)
        traded.append(meeting.trade)
    assert set(traded) == {"dot_bar", "bar_dot", None}


def test_a_trade_can_save_a_dying_critter():
    model, mover, other = face_to_face((0, 1, 2), (2, 1, 0), initial_lifespan=1)
    mover.brain = other.brain = np.eye(6)
    model.step()
    assert model.agents.get("lifespan") == [50, 50]


def test_founders_genes_cover_their_range_evenly_and_are_their_brains():
    model = GaleModel(rng=0, initial_critters=300)
    genes = np.array(model.agents.get("genes"))
    assert np.array_equal(genes, model.agents.get("brain"))
    assert (genes.min(), genes.max()) == (-10, 10)
    assert evenly_spread(Counter(genes.ravel()), 21)


def test_a_child_takes_each_gene_from_either_parents_genes_and_waits_an_epoch():
    from_first = []
    for seed in range(30):
        model = barren(seed, width=3, height=1, initial_critters=2, fecundity=1)
        first, second = model.agents
        first.brain = second.brain = np.full((6, 6), 99)
        meetings = model.watch(1)
        child = model.critter(3)
        assert [meeting.child for meeting in meetings] == [3, None]  # no room for a second
        assert (set(child.parents), child.lifespan, first.lifespan) == ({1, 2}, 100, 999)
        assert ((child.genes == first.genes) | (child.genes == second.genes)).all()
        assert np.array_equal(child.brain, child.genes)
        from_first.extend((child.genes == first.genes)[first.genes != second.genes])
    assert evenly_spread(Counter(from_first), 2)


@pytest.mark.parametrize(("needed", "births"), [(999, 1), (1000, 0)])
def test_both_parents_need_the_breeding_lifespan(needed, births):
    model = barren(width=3, height=1, initial_critters=2, fecundity=1, breeding_lifespan=needed)
    model.step()
    assert model.metrics.births.sum() == births


def test_the_stark_fist_takes_lifespan_and_can_kill():
    model = barren(width=1, height=1, initial_critters=1, smites_per_epoch=2, smite=124)
    model.run(100)
    assert model.metrics.mean_lifespan[:5].tolist() == [1000, 751, 502, 253, 4]
    assert (model.epoch, model.population, model.running) == (5, 0, False)


def test_resources_of_each_kind_fall_on_every_empty_cell_alike():
    fallen = Counter()
    for seed in range(600):
        resources = barren(
            seed, width=3, height=2, initial_critters=1, initial_resources=2
        ).resources
        fallen.update((place, kind) for place, kind in np.ndenumerate(resources) if kind >= 0)
    assert fallen.total() == 1200
    assert evenly_spread(fallen, 6 * 3)


def test_a_full_grid_gets_no_more_resources():
    model = GaleModel(rng=0, resources_per_epoch=10**6, fecundity=1)
    model.run(50)
    assert ((model.metrics.population + model.metrics.resources)[1:] == 35 * 15).all()


def test_a_whole_learning_rate_keeps_weights_whole_and_unbounded():
    model = GaleModel(rng=0)
    model.run(5000, every=5000)
    weights = np.array(model.agents.get("brain"))
    assert (weights % 1 == 0).all()
    assert weights.min() < -100 < 100 < weights.max()


def test_names_run_through_the_alphabet_twice():
    model = GaleModel(rng=0, initial_critters=60)
    assert [model.critter(each).name for each in (1, 26, 27, 52, 53)] == ["A", "Z", "a", "z", "@"]
