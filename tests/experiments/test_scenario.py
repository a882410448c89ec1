from pathlib import Path

import pytest

from gale import GaleError, GaleModel
from gale.exchange.parameters import Parameters
from gale.experiments.scenario import Scenario

TEXT = """\
description = "Élèves rapides – few children"  # naïve
epochs = 20000
[parameters]
fecundity = 0.001
learning_rate = 5
"""


def load(content):
    Path("mine.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return Scenario.load("mine.toml")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "utf-8"),
        ("\ufeff", "utf-8"),
        ("\ufeff", "utf-16-le"),
        ("\ufeff", "utf-16-be"),
        ("", "cp1252"),
    ],
)
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_each_way_that_editors_save_reads_alike(mark, encoding, newline):
    scenario = load((mark + TEXT.replace("\n", newline)).encode(encoding))
    assert scenario == load(TEXT)
    assert scenario.description == "Élèves rapides – few children"


def test_names_match_in_any_case_and_overrides_win():
    scenario = load("Epochs = 1e3\nMODEL = 'Exchange'\n[Parameters]\nLearning-Rate = 5\nWIDTH = 9")
    assert scenario.epochs == 1000
    assert scenario.checked({"width": "11"}) == Parameters(learning_rate=5, width=11)


def test_classic_and_what_is_left_out_are_the_defaults():
    assert Scenario.load("Classic").checked({}).model_dump() == Parameters().model_dump()
    assert load("epochs = 5").checked({}) == Parameters()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[parameters]\nfecundty = 0", "no parameter 'fecundty'. Did you mean 'fecundity'"),
        ("[paramters]\nfecundity = 0", "Did you mean 'parameters'"),
        ("fecundity = 0", r"goes below a line \[parameters\]"),
        ("[parameters]\nepochs = 5", r"above \[parameters\]"),
        ("[parameters]\nsmite = 1\nSmite = 2", "smite is given twice"),
        ("[parameters]\nfecundity = 0,5", "not valid TOML.*line 2"),
        ("[parameters]\nfecundity = 7", "fecundity must be a number from 0 to 1, not 7"),
        ("model = 'exchnage'", "Did you mean 'exchange'"),
        ("epochs = 2.5", "epochs must be a whole number from 0 to 10,000,000,000, not 2.5"),
        ("parameters = 3", "parameters must be a table"),
        ("description = 3", "description must be text"),
        ("", "empty"),
        pytest.param("#" * 11_000_000, "at most 10,000,000 bytes", id="huge"),
        ("a = " + "[" * 100_000, "not valid TOML"),
        ("a." * 40_000 + "a = 1", "not valid TOML"),
        ("epochs\xa0= 5", "column 7.*no-break space"),
        ("model = “exchange”", "left double quotation mark"),
        ("model = exchange", "Text goes in quotes"),
        (bytes(range(256)), "not a text file|not valid TOML"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_mistake_names_the_file_and_the_cause(content, message):
    with pytest.raises(GaleError, match=f"mine.toml.*({message})"):
        load(content)


def test_a_near_file_name_is_suggested():
    Path("mine.toml.txt").write_text("")
    for typed in ("mine", "mine.toml"):
        with pytest.raises(GaleError, match=r"Did you mean 'mine\.toml\.txt'"):
            Scenario.load(typed)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"fecundity": float("nan")}, "fecundity must be a number from 0 to 1, not nan"),
        ({"learning_rate": float("inf")}, "learning_rate must be"),
        ({"width": True}, "width must be a whole number"),
        ({"width": 0}, "width must be a whole number from 1"),
        ({"width": 10_000, "height": 10_000}, "at most 50,000,000"),
        ({"width": 5, "height": 5}, "initial_critters is 26, but a 5 × 5 grid holds 25"),
        ({"initial_resources": 500}, "has room for 499"),
        ({"map": ["."] * 70_000}, "The map's height is 70,000"),
        ({"seed": 1}, "as rng"),
        ({"rng": -1}, "seed must be"),
    ],
)
def test_impossible_parameters_are_refused(parameters, message):
    with pytest.raises(GaleError, match=message):
        GaleModel(**parameters)


def test_the_default_resources_shrink_to_fit():
    assert GaleModel(width=6, height=5).initial_resources == 4
