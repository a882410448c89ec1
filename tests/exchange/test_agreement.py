"""The engine against the plain-Mesa version and the reference figures.

Seeds count from 0, and means must agree within four standard errors of their difference.
"""

from functools import cache

import numpy as np
import pandas as pd
import pytest

from gale import GaleModel
from tests.exchange.plain_beyond import ModelBeyond
from tests.exchange.plain_mesa import PlainModel
from tests.helpers import standard_error

COUNTS = ["moves", "meetings", "utterances", "understood", "trades", "widgets", "births", "deaths"]
CROWDED = {
    "width": 9,
    "height": 7,
    "initial_critters": 20,
    "initial_resources": 10,
    "resources_per_epoch": 5,
    "widget_lifespan": 20,
    "initial_lifespan": 200,
    "child_lifespan": 30,
    "breeding_lifespan": 60,
    "fecundity": 0.05,
    "learning_rate": 1.5,
    "smite": 15,
    "smites_per_epoch": 2,
}
BEYOND = {
    "inheritance": {"schooling": 0.7, "mutation": 0.1, "breeding_cost": 25, "forgetting": 0.05},
    "specialists": {
        "specialisation": 0.6,
        "learning_rule": "offer",
        "mishearing": 0.15,
        "words": 9,
    },
    "observers": {
        "learning_rule": "smith",
        "change_both": 2,
        "change_idea_only": 0,
        "change_neither": 0.2,
        "proportional_choice": True,
        "resource_kinds": 4,
    },
    "sentences": {"sentences": True, "resource_kinds": 5, "words": 7, "mishearing": 0.05},
    "geography": {
        "map": ["dd..#..bb", "dd..#..bb", "cc..#....", "cc..#.#..", *["....#...."] * 3],
        "wrap": False,
        "schooling": 1,
    },
}


def engine_counts(seed, epochs, parameters):
    model = GaleModel(rng=seed, **parameters)
    model.run(epochs, every=epochs)
    return model.metrics[COUNTS].sum()


def plain_counts(seed, epochs, parameters):
    model = (PlainModel if parameters.keys() <= CROWDED.keys() else ModelBeyond)(
        rng=seed, **parameters
    )
    for _ in range(epochs):
        model.step()
    return model.counts


@pytest.mark.parametrize(
    ("parameters", "epochs"),
    [({}, 3000), (CROWDED, 1000), *((CROWDED | each, 400) for each in BEYOND.values())],
    ids=["classic", "crowded", *BEYOND],
)
def test_the_engine_agrees_with_plain_mesa(parameters, epochs):
    engine = pd.DataFrame([engine_counts(seed, epochs, parameters) for seed in range(500)])
    plain = pd.DataFrame([plain_counts(seed, epochs, parameters) for seed in range(50)])
    for runs in (engine, plain):
        runs["success"] = runs.understood / runs.utterances
    errors = (engine.mean() - plain.mean()) / np.hypot(engine.sem(), plain.sem())
    assert (errors.abs() < 4).all(), errors


@cache
def thousands(**parameters):
    """A row for each 1,000 epochs of 200 runs, with births since the start."""
    runs = []
    for seed in range(200):
        model = GaleModel(rng=seed, **parameters)
        model.run(10_000, every=1000)
        runs.append(model.metrics.assign(births=lambda rows: rows.births.cumsum()))
    return pd.concat(runs).set_index("epoch")


def agrees(values, reference, last_digit):
    """The reference is rounded, and is taken to rest on as many seeds as ours."""
    return abs(values.mean() - reference) < 4 * np.sqrt(2) * standard_error(values) + last_digit / 2


LAST_DIGITS = {"success": 0.01, "utterances": 10, "trades": 1, "population": 0.1, "births": 1}


@pytest.mark.parametrize(
    ("epoch", "references"),
    [
        (1000, [0.31, 9520, 96, 31.5, 22]),
        (3000, [0.62, 9920, 112, 28.2, 49]),
        (10_000, [0.84, 8750, 114, 27.7, 125]),
    ],
)
def test_the_classic_world_gives_the_reference_figures(epoch, references):
    rows = thousands().loc[epoch]
    for (column, last_digit), reference in zip(LAST_DIGITS.items(), references, strict=True):
        assert agrees(rows[column], reference, last_digit), (column, rows[column].mean())


@pytest.mark.parametrize(
    ("parameters", "success"),
    [
        ({"fecundity": 0}, 0.90),
        ({"fecundity": 0.5}, 0.55),
        ({"learning_rate": 10}, 0.87),
        ({"learning_rate": 100}, 0.88),
        ({"forgetting": 0.05}, 0.93),
        ({"forgetting": 0.05, "fecundity": 0}, 1.00),
        ({"schooling": 1}, 0.93),
        ({"learning_rule": "offer"}, 0.87),
    ],
    ids=str,
)
def test_other_settings_give_the_reference_success(parameters, success):
    assert agrees(thousands(**parameters).loc[10_000].success, success, 0.01)


def test_without_learning_success_stays_at_chance():
    assert agrees(thousands(learning_rate=0).loc[10_000].success, 0.17, 0.01)
    # Children resemble their parents, so exact chance needs a world without them.
    founders = thousands(learning_rate=0, fecundity=0).loc[10_000].success
    assert abs(founders.mean() - 1 / 6) < 4 * standard_error(founders)
