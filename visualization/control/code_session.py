"""A watched signalling game."""

from dataclasses import dataclass

from gale.signalling.code import Code
from gale.signalling.model import Play
from gale.signalling.parameters import Parameters

from .play_session import PlaySession
from .snapshot import Snapshot


@dataclass(frozen=True)
class CodeSnapshot(Snapshot):
    parameters: Parameters
    code: Code
    plays: list[Play]  # the latest is last


class CodeSession(PlaySession):
    figures = (
        *("recent_success", "expected_success", "held_out_success", "cumulative_success"),
        "information",
    )

    def snapshot(self) -> CodeSnapshot:
        return CodeSnapshot(**self._basics(), code=self.model.code, plays=self.model.latest_plays)
