"""The agents' grammars, and the tally of their games."""

from collections import deque
from math import nan
from typing import Any, NamedTuple

import numpy as np

from gale.arrays import Records, record_type
from gale.guessing.exams import examine
from gale.guessing.formulas import in_signs
from gale.guessing.grammar import Grammar
from gale.guessing.parameters import Parameters
from gale.guessing.play import play
from gale.guessing.topics import Dice, Topics

RECENT_GAMES, LATEST_GAMES = 1000, 16
GAMES_BETWEEN_EXAMS, TRIALS_IN_EXAM = 500, 50
TOTALS = ("successes", "inventions", "adoptions")
READING = record_type(
    **dict.fromkeys(("epoch", *TOTALS), np.int64),
    **dict.fromkeys(("recent_success", "last_ten_success"), np.float64),
    **dict.fromkeys(("unmet_success", "order_agreement"), np.float64),
    stage_number=np.int64,
    mean_rules=np.float64,
    fewest_rules=np.int64,
    most_rules=np.int64,
)


class Played(NamedTuple):
    epoch: int
    speaker: int  # from 1
    hearer: int
    formula: Any
    words: list[str]
    heard: Any  # None if the hearer found no parse
    success: bool
    invented: bool
    adopted: bool

    def in_signs(self) -> "Played":
        return self._replace(
            formula=in_signs(self.formula), heard=self.heard and in_signs(self.heard)
        )


class Population:
    def __init__(self, given: Parameters, seed: int) -> None:
        self.seed, self.dice, self.topics = seed, Dice(seed), Topics(given)
        self.grammars = [Grammar() for _ in range(given.population)]
        self.epoch = self.successes = self.inventions = self.adoptions = 0
        self.recent = 0  # a bit for each game, with the latest lowest
        self.latest: deque[Played] = deque(maxlen=LATEST_GAMES)
        self._examine()

    def side_dice(self, purpose: str) -> Dice:
        """For looking at this moment, which must not change what happens next."""
        return Dice(f"{purpose} {self.seed} {self.epoch}")

    def play_a_game(self, given: Parameters) -> None:
        dice, topics = self.dice, self.topics
        speaker, hearer = dice.two_of(range(len(self.grammars)))
        formula = topics.of_stage(topics.stages[topics.stage_after(self.epoch)], dice)
        meaning = topics.meaning_of(formula)
        outcome = play(self.grammars[speaker], self.grammars[hearer], meaning, given, dice)
        self.epoch += 1
        self.successes += outcome.success
        self.inventions += outcome.invented
        self.adoptions += outcome.adopted
        self.recent = (self.recent << 1 | outcome.success) & ~(1 << RECENT_GAMES)
        self.latest.append(Played(self.epoch, speaker + 1, hearer + 1, meaning, *outcome))
        if self.epoch % GAMES_BETWEEN_EXAMS == 0:
            self._examine()

    def reading(self) -> tuple[float, ...]:
        sizes, epoch = [len(grammar.rules) for grammar in self.grammars], self.epoch
        return (
            *(epoch, self.successes, self.inventions, self.adoptions),
            self.recent.bit_count() / min(epoch, RECENT_GAMES) if epoch else nan,
            (self.recent % 2**10).bit_count() / min(epoch, 10) if epoch else nan,
            *self.exam,
            self.topics.stage_after(max(epoch - 1, 0)),
            *(sum(sizes) / len(sizes), min(sizes), max(sizes)),
        )

    def read(self) -> Records:
        return np.array([self.reading()], READING)

    def _examine(self) -> None:
        self.exam = examine(self.grammars, self.topics, TRIALS_IN_EXAM, self.side_dice("exam"))
