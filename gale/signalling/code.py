"""The names of states and messages, and the code that the players have come to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import inf
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gale.signalling.engine.census import Census, message_count
from gale.signalling.engine.state import Table
from gale.signalling.parameters import Parameters

ATTRIBUTES = {
    "colour": ("red", "blue", "green", "gold", "pink", "grey", "black", "white"),
    "shape": ("square", "circle", "star", "ring", "cross", "moon", "heart", "wedge"),
    "count": tuple(f"×{count}" for count in range(1, 9)),
}


@dataclass(frozen=True)
class Names:
    """States are numbers, or colours, shapes and counts. Symbols are letters."""

    given: Parameters

    @cached_property
    def attributes(self) -> pd.DataFrame:
        """A row for each state."""
        count, values = self.given.attributes, range(1, self.given.states + 1)
        if count == 1:
            columns = {"state": tuple(map(str, values))}
        elif count <= len(ATTRIBUTES) and len(values) <= len(ATTRIBUTES["colour"]):
            columns = {name: each[: len(values)] for name, each in [*ATTRIBUTES.items()][:count]}
        else:
            columns = {name: tuple(f"{name}{n}" for n in values) for name in "abcdefghijkl"[:count]}
        return pd.DataFrame(product(*columns.values()), columns=[*columns])

    @cached_property
    def states(self) -> list[str]:
        return [*map(" ".join, self.attributes.to_numpy())]

    def message(self, symbols: Sequence[int], known: float = inf) -> str:
        """A bar parts senders that may stop. A signal that is not yet `known` is new."""
        given = self.given
        names = [
            "" if each >= given.most_signals else _letters(each) if each < known else "new"
            for each in symbols[: given.slots]
        ]
        parts = (names[at : at + given.length] for at in range(0, given.slots, given.length))
        return (" | " if given.variable_length else " ").join(
            " ".join(filter(None, each)) for each in parts
        )


def _letters(number: int) -> str:
    """A to Z, and then AA, as a spreadsheet names its columns."""
    return (_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


class Code(NamedTuple):
    """Chances are means over the players."""

    outcome: str  # signalling system, partial pooling or total pooling
    names: Names
    repertoire: int  # signals that exist
    chances: NDArray[np.float64]  # of each state; 0 if it is held out
    symbols: NDArray[np.int64]  # message × slot, for the messages that can be sent
    sending: NDArray[np.float64]  # state × message
    acting: NDArray[np.float64]  # message × state

    @classmethod
    def of(cls, names: Names, table: Table, census: Census, outcome: str) -> Self:
        sending = census.sending[:, : message_count(table, census)]
        sent = np.flatnonzero(sending.any(axis=0))
        return cls(
            outcome,
            names,
            int(table.now["signals"]),
            table.chances,
            census.symbols[sent],
            sending[:, sent],
            census.acting[sent],
        )

    @property
    def guessing(self) -> float:
        """The success of a receiver that ignores the message."""
        distractors = self.names.given.distractors
        return 1 / (1 + distractors) if distractors else float(self.chances.max())

    def messages(self, which: Any = slice(None)) -> list[str]:
        return [self.names.message(each, self.repertoire) for each in self.symbols[which].tolist()]

    def commonest(self, count: int, states: Any = slice(None)) -> NDArray[np.int64]:
        """Some messages, in their order. Each of these states' likeliest has first claim."""
        sending = self.sending[states]
        use = sending.mean(axis=0)
        use[sending.argmax(axis=1)] += 1
        return np.sort(np.argsort(-use, kind="stable")[:count])

    @property
    def sender(self) -> pd.DataFrame:
        states, messages = pd.Index(self.names.states, name="state"), self.messages()
        return pd.DataFrame(self.sending, states, pd.Index(messages, name="message"))

    @property
    def receiver(self) -> pd.DataFrame:
        messages, acts = pd.Index(self.messages(), name="message"), self.names.states
        return pd.DataFrame(self.acting, messages, pd.Index(acts, name="act"))

    @property
    def table(self) -> pd.DataFrame:
        """For each state, its likeliest message and the likeliest act on that."""
        likeliest, states = self.sending.argmax(axis=1), self.names.states
        columns = {
            "chance": self.chances,
            "message": self.messages(likeliest),
            "share": self.sending.max(axis=1),
            "act": np.take(states, self.acting[likeliest].argmax(axis=1)),
            "success": np.einsum("sm,ms->s", self.sending, self.acting),
        }
        return pd.DataFrame(columns, pd.Index(states, name="state"))

    @property
    def homonyms(self) -> dict[str, list[str]]:
        """The states in play that end in one act, under their messages."""
        likeliest, pools = self.sending.argmax(axis=1), dict[int, list[int]]()
        acts = self.acting[likeliest].argmax(axis=1).tolist()
        for state in np.flatnonzero(self.chances).tolist():
            pools.setdefault(acts[state], []).append(state)
        return {
            " or ".join(self.messages(np.unique(likeliest[pool]))): [
                self.names.states[s] for s in pool
            ]
            for pool in pools.values()
            if len(pool) > 1
        }
