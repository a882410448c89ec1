"""A watched game whose epoch is one play."""

from pathlib import Path
from typing import Any, ClassVar

from .session import Session
from .snapshot import Curves


class PlaySession(Session):
    figures: ClassVar[tuple[str, ...]]  # the metrics that have curves

    def advance(self, until: int) -> None:
        self.timeline.advance(until)
        self.model.make_due_changes()

    def show_next(self) -> bool:
        self.advance(self.model.epoch + 1)
        return True

    def _basics(self) -> dict[str, Any]:
        rows = self.model.rows()
        return self._common({name: rows[name] for name in ("epoch", *self.figures)})

    def _read_curves(self, folder: Path) -> Curves:
        columns = self._read_thinned(folder / "metrics.csv", self.figures).T
        return dict(zip(("epoch", *self.figures), columns, strict=True))
