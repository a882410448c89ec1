"""A tab's sweep, run in threads so that it starts at once and can be watched as it fills in."""

from collections.abc import Callable
from threading import Thread
from time import monotonic

import loky

from gale import GaleError
from gale.exchange.parameters import Parameters
from gale.experiments.studies.jobs import Result
from gale.experiments.studies.sweep import Sweep
from gale.experiments.studies.workers import Threads

from .budget import Budget, most_bytes_for

MAX_SIDE, MAX_RUNS, MAX_EPOCHS = 20, 20_000, 1_000_000
MAX_THREADS = 8  # more would only wait for the GIL


class Experiment:
    def __init__(self, sweep: Sweep, budget: Budget, changed: Callable[[], object]) -> None:
        for what, size, limit in [
            ("values of one parameter", max(map(len, sweep.vary.values())), MAX_SIDE),
            ("runs", sweep.runs, MAX_RUNS),
            ("epochs", sweep.epochs, MAX_EPOCHS),
        ]:
            if size > limit:
                raise GaleError(
                    f"That is {size:,} {what}, and this page takes {limit:,}. Use gale sweep."
                )
        self.sweep, self.running, self.done = sweep, True, 0
        self.results: list[list[Result]] = [[] for _ in sweep.points]  # in no order
        self._changed, self._began = changed, monotonic()
        threads = Threads(min(loky.cpu_count(), MAX_THREADS))
        self.cancel = threads.stopping.set
        budget.hold(threads, threads.count * most_bytes_for(Parameters.parse(sweep.parameters)))
        Thread(target=self._work, args=[threads], name="gale experiment", daemon=True).start()

    @property
    def seconds_left(self) -> float | None:
        return (
            (monotonic() - self._began) * (self.sweep.runs / self.done - 1) if self.done else None
        )

    def _work(self, threads: Threads) -> None:
        sweep = self.sweep
        try:
            with threads:
                for results in threads.perform(sweep.jobs(with_rows=False), sweep.runs):
                    for result in results:
                        self.results[result.number // sweep.replicates].append(result)
                    self.done += len(results)
                    self._changed()
        except Threads.Stopped:
            pass
        finally:
            self.running = False
            self._changed()
