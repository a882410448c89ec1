"""The followed critter, with its brain to edit."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gale.exchange.engine.language import speak
from gale.exchange.vocabulary import IDEAS, OFFERS, WORDS

from ...control.runner import Status
from ...text import brief, who
from ...words import number, offer
from .panel import Panel
from .world import SHAPES


class CritterPanel(Panel):
    def describe(self, status: Status) -> Any:
        if (critter := status.snapshot.followed) is None:
            return None
        return {
            "id": critter.id,
            "name": who(critter.id),
            "lifespan": f"{critter.lifespan:,}",
            "trades": f"{critter.trades:,}",
            "parents": [(each, who(each)) for each in critter.parents],
            "hoard": [
                (*held, shape) for held, shape in zip(critter.hoard.items(), SHAPES, strict=True)
            ],
            "words": WORDS,
            "ideas": [
                (offer(idea), SHAPES[give], SHAPES[want])
                for idea, (give, want) in zip(IDEAS, OFFERS, strict=True)
            ],
            "brain": _cells(critter.brain),
            "genes": _cells(critter.genes),
        }

    def vue_follow(self, critter_id: int | None) -> None:
        self.tab.attempt(self.tab.controller.follow(critter_id))

    def vue_turn(self, by: int) -> None:
        self.tab.attempt(self.tab.controller.follow_next(by))

    def vue_set_weight(self, edit: tuple[int, int, int, str]) -> None:
        self.tab.attempt(self.tab.controller.set_weight(*edit))

    def vue_clear(self, critter_id: int) -> None:
        self.tab.attempt(self.tab.controller.clear(critter_id))


def _cells(weights: NDArray[Any]) -> list[list[dict[str, Any]]]:
    said = [speak(weights, idea) for idea in range(len(IDEAS))]
    heat = np.round(60 * weights / max(abs(weights).max(), 10)).tolist()
    return [
        [
            {
                "text": brief(weight, 4),
                "exact": number(weight),
                "heat": heat[word][idea],
                "said": said[idea] == word,
            }
            for idea, weight in enumerate(row)
        ]
        for word, row in enumerate(weights.tolist())
    ]
