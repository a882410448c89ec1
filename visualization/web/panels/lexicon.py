"""The language as a heat map of words × meanings; or, if that is too large, as a dictionary."""

from typing import Any

import numpy as np

from gale.exchange.vocabulary import Vocabulary

from ...colours import WORD_COLOURS
from ...control.runner import Status
from ...words import offer
from .panel import Panel

MOST_WORDS, MOST_MEANINGS = 8, 6  # in a heat map
MEASURES = {  # what a cell is the share of, and the same for one cell
    "Speakers": (
        "Share of critters that now say each {noun} with each word",
        "{part:,} of {whole:,} critters say {word} for “{idea}”",
    ),
    "Use": (
        "Share of the times that each {noun} was said with each word, since epoch 0",
        "{word} was the word {part:,} of the {whole:,} times that “{idea}” was said",
    ),
    "Understanding": (
        "Share of those utterances that were understood, since epoch 0",
        "{word} was understood {part:,} of the {whole:,} times that it meant “{idea}”",
    ),
}


class LexiconPanel(Panel):
    game = "exchange"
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
        names, (caption, sentence) = picture.vocabulary, MEASURES[self._measure]

        def cell(word: int, meaning: int) -> tuple[float | None, str]:
            part, whole = int(parts[word, meaning]), int(wholes[word, meaning])
            idea = offer(names.meanings[meaning])
            text = sentence.format(word=names.words[word], idea=idea, part=part, whole=whole)
            return round(100 * part / whole) if whole else None, text

        shown: dict[str, Any] = {"measures": list(MEASURES), "measure": self._measure}
        noun, (words, meanings) = "resource" if names.sentences else "offer", names.shape
        if words > MOST_WORDS or meanings > MOST_MEANINGS:
            commonest = (picture.speakers if self._measure == "Speakers" else picture.used).argmax(
                0
            )
            entries = [(names.words[word], *cell(word, at)) for at, word in enumerate(commonest)]
            note = f"The commonest word for each {noun}, and its share of {self._measure.lower()}"
            return shown | {"caption": note} | _dictionary(names, entries)
        return shown | {
            "caption": caption.format(noun=noun),
            "corner": "word for" if names.sentences else "I give\nI want",
            "columns": [meaning.replace("_", "\n") for meaning in names.meanings],
            "rows": [
                (name, WORD_COLOURS[word], [("", *cell(word, at)) for at in range(meanings)])
                for word, name in enumerate(names.words)
            ],
        }

    def vue_choose(self, measure: str) -> None:
        if measure in MEASURES:
            self._measure = measure
            self.tab.refresh()


def _dictionary(names: Vocabulary, entries: list[Any]) -> dict[str, Any]:
    """Ideas go in a table of what is given × what is wanted."""
    if names.sentences:
        rows = [(kind, None, [entry]) for kind, entry in zip(names.resources, entries, strict=True)]
        return {"corner": "", "columns": ["word"], "rows": rows}
    by_offer, kinds = dict(zip(names.offers, entries, strict=True)), range(len(names.resources))
    return {
        "corner": "give ↓ want →",
        "columns": names.resources,
        "rows": [
            (names.resources[give], None, [by_offer.get((give, want)) for want in kinds])
            for give in kinds
        ],
    }
