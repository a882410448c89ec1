"""The guessing game as a Mesa model. An epoch is one game."""

from collections.abc import Sequence
from time import monotonic

import mesa
import pandas as pd

from gale.errors import GaleError
from gale.files import Arrays
from gale.guessing import ENGINE_VERSION, language, storage
from gale.guessing.exams import Exam, examine
from gale.guessing.export import GrammarExporter
from gale.guessing.formulas import SIGNS
from gale.guessing.grammar import Grammar
from gale.guessing.language import Entry, Parse, Saying
from gale.guessing.parameters import Parameters
from gale.guessing.population import TOTALS, Played, Population
from gale.guessing.rules import parts_of
from gale.guessing.typed import read_formula, read_sentence
from gale.interrupts import uninterrupted
from gale.logbook import Logbook
from gale.plays import GameOfPlays
from gale.record import Plan
from gale.settings import Settings, Whole, setting

SECONDS_PER_CALL = 0.01
MAX_SIZE = 2_000_000


class Asking(Settings):
    most: Whole = setting(5, 1, 20, "Parses for each agent.")
    trials: Whole = setting(1000, 1, 10**6, "Of each measure.")


class Speaker(mesa.Agent):
    def __init__(self, model: "GuessingModel", grammar: Grammar) -> None:
        super().__init__(model)
        self.grammar = grammar


class GuessingModel(GameOfPlays):
    """A speaker says a formula of logic, and a hearer guesses which. Both build their grammars.

    >>> model = GuessingModel(rng=1)
    >>> model.run(15_000, every=100)
    >>> sentence = model.say("a -> not b").sentence[1]
    >>> model.parse(sentence).formula.iloc[-1]
    'a → ¬b'
    """

    name = Parameters.game
    engine_version = ENGINE_VERSION
    Parameters = Parameters
    counts, attempts = ("games", *TOTALS), "games"
    _speakers: Sequence[Speaker] = ()

    @property
    def epoch(self) -> int:
        return self._population.epoch

    @property
    def stage(self) -> str:
        """Of the next game: atoms, a connective, brackets or mix."""
        topics = self._population.topics
        return topics.stages[topics.stage_after(self.epoch)]

    @property
    def grammars(self) -> list[Grammar]:
        """Agent 1's is first."""
        return self._population.grammars

    @property
    def size(self) -> int:
        """Of all grammars, in rules and parts of their meanings."""
        return sum(grammar.size for grammar in self.grammars)

    @property
    def latest_games(self) -> list[Played]:
        """Up to 16, with the latest last."""
        return [game.in_signs() for game in self._population.latest]

    @property
    def entries(self) -> list[Entry]:
        return language.shared_language(self.grammars, self._population.topics)

    @property
    def language(self) -> pd.DataFrame:
        """For each atom and construction, each form that some agents prefer, and how many do."""
        rows = [(meaning, *form) for meaning, forms in self.entries for form in forms]
        return pd.DataFrame(rows, columns=["meaning", "form", "agents"])

    def say(self, formula: str) -> pd.DataFrame:
        """What each agent would say. The row of one that would have to invent is empty."""
        topics = self._population.topics
        meaning = topics.meaning_of(read_formula(formula, topics.atoms))
        for _, part in parts_of(meaning):
            if part in SIGNS and part not in topics.connectives:
                raise GaleError(f"{SIGNS[part]} ({part}) is not among this game's connectives.")
        rows = [language.saying(each, meaning) or [None] * 3 for each in self.grammars]
        agents = pd.RangeIndex(1, len(rows) + 1, name="agent")
        return pd.DataFrame([*map(list, rows)], agents, [*Saying._fields])

    def parse(self, sentence: str, most: int = 5) -> pd.DataFrame:
        """Each agent's readings of a sentence, its best first. One that finds none has no row."""
        letters, most = read_sentence(sentence), Asking.value_of("most", most)
        rows = [
            (agent, *parse)
            for agent, grammar in enumerate(self.grammars, 1)
            for parse in language.parses(grammar, letters, most)
        ]
        return pd.DataFrame(rows, columns=["agent", *Parse._fields]).set_index("agent")

    def examine(self, trials: int = 1000) -> Exam:
        """Success with formulas that nobody has met, and agreement on the order of →."""
        everyone, trials = self._population, Asking.value_of("trials", trials)
        return examine(self.grammars, everyone.topics, trials, everyone.side_dice("exam"))

    def corpus(self) -> pd.DataFrame:
        """What random agents would say for 2,000 formulas of the mix, where they could."""
        everyone = self._population
        rows = language.corpus(self.grammars, everyone.topics, everyone.side_dice("corpus"))
        return pd.DataFrame([*rows], columns=[*language.CORPUS_COLUMNS])

    def exporter(self, plan: Plan) -> GrammarExporter:
        return GrammarExporter(self, plan)

    def _register_agents(self) -> None:
        self._speakers = self._speakers or [Speaker(self, grammar) for grammar in self.grammars]

    def _begin(self) -> None:
        self._population = Population(self.parameters, self.seed)
        self.logbook = Logbook(self._population.read, self.counts)

    def _restore(self, arrays: Arrays) -> None:
        self._begin()
        storage.fill(self._population, self.logbook, arrays)

    def _arrays(self) -> Arrays:
        return storage.to_arrays(self._population, self.logbook)

    def _advance(self, until: int, every: int) -> None:
        if self.size > MAX_SIZE:
            raise GaleError(
                f"The grammars have outgrown the limit of {MAX_SIZE:,} rules and parts at game "
                f"{self.epoch:,}. Use longer stages, fewer agents or less depth."
            )
        population, deadline = self._population, monotonic() + SECONDS_PER_CALL
        with uninterrupted():  # half a game would put a notebook's model off its history
            while population.epoch < until:
                population.play_a_game(self.parameters)
                if population.epoch % every == 0:
                    self.logbook.keep(population.reading())
                if monotonic() > deadline:
                    break
