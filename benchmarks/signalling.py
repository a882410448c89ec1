"""Signalling games and measures of language: `python -m benchmarks.signalling`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.measures import command, seconds
from benchmarks.speed import compare
from gale import SignallingModel
from gale.analysis.corpus import Corpus
from gale.analysis.topography import Topography
from gale.experiments.scenario import Scenario
from tests.analysis import pair_by_pair
from tests.signalling.plain_numpy import successes

PLAYS = 5_000_000
VARIANTS = [
    {},
    {"forgetting": 0.01},
    {"learner": "bush_mosteller"},
    {"learner": "bayesian"},
    {"invention": 1},
    {"senders": 2},
    {"pairs": 1000, "turnover": 0.001},
    {"states": 64},
]


def playing(**parameters):
    def rate(seed):
        model = SignallingModel(rng=seed, **{"states": 4} | parameters)
        return PLAYS / seconds(lambda: model.run(PLAYS, every=PLAYS // 100))

    return rate


def corpus(rows):
    """Five attributes of ten values, and noisy messages of five to ten symbols."""
    rng = np.random.default_rng(0)
    meanings = rng.integers(10, size=(rows, 5))
    symbols = np.where(
        rng.random((rows, 10)) < 0.3, rng.integers(20, size=(rows, 10)), np.tile(meanings, 2)
    )
    return meanings, [row[: rng.integers(5, 11)] for row in symbols.tolist()]


def print_plays():
    print("| four states, with | million plays a second | ratio (range) |\n|---|---|---|")
    works = {
        ", ".join(f"`{k}={v}`" for k, v in each.items()) or "urns": playing(**each)
        for each in VARIANTS
    }
    works["the scenario `compositional`"] = playing(**Scenario.load("compositional").parameters)
    compare(
        "**a plain NumPy loop**",
        lambda seed: 50_000 / seconds(lambda: successes(seed, 50_000, 4, 4)),
        works,
    )


def print_commands():
    print("\n| work | seconds | peak MB |\n|---|---|---|")
    meanings, messages = corpus(5000)
    ready = Corpus.of(pd.DataFrame(meanings).assign(message=messages))
    for name, work in {
        "topsim of 5,000 messages, pair by pair with SciPy": lambda: pair_by_pair.topsim(
            meanings, messages
        ),
        "the same by GALE": lambda: Topography(ready, np.arange(5000)).similarity(ready.meanings),
    }.items():
        print(f"| {name} | {seconds(work):.2f} | |", flush=True)
    with TemporaryDirectory() as folder:
        for rows in (5000, 200_000):
            meanings, messages = corpus(rows)
            texts = [" ".join(map(str, each)) for each in messages]
            pd.DataFrame(meanings).assign(message=texts).to_csv(path := Path(folder, "corpus.csv"))
            usage = command("analyze", path)
            print(
                f"| `gale analyze`, {rows:,} rows | {usage.seconds:.2f} | {usage.megabytes:.0f} |"
            )
    four = "lewis", "--set=states=4", "--epochs=1e6", "--seed=1"
    for name, arguments in {
        "`gale run`, a row for each of a million plays": ("run", *four),
        "`gale sweep`, 1,000 runs of a million plays": ("sweep", *four, "--replicates=1000"),
        "`gale replicate --quick`": ("replicate", "--quick", "--seed=1"),
    }.items():
        print(f"| {name} | {command(*arguments).seconds:.2f} | |", flush=True)


if __name__ == "__main__":
    print_plays()
    print_commands()
