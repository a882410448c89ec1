"""A population as named arrays, for `world.npz`. All but the readings is one text of JSON."""

import re
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field, NonNegativeInt

from gale.files import Arrays
from gale.guessing.exams import Exam
from gale.guessing.formulas import BRACKETS
from gale.guessing.grammar import Grammar
from gale.guessing.population import READING, RECENT_GAMES, Played, Population
from gale.guessing.rules import Meaning, Rule, parts_of
from gale.logbook import Logbook

Share = Annotated[float, Field(ge=0, le=1)]
SavedRule = tuple[NonNegativeInt, Any, list[str | tuple[int, ...]], Share, NonNegativeInt]
TALLY = ("epoch", "successes", "inventions", "adoptions")


class Saved(BaseModel, ser_json_inf_nan="constants"):
    tally: tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt, NonNegativeInt]
    recent: str = Field(pattern=f"^[01]{{1,{RECENT_GAMES}}}$")
    exam: Exam
    dice: tuple[int, ...]
    latest: list[Played]
    grammars: list[list[SavedRule]]


def to_arrays(population: Population, logbook: Logbook) -> Arrays:
    saved = Saved.model_construct(
        tally=tuple(getattr(population, name) for name in TALLY),
        recent=f"{population.recent:b}",
        exam=population.exam,
        dice=population.dice.getstate()[1],
        latest=[*population.latest],
        grammars=[
            [(r.category, r.meaning, [*r.form], r.score, r.uses) for r in grammar.rules]
            for grammar in population.grammars
        ],
    )
    readings = {f"readings.{name}": logbook.kept[name] for name in READING.names or ()}
    return {"population": np.frombuffer(saved.model_dump_json().encode(), np.uint8), **readings}


def fill(population: Population, logbook: Logbook, arrays: Arrays) -> None:
    """Into a new population."""
    saved, topics = Saved.model_validate_json(arrays["population"].tobytes()), population.topics
    readings = np.zeros(len(arrays["readings.epoch"]), READING)
    if len(saved.grammars) != len(population.grammars) or not len(readings):
        raise ValueError("wrong population or rows")
    for name in READING.names or ():
        np.copyto(readings[name], arrays[f"readings.{name}"], casting="safe")
    logbook.replace(readings)
    vars(population).update(zip(TALLY, saved.tally, strict=True))
    population.recent, population.exam = int(saved.recent, 2), saved.exam
    population.dice.setstate((population.dice.VERSION, saved.dice, None))
    population.latest.extend(
        game._replace(formula=_frozen(game.formula), heard=_frozen(game.heard))
        for game in saved.latest
    )
    names = {*topics.atoms, *topics.connectives, BRACKETS}
    population.grammars = [
        Grammar(_checked(Rule(c, _frozen(m), *rest), names) for c, m, *rest in rules)  # type: ignore[arg-type]
        for rules in saved.grammars
    ]


def _frozen(meaning: Any) -> Meaning:
    return tuple(map(_frozen, meaning)) if isinstance(meaning, list) else meaning


def _checked(rule: Rule, names: set[str]) -> Rule:
    """Parsing ends only because no form is empty or a lone variable."""
    parts = [*parts_of(rule.meaning)]
    words = [each for each in rule.form if isinstance(each, str)]
    if not (
        (words or len(rule.variables) > 1)
        and all(re.fullmatch("[a-z]+", word) for word in words)
        and sorted(rule.variables) == [path for path, part in parts if isinstance(part, int)]
        and all(isinstance(part, int | tuple) or part in names for _, part in parts)
    ):
        raise ValueError("wrong rule")
    return rule
