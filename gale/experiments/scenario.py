"""Scenarios: a game, its parameters and a length, in a TOML file."""

import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from glob import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import tomli

from gale.errors import ConflictError, EventError, GaleError, unknown
from gale.games import GAMES, model_of, parameters_of
from gale.record import Plan
from gale.settings import NOT_PARAMETERS, GameParameters, Settings, Whole, option, proper_name
from gale.text_files import may_exist, read_text, shipped_files

if TYPE_CHECKING:
    from gale.game import Game


class Scenario(Settings):
    description: str = ""
    model: str = "exchange"
    epochs: Whole = Plan.model_fields["epochs"]  # type: ignore[assignment]
    parameters: dict[str, Any] = {}
    events: list[dict[str, Any]] = option([], "tables, each under a line [[events]]", "Timed.")

    @classmethod
    def load(cls, scenario: str, trusted: bool = True) -> Self:
        """A shipped one by name, or a file by path. Only a trusted one may name files beside it."""
        path = locate(scenario)
        if os.path.isdir(path):  # noqa: PTH112 (Path's raises on a name that is too long)
            raise GaleError(f"{path} is a folder, not a scenario. To run it on, use gale resume.")
        try:
            loaded = cls.parse(tomli.loads(text := read_text(path)))
            loaded = loaded._whole(path.parent if trusted else None)
            with suppress(ConflictError):  # an override may yet settle it
                loaded.checked({})
        except (tomli.TOMLDecodeError, RecursionError) as error:
            hint = f" If it is a map, use --set map={path}" * (path.suffix == ".txt")
            raise GaleError(f"{path} is not valid TOML: {error}.{hint}{_advice(error)}") from None
        except EventError as error:
            raise GaleError(f"{path}{_line_of_event(text, error.number)}: {error}") from None
        except GaleError as error:
            raise GaleError(f"{path}: {error}") from None
        except ValueError:  # Python's own limit on digits, which the reader lets through
            raise GaleError(f"{path} has a number that is far too long.") from None
        return loaded

    def _whole(self, folder: Path | None) -> Self:
        """With its events and its files among its parameters, which then fix a run."""
        self._check_game(self.parameters)
        parameters = parameters_of(self.model).with_files(self.parameters, folder)
        if self.events and parameters.setdefault("events", self.events) is not self.events:
            raise GaleError("events is given twice.")
        return self.model_copy(update={"parameters": parameters})

    def checked(self, overrides: Mapping[str, Any]) -> GameParameters:
        kind = parameters_of(self.model)
        self._check_game(overrides)
        return kind.parse(self.parameters, kind.with_files(overrides, Path()))

    def build(self, seed: int | None = None, /, **overrides: Any) -> "Game":
        parameters = self.checked(overrides)
        return model_of(self.model)(rng=seed, **parameters.model_dump())

    def _check_game(self, names: Iterable[str]) -> None:
        own = parameters_of(self.model).model_fields
        for name in (name for name in map(proper_name, names) if name not in own):
            for game in (each for each in GAMES if name in parameters_of(each).model_fields):
                raise GaleError(
                    f'{name} is for a scenario with model = "{game}", not "{self.model}".'
                )

    @classmethod
    def _unknown(cls, given: str) -> GaleError:
        if proper_name(given) == "seed":
            return GaleError(f"A scenario has no seed. {NOT_PARAMETERS['seed']}.")
        if any(proper_name(given) in parameters_of(game).model_fields for game in GAMES):
            return GaleError(f"{given} is a parameter, so it goes below a line [parameters].")
        return super()._unknown(given)


def shipped() -> dict[str, Path]:
    """The files of the shipped scenarios by name, with `classic` first."""
    paths = shipped_files("*.toml")
    return {path.stem: path for path in sorted(paths, key=lambda p: (p.stem != "classic", p.stem))}


def shipped_file(name: str) -> Path | None:
    return shipped().get(proper_name(name).replace("_", "-"))


def locate(scenario: str) -> Path:
    path = shipped_file(scenario) or Path(scenario)
    if may_exist(path):
        return path
    # Notepad adds .txt unasked, and the user may have left out .toml.
    for longer in sorted(path.parent.glob(escape(path.name) + ".t[ox]*")):
        raise GaleError(f"There is no file {scenario!r}. Did you mean '{longer}'?")
    if path.suffix or len(path.parts) > 1:
        raise GaleError(f"There is no file {scenario!r}.")
    raise unknown("scenario", scenario, shipped())


def _advice(error: Exception) -> str:
    if not isinstance(error, tomli.TOMLDecodeError):
        return ""
    # What a word processor or a web page puts in place of a space, a quote or a hyphen.
    if odd := re.match(r"[^\w\0-\x7f]", error.doc[error.pos :]):
        name = unicodedata.name(odd[0], "strange character").lower()
        return f" There is a {name} there. Type it again in a plain text editor."
    return ' Text goes in quotes, as in "this".' * (error.msg == "Invalid value")


def _line_of_event(text: str, number: int) -> str:
    """TOML's reader keeps no places, so this counts the tables that are written as events."""
    text = re.sub(r"#.*", "", text)
    header = r"(?im)^[ \t]*\[\[[\w. ]*events\s*\]\]"
    starts = [*re.finditer(header, text)] or [*re.finditer(r"[\[,]\s*\{", text)]
    if number > len(starts):
        return ""
    line = text.count("\n", 0, starts[number - 1].end()) + 1
    return f", line {line:,}"
