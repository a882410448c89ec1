"""The parameters of the exchange world."""

from typing import Self

from pydantic import model_validator

from gale.errors import GaleError
from gale.settings import GameParameters, Number, Whole, setting

MAX_SIDE = 65_535
MAX_CELLS = 50_000_000
MAX_FOUNDERS = 2_500_000
MAX_POPULATION = 5_000_000
MAX_LIFESPAN = 10**12


class Parameters(GameParameters):
    width: Whole = setting(35, 1, MAX_SIDE, "Cells across the grid.")
    height: Whole = setting(15, 1, MAX_SIDE, "Cells down the grid.")
    initial_critters: Whole = setting(26, 0, MAX_FOUNDERS, "Founders, on random empty cells.")
    initial_resources: Whole = setting(
        40, 0, MAX_CELLS, "Resources at the start. The default shrinks to fit a small grid."
    )
    resources_per_epoch: Whole = setting(
        2, 0, MAX_CELLS, "Resources that fall each epoch, if there is room.", live=True
    )
    widget_lifespan: Whole = setting(50, 0, 10**9, "Lifespan that a widget gives.", live=True)
    initial_lifespan: Whole = setting(1000, 1, MAX_LIFESPAN, "Lifespan of the founders.")
    child_lifespan: Whole = setting(100, 1, MAX_LIFESPAN, "Lifespan of the newborn.", live=True)
    breeding_lifespan: Whole = setting(
        500, 0, MAX_LIFESPAN, "Lifespan that both parents need.", live=True
    )
    fecundity: Number = setting(
        0.005, 0, 1, "Chance of a birth when two such critters meet.", live=True
    )
    learning_rate: Number = setting(3.0, 0, 10**9, "Size of a change of weight.", live=True)
    smite: Whole = setting(100, 0, MAX_LIFESPAN, "Lifespan that the stark fist takes.", live=True)
    smites_per_epoch: Whole = setting(
        1, 0, 10**6, "Cells that the stark fist strikes each epoch.", live=True
    )
    diversity_lifespan: Whole = setting(
        100, 0, MAX_LIFESPAN, "Recorded diversity counts critters with more than this.", live=True
    )

    @model_validator(mode="after")
    def _fit_the_grid(self) -> Self:
        cells = self.width * self.height
        grid = f"a {self.width:,} × {self.height:,} grid"
        room = cells - self.initial_critters
        if cells > MAX_CELLS:
            raise GaleError(
                f"width × height may be at most {MAX_CELLS:,}, and {grid} is {cells:,}."
            )
        if room < 0:
            raise GaleError(
                f"initial_critters is {self.initial_critters:,}, but {grid} holds {cells:,}."
            )
        if self.initial_resources > room:
            if "initial_resources" in self.model_fields_set:
                raise GaleError(
                    f"initial_resources is {self.initial_resources:,}, but {grid} has room "
                    f"for {room:,} beside its {self.initial_critters:,} initial_critters."
                )
            object.__setattr__(self, "initial_resources", room)
        return self
