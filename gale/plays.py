"""What the games have in common whose epoch is one play."""

from time import monotonic
from typing import Any

from numpy.typing import NDArray

from gale.errors import GaleError
from gale.game import SECONDS_PER_BATCH, Exporter, Game, Rows
from gale.logbook import Logbook
from gale.record import Change, Plan

ROWS_PER_BATCH = 30_000


def figure(name: str, doc: str) -> property:
    return property(lambda model: float(model.logbook.read()[name][0]), doc=doc)


class GameOfPlays(Game):
    logbook: Logbook

    recent_success = figure("recent_success", "Share of the last 1,000 plays that succeeded.")

    def rows(self) -> dict[str, NDArray[Any]]:
        return self.logbook.rows_up_to(self.epoch)

    def thin_rows(self, every: int) -> None:
        self.logbook.thin(every)

    def _keep_row(self) -> None:
        self.logbook.bring_up_to(self.epoch)

    def _apply(self, change: Change) -> None:
        if change.action != "parameters":
            raise GaleError(f"A {self.name} game has no change {change.action!r}.")


class MetricsExporter(Exporter):
    patterns = ["metrics.csv"]

    def __init__(self, model: GameOfPlays, plan: Plan) -> None:
        for option, wanted in plan:
            if wanted is True:
                raise GaleError(f"--{option.replace('_', '-')} is only for the exchange world.")
        self._model, self._every, self.memory = model, plan.every, {}

    def advance(self, until: int) -> Rows:
        model = self._model
        until = min(until, model.epoch + ROWS_PER_BATCH * self._every)
        deadline = monotonic() + SECONDS_PER_BATCH
        while model.epoch < until and monotonic() < deadline:
            model.advance(until, self._every)
        rows = model.logbook.take_rows()
        return [("metrics.csv", rows)] * bool(len(rows["epoch"]))

    def now(self) -> Rows:
        logbook = self._model.logbook
        return [("metrics.csv", logbook.rows(logbook.kept[-1:], logbook.read()))]
