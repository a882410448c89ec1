"""The parameters of the exchange world."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from gale.errors import GaleError
from gale.exchange import maps
from gale.exchange.events import as_events, changes_of
from gale.exchange.vocabulary import MAX_KINDS, MAX_WORDS, Vocabulary, vocabulary_of
from gale.functions import OwnFunction
from gale.record import Change
from gale.settings import (
    Dial,
    GameParameters,
    Number,
    Switch,
    Whole,
    option,
    setting,
    switch,
    tidied,
)

MAX_SIDE = 65_535
MAX_CELLS = 50_000_000
MAX_FOUNDERS = 2_500_000
MAX_POPULATION = 5_000_000
MAX_SYNAPSES = 36 * MAX_POPULATION  # weights, in all brains together
MAX_WEIGHT = 1e100  # far enough from infinity that learning never gets there
MAX_LIFESPAN = 10**12
MAX_LETTERS = 24

LEARNING_RULES = ("classic", "offer", "smith")
JOINERS = "[\u200c\u200d]"  # invisible, and part of Persian words and of emoji


def _as_rule(given: Any) -> str:
    if callable(given):
        return OwnFunction.of(given)
    if isinstance(given, OwnFunction):
        return given
    if rule := OwnFunction.parse(str(given)):
        return rule
    return LEARNING_RULES[LEARNING_RULES.index(tidied(given))]


def _split(names: Any) -> Any:
    if isinstance(names, set | frozenset):
        raise GaleError("give a list, since a set has no order.")
    if not isinstance(names, str):
        return names
    parts = re.split("[,;]", names) if re.search("[,;]", names) else names.split()
    return [*filter(None, map(str.strip, parts))]


def _checked_names(names: tuple[str, ...]) -> tuple[str, ...]:
    if len(names) == 1 or len(names) > MAX_WORDS:
        raise GaleError(f"give 2 to {MAX_WORDS} with commas between, not {len(names):,}.")
    for at, name in enumerate(names):
        if re.search(r"[\s,;]", name) or not re.sub(JOINERS, "-", name).isprintable():
            raise GaleError(f"{name!r:.40} has a space, comma, semicolon or control character.")
        if not 0 < len(name) <= MAX_LETTERS:
            raise GaleError(f"{name!r:.40} must have 1 to {MAX_LETTERS} characters.")
        if name.lower() in map(str.lower, names[:at]):
            raise GaleError(f"{name!r} is there twice. Capitals make no difference.")
    return names


Map = Annotated[Any, AfterValidator(maps.as_map)]
Events = Annotated[Any, AfterValidator(as_events)]
Rule = Annotated[Any, AfterValidator(_as_rule)]
Names = Annotated[tuple[str, ...], BeforeValidator(_split), AfterValidator(_checked_names)]
WordCount = Annotated[
    Annotated[Whole, Field(ge=2, le=MAX_WORDS)] | Literal["auto"], BeforeValidator(tidied)
]


class Classic(GameParameters):
    """The world of 1993."""

    width: Whole = setting(35, 1, MAX_SIDE, "Cells across the grid.")
    height: Whole = setting(15, 1, MAX_SIDE, "Cells down the grid.")
    initial_critters: Whole = setting(26, 0, MAX_FOUNDERS, "Founders, on random empty cells.")
    initial_resources: Whole = setting(
        40, 0, MAX_CELLS, "Resources at the start. The default shrinks to fit a small grid."
    )
    resources_per_epoch: Whole = setting(
        2, 0, MAX_CELLS, "Resources that fall each epoch, if there is room.", live=True
    )
    widget_lifespan: Whole = setting(50, 0, 10**9, "Lifespan that a widget gives.", live=True)
    initial_lifespan: Whole = setting(1000, 1, MAX_LIFESPAN, "Lifespan of the founders.")
    child_lifespan: Whole = setting(100, 1, MAX_LIFESPAN, "Lifespan of the newborn.", live=True)
    breeding_lifespan: Whole = setting(
        500, 0, MAX_LIFESPAN, "Lifespan that both parents need.", live=True
    )
    fecundity: Number = setting(
        0.005, 0, 1, "Chance of a birth when two such critters meet.", live=True
    )
    learning_rate: Number = setting(3.0, 0, 10**9, "Size of a change of weight.", live=True)
    smite: Whole = setting(100, 0, MAX_LIFESPAN, "Lifespan that the stark fist takes.", live=True)
    smites_per_epoch: Whole = setting(
        1, 0, 10**6, "Cells that the stark fist strikes each epoch.", live=True
    )
    diversity_lifespan: Whole = setting(
        100, 0, MAX_LIFESPAN, "Recorded diversity counts critters with more than this.", live=True
    )

    @model_validator(mode="after")
    def _fit_the_grid(self) -> Self:
        walls, cells = self._lay_out(), self.width * self.height
        grid = f"a {self.width:,} × {self.height:,} grid"
        room = cells - walls - self.initial_critters
        if cells > MAX_CELLS:
            raise GaleError(
                f"width × height may be at most {MAX_CELLS:,}, and {grid} is {cells:,}."
            )
        grid += f" with {walls:,} cells of wall" * bool(walls)
        if room < 0:
            raise GaleError(
                f"initial_critters is {self.initial_critters:,}, but {grid} holds "
                f"{cells - walls:,}."
            )
        if self.initial_resources > room:
            if "initial_resources" in self.model_fields_set:
                raise GaleError(
                    f"initial_resources is {self.initial_resources:,}, but {grid} has room "
                    f"for {room:,} beside its {self.initial_critters:,} initial_critters."
                )
            object.__setattr__(self, "initial_resources", room)
        return self

    def _lay_out(self) -> int:
        """Settle the size of the grid, and count its walls."""
        return 0


def _share(help: str) -> Any:
    return setting(0.0, 0, 1, help, live=True)


def _change(default: float, where: str) -> Any:
    return setting(default, -100, 100, f"Learning rates that reinforcing adds {where}.", live=True)


class Parameters(Classic):
    """With what goes beyond 1993, all of it off by default."""

    game = "exchange"
    files, unvaried = ("map",), ("word_names", "map", "events")
    fates = ("extinct",)
    supersedes = {"map": ("width", "height")}

    learning_rule: Rule = option(
        "classic",
        "classic, offer or smith, or in Python a function",
        "Who learns what from an utterance: classic, offer or smith.",
        live=True,
        choices=LEARNING_RULES,
    )
    change_both: Number = _change(1.0, "to the word for the idea")
    change_idea_only: Number = _change(-1.0, "to other words for the idea")
    change_word_only: Number = _change(-1.0, "to the word for other ideas")
    change_neither: Number = _change(0.0, "to all other weights")
    forgetting: Number = _share("Share by which a brain shrinks before it learns.")
    proportional_choice: Switch = switch(
        "Speak and hear by chance, in proportion to weight.", live=True
    )
    mishearing: Number = _share("Chance that a word is heard as another.")
    schooling: Number = _share("How far a child's brain starts toward its parents' brains.")
    mutation: Number = _share("Chance that each of a child's genes is drawn anew.")
    breeding_cost: Whole = setting(
        0, 0, MAX_LIFESPAN, "Lifespan that a birth takes from each parent.", live=True
    )
    specialisation: Number = _share("Chance that a find turns into the finder's own kind.")
    resource_kinds: Whole = setting(3, 3, MAX_KINDS, "Kinds of resource. A widget takes one each.")
    words: WordCount = option(
        "auto",
        f"auto or a whole number from 2 to {MAX_WORDS}",
        "How many words. auto is one for each name, or else for each idea.",
    )
    word_names: Names = option(
        (), f"2 to {MAX_WORDS} names, as text", "Your own names for the words, with commas between."
    )
    sentences: Switch = switch("Say an offer in two words, one for each resource.")
    map: Map = option("", "a file's name, or rows of text", "Walls and regions. It sets the size.")
    wrap: Switch = option(True, "true or false", "Whether opposite edges of the grid meet.")
    richness: Number = setting(
        0.8, 0, 1, "Chance that what falls in a region turns into its kind.", live=True
    )
    events: Events = option((), "a list of tables", "What happens at set epochs.")

    @property
    def tuned(self) -> dict[str, Dial]:
        return {
            "fecundity": Dial(
                "0.0001:0.5:log",
                (0, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1),
            ),
            "learning_rate": Dial("0.1:100:log", (0, 0.1, 0.3, 1, 2, 3, 5, 10, 30, 100)),
        }

    @property
    def vocabulary(self) -> Vocabulary:
        words = None if self.words == "auto" else self.words
        return vocabulary_of(self.resource_kinds, words, self.word_names, self.sentences)

    @property
    def max_population(self) -> int:
        return min(MAX_POPULATION, MAX_SYNAPSES // len(self.vocabulary.pairs))

    def timed_changes(self) -> list[Change]:
        return changes_of(self)

    def require_functions(self) -> None:
        super().require_functions()
        if isinstance(self.learning_rule, OwnFunction):
            from gale.exchange.own_rule import number_for  # slow to import

            number_for(self.learning_rule)  # so that a sweep fails once, before it starts

    def in_effect(self, name: str) -> Any:
        return len(self.vocabulary.words) if name == "words" else getattr(self, name)

    def _lay_out(self) -> int:
        if not self.map:
            return 0
        walls = sum(map(self.map.count, maps.WALL + maps.GATES))
        for name, side in zip(("width", "height"), maps.size_of(self.map), strict=True):
            if side > MAX_SIDE:
                raise GaleError(f"The map's {name} is {side:,}, and the limit is {MAX_SIDE:,}.")
            if name not in self.model_fields_set:
                object.__setattr__(self, name, side)
            if (cells := getattr(self, name)) % side:
                raise GaleError(
                    f"{name} is {cells:,}, and the map's is {side:,}. Leave it out, or stretch "
                    "the map with a multiple of that."
                )
            walls *= cells // side
        return walls

    @model_validator(mode="after")
    def _fit_the_map_and_events(self) -> Self:
        for kinds, letter in reversed([*enumerate(maps.REGIONS, 1)]):
            if kinds > self.resource_kinds and (at := self.map.find(letter)) >= 0:
                line = self.map.count("\n", 0, at) + 1
                raise GaleError(
                    f"Row {line:,} of the map has {letter!r}, so resource_kinds must be {kinds}."
                )
        self.timed_changes()
        return self

    @model_validator(mode="after")
    def _fit_the_brains(self) -> Self:
        if self.initial_critters > (most := self.max_population // 2):
            raise GaleError(
                f"initial_critters is {self.initial_critters:,}, but with "
                f"{len(self.vocabulary.pairs):,} weights in a brain it may be at most {most:,}."
            )
        return self
