"""What critters hold, mean and say. The engine knows each by its place in these lists."""

from itertools import permutations
from string import ascii_lowercase, ascii_uppercase

RESOURCES = ("dot", "comma", "bar")
WORDS = ("Foo", "Bar", "Quux", "Baz", "Fnord", "Flugblogs")

# An idea is an offer: (the resource given, the resource wanted).
OFFERS = tuple(permutations(range(len(RESOURCES)), 2))
IDEAS = tuple(f"{RESOURCES[give]}_{RESOURCES[want]}" for give, want in OFFERS)

_LETTERS = ascii_uppercase + ascii_lowercase


def critter_name(critter_id: int) -> str:
    """A to Z, then a to z, then @."""
    return _LETTERS[critter_id - 1] if critter_id <= len(_LETTERS) else "@"
