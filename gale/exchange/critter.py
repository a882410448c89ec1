"""A critter as a Mesa agent: a view of one record among the engine's arrays."""

from typing import TYPE_CHECKING, Any

import mesa
import numpy as np
from numpy.typing import ArrayLike, NDArray

from gale.errors import GaleError, unknown
from gale.exchange.engine.language import hear, speak
from gale.exchange.engine.state import Record
from gale.exchange.vocabulary import IDEAS, RESOURCES, WORDS, critter_name
from gale.settings import proper_name

if TYPE_CHECKING:
    from gale.exchange.model import GaleModel


class Critter(mesa.Agent):
    """It follows the same critter through the run. The model moves it: `step()` does nothing."""

    def __init__(self, model: "GaleModel", critter_id: int) -> None:
        # Not Agent.__init__, which draws an id of its own, and on Mesa 3.3 keeps the model forever.
        self.model, self.unique_id = model, critter_id

    def __repr__(self) -> str:
        return f"<Critter {self.unique_id} ({self.name}){'' if self.alive else ', dead'}>"

    __str__ = __repr__

    @property
    def name(self) -> str:
        return critter_name(self.unique_id)

    @property
    def alive(self) -> bool:
        return self.model._roster.find(self.unique_id) is not None

    @property
    def pos(self) -> tuple[int, int] | None:
        return (int(self._state["x"]), int(self._state["y"])) if self.alive else None

    @property
    def lifespan(self) -> int:
        return int(self._state["lifespan"]) if self.alive else 0

    @property
    def hoard(self) -> dict[str, int]:
        return dict(zip(RESOURCES, self._state["hoard"].tolist(), strict=True))

    @property
    def parents(self) -> tuple[int, ...]:
        """Their ids. A founder has none."""
        return tuple(parent for parent in self._state["parents"].tolist() if parent)

    @property
    def meetings(self) -> int:
        return int(self._state["meetings"])

    @property
    def trades(self) -> dict[str, int]:
        return dict(zip(IDEAS, self._state["trades"].tolist(), strict=True))

    @property
    def words(self) -> dict[str, str]:
        """Its word for each idea."""
        brain = self._state["brain"]
        return {idea: WORDS[speak(brain, at)] for at, idea in enumerate(IDEAS)}

    @property
    def meanings(self) -> dict[str, str]:
        """The idea that it hears in each word."""
        brain = self._state["brain"]
        return {word: IDEAS[hear(brain, at)] for at, word in enumerate(WORDS)}

    @property
    def genes(self) -> NDArray[np.int64]:
        return _read_only(self._state["genes"].astype(np.int64))

    @property
    def brain(self) -> NDArray[np.float64]:
        """The word × idea weights, read-only so that every edit is recorded. Assign to edit."""
        return _read_only(self._state["brain"].copy())

    @brain.setter
    def brain(self, weights: ArrayLike) -> None:
        self.model._make("brain", critter=self.unique_id, weights=checked_brain(weights).tolist())

    def set_weight(self, word: str | int, idea: str | int, weight: float) -> None:
        """Set one weight of the brain. The word and the idea are names or indices."""
        weights = self.brain.copy()
        place = _index("word", word, WORDS), _index("idea", idea, IDEAS)
        try:
            weights[place] = weight
        except (TypeError, ValueError):
            raise GaleError(f"Weights must be numbers, not {weight!r}.") from None
        self.brain = weights

    def clear(self) -> None:
        """Set every weight of the brain and the genes to 0."""
        self.model._make("clear", critter=self.unique_id)

    def remove(self) -> None:
        """End its life now. That counts as a death."""
        if self.alive:
            self.model._make("remove", critter=self.unique_id)

    @property
    def _state(self) -> Record:
        return self.model._roster.state_of(self.unique_id)


MAX_WEIGHT = 1e100  # far enough from infinity that learning never gets there


def checked_brain(weights: ArrayLike) -> NDArray[np.float64]:
    try:
        brain = np.array(weights, np.float64)
    except (TypeError, ValueError) as error:
        raise GaleError(f"Weights must be numbers ({error}).") from None
    if brain.shape != (len(WORDS), len(IDEAS)):
        raise GaleError(f"A brain is {len(WORDS)} words × {len(IDEAS)} ideas, not {brain.shape}.")
    if not (abs(brain) <= MAX_WEIGHT).all():
        raise GaleError(f"Weights must be numbers from −{MAX_WEIGHT:g} to {MAX_WEIGHT:g}.")
    return brain


def _index(kind: str, given: str | int, names: tuple[str, ...]) -> int:
    if given in range(len(names)):
        return int(given)
    lowered = [name.lower() for name in names]
    if proper_name(str(given)) not in lowered:
        raise unknown(kind, str(given), lowered)
    return lowered.index(proper_name(str(given)))


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
