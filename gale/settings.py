"""Settings are declared once, with type, default, range and help. All else comes from that."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from gale.errors import ConflictError, GaleError, unknown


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


Whole = Annotated[int, BeforeValidator(_as_whole)]
Number = Annotated[float, BeforeValidator(_as_number)]

MAX_EPOCHS = 10**10
MAX_SEED = 2**128 - 1


class Range(NamedTuple):
    low: float
    high: float
    live: bool  # may be changed between epochs


def setting(default: Any, low: float, high: float, help: str, *, live: bool = False) -> Any:
    """Declare a numeric setting."""
    field = Field(default, ge=low, le=high, description=help)
    field.metadata.append(Range(low, high, live))
    return field


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def parse(cls, *layers: Mapping[str, Any]) -> Self:
        """Check a user's settings. Later layers override earlier ones."""
        values = {name: value for layer in layers for name, value in cls.spelled(layer).items()}
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise cls._explained(error, values) from None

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
        except ValidationError:
            raise cls._refusal(name, value) from None

    @classmethod
    def range_of(cls, name: str) -> Range | None:
        metadata = cls.model_fields[name].metadata
        return next((item for item in metadata if isinstance(item, Range)), None)

    @classmethod
    def is_live(cls, name: str) -> bool:
        limits = cls.range_of(name)
        return limits is not None and limits.live

    @classmethod
    def allowed(cls, name: str) -> str:
        """What a setting may be, in words."""
        field, limits = cls.model_fields[name], cls.range_of(name)
        if limits is None:
            return {str: "text in quotes", bool: "true or false"}.get(field.annotation, "a table")  # type: ignore[arg-type]
        kind = "a number" if field.annotation is float else "a whole number"
        high = "2^128 - 1" if limits.high == MAX_SEED else f"{limits.high:,}"
        return f"{kind} from {limits.low:,} to {high}"

    @classmethod
    def _unknown(cls, given: str) -> GaleError:
        return unknown("setting", given, cls.model_fields)

    @classmethod
    def _explained(cls, error: ValidationError, values: Mapping[str, Any]) -> GaleError:
        problem = error.errors()[0]
        if not problem["loc"]:  # a check of several settings together has its own words
            return ConflictError(problem["ctx"]["error"])
        name = str(problem["loc"][0])
        return cls._refusal(name, values[name])

    @classmethod
    def _refusal(cls, name: str, value: Any) -> GaleError:
        return GaleError(f"{name} must be {cls.allowed(name)}, not {value!r:.60}.")


@cache
def _adapter(settings: type[Settings], name: str) -> TypeAdapter[Any]:
    field = settings.model_fields[name]
    kind: Any = Annotated[field.annotation, *field.metadata]
    return TypeAdapter(kind, config={"allow_inf_nan": False})


class Seed(Settings):
    seed: Whole = setting(0, 0, MAX_SEED, "Fixes the whole history.")


class GameParameters(Settings):
    def changed(self, values: Mapping[str, Any]) -> Self:
        """With new values, for a world that is already running."""
        for name in self.spelled(values):
            if not self.is_live(name):
                raise GaleError(f"{name} is fixed once a world is made. Make a new one.")
        return self.parse(self.model_dump(), values)

    @classmethod
    def _unknown(cls, given: str) -> GaleError:
        if proper_name(given) in ("seed", "epochs"):
            return GaleError(
                f"{given} is not a parameter. Give it as --{proper_name(given)}, above "
                "[parameters] in a scenario, or in Python as in GaleModel(rng=1).run(1000)."
            )
        return unknown("parameter", given, cls.model_fields)


def proper_name(given: str) -> str:
    return given.strip().lower().replace("-", "_")
