"""A run as the query of a link: its scenario, seed, parameters, changes and epoch."""

import json
from functools import cache
from itertools import zip_longest
from typing import Any, Literal, NamedTuple, Self
from urllib.parse import parse_qsl, urlencode

from pydantic import NonNegativeInt, PositiveInt, TypeAdapter, ValidationError
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from gale import GaleError
from gale.errors import unknown
from gale.exchange.events import ACTIONS, Event
from gale.exchange.parameters import Parameters
from gale.experiments.scenario import Scenario, shipped, shipped_file
from gale.experiments.timeline import Timeline
from gale.games import model_of, parameters_of
from gale.record import Change, Plan
from gale.settings import GameParameters, Seed, proper_name, written

from ..control.session import Session
from ..control.snapshot import Snapshot

MAX_LENGTH = 8000  # what servers can be trusted with
PLAINEST = {"exchange": "classic", "signalling": "lewis", "guessing": "logic"}


class Who(TypedDict):
    critter: PositiveInt


class Brain(Who):
    weights: list[list[float]]


CHANGES: TypeAdapter[Any] = TypeAdapter(
    list[
        tuple[NonNegativeInt, Literal["parameters"], dict[str, bool | int | float | str]]
        | tuple[NonNegativeInt, Literal["brain"], Brain]
        | tuple[NonNegativeInt, Literal["clear", "remove"], Who]
        | tuple[NonNegativeInt, Literal["open", "close", "strangers"], dict[str, Any]]
    ]
)


class Recipe(NamedTuple):
    """A run that is yet to be made."""

    name: str
    parameters: GameParameters
    seed: int | None
    horizon: int
    changes: tuple[Change, ...] = ()
    epoch: int = 0

    @classmethod
    def of_scenario(cls, name: str, seed: int | None, overrides: dict[str, Any]) -> Self:
        """A shipped one only: a visitor must not be able to name the server's files."""
        if not (path := shipped_file(name)):
            raise unknown("scenario", name[:60], shipped())
        scenario = Scenario.load(path.stem)
        parameters = parameters_of(scenario.model).parse(scenario.parameters, overrides)
        return cls(path.stem, parameters, seed, scenario.epochs)

    @classmethod
    def of_link(cls, query: str) -> Self:
        if len(query) > MAX_LENGTH:
            raise GaleError(f"It is longer than {MAX_LENGTH:,} characters.")
        given: dict[str, str] = {}
        for name, value in parse_qsl(query, keep_blank_values=True):
            if name.startswith("utm_") or name.endswith("clid"):  # added by whoever passed it on
                continue
            if given.setdefault(proper_name(name), value) != value:
                raise GaleError(f"{name} is given twice.")
        scenario, label = given.pop("scenario", "classic"), given.pop("name", "")[:80]
        seed = Seed.parse({"seed": given.pop("seed")}).seed if "seed" in given else None
        epoch = Plan.parse({"epochs": given.pop("epoch", 0)}).epochs
        changes = _changes_from(given.pop("changes", "[]"))
        recipe = cls.of_scenario(scenario, seed, given)
        for change in changes:
            if change.action == "parameters":
                recipe.parameters.changed(change.details)
            elif change.action in ACTIONS and isinstance(recipe.parameters, Parameters):
                Event.of(change).change(recipe.parameters)
        return recipe._replace(name=label or recipe.name, changes=changes, epoch=epoch)

    def session(self) -> Session:
        """At epoch 0, with the changes planned."""
        model = model_of(self.parameters.game)(rng=self.seed, **self.parameters.model_dump())
        model.plan(self.changes)
        return Session.of(Timeline(model), self.name, max(self.horizon, self.epoch))


def link_to(snapshot: Snapshot) -> str | None:
    """None if the run has too many changes for a link."""
    every = [each for each in snapshot.changes + snapshot.planned if not each.timed]
    if len(every) > MAX_LENGTH // 8:
        return None
    base, differences = against_shipped(snapshot.scenario, snapshot.first_parameters)
    if sum(map(len, differences.values())) > MAX_LENGTH:
        return None
    changes = [
        (each.epoch, each.action, each.details)
        for each, following in zip_longest(every, every[1:])
        if not (following and _overwrites(following, each))
    ]
    fields = {
        "scenario": base,
        **({} if base == snapshot.scenario else {"name": snapshot.scenario[:80]}),
        "seed": snapshot.seed,
        **differences,
        **({"changes": json.dumps(changes, separators=(",", ":"))} if changes else {}),
        "epoch": snapshot.epoch,
    }
    query = urlencode(fields, safe=",:")
    return query if len(query) <= MAX_LENGTH else None


def against_shipped(scenario: str, parameters: GameParameters) -> tuple[str, dict[str, str]]:
    """A shipped scenario, and what to set in it to get these parameters."""
    base = scenario if scenario in _shipped_parameters() else ""
    if not base or _shipped_parameters()[base].game != parameters.game:
        base = PLAINEST[parameters.game]
    usual = _shipped_parameters()[base]
    always = {  # those that another value would drop
        name
        for key, names in parameters.supersedes.items()
        if getattr(parameters, key) != getattr(usual, key)
        for name in names
    }
    return base, {
        name: written(value)
        for name, value in parameters
        if value != getattr(usual, name) or name in always
    }


def _overwrites(later: Change, change: Change) -> bool:
    """Editing one weight records the whole brain."""
    first, second = (
        (each.epoch, each.action, each.details.get("critter")) for each in (change, later)
    )
    return change.action == "brain" and first == second


@cache
def _shipped_parameters() -> dict[str, GameParameters]:
    return {name: Recipe.of_scenario(name, None, {}).parameters for name in shipped()}


def _changes_from(text: str) -> tuple[Change, ...]:
    try:
        listed = sorted(CHANGES.validate_json(text), key=lambda change: change[0])
    except ValidationError:
        raise GaleError("Its list of changes is damaged. Was it cut short?") from None
    return tuple(
        Change(epoch=epoch, action=action, details=dict(details))
        for epoch, action, details in listed
    )
