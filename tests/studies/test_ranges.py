import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gale import GaleError
from gale.exchange.parameters import Parameters
from gale.experiments.scenario import Scenario
from gale.experiments.studies.ranges import values_of
from gale.experiments.studies.sweep import Sweep


@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        ("fecundity", "0, 0.01,1e-3", [0, 0.01, 0.001]),
        ("fecundity", "0:0.3:4", [0, 0.1, 0.2, 0.3]),
        ("learning_rate", "0.1:100:4:LOG", [0.1, 1, 10, 100]),
        ("learning_rate", "1 : 10 : 3 : log", [1, 3.162, 10]),
        ("fecundity", "0:1:4", [0, 0.3333, 0.6667, 1]),
        ("learning_rate", "1000:1000.5:3", [1000, 1000.25, 1000.5]),
        ("change_neither", "-0.1:0.2:4", [-0.1, 0, 0.1, 0.2]),
        ("width", "10:20:4", [10, 13, 17, 20]),
        ("width", np.arange(8, 11), [8, 9, 10]),
        ("smite", 5, [5]),
    ],
)
def test_lists_and_ranges(name, text, values):
    assert values_of(Parameters, name, text) == values


@pytest.mark.parametrize(
    ("vary", "options", "message"),
    [
        ({"fecundity": "0:2:5"}, {}, "from 0 to 1, not '2'"),
        ({"fecundity": "0:1"}, {}, "LOW:HIGH:COUNT"),
        ({"fecundity": "0:1:0.1"}, {}, "how many values"),
        ({"fecundity": "1:0:3"}, {}, "from low to high"),
        ({"fecundity": "0:1:3:log"}, {}, "above 0"),
        ({"fecundity": "0,,1"}, {}, "not ''"),
        ({"fecundity": "nan"}, {}, "not 'nan'"),
        ({"fecundity": []}, {}, "no values"),
        ({"smite": "1,000"}, {}, "Commas separate"),
        ({"width": "10:12:9"}, {}, "same value twice"),
        ({"fecundty": "0"}, {}, "Did you mean 'fecundity'"),
        ({"width": "35,1"}, {}, "width=1 is impossible"),
        ({"Learning-Rate": "1"}, {}, "both set and varied"),
        ({"fecundity": "0:1:9000", "smite": "1:9000:9000"}, {}, "81,000,000 points"),
        ({}, {"replicates": "0"}, "replicates must be"),
        ({}, {"epochs": "1e9", "every": "1"}, "larger --every"),
    ],
)
def test_a_bad_sweep_is_refused_as_it_is_planned(vary, options, message):
    with pytest.raises(GaleError, match=re.escape(message)):
        Sweep.planned(Scenario(), "classic", {"learning_rate": 2}, vary, **options)


@given(
    st.sampled_from(["fecundity", "width"]),
    st.lists(st.sampled_from([*"0135:,.- ²", "log", "e", "inf", ":", "1e400"]), max_size=9),
)
def test_any_text_gives_allowed_values_or_a_message(name, pieces):
    with suppress(GaleError):
        values = values_of(Parameters, name, "".join(pieces))
        low, high = {"fecundity": (0, 1), "width": (1, 65_535)}[name]
        assert all(low <= value <= high for value in values)
