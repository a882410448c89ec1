"""One run of a study. This is all that a worker does, and it needs no disk."""

import gc
import zlib
from collections.abc import Callable, Sequence
from math import isnan
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gale.errors import GaleError
from gale.games import model_of

if TYPE_CHECKING:
    from gale.game import Game

LEAST_ATTEMPTS = 1000  # before these, luck or one talkative pair can reach any level of success
LONG_RUN_SECONDS = 0.5


class Job(NamedTuple):
    number: int
    model: str
    engine_version: int
    parameters: dict[str, Any]
    seed: int
    epochs: int
    every: int
    level: float
    with_rows: bool


class Result(NamedTuple):
    number: int
    outcome: dict[str, Any]  # None where undefined, and empty if the run failed
    rows: bytes = b""  # a compressed Arrow stream
    error: str = ""


def perform_all(
    jobs: Sequence[Job], check: Callable[[], object] = lambda: None
) -> tuple[list[Result], float]:
    """The results, and the seconds that they took. `check` is called often, and may raise."""
    game = model_of(jobs[0].model)
    if game.engine_version != jobs[0].engine_version:
        raise GaleError(
            f"This needs engine {jobs[0].engine_version}, and a worker has engine "
            f"{game.engine_version}. Install the same GALE everywhere."
        )
    began = perf_counter()
    results = [_perform(game, job, check) for job in jobs]
    if (seconds := perf_counter() - began) > LONG_RUN_SECONDS:
        gc.collect()  # a model refers to itself, and large ones must not pile up
    return results, seconds


def outcome_of(model: "Game", rows: dict[str, NDArray[Any]], level: float) -> dict[str, Any]:
    """The last row, whether and when a language came, and the counts over the whole run."""
    last = {name: column[-1].item() for name, column in rows.items()}
    tried_enough = rows[model.attempts].cumsum() >= LEAST_ATTEMPTS + model.parameters.warm_up
    reached = np.flatnonzero((rows["recent_success"] >= level) & tried_enough)
    return {
        **{name: None if isnan(value) else value for name, value in last.items()},
        "extinct": int(not model.running),
        "reached_epoch": int(rows["epoch"][reached[0]]) if len(reached) else None,
        **{f"total_{name}": int(rows[name].sum()) for name in model.counts},
    }


def _perform(game: "type[Game]", job: Job, check: Callable[[], object]) -> Result:
    try:
        model = game(rng=job.seed, **job.parameters)
        while model.running and model.epoch < job.epochs:
            check()
            model.advance(job.epochs, job.every)
        rows = model.rows()
        outcome = outcome_of(model, rows, job.level)
        return Result(job.number, outcome, _packed(rows) if job.with_rows else b"")
    except Exception as error:
        cause = error if isinstance(error, GaleError) else f"{type(error).__name__}: {error}"
        return Result(job.number, {}, error=str(cause))


def _packed(rows: dict[str, NDArray[Any]]) -> bytes:
    import pyarrow as pa

    batch = pa.record_batch({name: pa.array(each, from_pandas=True) for name, each in rows.items()})
    stream = pa.BufferOutputStream()
    with pa.ipc.new_stream(stream, batch.schema) as writer:
        writer.write_batch(batch)
    return zlib.compress(stream.getvalue(), 1)
