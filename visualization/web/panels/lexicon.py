"""The word × idea heat map."""

from typing import Any

import numpy as np

from gale.exchange.vocabulary import IDEAS, WORDS

from ...colours import WORD_COLOURS
from ...control.runner import Status
from ...words import offer
from .panel import Panel

MEASURES = {  # what a cell is the share of, and the same for one cell
    "Speakers": (
        "Share of critters that now say each offer with each word",
        "{part:,} of {whole:,} critters say {word} for “{idea}”",
    ),
    "Use": (
        "Share of each offer’s utterances that used each word, since epoch 0",
        "{word} was the word {part:,} of the {whole:,} times that “{idea}” was offered",
    ),
    "Understanding": (
        "Share of those utterances that were understood, since epoch 0",
        "{word} was understood {part:,} of the {whole:,} times that it meant “{idea}”",
    ),
}


class LexiconPanel(Panel):
    _measure = "Speakers"

    def describe(self, status: Status) -> Any:
        picture = status.snapshot.picture
        parts, wholes = np.broadcast_arrays(
            *{
                "Speakers": (picture.speakers, picture.speakers.sum(axis=0)),
                "Use": (picture.used, picture.used.sum(axis=0)),
                "Understanding": (picture.understood, picture.used),
            }[self._measure]
        )
        caption, sentence = MEASURES[self._measure]

        def cell(word: str, idea: str, part: int, whole: int) -> tuple[float | None, str]:
            text = sentence.format(word=word, idea=offer(idea), part=part, whole=whole)
            return round(100 * part / whole) if whole else None, text

        rows = zip(WORDS, WORD_COLOURS, parts.tolist(), wholes.tolist(), strict=True)
        return {
            "measures": list(MEASURES),
            "measure": self._measure,
            "caption": caption,
            "ideas": [idea.split("_") for idea in IDEAS],
            "rows": [
                (word, colour, [cell(word, *each) for each in zip(IDEAS, *counts, strict=True)])
                for word, colour, *counts in rows
            ],
        }

    def vue_choose(self, measure: str) -> None:
        if measure in MEASURES:
            self._measure = measure
            self.tab.refresh()
