"""The values that a parameter takes in a sweep, and the range that it is searched over."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from gale.errors import GaleError
from gale.settings import GameParameters

MAX_VALUES = 10_000
DIGITS = 4  # significant ones of the step between values, so that they can be typed again


class Span(NamedTuple):
    low: int | float
    high: int | float
    log: bool


def values_of(parameters: type[GameParameters], name: str, given: Any) -> list[Any]:
    """From A,B,C or LOW:HIGH:COUNT or LOW:HIGH:COUNT:log, or from Python's own values."""
    _check_variable(parameters, name)
    if isinstance(given, str) and ":" in given:
        values = _spread(parameters, name, given)
    elif isinstance(given, str) and re.search(r",0\d", given):
        raise GaleError(f"Commas separate the values in {name}={given}. Write 1000 and 0.05.")
    else:
        listed = given.split(",") if isinstance(given, str) else given
        listed = listed if isinstance(listed, Iterable) else [listed]
        values = [parameters.value_of(name, value) for value in listed]
    if not values:
        raise GaleError(f"{name} has no values to vary over.")
    if 0 < sum(isinstance(value, str) for value in values) < len(values):
        raise GaleError(f"Vary {name} over numbers only.")
    if len(set(values)) < len(values):
        raise GaleError(f"{name}={given} gives the same value twice.")
    return values


def span_of(parameters: type[GameParameters], name: str, given: str) -> Span:
    """From LOW:HIGH or LOW:HIGH:log."""
    _check_variable(parameters, name)
    ends, log = _parts(given)
    if len(ends) != 2:
        raise GaleError(
            f"Give a range to search as {name}=LOW:HIGH or LOW:HIGH:log, not {given!r}."
        )
    low, high = (parameters.value_of(name, end) for end in ends)
    if not {type(low), type(high)} <= {int, float}:
        raise GaleError(f"A range is of numbers. Compare {name}={low},{high} with gale sweep.")
    if low >= high:
        raise GaleError(f"A range is LOW:HIGH, from low to high, and {name}={given} is not.")
    if log and low <= 0:
        raise GaleError(f"A logarithmic range of {name} must start above 0.")
    return Span(low, high, log)


def _check_variable(parameters: type[GameParameters], name: str) -> None:
    if name in parameters.unvaried:
        raise GaleError(f"{name} can be set but not varied. Run once for each.")


def rounded(value: float, digits: int, span: Span) -> int | float:
    if isinstance(span.low, int):
        return round(value)
    return min(max(float(f"{value:.{digits}g}"), span.low), span.high)


def _spread(parameters: type[GameParameters], name: str, given: str) -> list[int | float]:
    parts, log = _parts(given)
    if len(parts) != 3:
        raise GaleError(
            f"Give {name} as A,B,C or LOW:HIGH:COUNT or LOW:HIGH:COUNT:log, not {given!r}."
        )
    if not (len(parts[2]) < 9 and parts[2].isdecimal() and 2 <= int(parts[2]) <= MAX_VALUES):
        raise GaleError(
            f"The third part of {name}={given} is how many values to take, from 2 to "
            f"{MAX_VALUES:,}, not {parts[2]!r}."
        )
    span = span_of(parameters, name, ":".join(parts[:2]) + ":log" * log)
    inner = (np.geomspace if log else np.linspace)(span.low, span.high, int(parts[2]))[1:-1]
    if span.low < 0:
        inner[abs(inner) < 1e-12 * -span.low] = 0  # which floating point misses by a hair
    size = max(abs(span.low), abs(span.high)) / (span.high - span.low) * (len(inner) + 1)
    digits = DIGITS + (0 if log else int(np.log10(size)))
    return [span.low, *(rounded(value, digits, span) for value in inner.tolist()), span.high]


def _parts(given: str) -> tuple[list[str], bool]:
    parts = [part.strip() for part in given.split(":")]
    log = parts[-1].lower() == "log"
    return parts[: len(parts) - log], log
