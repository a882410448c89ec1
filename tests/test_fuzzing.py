"""Whatever a user types is either taken, or refused with a message."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gale import GaleError, analyze, learn_links
from gale.exchange.maps import as_map
from gale.experiments.scenario import Scenario, shipped
from gale.experiments.studies.goals import Bound
from gale.experiments.studies.ranges import span_of, values_of
from gale.games import GAMES, parameters_of
from gale.settings import written

SLIPS = [
    *"\"'=,;:.-#[]{} \t\n\r\0\ufeff019e",
    "",
    "1e400",
    "nan",
    "auto",
    "true",
    "é",
    "²",
    "\u0663",
    "9" * 30,
]
slips = st.lists(st.sampled_from(SLIPS), max_size=4).map("".join)
CORPUS = 'colour,message,true_heads\nred,"a b",2 0\nblue,a c,[0 1]\nblue,b b c,0 1 1\n'


@st.composite
def mistyped(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 2))):
        at = draw(st.sampled_from(range(len(text) + 1)))
        text = text[:at] + draw(slips) + text[at + draw(st.integers(0, 3)) :]
    return text


def without_description(path):
    return path.read_text("utf-8").partition("\n")[2]


@given(mistyped([*map(without_description, shipped().values())]))
def test_a_scenario(text):
    Path("mine.toml").write_text(text, "utf-8")
    with suppress(GaleError):
        given = Scenario.load("mine.toml").checked({})
        assert given.parse(given.model_dump()) == given


@given(mistyped(["d.#.c\n..1..\n..#.b\n", "##\r\n#.\r\n"]))
def test_a_map(text):
    with suppress(GaleError):
        tidy = as_map(text)
        assert len({*map(len, tidy.splitlines())}) <= 1
        assert as_map(tidy) == tidy


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_a_parameter_reads_back_as_it_is_written(game, data):
    kind = parameters_of(game)
    for name in data.draw(st.lists(st.sampled_from([*kind.model_fields]), min_size=5, max_size=5)):
        with suppress(GaleError):
            value = kind.value_of(name, data.draw(mistyped([written(getattr(kind(), name))])))
            assert kind.value_of(name, written(value)) == value


@given(st.sampled_from(["fecundity", "width"]), mistyped(["0,0.5", "1:100:4:log", "0:1:3", "2:9"]))
def test_a_range(name, text):
    kind = parameters_of("exchange")
    with suppress(GaleError):
        values = values_of(kind, name, text)
        assert values == [kind.value_of(name, each) for each in values] != []
    with suppress(GaleError):
        low, high, _ = span_of(kind, name, text)
        assert low < high


@given(mistyped(["births>=100", "births <= 1e3"]))
def test_a_bound(text):
    with suppress(GaleError):
        bound = Bound.parse(text, {"births": "births"})
        assert bound.shortfall(bound.limit) == 0


@given(mistyped([CORPUS]), st.sampled_from(["corpus.csv", "corpus.txt"]))
def test_a_corpus(text, name):
    Path(name).write_text(text, "utf-8")
    with suppress(GaleError):
        report, links = analyze(name), learn_links(name)
        assert len(links.links) == round(report.rows * (report.mean_length - 1))
        links.recovery()
