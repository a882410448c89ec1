"""A watched signalling game."""

from dataclasses import dataclass
from pathlib import Path

from gale.signalling.code import Code
from gale.signalling.model import Play
from gale.signalling.parameters import Parameters

from .session import Session
from .snapshot import Curves, Snapshot

PLAYS_PER_STRETCH = 100_000  # a few milliseconds, so that frames can be on time
FIGURES = (
    "recent_success",
    "expected_success",
    "held_out_success",
    "cumulative_success",
    "information",
)


@dataclass(frozen=True)
class CodeSnapshot(Snapshot):
    parameters: Parameters
    code: Code
    plays: list[Play]  # the latest is last


class CodeSession(Session):
    def advance(self, until: int) -> None:
        self.timeline.advance(min(until, self.model.epoch + PLAYS_PER_STRETCH))
        self.model.make_due_changes()

    def show_next(self) -> bool:
        self.advance(self.model.epoch + 1)
        return True

    def snapshot(self) -> CodeSnapshot:
        rows = self.model.rows()
        common = self._common({name: rows[name] for name in ("epoch", *FIGURES)})
        return CodeSnapshot(**common, code=self.model.code, plays=self.model.latest_plays)

    def _read_curves(self, folder: Path) -> Curves:
        columns = self._read_thinned(folder / "metrics.csv", FIGURES).T
        return dict(zip(("epoch", *FIGURES), columns, strict=True))
