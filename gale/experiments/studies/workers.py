"""Hands runs to processes, threads or a Dask cluster, and gets them back in any order."""

import logging
import multiprocessing
import os
import signal
import sys
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Future,
    ThreadPoolExecutor,
    wait,
)
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from multiprocessing.connection import Connection
from threading import Event, Thread
from typing import Any, ClassVar, Self

import loky

from gale.errors import GaleError
from gale.experiments.studies.jobs import Job, Result, perform_all
from gale.interrupts import uninterrupted
from gale.settings import Settings, Whole, setting

BATCH_SECONDS = 0.2  # long enough that handing it over costs little
DIED = "Its worker process died, perhaps for lack of memory."
Batch = Future[tuple[list[Result], float]]


class Crew(Settings):
    workers: Whole = setting(1, 1, 1024, "Processes to run in.")


class Workers(ABC):
    deaths: ClassVar[tuple[type[Exception], ...]] = ()  # what is raised when a worker is lost

    def __init__(self, count: int) -> None:
        self._count = count
        self._batch_size = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def count(self) -> int:
        return self._count

    @abstractmethod
    def close(self) -> None:
        """Give up whatever is still running."""

    @abstractmethod
    def _submit(self, jobs: list[Job]) -> Batch: ...

    def perform(self, jobs: Iterable[Job], total: int) -> Iterator[list[Result]]:
        """One result for each job, a batch at a time. Few jobs are held at once."""
        jobs = iter(jobs)
        running: dict[Batch, list[Job]] = {}
        suspects: list[Job] = []
        while total or running:
            while total and len(running) < 2 * (count := self.count):
                size = max(1, min(self._batch_size, total // (2 * count)))
                batch = list(islice(jobs, size))
                running[self._submit(batch)], total = batch, total - len(batch)
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                batch = running.pop(future)
                try:
                    results, seconds = future.result()
                except self.deaths:
                    suspects += batch
                else:
                    fitting = int(len(batch) * BATCH_SECONDS / max(seconds, 1e-6))
                    self._batch_size = max(1, min(fitting, 4 * len(batch)))
                    yield results
        yield from map(self._perform_alone, suspects)

    def _perform_alone(self, job: Job) -> list[Result]:
        """A worker's death takes innocent runs with it. Alone, only the guilty one fails again."""
        try:
            return self._submit([job]).result()[0]
        except self.deaths:
            return [Result(job.number, {}, error=DIED)]


class Processes(Workers):
    """Loky's need no `if __name__ == "__main__"` in a user's script, and work in notebooks."""

    deaths = (BrokenProcessPool,)

    def __init__(self, count: int, forked: bool) -> None:
        """Forked workers share their libraries' memory, but import the main script again."""
        super().__init__(count)
        self._pool: Any = None
        self._lifeline = multiprocessing.Pipe(duplex=False)
        self._context = None
        if forked and sys.platform == "linux":
            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload([f"{__package__}.ancestor"])
        warnings.filterwarnings("ignore", "A worker stopped while")  # it is replaced

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
        self._pool = None

    def _submit(self, jobs: list[Job]) -> Batch:
        self._pool = self._pool or loky.ProcessPoolExecutor(
            self.count,
            context=self._context,
            initializer=_start_worker,
            initargs=self._lifeline[:1],
        )
        try:
            with uninterrupted():  # it may be starting workers, which could not then be stopped
                return self._pool.submit(perform_all, jobs)  # type: ignore[no-any-return]
        except BrokenProcessPool:
            self.close()
            return self._submit(jobs)


def _start_worker(lifeline: Connection) -> None:
    def end_with_parent() -> None:
        lifeline.poll(None)  # nothing is ever sent, and it closes even if the parent is killed
        os._exit(1)

    Thread(target=end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    logging.getLogger("gale").setLevel(logging.ERROR)  # or each would say that it is compiling


class Threads(Workers):
    """They start at once, and the rules run outside the GIL. `stopping` ends them in mid-run."""

    class Stopped(BaseException):
        pass

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._pool = ThreadPoolExecutor(count, "gale sweep")
        self.stopping = Event()

    def close(self) -> None:
        self.stopping.set()
        self._pool.shutdown(cancel_futures=True)

    def _check(self) -> None:
        if self.stopping.is_set():
            raise self.Stopped

    def _submit(self, jobs: list[Job]) -> Batch:
        return self._pool.submit(perform_all, jobs, self._check)


class Cluster(Workers):
    SECONDS_TO_CONNECT = 10

    def __init__(self, address: str) -> None:
        super().__init__(1)
        try:
            import distributed
        except ImportError:
            raise GaleError(
                "--cluster needs Dask. In GALE's folder, run: pip install '.[cluster]'"
            ) from None
        type(self).deaths = (distributed.KilledWorker,)
        self._address = address
        try:
            distributed.comm.get_address_host_port(address)  # or Dask retries a misspelt one
            self._client = distributed.Client(
                address, timeout=self.SECONDS_TO_CONNECT, set_as_default=False
            )
        except (OSError, ValueError, RuntimeError) as error:
            raise GaleError(f"Cannot reach a Dask scheduler at {address!r}: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        try:
            self._client.wait_for_workers(1, timeout=self.SECONDS_TO_CONNECT)
        except TimeoutError:
            self.close()
            raise GaleError(f"No worker has joined. Start one: dask worker {address}") from None

    @property
    def count(self) -> int:
        """Workers come and go."""
        return max(1, sum(self._client.nthreads().values()))

    def close(self) -> None:
        self._client.close()

    def perform(self, jobs: Iterable[Job], total: int) -> Iterator[list[Result]]:
        try:
            yield from super().perform(jobs, total)
        except GaleError:
            raise
        except (Exception, CancelledError) as error:
            cause = str(error).strip().partition("\n")[0] or "the connection was lost"
            raise ConnectionError(
                f"The cluster at {self._address} failed ({cause}). Its scheduler and workers "
                "must be running, each with GALE installed."
            ) from error

    def _submit(self, jobs: list[Job]) -> Batch:
        return self._executor.submit(perform_all, jobs)  # type: ignore[no-any-return]


def hire(workers: Any = None, cluster: str | None = None, forked: bool = False) -> Workers:
    """By default, a process for each core."""
    if cluster is None:
        count = loky.cpu_count() if workers is None else Crew.value_of("workers", workers)
        return Processes(count, forked)
    if workers is not None:
        raise GaleError("A cluster has its own workers, so leave out --workers.")
    return Cluster(cluster)
