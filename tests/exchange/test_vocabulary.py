"""Other numbers of words and resources, and a user's own names."""

import csv
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from gale import GaleError, GaleModel
from tests.cli.test_commands import gale, words_of
from tests.helpers import fingerprint, tables_in


@pytest.mark.parametrize(
    ("parameters", "words", "meanings", "chance"),
    [
        ({"words": 2}, 2, 6, 1 / 6),
        ({"resource_kinds": 4}, 12, 12, 1 / 12),
        ({"resource_kinds": 6, "words": 64}, 64, 30, 1 / 30),
        ({"resource_kinds": 5, "sentences": True}, 20, 5, 1 / 20),
    ],
)
def test_the_tables_and_the_level_of_chance_follow(parameters, words, meanings, chance):
    model = GaleModel(rng=1, width=60, height=60, initial_critters=1500, **parameters)
    assert model.speakers.shape == model.critter(1).brain.shape == (words, meanings)
    assert len(set(model.stats.columns)) == 2 + 3 * words * meanings
    assert model.vocabulary.chance == chance
    assert model.intelligibility == model.gene_intelligibility == pytest.approx(chance, rel=0.12)
    assert model.diversity == pytest.approx(model.vocabulary.random_diversity, rel=0.01)


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"word_names": " ja, nein;doch ,nö,"}, "ja nein doch nö"),
        ({"word_names": "ja می\u200cروم"}, "ja می\u200cروم"),
        ({"word_names": ["a", "b", "c"], "words": 2}, "a b"),
        ({"word_names": ["BAR", "x"], "words": "4"}, "BAR x Foo Quux"),
    ],
)
def test_names_come_first_and_change_nothing_else(parameters, words):
    named, plain = GaleModel(rng=1, **parameters), GaleModel(rng=1, words=len(words.split()))
    assert list(named.speakers.index) == words.split()
    named.run(300)
    plain.run(300)
    assert fingerprint(named) == fingerprint(plain)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"words": 1}, "words must be auto or a whole number from 2 to 64, not 1"),
        ({"words": 65}, "from 2 to 64"),
        ({"words": True}, "from 2 to 64"),
        ({"words": "a,b"}, "words must be"),
        ({"resource_kinds": 7}, "from 3 to 6"),
        ({"word_names": "one"}, "word_names: give 2 to 64 with commas between, not 1"),
        ({"word_names": "Ja,ja"}, "'ja' is there twice"),
        ({"word_names": "a b,c"}, "'a b' has a space"),
        ({"word_names": {"a", "b"}}, "a set has no order"),
        ({"word_names": "a,\x1b[2J"}, "control character"),
        ({"word_names": ["", "a"]}, "1 to 24 characters"),
        ({"word_names": [1, 2]}, "word_names must be"),
        ({"learning_rule": "smyth"}, "must be classic, offer or smith, .* not 'smyth'"),
        ({"sentences": "perhaps"}, "sentences must be true or false"),
    ],
)
def test_a_mistake_is_named(parameters, message):
    with pytest.raises(GaleError, match=message):
        GaleModel(**parameters)


def test_names_stay_text_in_the_summary_and_in_a_spreadsheet():
    options = "--epochs 600 --every 600 --seed 1 --critter-stats --conversations --out run"
    shown = gale(f"run {options}", "--set", 'word_names==1+1,[/b],"x",NA,007,@é').stdout
    said = pd.read_csv("run/conversations.csv").word
    assert set(said) == {"'=1+1", "[/b]", '"x"', "'007", "'@é", "'NA"}
    for table in Path("run").glob("*.csv"):
        cells = {cell for row in csv.reader(table.read_text("utf-8").splitlines()) for cell in row}
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    commonest = GaleModel.load("run").speakers.idxmax()
    assert "[/b]" in commonest.tolist()
    assert all(
        f"want {idea.split('_')[1]} {word} " in words_of(shown) for idea, word in commonest.items()
    )


def test_a_run_with_every_addition_resumes_to_the_same_bytes():
    Path("all.toml").write_text(
        "[parameters]\nresource_kinds = 4\nword_names = ['a', 'é', 'c', 'd']\nsentences = true\n"
        "learning_rule = 'Offer'\nforgetting = 0.01\nproportional_choice = true\nmishearing = 0.1\n"
        "schooling = 0.5\nmutation = 0.02\nbreeding_cost = 9\nspecialisation = 0.3\n",
        "utf-8",
    )
    options = "all.toml --seed 3 --every 7 --critter-stats --conversations --classic-files"
    gale(f"run {options} --epochs 500 --out whole")
    gale(f"run {options} --epochs 200 --out parts")
    gale("resume parts --epochs 300")
    assert tables_in("parts") == tables_in("whole")
    assert_frame_equal(pd.read_csv("whole/stats.csv"), GaleModel.repeat("whole", every=7).stats)
    assert set(pd.read_csv("whole/critters.csv").specialty) == {"dot", "comma", "bar", "star"}
