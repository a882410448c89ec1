"""Settings are declared once, with type, default, range and help. All else comes from that."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from gale.errors import ConflictError, EventError, GaleError, unknown
from gale.functions import OwnFunction

if TYPE_CHECKING:
    from gale.record import Change


def _as_number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("not a number")
    if isinstance(value, str) and "e" in value.lower():
        with suppress(ValueError):
            return float(value)  # 1e6 is a whole number too
    return value


def _as_whole(value: Any) -> Any:
    grouped = isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", value.strip())
    return value.replace(",", "") if grouped else _as_number(value)


def tidied(value: Any) -> Any:
    """A keyword matches in any case."""
    return value.strip().lower() if isinstance(value, str) else value


def listed(given: Any) -> Any:
    """A list may be an array, or text with commas, semicolons or spaces between its items."""
    given = given.tolist() if hasattr(given, "tolist") else given
    return re.findall(r"[^\s,;]+", given) if isinstance(given, str) else given


Whole = Annotated[int, BeforeValidator(_as_whole)]
Number = Annotated[float, BeforeValidator(_as_number)]
Switch = Annotated[bool, BeforeValidator(tidied)]

MAX_EPOCHS = 10**10
MAX_SEED = 2**128 - 1
NOT_PARAMETERS = {
    "seed": "Give it to the command as --seed, or in Python as rng",
    "epochs": "Give it as --epochs, above [parameters] in a scenario, or in Python to run()",
    "scenario": "Name it after the command, or in Python give it to gale.from_scenario",
}


class Limits(NamedTuple):
    allowed: str  # in words
    live: bool  # may be changed between epochs
    choices: tuple[str, ...] = ()


class Dial(NamedTuple):
    """The useful values of a parameter."""

    searched: str  # by `gale tune`, unless it is told
    stops: tuple[float, ...]  # of a slider


def setting(default: Any, low: float, high: float, help: str, *, live: bool = False) -> Any:
    """Declare a numeric setting."""
    kind = "a number" if isinstance(default, float) else "a whole number"
    most = "2^128 - 1" if high == MAX_SEED else f"{high:,}"
    return option(default, f"{kind} from {low:,} to {most}", help, live=live, ge=low, le=high)


def switch(help: str, *, live: bool = False) -> Any:
    return option(False, "true or false", help, live=live)


def choice(choices: tuple[str, ...], help: str, *, live: bool = False) -> Any:
    """Declare a setting that is one of some keywords, by default the first."""
    field = option(
        choices[0], f"{', '.join(choices[:-1])} or {choices[-1]}", help, live=live, choices=choices
    )
    field.metadata.append(
        BeforeValidator(lambda given: choices[choices.index(proper_name(str(given)))])
    )
    return field


def option(
    default: Any,
    allowed: str,
    help: str,
    *,
    live: bool = False,
    choices: tuple[str, ...] = (),
    **checks: Any,
) -> Any:
    """Declare a setting whose type does the checking."""
    field = Field(default, description=help, **checks)
    field.metadata.append(Limits(allowed, live, choices))
    return field


def written(value: Any) -> str:
    """A value as a user would type it, and as short as it can be while it reads back the same."""
    if isinstance(value, tuple | list):
        is_flat = not any(isinstance(each, dict) for each in value)
        return (
            ",".join(map(written, value)) if is_flat else json.dumps(value, separators=(",", ":"))
        )
    if isinstance(value, str):
        return str(value)
    return str(value).lower().removesuffix(".0")


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    supersedes: ClassVar[dict[str, tuple[str, ...]]] = {}  # what each drops from earlier layers

    @classmethod
    def parse(cls, *layers: Mapping[str, Any]) -> Self:
        """Check a user's settings. Later layers override earlier ones."""
        values = cls.merged(*layers)
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise cls._explained(error, values) from None

    @classmethod
    def merged(cls, *layers: Mapping[str, Any]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for layer in map(cls.spelled, layers):
            dropped = {
                name for key, names in cls.supersedes.items() if layer.get(key) for name in names
            }
            values = {name: values[name] for name in values if name not in dropped} | layer
        return values

    @classmethod
    def spelled(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        """The values under their proper names, which match in any case and with - or _."""
        proper: dict[str, Any] = {}
        for given, value in values.items():
            name = proper_name(given)
            if name not in cls.model_fields:
                raise cls._unknown(given)
            if name in proper:
                raise GaleError(f"{name} is given twice.")
            proper[name] = value
        return proper

    @classmethod
    def value_of(cls, name: str, value: Any) -> Any:
        """Check one setting, whatever the others are."""
        try:
            return _adapter(cls, name).validate_python(value)
        except ValidationError as error:
            raise cls._refusal(name, value, error) from None

    @classmethod
    def is_live(cls, name: str) -> bool:
        return cls._limits(name).live

    @classmethod
    def allowed(cls, name: str) -> str:
        """What a setting may be, in words."""
        return cls._limits(name).allowed

    @classmethod
    def choices(cls, name: str) -> tuple[str, ...]:
        """What a form may offer, if there are only a few values."""
        is_switch = isinstance(cls.model_fields[name].default, bool)
        return ("false", "true") if is_switch else cls._limits(name).choices

    @classmethod
    def _limits(cls, name: str) -> Limits:
        field = cls.model_fields[name]
        plain: dict[Any, str] = {str: "text in quotes", bool: "true or false"}
        declared = (item for item in field.metadata if isinstance(item, Limits))
        return next(declared, Limits(plain.get(field.annotation, "a table"), live=False))

    @classmethod
    def _unknown(cls, given: str) -> GaleError:
        return unknown("setting", given, cls.model_fields)

    @classmethod
    def _explained(cls, error: ValidationError, values: Mapping[str, Any]) -> GaleError:
        problem = error.errors()[0]
        if not problem["loc"]:  # a check of several settings together has its own words
            cause = problem["ctx"]["error"]
            return cause if isinstance(cause, EventError) else ConflictError(cause)
        name = str(problem["loc"][0])
        return cls._refusal(name, values[name], error)

    @classmethod
    def _refusal(cls, name: str, value: Any, error: ValidationError) -> GaleError:
        if isinstance(cause := error.errors()[0].get("ctx", {}).get("error"), GaleError):
            return cause if isinstance(cause, EventError) else GaleError(f"{name}: {cause}")
        return GaleError(f"{name} must be {cls.allowed(name)}, not {value!r:.60}.")


@cache
def _adapter(settings: type[Settings], name: str) -> TypeAdapter[Any]:
    field = settings.model_fields[name]
    kind: Any = Annotated[field.annotation, *field.metadata]
    return TypeAdapter(kind, config={"allow_inf_nan": False})


class Seed(Settings):
    seed: Whole = setting(0, 0, MAX_SEED, "Fixes the whole history.")


class GameParameters(Settings):
    game: ClassVar[str]
    files: ClassVar[tuple[str, ...]] = ()  # those that a file can give
    unvaried: ClassVar[tuple[str, ...]] = ()  # those that are too large for a column of a table
    fates: ClassVar[tuple[str, ...]] = ()  # the outcomes that are 1 or 0, which a sweep tallies

    @classmethod
    def with_files(cls, values: Mapping[str, Any], folder: Path | None) -> dict[str, Any]:
        """With each file that they name read in. Links and saved runs never pass through here."""
        from gale.text_files import file_named

        values = cls.spelled(values)
        for name in cls.files:
            if isinstance(text := values.get(name), str) and text and "\n" not in text:
                values[name] = cls.value_of(name, file_named(text, folder))
        return values

    @property
    def tuned(self) -> dict[str, Dial]:
        """The few that matter most: views and figures show them, and `gale tune` searches them."""
        return {}

    @property
    def warm_up(self) -> int:
        """Epochs before the task itself begins, whose success says nothing about it."""
        return 0

    def timed_changes(self) -> list["Change"]:
        """What is set to happen in a run, in order of epoch."""
        return []

    def changed(self, values: Mapping[str, Any]) -> Self:
        """With new values, for a world that is already running."""
        changes = {}
        for name, value in self.spelled(values).items():
            if not self.is_live(name):
                raise GaleError(f"{name} is fixed once a world is made. Make a new one.")
            changes[name] = self.value_of(name, value)
            if isinstance(changes[name], OwnFunction):
                raise GaleError(f"A function can be the {name} only from the start of a world.")
        return self.model_copy(update=changes)

    def change_details(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The same values, checked and as the log of changes has them."""
        return self.changed(values).model_dump(include={*self.spelled(values)})

    def in_effect(self, name: str) -> Any:
        """A parameter's value, worked out if it follows from others."""
        return getattr(self, name)

    def require_functions(self) -> None:
        """A saved run can be looked at without the user's own functions, but cannot go on."""
        for name, own in self:
            if isinstance(own, OwnFunction) and own.function is None:
                raise GaleError(
                    f"Only Python can run this, given {name}={own.name}. It was made with the "
                    f"function {own}, and it cannot go on without it."
                )

    @classmethod
    def _unknown(cls, given: str) -> GaleError:
        if advice := NOT_PARAMETERS.get(proper_name(given)):
            return GaleError(f"{given} is not a parameter. {advice}.")
        return unknown("parameter", given, cls.model_fields)


def proper_name(given: str) -> str:
    return given.strip().lower().replace("-", "_")
