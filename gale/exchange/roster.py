"""Keeps a model's Mesa agents in step with the engine's arrays, once somebody asks for them."""

from typing import TYPE_CHECKING

import mesa

from gale.errors import GaleError
from gale.exchange.critter import Critter
from gale.exchange.engine.driver import Driver
from gale.exchange.engine.population import remove_critter
from gale.exchange.engine.state import living

if TYPE_CHECKING:
    from gale.exchange.model import GaleModel


class Roster:
    def __init__(self, model: "GaleModel", driver: Driver) -> None:
        self._model, self._driver = model, driver
        self._slots: dict[int, int] | None = None
        self._last_found = 0
        self._views: dict[int, Critter] = {}
        self._registered: set[int] | None = None

    @property
    def slots(self) -> dict[int, int]:
        """Where the engine now keeps each living critter, by id."""
        if self._slots is None:
            ids = living(self._driver.world)["id"].tolist()
            self._slots = dict(zip(ids, range(len(ids)), strict=True))
        return self._slots

    def find(self, critter_id: int) -> int | None:
        """A critter seldom changes its slot, so following one needs no index of them all."""
        ids, slot = living(self._driver.world)["id"], self._last_found
        if slot < len(ids) and ids[slot] == critter_id:
            return slot
        self._last_found = self.slots.get(critter_id, slot)
        return self.slots.get(critter_id)

    def slot_of(self, critter_id: int) -> int:
        if (slot := self.find(critter_id)) is None:
            raise GaleError(f"Critter {critter_id!r} is not alive at epoch {self._model.epoch:,}.")
        return slot

    def view_of(self, critter_id: int) -> Critter:
        self.slot_of(critter_id)
        return self._views.setdefault(critter_id, Critter(self._model, int(critter_id)))

    def register_agents(self) -> None:
        if self._registered is None:
            self._registered = set()
            self.catch_up()

    def remove(self, critter_id: int) -> None:
        """End one critter's life, without going through all the others as `catch_up` does."""
        world, slot = self._driver.world, self.slot_of(critter_id)
        del self.slots[critter_id]
        remove_critter(world, slot)
        if slot < self._driver.population:
            self.slots[int(world.critters[slot]["id"])] = slot
        if self._registered is not None:
            self._registered.remove(critter_id)
            mesa.Agent.remove(self._views.pop(critter_id))

    def catch_up(self) -> None:
        """Follow the births and deaths since the last call."""
        self._slots = None
        if self._registered is None:
            return
        for dead in self._registered - self.slots.keys():
            mesa.Agent.remove(self._views.pop(dead))
        for born in sorted(self.slots.keys() - self._registered):
            critter = self.view_of(born)
            self._model.register_agent(critter)
            critter.unique_id = born  # Mesa 3.5 numbers agents as it registers them
        self._registered = set(self.slots)
