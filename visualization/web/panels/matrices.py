"""A signalling game's two tables of chances: the sender's, and the receiver's."""

from typing import Any

import numpy as np

from ...control.runner import Status
from ...text import page
from ...words import code_headline
from .panel import MainPanel, pager

MOST_STATES, MOST_MESSAGES = 16, 24


class MatricesPanel(MainPanel):
    game = "signalling"
    _state = 0

    def describe(self, status: Status) -> Any:
        code = status.snapshot.code
        states = page(self._state, MOST_STATES, len(code.chances))
        messages = code.commonest(MOST_MESSAGES, states)
        more = len(code.symbols) - len(messages)
        shown = min(1, code.sending[np.ix_(states, messages)].sum() / len(states))
        return {
            "frame": self.frame,
            "epoch": f"{status.snapshot.epoch:,}",
            "headline": code_headline(code, status.snapshot.epoch),
            "states": [(code.names.states[at], not code.chances[at]) for at in states],
            "messages": code.messages(messages),
            "tables": [
                np.round(100 * table[np.ix_(states, messages)]).astype(int).tolist()
                for table in (code.sending, code.acting.T)
            ],
            "pager": pager("states", states, len(code.chances)),
            "more": f"{more:,} more messages are sent {1 - shown:.0%} of the time." * bool(more),
        }

    def vue_show(self, choice: tuple[str, int]) -> None:
        self._state = int(choice[1])
        self.tab.refresh()
