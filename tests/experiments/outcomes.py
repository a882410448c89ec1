"""How a shipped scenario ends, over many seeds."""

from functools import cache

import numpy as np
import pandas as pd

from gale import analyze
from gale.experiments.scenario import Scenario

NEAR, FAR = 5, 100  # in cells, by the block metric


@cache
def outcomes(name, seeds, epochs=None, **changes):
    """A row for each of the seeds 0, 1, 2, … Counts are over the whole run."""
    scenario, rows = Scenario.load(name), []
    for seed in range(seeds):
        model = scenario.build(seed, **changes)
        model.run(epochs or scenario.epochs, every=epochs or scenario.epochs)
        last = model.metrics.iloc[-1].to_dict()
        if scenario.model == "exchange":
            last["words_in_use"] = model.speakers.idxmax().nunique()
        elif scenario.model == "guessing":
            last |= model.examine(200)._asdict()
        elif model.attributes > 1:
            last["topsim"] = analyze(model).topsim
        rows.append(last | understanding_by_distance(model) if name == "dialects" else last)
    return pd.DataFrame(rows)


@cache
def meetings_of_languages(name, seeds, **event):
    """A row for each seed, about a scenario's one event: before, after and at the end."""
    scenario, rows = Scenario.load(name), []
    (event,) = (each | event for each in scenario.events)
    for seed in range(seeds):
        model = scenario.build(seed, events=[event])
        model.run(event["epoch"] - 1, every=1000)
        before, natives = model.dialects(), model.speakers.idxmax()
        row = {"dialects_before": len(before.table), "success_before": model.recent_success}
        row["intelligibility_before"] = model.intelligibility
        model.step()
        row["dialects_then"] = len(model.dialects().table)
        model.run(1000, every=1000)
        row["success_after"] = model.recent_success
        model.run(scenario.epochs - model.epoch, every=1000)
        row |= {
            "dialects_at_end": len(model.dialects().table),
            "success_at_end": model.recent_success,
        }
        rows.append(row | {"words_kept": (model.speakers.idxmax() == natives).mean()})
    return pd.DataFrame(rows)


def understanding_by_distance(model):
    """How often a sample of speakers is understood by those near them, and by those far away."""
    critters = model.critters
    words, meanings = (
        critters.filter(regex=f"^{kind}_").apply(lambda column: column.cat.codes).to_numpy()
        for kind in ("word", "meaning")
    )
    places, size = critters[["x", "y"]].to_numpy(), np.array([model.width, model.height])
    near, far = [], []
    for speaker in range(0, len(critters), 50):
        gaps = abs(places - places[speaker])
        distance = np.minimum(gaps, size - gaps).sum(axis=1)
        understood = (meanings[:, words[speaker]] == range(6)).mean(axis=1)
        near.append(understood[(distance > 0) & (distance <= NEAR)])
        far.append(understood[distance >= FAR])
    return {"near": np.concatenate(near).mean(), "far": np.concatenate(far).mean()}
