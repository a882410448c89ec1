"""The followed critter, with its brain to edit."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.settings import written

from ...control.runner import Status
from ...text import brief, page, who
from ...words import offer
from .panel import Panel, pager
from .world import SHAPES

SIDE = 6  # words, and meanings, on a page of the table


class CritterPanel(Panel):
    game = "exchange"
    _word = _meaning = 0

    def describe(self, status: Status) -> Any:
        if (critter := status.snapshot.followed) is None:
            return None
        names = status.snapshot.vocabulary
        words, meanings = (
            page(at, SIDE, count)
            for at, count in zip((self._word, self._meaning), names.shape, strict=True)
        )
        shapes = dict(zip(names.resources, SHAPES, strict=False))
        return {
            "id": critter.id,
            "name": who(critter.id),
            "lifespan": f"{critter.lifespan:,}",
            "trades": f"{critter.trades:,}",
            "origin": critter.origin,
            "parents": [(each, who(each)) for each in critter.parents],
            "specialty": critter.specialty,
            "hoard": [(kind, count, shapes[kind]) for kind, count in critter.hoard.items()],
            "corner": "word for" if names.sentences else "give, want",
            "words": [(at, names.words[at]) for at in words],
            "meanings": [
                (
                    at,
                    offer(names.meanings[at]),
                    [shapes[kind] for kind in names.meanings[at].split("_")],
                )
                for at in meanings
            ],
            "brain": _cells(critter.brain, words, meanings),
            "genes": _cells(critter.genes, words, meanings),
            "pagers": [
                pager("words", words, len(names.words)),
                pager(f"{names.noun}s", meanings, len(names.meanings)),
            ],
        }

    def vue_show(self, choice: tuple[str, int]) -> None:
        what, at = choice
        setattr(self, "_word" if what == "words" else "_meaning", int(at))
        self.tab.refresh()

    def vue_follow(self, critter_id: int | None) -> None:
        self.tab.attempt(self.tab.controller.follow(critter_id))

    def vue_turn(self, by: int) -> None:
        self.tab.attempt(self.tab.controller.follow_next(by))

    def vue_set_weight(self, edit: tuple[int, int, int, str]) -> None:
        self.tab.attempt(self.tab.controller.set_weight(*edit))

    def vue_clear(self, critter_id: int) -> None:
        self.tab.attempt(self.tab.controller.clear(critter_id))


def _cells(weights: NDArray[Any], words: range, meanings: range) -> list[list[dict[str, Any]]]:
    said = weights.argmax(axis=0).tolist()
    heat = np.round(60 * weights / max(abs(weights).max(), 10)).tolist()
    return [
        [
            {
                "text": brief(weights[word, idea], 4),
                "exact": written(weights[word, idea].item()),
                "heat": heat[word][idea],
                "said": said[idea] == word,
            }
            for idea in meanings
        ]
        for word in words
    ]
