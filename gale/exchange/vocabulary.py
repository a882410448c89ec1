"""What critters hold, mean and say. The engine knows each by its place in these lists."""

from itertools import permutations
from string import ascii_lowercase, ascii_uppercase

RESOURCES = ("dot", "comma", "bar")
GLYPHS = ".,_"
WORDS = ("Foo", "Bar", "Quux", "Baz", "Fnord", "Flugblogs")

# An idea is an offer: (the resource given, the resource wanted).
OFFERS = tuple(permutations(range(len(RESOURCES)), 2))
IDEAS = tuple(f"{RESOURCES[give]}_{RESOURCES[want]}" for give, want in OFFERS)

_LETTERS = ascii_uppercase + ascii_lowercase


def in_words(idea: str) -> str:
    return "give {}, want {}".format(*idea.split("_"))


def critter_name(number: int) -> str:
    """A to Z, then a to z, then @."""
    return _LETTERS[number - 1] if number <= len(_LETTERS) else "@"


def critter_number(name: str) -> int | None:
    """The id that a letter or a number stands for."""
    if name.isdecimal():
        return int(name)
    return _LETTERS.index(name) + 1 if name in tuple(_LETTERS) else None
