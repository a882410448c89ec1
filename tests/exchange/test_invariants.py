"""What holds in every world."""

from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given

from gale import GaleModel
from tests.exchange.worlds import settings


def hoards(model):
    return {critter.unique_id: sum(critter.hoard.values()) for critter in model.agents}


@given(settings())
def test_resources_balance(given):
    """Nobody dies here, so every resource is on the ground, in a hoard or in a widget."""
    model = GaleModel(**given | {"initial_lifespan": 10**6, "child_lifespan": 10**6})
    model.run(60)
    rows, cells = model.metrics, given["width"] * given["height"]
    in_hoards = (rows.mean_hoard.fillna(0) * rows.population).round()
    fallen = (rows.resources + in_hoards + model.resource_kinds * rows.widgets.cumsum()).diff()[1:]
    full = (rows.population + rows.resources == cells)[1:]
    assert fallen.between(0, given["resources_per_epoch"]).all()
    assert (full | (fallen == given["resources_per_epoch"])).all()
    assert sum(hoards(model).values()) == in_hoards.iloc[-1]


@given(settings())
def test_lifespans_balance(given):
    """With no fist a critter dies at exactly 0, so it takes nothing with it."""
    model = GaleModel(**given | {"smites_per_epoch": 0, "breeding_cost": 0})
    model.run(150)
    rows = model.metrics
    gained = rows.widgets * given["widget_lifespan"] + rows.births * given["child_lifespan"]
    expected = (
        given["initial_critters"] * given["initial_lifespan"] + (gained - rows.moves).cumsum()
    )
    assert ((rows.mean_lifespan.fillna(0) * rows.population).round() == expected).all()


@given(settings())
def test_the_fist_takes_whole_smites(given):
    model = GaleModel(**given | {"initial_lifespan": 10**6, "child_lifespan": 10**6, "smite": 97})
    model.run(60)
    rows = model.metrics
    gained = rows.widgets * given["widget_lifespan"] - rows.moves
    gained += rows.births * (10**6 - 2 * model.breeding_cost)
    taken = (gained - (rows.mean_lifespan * rows.population).round().diff())[1:]
    assert taken.isin([97 * hits for hits in range(given["smites_per_epoch"] + 1)]).all()


@given(settings())
def test_critters_balance_and_each_has_a_cell_of_its_own(given):
    model = GaleModel(**given)
    model.run(120)
    rows, places = model.metrics, model.agents.get("pos")
    assert (
        rows.population == given["initial_critters"] + (rows.births - rows.deaths).cumsum()
    ).all()
    assert rows.moves[1:].tolist() == rows.population[:-1].tolist()
    assert len(set(places)) == len(model.agents) == model.population
    assert all(model.resources[place] == -1 for place in places)
    assert (model.resources >= 0).sum() == rows.resources.iloc[-1]
    assert all(critter.lifespan > 0 == min(critter.hoard.values()) for critter in model.agents)


def mean(values):
    return np.mean(values) if values else np.nan


def diversity(matrices):
    return mean(
        [
            1 + sum((a.argmax(axis) != b.argmax(axis)).sum() for axis in (0, 1))
            for a, b in combinations(matrices, 2)
        ]
    )


def intelligibility(matrices, names):
    def understood(speaker, hearer):
        words = speaker.argmax(0)
        if not names.sentences:
            return np.mean(hearer.argmax(1)[words] == range(len(words)))
        give, want = np.transpose(names.offers)
        scores = hearer[np.ix_(words[give], give)] + hearer[np.ix_(words[want], want)]
        return np.mean(scores.argmax(1) == range(len(give)))

    return mean([understood(*pair) for pair in permutations(matrices, 2)])


@given(settings())
def test_head_counts_equal_the_definitions_by_pairs(given):
    model = GaleModel(**given)
    model.run(60)
    names = model.vocabulary
    counted = [each for each in model.agents if each.lifespan > given["diversity_lifespan"]]
    expected = {
        "diversity": diversity([critter.brain for critter in counted]),
        "gene_diversity": diversity([critter.genes for critter in counted]),
        "intelligibility": intelligibility(model.agents.get("brain"), names),
        "gene_intelligibility": intelligibility(model.agents.get("genes"), names),
    }
    assert model.metrics.iloc[-1][list(expected)].to_dict() == pytest.approx(expected, nan_ok=True)
    speakers = Counter((w, i) for critter in model.agents for i, w in critter.words.items())
    assert model.stats.filter(like="speakers_").iloc[-1].to_dict() == {
        f"speakers_{word.lower()}_{idea}": speakers[word, idea]
        for word in names.words
        for idea in names.meanings
    }


@given(settings())
def test_the_counts_equal_the_meetings_reported(given):
    model = GaleModel(**given)
    meetings = model.watch(80, every=7)
    said = [utterance for meeting in meetings for utterance in meeting.utterances]
    expected = {
        "meetings": len(meetings),
        "utterances": len(said),
        "understood": sum(utterance.understood for utterance in said),
        "trades": sum(meeting.trade is not None for meeting in meetings),
        "births": sum(meeting.child is not None for meeting in meetings),
    }
    assert model.metrics[list(expected)].sum().to_dict() == expected
    by_column = Counter()
    for each in said:
        meant, heard = (idea.split("_" if model.sentences else " ") for idea in each[4:6])
        for word, meaning, taken in zip(each.word.lower().split(), meant, heard, strict=True):
            by_column[f"used_{word}_{meaning}"] += 1
            by_column[f"understood_{word}_{meaning}"] += meaning == taken
    assert Counter(model.stats.filter(regex="^(used|understood)").sum().to_dict()) == by_column
    taken_part = Counter(each for meeting in meetings for each in (meeting.mover, meeting.other))
    assert all(critter.meetings == taken_part[critter.unique_id] for critter in model.agents)


def test_recent_success_is_over_the_last_thousand_epochs():
    model = GaleModel(rng=0)
    model.run(2500)
    recent = model.metrics.rolling(1000, min_periods=1).sum()
    expected = (recent.understood / recent.utterances).tolist()
    assert model.metrics.recent_success.tolist() == pytest.approx(expected, nan_ok=True)
