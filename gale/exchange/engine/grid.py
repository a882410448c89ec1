"""The grid. A cell holds one critter, one resource, a wall or nothing.

A cell's number says which:

- `WALL`, the least there is;
- below 0, nothing: the cell is entry `~number` of the world's empty places, a list that makes
  finding an empty cell one draw however full the grid is;
- from 0, a resource of that kind;
- from `kinds`, the critter in slot `number − kinds`.
"""

import numpy as np

from gale.chance import below
from gale.compiled import rule, signed
from gale.exchange.engine.state import NONE, WALL, Critter, Place, World

# Each set of directions, repeated to a length that 1, 2, 3 and 4 all divide.
FAIR_PICKS = np.array(
    [np.resize([way for way in range(4) if ways >> way & 1], 12) for ways in range(16)], np.uint8
)


@rule
def is_critter(world: World, content: int) -> bool:
    return content >= world.kinds


@rule
def is_empty(content: int) -> bool:
    return (content < 0) & (content != WALL)


@rule
def is_in_the_way(world: World, content: int) -> bool:
    return is_critter(world, content) | (content == WALL)


@rule
def critter_in(world: World, slot: int) -> Critter:
    return world.critters[np.uint32(slot)]  # unsigned, so that indexing checks no sign


@rule
def place_of(critter: Critter) -> Place:
    return np.uint64(critter.x), np.uint64(critter.y)


@rule
def slot_at(world: World, place: Place) -> int:
    return int(world.grid[place] - world.kinds)


@rule
def occupant(world: World, place: Place) -> Critter:
    return critter_in(world, slot_at(world, place))


@rule
def beside(world: World, place: Place, direction: int) -> Place:
    x, y = (
        np.uint64(4 * signed(place[0]) + direction),
        np.uint64(4 * signed(place[1]) + direction),
    )
    return np.uint64(world.next_x[x]), np.uint64(world.next_y[y])


@rule
def company(world: World, place: Place) -> int:
    """The set of directions in which other critters stand."""
    directions = 0
    for direction in range(4):
        x, y = beside(world, place, direction)
        content = world.grid[(place[0], y) if direction % 2 else (x, place[1])]  # only one changes
        directions |= int(is_critter(world, content)) << direction
    return directions & (distinct_directions(world) if world.wraps else inward(world, place))


@rule
def inward(world: World, place: Place) -> int:
    """The set of directions that cross no edge."""
    x, y, (width, height) = signed(place[0]), signed(place[1]), world.grid.shape
    return int(x < width - 1) | int(y < height - 1) << 1 | int(x > 0) << 2 | int(y > 0) << 3


@rule
def leads_off(world: World, place: Place, direction: int) -> bool:
    return not world.wraps and not inward(world, place) >> direction & 1


@rule
def distinct_directions(world: World) -> int:
    """On a grid two cells wide, west is the same cell as east. At one, both are here."""
    width, height = world.grid.shape
    return int(width > 1) | int(height > 1) << 1 | int(width > 2) << 2 | int(height > 2) << 3


@rule
def random_neighbour(world: World, place: Place, directions: int) -> Critter:
    return occupant(world, beside(world, place, FAIR_PICKS[directions, below(world.rng, 12)]))


@rule
def random_place(world: World) -> Place:
    width, height = world.grid.shape
    return np.uint64(below(world.rng, width)), np.uint64(below(world.rng, height))


@rule
def claim_empty_place(world: World) -> Place:
    """Take a random cell off the list of empty ones. There must be one."""
    return claim(world, below(world.rng, world.now.empty_cells))


@rule
def claim(world: World, entry: int) -> Place:
    place = empty_place(world, entry)
    world.now.empty_cells -= 1
    list_as_empty(world, empty_place(world, world.now.empty_cells), entry)
    return place


@rule
def entry_within_reach(world: World, place: Place) -> int:
    """A random empty cell that no walls keep from a place, or NONE. The last tries go in order."""
    count = world.now.empty_cells
    for attempt in range(2 * count):
        entry = below(world.rng, count) if attempt < count else attempt - count
        if not world.lands.size or world.lands[empty_place(world, entry)] == world.lands[place]:
            return entry
    return NONE


@rule
def vacate(world: World, place: Place) -> None:
    list_as_empty(world, place, world.now.empty_cells)
    world.now.empty_cells += 1


@rule
def move(world: World, slot: int, target: Place) -> None:
    """Move a critter to a cell that has no critter."""
    source, found = place_of(critter_in(world, slot)), world.grid[target]
    if is_empty(found):
        list_as_empty(world, source, ~found)
    else:
        vacate(world, source)
    stand(world, slot, target)


@rule
def stand(world: World, slot: int, place: Place) -> None:
    critter = critter_in(world, slot)
    critter.x, critter.y = place
    world.grid[place] = world.kinds + slot


@rule
def empty_place(world: World, entry: int) -> Place:
    return np.uint64(world.empty_places[entry, 0]), np.uint64(world.empty_places[entry, 1])


@rule
def list_as_empty(world: World, place: Place, entry: int) -> None:
    world.grid[place] = ~entry
    world.empty_places[np.uint64(entry), 0], world.empty_places[np.uint64(entry), 1] = place
