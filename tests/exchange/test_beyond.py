"""Each rule that goes beyond 1993, on a small world."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from gale import GaleError, GaleModel
from gale.exchange.engine.learning import learn
from gale.exchange.engine.state import NONE, Utterance
from tests.exchange.test_rules import evenly_spread
from tests.exchange.worlds import barren, face_to_face

FOO, BAR, QUUX = 0, 1, 2
PLUS = np.array([[1, -1, -1], [-1, 0, 0], [-1, 0, 0]])  # reinforcing the first weight


def changes_from(said, caught, meant, heard, **parameters):
    """The corner of the speaker's and the hearer's brains after one utterance, in rates."""
    model = barren(learning_rate=2, **parameters)
    world = model._driver.world
    world.brains[:2] = 0
    learn(world, *world.critters[:2], Utterance(said, caught, meant, heard))
    return (world.brains[:2, :3, :3] / 2).tolist()


def only(word, meaning):
    return np.outer(np.arange(3) == word, np.arange(3) == meaning).astype(int)


@pytest.mark.parametrize(
    ("rule", "heard", "speaker", "hearer"),
    [
        ("classic", 0, PLUS, PLUS),
        ("classic", 1, -only(FOO, 0), -only(FOO, 1)),
        ("offer", 0, PLUS, PLUS),
        ("offer", 1, 0 * PLUS, PLUS),
        ("smith", 0, 0 * PLUS, PLUS),
        ("smith", 1, 0 * PLUS, PLUS),
    ],
)
def test_who_learns_what_under_each_rule(rule, heard, speaker, hearer):
    changes = changes_from((FOO, NONE), (FOO, NONE), 0, heard, learning_rule=rule)
    assert changes == [speaker.tolist(), hearer.tolist()]


def test_smiths_four_changes():
    four = {"change_both": 5, "change_idea_only": 4, "change_word_only": 3, "change_neither": -2}
    _, hearer = changes_from((BAR, NONE), (BAR, NONE), 0, 2, learning_rule="smith", **four)
    assert hearer == [[4, -2, -2], [5, 3, 3], [4, -2, -2]]


def test_a_hearer_learns_about_the_word_that_reached_it():
    speaker, hearer = changes_from((FOO, NONE), (QUUX, NONE), 0, 1)
    assert (speaker, hearer) == ((-only(FOO, 0)).tolist(), (-only(QUUX, 1)).tolist())


def test_each_word_of_a_sentence_is_learnt_by_its_own_success():
    dot_comma, dot_bar = 0, 1
    speaker, hearer = changes_from((FOO, BAR), (FOO, BAR), dot_comma, dot_bar, sentences=True)
    assert (speaker, hearer) == ((PLUS - only(BAR, 1)).tolist(), (PLUS - only(BAR, 2)).tolist())


def test_a_sentence_is_heard_as_the_best_idea_that_is_legal():
    model, mover, other = face_to_face((2, 0, 1), (2, 0, 1), sentences=True, words=2)
    mover.brain = [[1, 0, 0], [0, 1, 0]]
    other.brain = [[9, 0, 8], [9, 1, 2]]  # dot for dot would score 18, and bar for dot 17
    said = next(each for each in model.watch(1)[0].utterances if each.speaker == 1)
    assert (said.word, said.meant, said.heard) == ("Foo Bar", "dot_comma", "bar_dot")


@pytest.mark.parametrize(("other_hoard", "kept"), [((0, 2, 1), 0.75), ((0, 0, 0), 1)])
def test_brains_shrink_once_in_each_meeting_that_reaches_learning(other_hoard, kept):
    model, mover, other = face_to_face((2, 0, 1), other_hoard, forgetting=0.25, learning_rate=0)
    mover.brain = other.brain = 16 * np.eye(6)
    meetings = model.watch(1)  # two, but a trade leaves nothing to say in the second
    assert len(meetings) == 2
    assert mover.brain.tolist() == other.brain.tolist() == (16 * kept * np.eye(6)).tolist()


def first_words(weights, **parameters):
    """What a critter says 2,000 times, to one that wants the same and so never trades."""
    model, mover, _ = face_to_face((2, 0, 1), (2, 0, 1), learning_rate=0, **parameters)
    mover.brain = np.outer(weights, np.ones(6))
    said = [each for meeting in model.watch(1000) for each in meeting.utterances]
    return [each for each in said if (each.speaker, each.round) == (1, 1)]


def test_choice_is_in_proportion_to_the_weights_above_zero():
    said = Counter(u.word for u in first_words([1, 0, 3, -9, 4, 0], proportional_choice=True))
    assert said.keys() == {"Foo", "Quux", "Fnord"}
    assert stats.chisquare([said[w] for w in sorted(said)], [1000, 250, 750]).pvalue > 0.001
    said = first_words([-5, -1, -3, -9, -4, -2], proportional_choice=True)
    assert {each.word for each in said} == {"Bar"}


def test_a_misheard_word_is_any_other_alike():
    said = first_words([0, 0, 1, 0, 0, 0], mishearing=0.3)
    caught = Counter(each.heard_word for each in said)
    assert {each.word for each in said} == {"Quux"}
    assert stats.binomtest(caught.pop("Quux"), len(said), 0.7).pvalue > 0.001
    assert evenly_spread(caught, 5)


def test_two_wishes_are_drawn_from_all_that_apply():
    hoard = 2, 2, 0, 0, 1
    model, *_ = face_to_face(hoard, hoard, resource_kinds=5, learning_rate=0)
    for critter in model.agents:
        critter.clear()  # so that all is heard as dot for comma, and both try their second wish
    pairs = Counter(
        tuple(each.meant for each in meeting.utterances if each.speaker == 1)
        for meeting in model.watch(900)
    )
    assert {first for first, _ in pairs} == {"dot_bar", "dot_star", "comma_bar", "comma_star"}
    assert all(first != second for first, second in pairs)
    assert evenly_spread(pairs, 4 * 3)


def family(seed=0, **parameters):
    """Two parents, and their only child."""
    world = {"width": 3, "height": 1, "initial_critters": 2, "fecundity": 1}
    model = barren(seed, **world | parameters)
    mother, father = model.agents
    mother.brain, father.brain = np.full((2, *mother.brain.shape), [[[20]], [[40]]])
    model.step()
    return mother, father, model.critter(3)


@pytest.mark.parametrize("schooling", [0, 0.25, 1])
def test_schooling_starts_a_brain_between_its_genes_and_its_parents_brains(schooling):
    mother, father, child = family(schooling=schooling)
    assert ((child.genes == mother.genes) | (child.genes == father.genes)).all()
    assert (child.brain == child.genes + schooling * (30 - child.genes)).all()


def test_a_mutation_draws_a_gene_as_a_founders_is_drawn():
    mother, father, child = family(mutation=0.5, words=64, resource_kinds=6)
    is_new = (child.genes != mother.genes) & (child.genes != father.genes)
    assert stats.binomtest(is_new.sum(), is_new.size, 0.5 * (20 / 21) ** 2).pvalue > 0.001
    assert evenly_spread(Counter(child.genes[is_new]), 21)
    assert (child.brain == child.genes).all()


def test_a_birth_costs_each_parent():
    assert [each.lifespan for each in family(breeding_cost=300)] == [699, 699, 100]


@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_pure_specialist_finds_only_its_own_kind(from_the_start):
    world = {"width": 200, "height": 100, "initial_critters": 400, "initial_resources": 15_000}
    model = barren(resource_kinds=4, specialisation=int(from_the_start), **world)
    assert all(bool(critter.specialty) == from_the_start for critter in model.agents)
    model.specialisation = 1
    model.run(20)
    for critter in model.agents.select(lambda each: not any(each.trades.values())):
        assert [kind for kind, count in critter.hoard.items() if count] == [critter.specialty]
    assert evenly_spread(Counter(model.critters.specialty), 4)


def test_the_limits_of_size_shrink_as_brains_grow():
    large = {"words": 64, "resource_kinds": 6}
    with pytest.raises(GaleError, match=r"1,920 weights in a brain it may be at most 46,875"):
        GaleModel(width=1000, height=1000, initial_critters=50_000, **large)
    with pytest.raises(GaleError, match="100,000 rows in memory, and the limit is 93,750"):
        GaleModel(**large).run(100_000)
