"""`gale analyze --links`."""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Self

import click
from pydantic import BaseModel
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from gale import GaleError
from gale.analysis.corpus import Corpus
from gale.analysis.links.arcs import arcs
from gale.analysis.links.learning import Links, Recovery
from gale.analysis.links.lexicon import Parses, Parsing
from gale.analysis.links.parsing import MAX_WORDS
from gale.csv_files import csv_of
from gale.experiments.folders import make_folder
from gale.files import replacing

from ..text import printable
from .tables import numeric, table_of

WORDS_SHOWN = 12


class Entry(BaseModel):
    word: str
    disjuncts: int
    cheapest: str
    cost: float


class LinkReport(BaseModel):
    links: int
    words: int
    disjuncts: int
    left_out: int  # sentences that are too long
    commonest: list[Entry]
    recovery: Recovery | None
    parses: list[Parses]

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        seed: int,
        sentences: tuple[str, ...],
        lexicon: Path | None,
        **parsing: str | None,
    ) -> Self:
        given = Parsing.parse({name: value for name, value in parsing.items() if value is not None})
        if lexicon:
            if os.path.lexists(lexicon):
                raise GaleError(f"{lexicon} exists already. Choose another name.")
            make_folder(lexicon.parent)
        found = Links(corpus)
        parses = [found.parse(each, given.beta, given.most) for each in sentences]
        if len(found.links) and not sentences:
            with suppress(GaleError):  # nobody asked for this one
                parses = [found.parse(found.example, given.beta, given.most)]
        for word in found.costs:
            if len(word) > 1 and word != (plain := word.lower().rstrip(".,;:!?")) in found.costs:
                advice = f"{word!r:.40} and {plain!r:.40} count as different. See --prose."
                click.echo(printable(f"Warning: {advice}"), err=True)
                break
        report = cls(
            links=len(found.links),
            words=len(found.costs),
            disjuncts=len(found.counts),
            left_out=found.left_out,
            commonest=[
                Entry(word=word, disjuncts=len(costs), cheapest=str(best), cost=costs[best])
                for word, costs in islice(found.costs.items(), WORDS_SHOWN)
                for best in [min(costs, key=costs.__getitem__)]
            ],
            recovery=found.recovery(seed),
            parses=parses,
        )
        if lexicon:
            with replacing(lexicon) as file:
                file.write(csv_of(found.table))
        return report

    def print(self) -> None:
        console = Console(highlight=False)
        news = f": {self.links:,}, which give {self.words:,} words {self.disjuncts:,} disjuncts."
        if self.left_out:
            news += f" {self.left_out:,} sentences of over {MAX_WORDS} words are left out."
        if not self.links:
            news = ": none, since each message is one word."
        console.print("", Text.assemble(("Links", "bold"), news), sep="\n")
        if self.links:
            console.print("", self._lexicon(), sep="\n")
        if self.recovery:
            console.print("", _recovered(self.recovery), sep="\n")
        for parses in self.parses:
            _print_parses(console, parses)

    def _lexicon(self) -> Table:
        counts, cost = numeric("disjuncts", "cost in bits")
        columns = Column("commonest words", style="bold cyan"), counts, "the cheapest", cost
        table = table_of(*columns)
        for each in self.commonest:
            word, cheapest = (Text(printable(text)) for text in (each.word, each.cheapest))
            table.add_row(word, f"{each.disjuncts:,}", cheapest, f"{each.cost:.2f}")
        return table


def _recovered(found: Recovery) -> Table:
    shares = numeric("found", "neighbours", style="bold")
    table = table_of("true links", *shares)
    by_trees = f"by the trees, of all {found.true_links:,}"
    table.add_row(by_trees, f"{found.by_trees:.0%}", f"{found.by_neighbours:.0%}")
    if found.by_parses is not None:
        by_parses = f"by the best parses of {found.parsed:,} sentences"
        table.add_row(by_parses, f"{found.by_parses:.0%}", f"{found.by_neighbours_in_sample:.0%}")
    return table


def _print_parses(console: Console, parses: Parses) -> None:
    count = f"{parses.count:,} parse{'s' * (parses.count > 1)}, at β = {parses.beta:g}"
    none = "no parse. Its words were never linked in ways that fit together here"
    title = (printable(parses.sentence), "bold"), f": {count if parses.count else none}."
    console.print("", Text.assemble(*title), sep="\n")
    for each in parses.best:
        *links, words = arcs([*map(printable, each.words)], each.links).splitlines()
        figures = f"   cost {each.cost:.2f}, probability {each.probability:.3g}"
        drawn = Text("".join(f"\n{line}" for line in links), "cyan")
        console.print(Text.assemble(drawn, f"\n{words}", (figures, "dim")), soft_wrap=True)
