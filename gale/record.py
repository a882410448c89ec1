"""The record of a run: enough to repeat it. It is `run.json`, and part of every saved world."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, Field

from gale import __version__
from gale.errors import GaleError
from gale.functions import OwnFunction
from gale.settings import MAX_EPOCHS, MAX_SEED, Settings, Whole, setting

FORMAT_VERSION = 2


class Plan(Settings):
    """How long to run, and which rows and optional files to write."""

    epochs: Whole = setting(10_000, 0, MAX_EPOCHS, "The last epoch.")
    every: Whole = setting(1, 1, MAX_EPOCHS, "Epochs between rows.")
    critter_stats: bool = False
    conversations: bool = False
    classic_files: bool = False
    dialects: bool = False


class Mark(NamedTuple):
    """How much of a file had been written."""

    size: int = 0
    crc32: int = 0


class Export(BaseModel):
    """What a run folder held when its world was saved."""

    scenario: str
    plan: Plan
    epoch: int = 0
    files: dict[str, Mark] = {}
    memory: dict[str, Any] = {}  # what the next rows depend on, besides the world


class Change(BaseModel):
    """Something done to a world from outside, after `epoch` and before the next."""

    epoch: int = Field(ge=0)
    action: str
    details: dict[str, Any]
    # One of the parameters' events, which going back does not drop.
    timed: bool = Field(default=False, exclude_if=lambda timed: not timed)


class RunRecord(BaseModel):
    format_version: int = FORMAT_VERSION
    package_version: str = __version__
    engine_version: int
    model: str
    seed: int = Field(ge=0, le=MAX_SEED)
    parameters: dict[str, Any]  # as they were at the start
    changes: list[Change] = []
    planned: list[Change] = []  # still to be made, as timed events or in a repeat
    epoch: int = Field(default=0, ge=0)
    export: Export | None = None

    def retracing(self, until: int, start: int = 0, changes_made: int = 0) -> Self:
        """The record of a run that is at epoch `start`, and will follow this one to `until`."""
        if until > self.epoch:
            raise GaleError(f"The run reached epoch {self.epoch:,}, not {until:,}.")
        changes = [c for c in self.changes + self.planned if c.epoch <= until or c.timed]
        past, future = changes[:changes_made], changes[changes_made:]
        return self.model_copy(
            update={"epoch": start, "changes": past, "planned": future, "export": None}
        )

    def agrees_with(self, other: Self) -> bool:
        """Whether both have the same history, as far as both go."""
        until = min(self.epoch, other.epoch)
        ours, theirs = (
            (each.model, each.seed, each.parameters, [c for c in each.changes if c.epoch < until])
            for each in (self, other)
        )
        return ours == theirs

    def supplied(self, functions: Mapping[str, Callable[..., Any]]) -> Self:
        """With the user's own functions, of which a file holds only the names and hashes."""
        parameters = dict(self.parameters)
        for name, function in functions.items():
            if not (own := OwnFunction.parse(str(parameters.get(name)))):
                raise GaleError(f"The run was not made with a function of your own as its {name}.")
            parameters[name] = own.supplied(function)
        return self.model_copy(update={"parameters": parameters})

    def to_json(self) -> bytes:
        return (self.model_dump_json(indent=2) + "\n").encode()

    @classmethod
    def from_json(cls, data: bytes) -> Self:
        fields = dict(json.loads(data))
        version = fields.get("format_version")
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise GaleError(
                f"it is in format {version}, and GALE {__version__} reads only up to format "
                f"{FORMAT_VERSION}. Upgrade GALE"
            )
        return cls.model_validate(fields)
