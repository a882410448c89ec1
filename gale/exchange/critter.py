"""A critter as a Mesa agent: a view of one record among the engine's arrays."""

from typing import TYPE_CHECKING, Any

import mesa
import numpy as np
from numpy.typing import ArrayLike, NDArray

from gale.arrays import Record
from gale.errors import GaleError, unknown
from gale.exchange.engine.state import NONE
from gale.exchange.parameters import MAX_WEIGHT
from gale.exchange.vocabulary import Vocabulary, critter_name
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
        return dict(zip(self._vocabulary.resources, self._state["hoard"].tolist(), strict=False))

    @property
    def specialty(self) -> str | None:
        """The kind of resource that its finds may turn into."""
        kind = int(self._state["specialty"])
        return None if kind == NONE else self._vocabulary.resources[kind]

    @property
    def parents(self) -> tuple[int, ...]:
        """Their ids. A founder has none."""
        return tuple(parent for parent in self._state["parents"].tolist() if parent)

    @property
    def meetings(self) -> int:
        return int(self._state["meetings"])

    @property
    def trades(self) -> dict[str, int]:
        return dict(zip(self._vocabulary.ideas, self._own("trades").tolist(), strict=True))

    @property
    def words(self) -> dict[str, str]:
        """Its strongest word for each meaning."""
        names, strongest = self._vocabulary, self._own("brains").argmax(axis=0).tolist()
        return {each: names.words[at] for each, at in zip(names.meanings, strongest, strict=True)}

    @property
    def meanings(self) -> dict[str, str]:
        """Its strongest meaning for each word."""
        names, strongest = self._vocabulary, self._own("brains").argmax(axis=1).tolist()
        return {each: names.meanings[at] for each, at in zip(names.words, strongest, strict=True)}

    @property
    def genes(self) -> NDArray[np.int64]:
        return _read_only(self._own("genes").astype(np.int64))

    @property
    def brain(self) -> NDArray[np.float64]:
        """The word × meaning weights, read-only so that every edit is recorded. Assign to edit."""
        return _read_only(self._own("brains").copy())

    @brain.setter
    def brain(self, weights: ArrayLike) -> None:
        checked = checked_brain(self._vocabulary, weights)
        self.model._make("brain", critter=self.unique_id, weights=checked.tolist())

    def set_weight(self, word: str | int, idea: str | int, weight: float) -> None:
        """Set one weight of the brain. The word and its meaning are names or indices."""
        weights, names = self.brain.copy(), self._vocabulary
        place = _index("word", word, names.words), _index(names.noun, idea, names.meanings)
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
        return self._own("critters")

    @property
    def _vocabulary(self) -> Vocabulary:
        return self.model.vocabulary

    def _own(self, array: str) -> Any:
        return getattr(self.model._driver.world, array)[self.model._roster.slot_of(self.unique_id)]


def checked_brain(vocabulary: Vocabulary, weights: ArrayLike) -> NDArray[np.float64]:
    try:
        brain = np.array(weights, np.float64)
    except (TypeError, ValueError) as error:
        raise GaleError(f"Weights must be numbers ({error}).") from None
    if brain.shape != vocabulary.shape:
        words, meanings = vocabulary.shape
        raise GaleError(
            f"A brain is {words} words × {meanings} {vocabulary.noun}s, not {brain.shape}."
        )
    if not (abs(brain) <= MAX_WEIGHT).all():
        raise GaleError(f"Weights must be numbers from −{MAX_WEIGHT:g} to {MAX_WEIGHT:g}.")
    return brain


def _index(kind: str, given: str | int, names: tuple[str, ...]) -> int:
    if given in range(len(names)):
        return int(given)
    lowered = [name.lower() for name in names]
    for name in (str(given).lower(), proper_name(str(given))):  # a user's word may have a hyphen
        if name in lowered:
            return lowered.index(name)
    raise unknown(kind, str(given), lowered)


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
