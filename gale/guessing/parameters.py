"""The parameters of the guessing game."""

import re
from itertools import accumulate
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, TypeAdapter, model_validator

from gale.errors import GaleError, unknown
from gale.guessing.formulas import SIGNS
from gale.guessing.typed import CONNECTIVES
from gale.settings import (
    MAX_EPOCHS,
    Dial,
    GameParameters,
    Number,
    Switch,
    Whole,
    listed,
    option,
    setting,
)

LETTERS = "abcrludefghijkmnopqs"  # the first six are the published atoms
MAX_POPULATION, MAX_DEPTH, GAMES_PER_AGENT = 1000, 6, 200


def _items(given: Any) -> list[str]:
    items = listed(given)
    return [str(each).lower() for each in (items if isinstance(items, list | tuple) else [items])]


def _atoms(given: Any) -> int | str:
    names = _items(given)
    if len(names) == 1 and not names[0].isidentifier():
        if not 2 <= (count := _whole(names[0])) <= len(LETTERS):
            raise ValueError("out of range")
        return count
    if "," in str(given) and isinstance(given, str) and re.search(r"\w\s+\w", given):
        raise GaleError("A name is one word, such as it_rains.")
    for name in names[: len(LETTERS) + 1]:
        if not re.fullmatch(r"[^\W\d_]\w{0,19}", name) or name in CONNECTIVES or name in SIGNS:
            raise GaleError(f"{name!r:.40} cannot be the name of an atom.")
        if names.count(name) > 1:
            raise GaleError(f"{name!r} is there twice.")
    if not 2 <= len(names) <= len(LETTERS):
        raise ValueError("too few or too many")
    return ",".join(names)


def _connectives(given: Any) -> str:
    names = dict.fromkeys(CONNECTIVES.get(each, each) for each in _items(given))
    for name in names:
        if name not in SIGNS:
            raise unknown("connective", name[:40], SIGNS)
    if not names:
        raise ValueError("none")
    return ",".join(names)


def _stages(given: Any) -> int | str:
    if _items(given) == ["auto"]:
        return "auto"
    is_one = re.fullmatch(r"\s*[1-9]\d{0,2},000(,000)*\s*", str(given))
    lengths = [*map(_whole, [given] if is_one else _items(given))]
    if not lengths or not 0 <= min(lengths) <= max(lengths) <= MAX_EPOCHS:
        raise ValueError("out of range")
    return lengths[0] if len(lengths) == 1 else ",".join(map(str, lengths))


_whole = TypeAdapter(Whole).validate_python


class Parameters(GameParameters):
    game = "guessing"

    population: Whole = setting(5, 2, MAX_POPULATION, "Agents. Two at random play each game.")
    atoms: Annotated[int | str, BeforeValidator(_atoms)] = option(
        6,
        f"a whole number from 2 to {len(LETTERS)}, or as many different names",
        "How many atoms there are, or their names.",
    )
    connectives: Annotated[str, BeforeValidator(_connectives)] = option(
        ",".join(SIGNS), f"some of {', '.join(SIGNS)}", "In the order of their stages."
    )
    depth: Whole = setting(2, 1, MAX_DEPTH, "Most levels of connectives in a formula of the mix.")
    stages: Annotated[int | str, BeforeValidator(_stages)] = option(
        "auto",
        "auto, a number of games, or one for each stage",
        f"Games about atoms, each connective, and brackets. auto is {GAMES_PER_AGENT} an agent.",
    )
    brackets: Switch = option(True, "true or false", "Agents invent words for brackets too.")
    learning_rate: Number = setting(
        0.1, 0, 1, "What a rule gains by a success, and loses by a failure.", live=True
    )
    inhibition: Number = setting(0.1, 0, 1, "What its competitors lose by a success.", live=True)
    adoption: Number = setting(
        1.0, 0, 1, "Chance that a hearer who misunderstood adopts the sentence.", live=True
    )

    @property
    def tuned(self) -> dict[str, Dial]:
        share = Dial("0.01:1:log", (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1))
        return {"learning_rate": share, "inhibition": share}

    @property
    def atom_names(self) -> list[str]:
        return [*LETTERS[: self.atoms]] if isinstance(self.atoms, int) else self.atoms.split(",")

    @property
    def connective_names(self) -> list[str]:
        return self.connectives.split(",")

    @property
    def stage_names(self) -> list[str]:
        return ["atoms", *self.connective_names, *["brackets"] * self.brackets, "mix"]

    @property
    def stage_starts(self) -> list[int]:
        """The games played before each stage."""
        lengths = [*map(int, str(self.in_effect("stages")).split(","))]
        return [0, *accumulate(lengths * (len(self.stage_names) - 1 if len(lengths) == 1 else 1))]

    @property
    def warm_up(self) -> int:
        return self.stage_starts[-1]

    @classmethod
    def _unknown(cls, given: str) -> GaleError:
        if given.lower() == "agents":
            return GaleError("The number of agents is called population.")
        return super()._unknown(given)

    def in_effect(self, name: str) -> Any:
        is_auto = name == "stages" and self.stages == "auto"
        return GAMES_PER_AGENT * self.population if is_auto else getattr(self, name)

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if len(self.stage_starts) != len(names := self.stage_names):
            raise GaleError(f"stages needs one number, or one each for {', '.join(names[:-1])}.")
        return self
