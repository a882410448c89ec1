"""The parameters of a signalling game."""

from math import comb, prod
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from gale.errors import GaleError
from gale.settings import (
    Dial,
    GameParameters,
    Number,
    Switch,
    Whole,
    choice,
    listed,
    option,
    setting,
    switch,
    tidied,
)

MAX_STATES, MAX_SIGNALS, MAX_SLOTS = 4096, 4096, 12
MAX_TABLE = 2**24  # states × messages
MAX_WEIGHTS = 50_000_000
INVENTIONS_PER_STATE = 40
TUNED = {
    "urn": {
        "learning_rate": Dial("0.1:100:log", (0, 0.1, 0.3, 1, 2, 3, 5, 10, 30, 100)),
        "forgetting": Dial(
            "0.0001:0.5:log", (0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3)
        ),
    },
    "bush_mosteller": {"step_size": Dial("0.001:1:log", (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1))},
    "bayesian": {},
}
LEARNERS = tuple(TUNED)


Count = Annotated[
    Annotated[Whole, Field(ge=0, le=MAX_SIGNALS)] | Literal["auto"], BeforeValidator(tidied)
]
Odds = Annotated[tuple[Annotated[Number, Field(gt=0, le=1e12)], ...], BeforeValidator(listed)]


class Parameters(GameParameters):
    game = "signalling"
    unvaried = ("probabilities",)
    fates = ("signalling_system", "partial_pooling", "total_pooling")

    states: Whole = setting(2, 2, MAX_STATES, "States; with several attributes, values of each.")
    signals: Count = option(
        "auto",
        f"auto or a whole number from 0 to {MAX_SIGNALS:,}",
        "Symbols to choose from. auto is the fewest that can tell all states apart.",
    )
    senders: Whole = setting(1, 1, MAX_SLOTS, "Each sees the state, and sends part of the message.")
    probabilities: Odds = option(
        (), "a number above 0 for each state", "How likely each state is, in any unit."
    )
    skew: Number = setting(0.0, 0, 10, "Or else state n is likely in proportion to 1/n^skew.")
    pairs: Whole = setting(1, 1, 100_000, "Senders, and as many receivers, matched at random.")
    turnover: Number = setting(
        0.0, 0, 1, "Chance after a play that a beginner replaces somebody.", live=True
    )
    learner: str = choice(LEARNERS, "How players learn: urn, bush_mosteller or bayesian.")
    learning_rate: Number = setting(1.0, 0, 10**9, "What a success adds to an urn.", live=True)
    punishment: Number = setting(0.0, 0, 10**9, "What a failure takes from an urn.", live=True)
    forgetting: Number = setting(
        0.0, 0, 1, "Share by which an urn shrinks each time it is used.", live=True
    )
    step_size: Number = setting(
        0.1, 0, 1, "How far a Bush–Mosteller learner moves toward a success.", live=True
    )
    invention: Number = setting(0.0, 0, 10**6, "Weight in each sender's urn for a new signal.")
    attributes: Whole = setting(1, 1, 12, "Attributes of a state, such as colour and shape.")
    length: Whole = setting(1, 1, MAX_SLOTS, "Symbols from each sender.")
    variable_length: Switch = switch("A sender may stop after any symbol.")
    symbol_cost: Number = setting(
        0.0, 0, 1, "Share of the reward that each symbol after the first costs.", live=True
    )
    aggregation: str = choice(
        ("ordered", "bag"), "Whether the receiver notices the symbols' order."
    )
    units: str = choice(
        ("wholes", "parts"), "Learn about whole states and messages, or values and symbols."
    )
    distractors: Whole = setting(
        0, 0, MAX_STATES - 1, "The receiver picks the state from among so many others. 0 is all."
    )
    held_out: Number = setting(0.0, 0, 0.5, "Share of the states that never come up in play.")

    @property
    def tuned(self) -> dict[str, Dial]:
        return TUNED[self.learner]

    @property
    def state_count(self) -> int:
        return int(self.states**self.attributes)

    @property
    def held_out_count(self) -> int:
        return max(1, round(self.held_out * self.state_count)) if self.held_out else 0

    @property
    def slots(self) -> int:
        """Places in a message."""
        return self.senders * self.length

    @property
    def first_signals(self) -> int:
        if self.signals != "auto":
            return self.signals
        counts = range(2, MAX_SIGNALS + 1)
        enough = (count for count in counts if self._told_apart(count) >= self.state_count)
        return 0 if self.invention else next(enough, MAX_SIGNALS)

    def _told_apart(self, signals: int) -> int:
        """Messages of full length that the receiver can tell apart."""
        is_bag = self.aggregation == "bag"
        return comb(signals + self.slots - 1, self.slots) if is_bag else int(signals**self.slots)

    @property
    def most_signals(self) -> int:
        return self.first_signals + INVENTIONS_PER_STATE * self.state_count * bool(self.invention)

    @property
    def symbols(self) -> int:
        """All that a place in a message can hold. With variable length the last is silence."""
        return self.most_signals + self.variable_length

    @property
    def message_count(self) -> int:
        return int(self.symbols**self.slots)

    @property
    def shapes(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Of the senders' weights and the receivers'. See `engine/state.py`."""
        facets, values, cues = 1, self.state_count, self.message_count
        if self.units == "parts":
            facets, values, cues = self.attributes, self.states, self.slots * self.symbols
        return (self.pairs, self.slots, facets * values, self.symbols), (
            self.pairs,
            facets,
            cues,
            values,
        )

    @property
    def weight_count(self) -> int:
        return sum(map(prod, self.shapes))

    def in_effect(self, name: str) -> Any:
        return self.first_signals if name == "signals" else getattr(self, name)

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        states = self.state_count
        if states > MAX_STATES:
            raise GaleError(
                f"states ^ attributes is {states:,}, and may be at most {MAX_STATES:,}."
            )
        if self.slots > MAX_SLOTS:
            raise GaleError(f"senders × length is {self.slots}, and may be at most {MAX_SLOTS}.")
        if self.invention and (self.slots, self.learner, self.units) != (1, "urn", "wholes"):
            raise GaleError(
                "invention needs one sender of one symbol, with an urn for whole states."
            )
        if self.units == "parts" and self.learner != "urn":
            raise GaleError("Only the urn learner can learn parts.")
        if self.variable_length and self.length == 1:
            raise GaleError("variable_length needs a length of 2 or more, which is the longest.")
        if not self.most_signals:
            raise GaleError("signals may be 0 only with invention.")
        if states * self.message_count > MAX_TABLE:
            raise GaleError(
                f"There are {states:,} states and {self.message_count:,} possible messages, and "
                f"their product may be at most {MAX_TABLE:,}."
            )
        if self.weight_count > MAX_WEIGHTS:
            raise GaleError(
                f"The players would have {self.weight_count:,} weights, and the limit is "
                f"{MAX_WEIGHTS:,}. Use fewer pairs."
            )
        if self.probabilities and (self.skew or len(self.probabilities) != self.states):
            raise GaleError(
                f"probabilities needs {self.states:,} numbers, one a state, and no skew."
            )
        if self.held_out and self.attributes == 1:
            raise GaleError("held_out needs 2 or more attributes, or there is nothing to go by.")
        if self.distractors >= (in_play := states - self.held_out_count):
            raise GaleError(f"distractors must be fewer than the {in_play:,} states in play.")
        return self
