"""The files of a guessing game: its metrics, and at the end its grammars, language and corpus."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gale.plays import MetricsExporter

if TYPE_CHECKING:
    from gale.guessing.model import GuessingModel

KEY = """\
The grammars after game {epoch:,}.

A rule is category(meaning) ⇒ form. Category s is what is spoken, and capitals are variables.
In s(Q P R), P stands for a connective. Sentences are spoken without the spaces.
"""


class GrammarExporter(MetricsExporter):
    patterns = ["metrics.csv", "grammars.txt", "language.csv", "corpus.csv"]
    _model: "GuessingModel"

    def ending(self) -> Iterator[tuple[str, bytes]]:
        from gale.csv_files import csv_of  # here, since a sweep's workers need not import Polars

        model = self._model
        grammars = (f"\nAgent {n}\n{each}\n" for n, each in enumerate(model.grammars, 1))
        yield "grammars.txt", "".join([KEY.format(epoch=model.epoch), *grammars]).encode()
        yield "language.csv", csv_of(model.language)
        yield "corpus.csv", csv_of(model.corpus())
