"""A rule of grammar pairs a meaning with a form.

In a meaning, a number is a variable, and says which category fills it. A form is words, and the
paths of those variables. With `or` in category 1, this rule says ("or", "a", "b") as "b or a":

    Rule(SENTENCE, (1, SENTENCE, SENTENCE), [(2,), (0,), (1,)])
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import Any, TypeAlias

from gale.guessing.formulas import SIGNS, in_signs

Meaning: TypeAlias = Any  # a formula, a connective or a variable; a formula may hold variables
Path: TypeAlias = tuple[int, ...]  # to a part of a meaning
Form: TypeAlias = tuple[str | Path, ...]

SENTENCE = 0  # the category that is spoken; chunking makes the others
FIRST_SCORE = 0.01
VARIABLES = "PQRSTUVWXYZ"


class Rule:
    def __init__(
        self,
        category: int,
        meaning: Meaning,
        form: Iterable[str | Path],
        score: float = FIRST_SCORE,
        uses: int = 0,
    ) -> None:
        self.category, self.meaning, self.score, self.uses = category, meaning, score, uses
        self.form: Form = tuple(_joined(form))
        self.variables = [each for each in self.form if not isinstance(each, str)]
        # The form, with the category of each variable in place of its path.
        self.steps = [each if isinstance(each, str) else at(meaning, each) for each in self.form]

    @property
    def shape(self) -> tuple[int, Meaning, Form]:
        return self.category, self.meaning, self.form

    @cached_property
    def last_category(self) -> int:
        return max([self.category, *(step for step in self.steps if isinstance(step, int))])

    @cached_property
    def letters(self) -> Form:
        """The form, a letter at a time."""
        return tuple(s for each in self.form for s in (each if isinstance(each, str) else [each]))

    @cached_property
    def parts(self) -> list[tuple[Path, Meaning]]:
        """Of the meaning, but not the whole."""
        return [*parts_of(self.meaning)][1:]

    def __repr__(self) -> str:
        """As in `s(Q P R) ⇒ s(R) c1(P) s(Q)`, where P is the connective."""
        names = {path: _variable(number) for number, path in enumerate(sorted(self.variables))}
        meaning = self.meaning
        for path, name in names.items():
            meaning = replaced(meaning, path, name)
        form = (
            each if isinstance(each, str) else f"{_name(at(self.meaning, each))}({names[each]})"
            for each in self.form
        )
        return (
            f"{_name(self.category)}({SIGNS.get(meaning) or in_signs(meaning)}) ⇒ {' '.join(form)}"
        )


def at(meaning: Meaning, path: Path) -> Meaning:
    for index in path:
        meaning = meaning[index]
    return meaning


def replaced(meaning: Meaning, path: Path, part: Meaning) -> Meaning:
    if not path:
        return part
    index = path[0]
    return *meaning[:index], replaced(meaning[index], path[1:], part), *meaning[index + 1 :]


def parts_of(meaning: Meaning, path: Path = ()) -> Iterator[tuple[Path, Meaning]]:
    yield path, meaning
    if isinstance(meaning, tuple):
        for index, part in enumerate(meaning):
            yield from parts_of(part, (*path, index))


def is_constant(meaning: Meaning) -> bool:
    return (
        all(map(is_constant, meaning)) if isinstance(meaning, tuple) else isinstance(meaning, str)
    )


def fits(pattern: Meaning, meaning: Meaning) -> bool:
    """Whether filling the pattern's variables could give the meaning."""
    if isinstance(pattern, tuple) and isinstance(meaning, tuple):
        return len(pattern) == len(meaning) and all(map(fits, pattern, meaning))
    return isinstance(pattern, int) or bool(pattern == meaning)


def _joined(form: Iterable[Any]) -> Iterator[str | Path]:
    for kind, run in groupby(form, type):
        items = [*run]
        yield from ["".join(items)] if kind is str else items


def _name(category: int) -> str:
    return f"c{category}" if category else "s"


def _variable(number: int) -> str:
    return VARIABLES[number] if number < len(VARIABLES) else f"V{number}"
