"""What can be set to happen at an epoch: a wall opens or closes, a law changes, strangers come."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from gale.errors import EventError, GaleError, unknown
from gale.exchange.vocabulary import MAX_WORDS
from gale.record import Change
from gale.settings import MAX_EPOCHS, Number, Settings, Whole, option, proper_name, setting

if TYPE_CHECKING:
    from gale.exchange.parameters import Parameters

MAX_EVENTS, MAX_AREAS = 10_000, 10_000
ACTIONS = ("open", "close", "set", "strangers")
OF_STRANGERS = ("area", "words", "conviction", "lifespan")
AREA = "an area as [x1, y1, x2, y2]"
WALL = f"a digit of the map, {AREA}, or a list of areas"


def _as_areas(given: Any) -> Any:
    given = given.tolist() if hasattr(given, "tolist") else given
    is_one = isinstance(given, list | tuple) and given and not isinstance(given[0], list | tuple)
    return [given] if is_one else given


Area = Annotated[list[Whole], Field(min_length=4, max_length=4)]
Areas = Annotated[list[Area], Field(min_length=1, max_length=MAX_AREAS), BeforeValidator(_as_areas)]
Wall = Annotated[Whole, Field(ge=1, le=9)] | Areas


class Event(Settings):
    epoch: Whole = setting(0, 0, MAX_EPOCHS, "It happens after this epoch.")
    open: Wall | None = option(None, WALL, "Take a wall away.")
    close: Wall | None = option(None, WALL, "Build a wall.")
    set: dict[str, Any] | None = option(None, "a table, as in { fecundity = 0 }", "Change laws.")
    strangers: Whole = setting(1, 1, 10**6, "How many come.")
    area: Area | None = option(None, AREA, "Where they land.")
    words: list[str] | None = option(None, "a list of words", "Theirs.", max_length=MAX_WORDS)
    conviction: Number = setting(100.0, 0, 10**12, "The weight of their words.")
    lifespan: Whole = setting(1, 1, 10**12, "By default that of the founders.")

    @classmethod
    def of(cls, change: Change) -> Self:
        details = {change.action if key == "wall" else key: v for key, v in change.details.items()}
        details.pop("landed", None)  # what came of it
        return cls.parse(details, {"epoch": change.epoch})

    @property
    def action(self) -> str:
        return next(action for action in ACTIONS if action in self.given)

    @property
    def wall(self) -> Any:
        return self.open or self.close

    @property
    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True, exclude_none=True)

    def change(self, parameters: "Parameters") -> Change:
        """For the log of a world with these parameters, which it must fit."""
        action, details = self.action, self.given
        del details["epoch"]
        if self.set is not None:
            action, details = "parameters", parameters.change_details(self.set)
        elif self.wall:
            details = {"wall": self.wall}
        if self.strangers > (most := parameters.max_population // 2):
            raise GaleError(f"With brains this large, at most {most:,} strangers may come.")
        self._check_places(parameters)
        self.lexicon(parameters)
        return Change(epoch=self.epoch, action=action, details=details)

    def lexicon(self, parameters: "Parameters") -> list[int] | None:
        """The strangers' word for each meaning, if it is given."""
        if self.words is None:
            return None
        names = parameters.vocabulary
        if len(self.words) != len(names.meanings):
            raise GaleError(
                f"words needs one for each of the {len(names.meanings)} {names.noun}s, "
                f"not {len(self.words)}."
            )
        known = [word.lower() for word in names.words]
        for word in self.words:
            if word.lower() not in known:
                raise unknown("word", word, known)
        return [known.index(word.lower()) for word in self.words]

    def _check_places(self, parameters: "Parameters") -> None:
        width, height, wall = parameters.width, parameters.height, self.wall
        if isinstance(wall, int):
            if str(wall) not in parameters.map:
                raise GaleError(
                    f"The map has no wall {wall}." if parameters.map else "There is no map."
                )
            return
        for area in wall or filter(None, [self.area]):
            if min(area) < 0 or max(area[::2]) >= width or max(area[1::2]) >= height:
                raise GaleError(
                    f"The area {area} leaves the grid, where x is 0 to {width - 1} and y is 0 to "
                    f"{height - 1}."
                )

    @model_validator(mode="after")
    def _do_one_thing(self) -> Self:
        actions = [action for action in ACTIONS if action in self.given]
        if "epoch" not in self.given:
            raise GaleError("It needs an epoch.")
        if len(actions) != 1:
            does = f"has {' and '.join(actions)}" if actions else "does nothing"
            raise GaleError(f"It {does}. Give each event one of: {', '.join(ACTIONS)}.")
        for key in self.given.keys() & OF_STRANGERS:
            if actions != ["strangers"]:
                raise GaleError(f"{key} goes only with strangers.")
        return self

    @classmethod
    def _unknown(cls, given: str) -> GaleError:
        from gale.exchange.parameters import Parameters

        if (name := proper_name(given)) in Parameters.model_fields:
            midway = f" To change it midway, write: set = {{ {name} = … }}" * Parameters.is_live(
                name
            )
            return GaleError(f"{given} goes under [parameters], above the events.{midway}")
        return unknown("key", given, cls.model_fields)


def as_events(given: Any) -> tuple[dict[str, Any], ...]:
    """From a list of tables, or the same as JSON."""
    listed = json.loads(given or "[]") if isinstance(given, str) else given
    if not isinstance(listed, list | tuple) or not all(isinstance(e, Mapping) for e in listed):
        raise ValueError("not tables")
    if len(listed) > MAX_EVENTS:
        raise GaleError(f"there may be at most {MAX_EVENTS:,}.")
    events = []
    for number, event in enumerate(listed, 1):
        with _blaming(number):
            events.append(Event.parse(event).given)
    return tuple(events)


def changes_of(parameters: "Parameters") -> list[Change]:
    """In order of epoch."""
    changes = []
    for number, event in enumerate(parameters.events, 1):
        with _blaming(number):
            changes.append(Event.parse(event).change(parameters).model_copy(update={"timed": True}))
    return sorted(changes, key=lambda change: change.epoch)


@contextmanager
def _blaming(number: int) -> Iterator[None]:
    try:
        yield
    except GaleError as error:
        raise EventError(f"Event {number:,}: {error}", number) from None
