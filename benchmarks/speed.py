"""GALE against a plain Mesa version of the same model, on one core: `make benchmark`."""

import os
import platform
from importlib.metadata import version
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measures import (
    command,
    command_rate,
    engine_rate,
    plain_rate,
    random_walk_rate,
    scaled,
    seconds,
    steps,
)
from gale import GaleModel
from gale.experiments.scenario import Scenario
from gale.settings import written
from tests.exchange.test_own_rule import as_in_1993

ROUNDS = 5
LARGE, HUGE = scaled(20), scaled(200)
DENSE = {"resources_per_epoch": 20, "fecundity": 0.05, "smites_per_epoch": 0}
OPTIONS = [
    {"forgetting": 0.05},
    {"learning_rule": "offer"},
    {"learning_rule": "smith"},
    {"learning_rule": "smith", "change_neither": 0.1},
    {"learning_rule": as_in_1993},
    {"proportional_choice": True},
    {"mishearing": 0.1},
    {"schooling": 1},
    {"mutation": 0.01},
    {"breeding_cost": 200},
    {"specialisation": 0.6, "resources_per_epoch": 4},
    {"sentences": True},
    {"resource_kinds": 6, "resources_per_epoch": 6, "words": 6},
    {"resource_kinds": 6, "resources_per_epoch": 6, "words": 6, "sentences": True},
    {"wrap": False},
    {"map": ["d.#.c", "..#..", "..#.b"], "width": 35, "height": 15},
    {"words": 64},
    {"resource_kinds": 5, "resources_per_epoch": 4},
    {"resource_kinds": 5, "resources_per_epoch": 4, "sentences": True},
    {"resource_kinds": 6, "resources_per_epoch": 6, "words": 64},
    {"resource_kinds": 6, "resources_per_epoch": 6, "words": 64, "sentences": True},
]


def running(epochs, **parameters):
    return lambda seed: engine_rate(seed, lambda model: model.run(epochs, every=100), parameters)


def writing(epochs, *options):
    return lambda seed: command_rate(seed, epochs, *options)


def compare(baseline_name, baseline, works):
    """Each round times the baseline and then each work, so that a ratio shares its conditions."""
    rounds = [[baseline(seed), *(work(seed) for work in works.values())] for seed in range(ROUNDS)]
    for column, name in enumerate([baseline_name, *works]):
        rate = median(rates[column] for rates in rounds) / 1e6
        ratios = sorted(rates[column] / rates[0] for rates in rounds)
        ratio = f"{median(ratios):.3g} × ({ratios[0]:.3g}–{ratios[-1]:.3g})" if column else ""
        print(f"| {name} | {rate:.3g} | {ratio} |", flush=True)


def print_rates():
    print("| work | million moves a second | ratio (range) |\n|---|---|---|")
    compare(
        "**classic world, plain Mesa**",
        lambda seed: plain_rate(seed, 10_000, {}),
        {
            "`run`, a row every 100 epochs": running(500_000),
            "`step`": lambda seed: engine_rate(seed, lambda model: steps(model, 30_000), {}),
            "`watch`": lambda seed: engine_rate(seed, lambda model: model.watch(10_000), {}),
            "`gale run`, both CSVs every epoch": writing(1_000_000),
            "with `--conversations`": writing(500_000, "--conversations"),
            "with `--critter-stats`": writing(50_000, "--critter-stats"),
            "with `--dialects`": writing(10_000, "--dialects"),
            "with `--classic-files`": writing(10_000, "--classic-files"),
        },
    )
    compare(
        "**overcrowding, plain Mesa**",
        lambda seed: plain_rate(seed, 500, DENSE),
        {"`run`, a row every 100 epochs": running(20_000, **DENSE)},
    )
    compare(
        "**10,400 critters, plain Mesa**",
        lambda seed: plain_rate(seed, 30, LARGE),
        {"`run`, a row every 100 epochs": running(2000, **LARGE)},
    )
    compare(
        "**1,040,000 critters, a bare random walk**",
        lambda seed: random_walk_rate(seed, 20, HUGE),
        {"`run`, a row every 100 epochs": running(256, **HUGE)},
    )


def print_options():
    def named(parameters):
        values = {name: getattr(each, "__name__", each) for name, each in parameters.items()}
        return ", ".join(f"`{name}={written(value)}`" for name, value in values.items())

    print("\n| options | million moves a second | ratio (range) |\n|---|---|---|")
    works = {named(each): running(100_000, **each) for each in OPTIONS}
    compare("**none**", running(500_000), works)


def print_dialects():
    """Through `model.dialects()`, tables included."""
    print("\n| dialects of | critters | found | seconds |\n|---|---|---|---|")
    large = scaled(20) | {"width": 1000, "height": 500, "initial_critters": 100_000}
    large |= {"resources_per_epoch": 7700, "fecundity": 0, "initial_lifespan": 10**6}
    for name, model, epochs in [
        ("`islands` at epoch 3,000", Scenario.load("islands").build(0), 3000),
        ("`dialects` at its end", Scenario.load("dialects").build(0), 5000),
        ("1,000 × 500 cells at epoch 0", GaleModel(rng=0, **large), 0),
        ("the same with 5% forgetting, at 6,000", GaleModel(rng=0, forgetting=0.05, **large), 6000),
    ]:
        model.run(epochs, every=1000)
        found = len(model.dialects().table)
        taken = median(seconds(model.dialects) for _ in range(ROUNDS))
        print(f"| {name} | {model.population:,} | {found} | {taken:.3f} |", flush=True)


def print_commands():
    print("\n| command | seconds | peak MB |\n|---|---|---|")
    huge = [f"--set={name}={value}" for name, value in HUGE.items()]
    with TemporaryDirectory() as empty_cache:
        usages = {
            "`gale --help`": command("--help"),
            "`gale run`, the first time": command("run", NUMBA_CACHE_DIR=empty_cache),
            "`gale run`": command("run"),
            "`gale run --epochs 300000`": command("run", "--epochs", 300_000),
            "`gale run --epochs 3000000`": command("run", "--epochs", 3_000_000),
            "`gale run --epochs 300`, 1,040,000 critters": command("run", "--epochs", 300, *huge),
        }
    for name, usage in usages.items():
        print(f"| {name} | {usage.seconds:.2f} | {usage.megabytes:.0f} |")


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"Python {platform.python_version()}, Mesa {version('mesa')}, Numba {version('numba')}\n")
    print_rates()
    print_options()
    print_dialects()
    print_commands()
