"""Scenarios: a game, its parameters and a length, in a TOML file."""

import os
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from glob import escape
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import charset_normalizer

from gale.errors import ConflictError, GaleError, unknown
from gale.experiments.games import GAMES, model_of, parameters_of
from gale.record import Plan
from gale.settings import GameParameters, Settings, Whole, proper_name

if TYPE_CHECKING:
    from gale.game import Game

MAX_BYTES = 1_000_000
NOTEPAD_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class Scenario(Settings):
    description: str = ""
    model: str = "exchange"
    epochs: Whole = Plan.model_fields["epochs"]  # type: ignore[assignment]
    parameters: dict[str, Any] = {}

    @classmethod
    def load(cls, scenario: str) -> Self:
        """Read a shipped scenario by name, or a file by path."""
        path = locate(scenario)
        try:
            loaded = cls.parse(tomllib.loads(read_text(path)))
            with suppress(ConflictError):  # an override may yet settle it
                loaded.checked({})
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise GaleError(f"{path} is not valid TOML: {error}.") from None
        except GaleError as error:
            raise GaleError(f"{path}: {error}") from None
        return loaded

    def checked(self, overrides: Mapping[str, Any]) -> GameParameters:
        return parameters_of(self.model).parse(self.parameters, overrides)

    def build(self, seed: int | None = None, /, **overrides: Any) -> "Game":
        parameters = self.checked(overrides)
        return model_of(self.model)(rng=seed, **parameters.model_dump())

    @classmethod
    def _unknown(cls, given: str) -> GaleError:
        if any(proper_name(given) in parameters_of(game).model_fields for game in GAMES):
            return GaleError(f"{given} is a parameter, so it goes below a line [parameters].")
        return super()._unknown(given)


def shipped() -> dict[str, Path]:
    """The files of the shipped scenarios by name, with `classic` first."""
    paths = Path(str(files("gale.scenarios"))).glob("*.toml")
    return {path.stem: path for path in sorted(paths, key=lambda p: (p.stem != "classic", p.stem))}


def shipped_file(name: str) -> Path | None:
    return shipped().get(proper_name(name).replace("_", "-"))


def locate(scenario: str) -> Path:
    path = shipped_file(scenario) or Path(scenario)
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        return path
    # Notepad adds .txt unasked, and the user may have left out .toml.
    for longer in sorted(path.parent.glob(escape(path.name) + ".t[ox]*")):
        raise GaleError(f"There is no file {scenario!r}. Did you mean '{longer}'?")
    if path.suffix or len(path.parts) > 1:
        raise GaleError(f"There is no file {scenario!r}.")
    raise unknown("scenario", scenario, shipped())


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise GaleError(f"Cannot read it: {error.strerror}.") from None
    if not data:
        raise GaleError("It is empty.")
    if len(data) > MAX_BYTES:
        raise GaleError(f"A scenario may be at most {MAX_BYTES:,} bytes.")
    text = charset_normalizer.from_bytes(data, cp_isolation=NOTEPAD_ENCODINGS, threshold=1).best()
    if text is None:
        raise GaleError("It is not a text file.")
    return str(text)
