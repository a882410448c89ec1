"""What critters hold, mean and say. The engine knows each by its place in these lists."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations, product
from string import ascii_lowercase, ascii_uppercase

RESOURCES = {"dot": ".", "comma": ",", "bar": "_", "star": "*", "plus": "+", "wave": "~"}
CLASSIC_WORDS = ("Foo", "Bar", "Quux", "Baz", "Fnord", "Flugblogs")
MAX_KINDS, MAX_WORDS = len(RESOURCES), 64

_MORE_WORDS = tuple(f"{'KLMNPRSTVZDG'[at % 12]}{'aeiou'[at % 5]}mu" for at in range(60))
_LETTERS = ascii_uppercase + ascii_lowercase


def offers_of(kinds: int) -> tuple[tuple[int, int], ...]:
    """An idea is an offer: (the resource given, the resource wanted)."""
    return tuple(permutations(range(kinds), 2))


@dataclass(frozen=True)
class Vocabulary:
    resources: tuple[str, ...]
    words: tuple[str, ...]
    sentences: bool

    @cached_property
    def offers(self) -> tuple[tuple[int, int], ...]:
        return offers_of(len(self.resources))

    @cached_property
    def ideas(self) -> tuple[str, ...]:
        return tuple(f"{self.resources[give]}_{self.resources[want]}" for give, want in self.offers)

    @property
    def meanings(self) -> tuple[str, ...]:
        """What one word can stand for: a whole idea, or in a sentence one resource."""
        return self.resources if self.sentences else self.ideas

    @property
    def noun(self) -> str:
        """What a meaning is."""
        return "resource" if self.sentences else "idea"

    @cached_property
    def phrases(self) -> tuple[str, ...]:
        """All that can be said."""
        return tuple(map(" ".join, product(self.words, repeat=1 + self.sentences)))

    @cached_property
    def pairs(self) -> tuple[str, ...]:
        """Each word with each meaning, as in the names of columns."""
        return tuple(f"{word.lower()}_{each}" for word, each in product(self.words, self.meanings))

    @property
    def shape(self) -> tuple[int, int]:
        """Of a brain."""
        return len(self.words), len(self.meanings)

    @property
    def chance(self) -> float:
        """The success of a hearer that guesses."""
        return 1 / len(self.ideas)

    @property
    def greatest_diversity(self) -> int:
        return 1 + sum(self.shape)

    @property
    def random_diversity(self) -> float:
        words, meanings = self.shape
        return self.greatest_diversity - words / meanings - meanings / words


@cache
def vocabulary_of(
    kinds: int = 3, words: int | None = None, names: tuple[str, ...] = (), sentences: bool = False
) -> Vocabulary:
    """By default there is a word for each name given, or else for each idea."""
    words = words or len(names) or len(offers_of(kinds))
    taken = {name.lower() for name in names}
    spare = (word for word in CLASSIC_WORDS + _MORE_WORDS if word.lower() not in taken)
    return Vocabulary(tuple(RESOURCES)[:kinds], (*names, *spare)[:words], sentences)


def in_words(meaning: str) -> str:
    give, _, want = meaning.partition("_")
    return f"give {give}, want {want}" if want else give


def critter_name(number: int) -> str:
    """A to Z, then a to z, then @."""
    return _LETTERS[number - 1] if number <= len(_LETTERS) else "@"


def critter_number(name: str) -> int | None:
    """The id that a letter or a number stands for."""
    if name.isdecimal():
        return int(name)
    return _LETTERS.index(name) + 1 if name in tuple(_LETTERS) else None
