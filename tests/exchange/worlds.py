"""Worlds set up by hand, and strategies for arbitrary ones."""

import numpy as np
from hypothesis import strategies as st

from gale import GaleModel
from gale.exchange.engine.economy import list_all_wishes
from gale.exchange.vocabulary import vocabulary_of

WORDS, IDEAS = vocabulary_of().words, vocabulary_of().ideas
BARREN = {"initial_resources": 0, "resources_per_epoch": 0, "smites_per_epoch": 0, "fecundity": 0}


def barren(seed=0, **parameters):
    """A world where nothing falls, strikes or is born, unless asked for."""
    return GaleModel(rng=seed, **BARREN | parameters)


def face_to_face(mover_hoard, other_hoard, seed=0, **parameters):
    """Two critters that cannot move, and so meet at each turn. Hoards are (dots, commas, bars)."""
    model = barren(seed, width=2, height=1, initial_critters=2, **parameters)
    world = model._driver.world
    world.critters["hoard"][:2, : world.kinds] = mover_hoard, other_hoard
    list_all_wishes(world)
    return model, model.critter(1), model.critter(2)


def brain(**weights):
    """A brain of zeros but for the weights given, as in `Foo__dot_bar=2`."""
    matrix = np.zeros((6, 6))
    for name, weight in weights.items():
        word, idea = name.split("__")
        matrix[WORDS.index(word), IDEAS.index(idea)] = weight
    return matrix


def off_or(*values):
    return st.just(0) | st.sampled_from(values)


BEYOND_1993 = st.fixed_dictionaries(
    {
        "learning_rule": st.sampled_from(["classic", "offer", "smith"]),
        "change_neither": off_or(0.5),
        "forgetting": off_or(0.05, 1),
        "proportional_choice": st.booleans(),
        "mishearing": off_or(0.2, 1),
        "schooling": off_or(0.5, 1),
        "mutation": off_or(0.1),
        "breeding_cost": off_or(7),
        "specialisation": off_or(0.6, 1),
        "resource_kinds": st.integers(3, 6),
        "words": st.sampled_from(["auto", 2, 6, 7]),
        "sentences": st.booleans(),
    }
)


@st.composite
def settings(draw):
    width, height = draw(st.integers(1, 12)), draw(st.integers(1, 12))
    critters = draw(st.integers(0, min(40, width * height)))
    return {
        "rng": draw(st.integers(0, 2**32)),
        "width": width,
        "height": height,
        "initial_critters": critters,
        "initial_resources": draw(st.integers(0, width * height - critters)),
        "resources_per_epoch": draw(st.integers(0, 30)),
        "widget_lifespan": draw(st.integers(0, 60)),
        "initial_lifespan": draw(st.integers(1, 200)),
        "child_lifespan": draw(st.integers(1, 60)),
        "breeding_lifespan": draw(st.integers(0, 100)),
        "fecundity": draw(st.sampled_from([0, 0.02, 0.3, 1])),
        "learning_rate": draw(st.sampled_from([0, 0.1, 3])),
        "smite": draw(st.integers(0, 100)),
        "smites_per_epoch": draw(st.integers(0, 3)),
        "diversity_lifespan": draw(st.integers(0, 100)),
        **draw(st.just({}) | BEYOND_1993),
    }
