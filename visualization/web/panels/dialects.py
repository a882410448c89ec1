"""The largest dialects: their sizes and words, and how well they understand one another."""

from typing import Any

from ...colours import DIALECT_COLOURS
from ...control.runner import Status
from ...words import dialect_notes, offer
from .panel import Panel

MOST_SHOWN = 5


class DialectsPanel(Panel):
    game = "exchange"

    def describe(self, status: Status) -> Any:
        if (survey := status.snapshot.survey) is None:
            return None
        names, found, shown = status.snapshot.vocabulary, survey.found, survey.largest(MOST_SHOWN)

        def row(at: int) -> dict[str, Any]:
            words = [names.words[word] for word in found.lexicons[at]]
            entries = zip(map(offer, names.meanings), words, strict=True)
            return {
                "number": survey.numbers[at],
                "colour": DIALECT_COLOURS[1 + survey.inks[at]],
                "size": f"{found.sizes[at]:,}",
                "words": " ".join(words),
                "lexicon": "\n".join(map(": ".join, entries)),
                "understood": [round(100 * found.understanding[at, each]) for each in shown],
            }

        return {
            "count": len(survey.numbers),
            "rows": [*map(row, shown)],
            "notes": dialect_notes(survey, len(shown)),
        }
