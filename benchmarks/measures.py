"""Ways to time a piece of work. Each rate is in critter moves a second."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import numba
import numpy as np
import pandas as pd

from gale import GaleModel
from gale.chance import below, seeded
from gale.exchange.engine.epoch import wrapped
from gale.exchange.engine.state import STEP_X, STEP_Y
from tests.exchange.plain_mesa import PlainModel
from tests.helpers import GALE, peak_megabytes


def scaled(side):
    """The classic world, `side` times as wide and as high, at the same density."""
    area = side**2
    return {
        "width": 35 * side,
        "height": 15 * side,
        "initial_critters": 26 * area,
        "initial_resources": 40 * area,
        "resources_per_epoch": 2 * area,
        "smites_per_epoch": area,
    }


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def steps(model, epochs):
    for _ in range(epochs):
        model.step()


def plain_rate(seed, epochs, parameters):
    model = PlainModel(rng=seed, **parameters)
    steps(model, 100)  # Mesa builds each cell's neighbourhood on first use
    model.counts.clear()
    elapsed = seconds(lambda: steps(model, epochs))
    return model.counts["moves"] / elapsed


def engine_rate(seed, work, parameters):
    model = GaleModel(rng=seed, **parameters)
    elapsed = seconds(lambda: work(model))
    return model.metrics.moves.sum() / elapsed


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    moves: int


def command(*arguments, **environment):
    """Run `gale` in an empty folder."""
    with TemporaryDirectory() as folder:
        start = perf_counter()
        gale = [GALE, *map(str, arguments)]
        peak = peak_megabytes(gale, cwd=folder, env=os.environ | environment)
        elapsed = perf_counter() - start
        tables = Path(folder).glob("runs/*/metrics.csv")
        moves = sum(
            pd.read_csv(each, usecols=lambda name: name == "moves").sum().sum() for each in tables
        )
    return Usage(elapsed, peak, moves)


def command_rate(seed, epochs, *options):
    """Through `gale run`, less the time of a run of no epochs."""
    idle, busy = (command("run", "--seed", seed, "--epochs", n, *options) for n in (0, epochs))
    return busy.moves / (busy.seconds - idle.seconds)


def random_walk_rate(seed, epochs, parameters):
    """Critters that only step to free cells: no resources, meetings or deaths."""
    grid = np.zeros((parameters["width"], parameters["height"]), np.int32)
    cells = np.random.default_rng(seed).choice(grid.size, parameters["initial_critters"], False)
    grid.flat[cells] = 1
    places = np.column_stack(np.unravel_index(cells, grid.shape)).astype(np.int32)
    _walk(grid, places, seeded(seed), 0)
    return epochs * len(places) / seconds(lambda: _walk(grid, places, seeded(seed), epochs))


@numba.njit
def _walk(grid, places, rng, epochs):
    for _ in range(epochs):
        for walker in range(len(places)):
            x, y, way = places[walker, 0], places[walker, 1], below(rng, 4)
            to = wrapped(x, STEP_X[way], grid.shape[0]), wrapped(y, STEP_Y[way], grid.shape[1])
            if not grid[to]:
                grid[to], grid[x, y] = 1, 0
                places[walker, 0], places[walker, 1] = to


def resident_megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6
