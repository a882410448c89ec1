"""What Mesa needs from a model that runs many steps in one call. Its private names stay here."""

from collections.abc import Callable
from math import floor
from typing import TYPE_CHECKING, Any

import mesa
import pandas as pd

if TYPE_CHECKING:
    from gale.game import Game


class BulkModel(mesa.Model):
    """Its agents are made when first asked for, since Mesa 3.3 never frees a model that has any."""

    def __init__(self, seed: int) -> None:
        super().__init__(rng=seed)
        self._user_step, self._in_step = self._step_for_mesa, False

    def _register_agents(self) -> None:
        """Unless that is done."""

    @property
    def agents(self) -> mesa.agent.AgentSet:
        self._register_agents()
        return super().agents

    @property
    def agents_by_type(self) -> Any:
        self._register_agents()
        return super().agents_by_type

    @property
    def agent_types(self) -> list[type]:
        return list(self.agents_by_type)

    def remove_all_agents(self) -> None:
        self._register_agents()
        super().remove_all_agents()

    def _step_for_mesa(self) -> None:
        self._in_step = True
        try:
            type(self).step(self)
        finally:
            self._in_step = False


def skip_steps(model: "Game", steps: int, take: Callable[[int], None]) -> None:
    """Let `take` run and count up to so many steps, with Mesa's clock and events kept in time."""
    if not hasattr(model, "_default_schedule"):  # Mesa 3.3 has only the counter
        take(steps)
        return
    last, events = model.steps + steps, model._event_list
    model._default_schedule.pause()  # or it would call step() again for each step taken
    try:
        while not events.is_empty() and (due := events.peek_ahead()[0].time) <= last:
            take(floor(due) - model.steps)
            if model.steps < floor(due):  # it stopped short
                return
            model.run_until(due)
            if not model.running:
                return
        take(last - model.steps)
    finally:
        model.time = float(model.steps)
        model._default_schedule.resume()


class MetricsCollector(mesa.DataCollector):
    """A model's `metrics`, as the DataCollector that `batch_run` and Mesa's charts look for.

    The model takes its own rows, so this only reads them, and costs nothing until it is read.
    """

    def __init__(self, model: "Game") -> None:
        self._model = model
        self._read_at: tuple[int, int] | None = None
        self._columns: dict[str, list[Any]] = {}
        self.model_reporters = {name: name for name in model.metrics}
        self.agent_reporters, self.agenttype_reporters, self.tables = {}, {}, {}  # type: ignore[var-annotated]
        self._agent_records, self._agenttype_records = {}, {}  # type: ignore[var-annotated]

    @property
    def model_vars(self) -> dict[str, list[Any]]:
        if self._read_at != (moment := (self._model.epoch, len(self._model.changes))):
            self._read_at = moment
            self._columns = {name: column.tolist() for name, column in self._model.metrics.items()}  # type: ignore[misc]
        return self._columns

    @property
    def _collection_steps(self) -> list[int]:
        return self.model_vars["epoch"]

    def collect(self, model: "Game") -> None:
        """The current epoch is always among the rows already."""

    def get_model_vars_dataframe(self) -> pd.DataFrame:
        return self._model.metrics
