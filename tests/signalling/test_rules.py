"""The signalling game's rules, on worked examples and against a plain version."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from gale import GaleError, SignallingModel
from tests.signalling.plain_numpy import successes

COMPLEX = {"attributes": 2, "states": 3, "length": 2}


def with_weights(sender, receiver, **parameters):
    model = SignallingModel(rng=0, states=len(sender), signals=len(receiver), **parameters)
    model._driver.table.senders.weights[:] = np.add(sender, 1e-9)
    model._driver.table.receivers.weights[:] = np.add(receiver, 1e-9)
    return model


def plays_of(model, count):
    plays = []
    for _ in range(count // 16):
        model.run(16, every=16)
        plays += model.latest_plays
    return plays


@pytest.mark.parametrize(
    "parameters",
    [
        {"states": 3, "signals": 3},
        {"states": 3, "signals": 2, "chances": [6, 3, 1]},
        {"states": 4, "signals": 9, "forgetting": 0.05},
        {"states": 3, "signals": 3, "punishment": 0.4},
    ],
    ids=str,
)
def test_the_engine_agrees_with_a_plain_loop(parameters):
    plain = pd.Series(successes(seed, 400, **parameters) for seed in range(150))
    given = {name.replace("chances", "probabilities"): each for name, each in parameters.items()}
    models = [SignallingModel(rng=seed, **given) for seed in range(600)]
    engine = pd.Series(each.run(400, 400) or each.rows()["successes"].sum() for each in models)
    assert abs(engine.mean() - plain.mean()) < 4 * np.hypot(engine.sem(), plain.sem())


@pytest.mark.parametrize(
    ("parameters", "after_success", "after_failure"),
    [
        ({"learning_rate": 2}, [3, 1], [1, 1]),
        ({"forgetting": 0.25}, [1.75, 0.75], [0.75, 0.75]),
        ({"punishment": 5}, [2, 1], [1, 1]),
        ({"learner": "Bush-Mosteller", "step_size": 0.2}, [0.6, 0.4], [0.5, 0.5]),
        ({"learner": "bayesian"}, [2 / 3, 1 / 2], [1 / 3, 1 / 2]),
    ],
)
def test_what_each_learner_makes_of_a_first_play(parameters, after_success, after_failure):
    for seed in range(8):
        model = SignallingModel(rng=seed, **parameters)
        model.step()
        (play,) = model.latest_plays
        state, signal, act = int(play.state) - 1, "AB".index(play.message), int(play.act) - 1
        sender, receiver = (
            model._driver.table.senders.weights[0, 0],
            model._driver.table.receivers.weights[0, 0],
        )
        expected = pytest.approx(after_success if act == state else after_failure)
        assert sender[state, [signal, 1 - signal]] == expected
        assert receiver[signal, [act, 1 - act]] == expected


@pytest.mark.parametrize(
    ("sender", "receiver", "outcome", "homonyms", "success", "bits"),
    [
        (np.eye(3)[::-1], np.eye(3)[::-1], "signalling system", {}, 1, np.log2(3)),
        (
            [[1, 0, 0], [1, 0, 0], [0, 1, 1]],
            [[3, 1, 0], [0, 0, 1], [0, 0, 1]],
            "partial pooling",
            {"A": ["1", "2"]},
            2 / 3,
            np.log2(3) - 2 / 3,
        ),
        ([[1, 3], [1, 3]], [[1, 0], [1, 0]], "total pooling", {"B": ["1", "2"]}, 1 / 2, 0),
    ],
)
def test_outcomes_are_named(sender, receiver, outcome, homonyms, success, bits):
    model = with_weights(sender, receiver)
    model.change(learning_rate=0)
    model.step()
    last = model.metrics.iloc[-1]
    assert (model.code.outcome, model.code.homonyms) == (outcome, homonyms)
    assert last[list(model.parameters.fates)].sum() == last[outcome.replace(" ", "_")] == 1
    assert (last.expected_success, last.information) == pytest.approx((success, bits), abs=1e-6)


@pytest.mark.parametrize(
    "parameters",
    [
        {"states": 4, "senders": 2, "skew": 1},
        {"states": 3, "pairs": 3, "turnover": 0.01},
        COMPLEX | {"aggregation": "bag", "held_out": 0.2},
        COMPLEX | {"units": "parts", "variable_length": True, "senders": 2, "symbol_cost": 0.1},
        COMPLEX | {"units": "parts", "aggregation": "bag", "signals": 6},
    ],
    ids=str,
)
def test_frozen_players_do_what_the_census_says(parameters):
    model = SignallingModel(rng=1, **parameters)
    model.run(600)
    model.change(learning_rate=0, turnover=0)
    code, plays = model.code, plays_of(model, 6400)
    expected = code.sender.mul(code.chances, axis=0).T.groupby(level=0).sum().T.stack()
    seen = Counter((play.state, play.message) for play in plays)
    assert all(expected[cell] > 0 for cell in seen)
    for cell, chance in expected.nlargest(10).items():
        assert stats.binomtest(seen[cell], len(plays), chance).pvalue > 1e-4
    wins = sum(play.act == play.state for play in plays)
    assert stats.binomtest(wins, len(plays), model.expected_success).pvalue > 1e-3


def test_only_an_ordered_receiver_tells_a_b_from_b_a():
    for aggregation in ("ordered", "bag"):
        model = SignallingModel(rng=0, aggregation=aggregation, **COMPLEX)
        model.run(3000, 3000)
        acts = model.code.receiver
        assert acts.loc["A B"].equals(acts.loc["B A"]) == (aggregation == "bag")


def test_a_cost_makes_messages_shorter():
    def mean_length(cost):
        given = {"states": 3, "signals": 3, "length": 3, "variable_length": True}
        models = [SignallingModel(rng=seed, symbol_cost=cost, **given) for seed in range(60)]
        return pd.Series(m.run(20_000, 20_000) or m.rows()["mean_length"][-1] for m in models)

    free, costly = mean_length(0), mean_length(0.4)
    assert free.mean() - costly.mean() > 3 * np.hypot(free.sem(), costly.sem())


@pytest.mark.parametrize("units", ["wholes", "parts"])
def test_among_distractors_a_guess_is_right_once_in_so_many(units):
    model = SignallingModel(
        rng=0, distractors=2, learning_rate=0, held_out=0.3, units=units, **COMPLEX
    )
    plays = plays_of(model, 4800)
    assert stats.binomtest(sum(p.act == p.state for p in plays), 4800, 1 / 3).pvalue > 0.001
    in_play = model.code.table.query("chance > 0").index
    assert {play.act for play in plays} == {play.state for play in plays} == {*in_play}
    assert len(in_play) == 6


def test_a_new_signal_is_kept_only_if_its_first_use_succeeds():
    for seed in range(12):
        model = SignallingModel(rng=seed, invention=1)
        model.step()
        assert model.metrics.repertoire.tolist() == model.metrics.successes.tolist()


def test_turnover_costs_success():
    def success(turnover):
        model = SignallingModel(rng=0, pairs=5, turnover=turnover, forgetting=0.05)
        model.run(200_000, 200_000)
        return model.metrics.cumulative_success.iloc[-1]

    assert success(0) > success(0.002) > success(0.05)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"learner": "oracle"}, "learner must be urn, bush_mosteller or bayesian, not 'oracle'"),
        ({"probabilities": "1,2,3"}, "probabilities needs 2 numbers"),
        ({"probabilities": [0, 1]}, "a number above 0 for each state"),
        ({"signals": 0}, "only with invention"),
        ({"invention": 1, "senders": 2}, "invention needs one sender"),
        ({"states": 100, "attributes": 2}, "is 10,000, and may be at most 4,096"),
        ({"signals": 100, "length": 6}, "possible messages"),
        ({"states": 100, "pairs": 10_000}, "Use fewer pairs"),
        ({"held_out": 0.2}, "2 or more attributes"),
        ({"distractors": 2}, "fewer than the 2 states in play"),
        ({"fecundity": 0}, "There is no parameter 'fecundity'"),
    ],
)
def test_a_mistake_is_named(parameters, message):
    with pytest.raises(GaleError, match=message):
        SignallingModel(**parameters)


def test_every_message_has_a_name_of_its_own():
    model = SignallingModel(senders=2, length=2, variable_length=True)
    assert len({*model.code.messages()}) == len(model.code.symbols) == 6 * 6
    assert SignallingModel(invention=1, signals=2).code.messages() == ["A", "B", "new"]


def test_auto_gives_a_bag_enough_signals():
    assert len(SignallingModel(states=4, length=2, aggregation="bag").code.symbols) == 3 * 3
