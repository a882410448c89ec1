"""Keeps finding a watched world's dialects, in a thread of its own, so that no frame waits."""

from collections.abc import Callable, Hashable
from threading import Lock, Thread
from time import monotonic, sleep
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gale.analysis.dialects import Dialects, Speakers, find_dialects
from gale.analysis.lineage import Lineage
from gale.exchange.observer import Crowd
from gale.exchange.vocabulary import MAX_WORDS

LEAST_PAUSE, RESTING_PER_FINDING = 0.1, 10


class Survey(NamedTuple):
    found: Dialects
    numbers: list[int]  # of each dialect, and the same from one survey to the next
    inks: list[int]  # likewise: places in a palette
    ids: NDArray[np.int64]  # a hash table of the critters that were surveyed
    members: NDArray[np.int64]

    def inks_of(self, crowd: Crowd) -> NDArray[Any]:
        """1 + the ink of each critter's dialect, or 0. One that is new goes where it is drawn."""
        places = crowd.ids & (len(self.ids) - 1)
        members, new = self.members[places], np.flatnonzero(self.ids[places] != crowd.ids)
        members[new] = self.found.join(Speakers(crowd.words[new], crowd.meanings[new]))
        return np.asarray(np.add([*self.inks, -1], 1)[members])

    def largest(self, count: int) -> list[int]:
        """Places among the dialects, in an order that stays put."""
        return sorted(range(len(self.numbers))[:count], key=self.numbers.__getitem__)


class Surveyor:
    def __init__(self) -> None:
        self._lineage = Lineage()
        self._inks: dict[int, int] = {}

    def survey(self, crowd: Crowd) -> Survey:
        found = find_dialects(Speakers(crowd.words.copy(), crowd.meanings.copy()), crowd.ids)
        numbers = self._lineage.numbers_for(found.lexicons)
        ids, members = np.zeros((2, 4 << (len(crowd.ids) + 1000).bit_length()), np.int64)
        places = crowd.ids & (len(ids) - 1)
        ids[places], members[places] = crowd.ids, found.members
        return Survey(found, numbers, self._inks_for(numbers), ids, members)

    def _inks_for(self, numbers: list[int]) -> list[int]:
        """One that comes back has its ink again if that is free. A new one has the first free."""
        for number in numbers:
            if number not in self._inks:
                taken = {self._inks.get(each) for each in numbers}
                ink = min({*range(MAX_WORDS)} - taken, default=number % MAX_WORDS)
                kept = (each for each in self._inks.items() if each[1] != ink or each[0] in numbers)
                self._inks = {**dict(kept), number: ink}
        return [self._inks[number] for number in numbers]


class BackgroundSurveyor(Surveyor):
    def __init__(self, on_news: Callable[[], object]) -> None:
        super().__init__()
        self._on_news, self._lock = on_news, Lock()
        self._latest: Survey | None = None
        self._moment: Hashable = None
        self._waiting: Crowd | None = None
        self._is_busy, self._due = False, 0.0

    def latest(self, crowd: Crowd, moment: Hashable) -> Survey | None:
        """At once. If it is not of this moment, there will be news of one that is."""
        with self._lock:
            if moment != self._moment:
                self._moment, self._waiting = moment, crowd
                if not self._is_busy:
                    self._is_busy = True
                    Thread(target=self._work, name="gale dialects", daemon=True).start()
        return self._latest

    def _work(self) -> None:
        while True:
            sleep(max(0, self._due - monotonic()))
            with self._lock:
                crowd, self._waiting = self._waiting, None
                if crowd is None:
                    self._is_busy = False
                    return
            began, is_first = monotonic(), self._latest is None  # which may have to compile
            self._latest = self.survey(crowd)
            rest = 0 if is_first else RESTING_PER_FINDING * (monotonic() - began)
            self._due = monotonic() + max(LEAST_PAUSE, rest)
            self._on_news()
