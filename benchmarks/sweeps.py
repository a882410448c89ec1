"""Sweeps, searches and figures, as whole commands: `python -m benchmarks.sweeps`."""

import subprocess
from contextlib import suppress
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import mesa
import psutil

from benchmarks.measures import seconds
from gale import GaleModel, sweep
from gale.exchange.parameters import Parameters
from gale.experiments.studies.ranges import values_of
from tests.exchange.plain_mesa import PlainModel
from tests.helpers import GALE

GRID = {"fecundity": "0.0005:0.5:10:log", "learning_rate": "0.1:100:10:log"}
VARY = [f"--vary={name}={values}" for name, values in GRID.items()]
EPOCHS = 10_000


class CollectedModel(PlainModel):
    """`batch_run` needs a DataCollector. This one takes a single number."""

    def __init__(self, **parameters):
        super().__init__(**parameters)
        self.datacollector = mesa.DataCollector({"population": lambda model: len(model.agents)})

    def step(self):
        super().step()
        self.datacollector.collect(self)


def measured(*arguments, folder):
    """Seconds, and the peak of the command and its workers together, shared pages counted once."""
    began, peak = perf_counter(), 0
    process = psutil.Popen([GALE, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    for beat in range(10**9):
        if process.poll() is not None:
            break
        if beat % 10 == 0:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_full_info().pss for each in family))
        sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, arguments)
    return perf_counter() - began, peak / 1e6


def main(folder):
    def row(name, runs, *arguments):
        taken, megabytes = measured(*arguments, folder=folder)
        rate = f"{runs / taken:,.0f}" if runs else ""
        print(f"| {name} | {taken:.1f} | {rate} | {megabytes:.0f} |", flush=True)
        return taken

    print("| work | seconds | runs a second | peak MB |\n|---|---|---|---|")
    grid = {name: values_of(Parameters, name, values) for name, values in GRID.items()}
    options = {"number_processes": 2, "max_steps": EPOCHS, "display_progress": False}
    plain = seconds(lambda: mesa.batch_run(CollectedModel, grid, **options))
    print(f"| `mesa.batch_run` of plain Mesa, 10 × 10 × 1 | {plain:.1f} | {100 / plain:.2f} | |")
    full = ["sweep", *VARY, "--replicates=30", "--seed=1"]
    two = row("`gale sweep`, 10 × 10 × 30", 3000, *full, "--workers=2", "--out=two")
    one = row("the same with one worker", 3000, *full, "--workers=1")
    call = seconds(lambda: sweep(GRID, replicates=30, seed=1, workers=2))
    print(f"| the same from Python | {call:.1f} | {3000 / call:,.0f} | |")
    short = ["sweep", *VARY, "--replicates=1000", "--epochs=100", "--workers=2", "--out=short"]
    row("100,000 runs of 100 epochs", 100_000, *short)
    row("20 runs of `dialects`", 0, "sweep", "dialects", "--workers=2")
    row("`gale tune`", 2200, "tune", "--seed=1", "--workers=2")
    row("`gale plot` of the 3,000 runs", 0, "plot", "two")
    row("`gale plot` of the 100,000 runs", 0, "plot", "short")
    measured("run", "--out=run", folder=folder)
    row("`gale plot` of a run", 0, "plot", "run")
    row("the same with `--gif`", 0, "plot", "run", "--gif")
    print(f"\nA run is {30 * plain / two:.0f} times as fast as in `batch_run`.")
    print(f"Two workers are {one / two:.2f} times as fast as one.")


if __name__ == "__main__":
    GaleModel().observer.picture()  # compile first
    with TemporaryDirectory() as scratch:
        main(scratch)
