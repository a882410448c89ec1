"""Three ways to generalise from two rules, after Simon Kirby (2002).

Each gives None if it does not apply. What could be said before can still be said after.
"""

from itertools import takewhile
from typing import Any

from gale.guessing.rules import Form, Path, Rule, at, is_constant, parts_of, replaced


def simplify(rule: Rule, by: Rule) -> Rule | None:
    """A part of a rule that `by` says in the same way becomes a variable."""
    for path, part in rule.parts:
        if part == by.meaning:
            form = rule.letters
            inner = tuple(each if isinstance(each, str) else path + each for each in by.letters)
            for start in range(len(form) - len(inner) + 1 if form != inner else 0):
                if form[start : start + len(inner)] == inner:
                    meaning = replaced(rule.meaning, path, by.category)
                    rest = form[start + len(inner) :]
                    return Rule(rule.category, meaning, (*form[:start], path, *rest))
    return None


def chunk_one(one: Rule, other: Rule, category: int) -> list[Rule] | None:
    """Rules that differ in one part of meaning and one stretch of letters become one rule.

    The parts go into a new category.
    """
    path = _only_difference(one, other)
    if not path or not all(is_constant(at(rule.meaning, path)) for rule in (one, other)):
        return None
    meaning = replaced(one.meaning, path, category)
    # If nothing else is left to name, letters that two words share are a coincidence.
    is_all_variables = not any(isinstance(part, str) for _, part in parts_of(meaning))
    forms = [rule.form if is_all_variables else rule.letters for rule in (one, other)]
    before = _shared_start(forms)
    after = _shared_start([form[len(before) :][::-1] for form in forms])[::-1]
    words = [_between(before, form, after) for form in forms]
    if not (all(words) and (before or after)):
        return None
    return [
        *(Rule(category, at(r.meaning, path), w) for r, w in zip((one, other), words, strict=True)),
        Rule(one.category, meaning, (*before, path, *after)),
    ]


def chunk_two(rule: Rule, general: Rule) -> Rule | None:
    """A rule that is `general` with one variable filled becomes a word of that category."""
    path = _only_difference(rule, general)
    if not path or path not in general.variables or not is_constant(at(rule.meaning, path)):
        return None
    gap = general.letters.index(path)
    word = _between(general.letters[:gap], rule.letters, general.letters[gap + 1 :])
    return Rule(at(general.meaning, path), at(rule.meaning, path), word) if word else None


def _only_difference(one: Rule, other: Rule) -> Path:
    """The smallest part of the meanings outside which they are alike. It is () if there is none."""
    path, first, second = tuple[int, ...](), one.meaning, other.meaning
    while one.category == other.category and type(first) is type(second) is tuple:
        if len(first) != len(second):
            break
        differing = [index for index, part in enumerate(first) if part != second[index]]
        if len(differing) != 1:
            break
        path, first, second = (*path, *differing), first[differing[0]], second[differing[0]]
    return path


def _shared_start(forms: list[Form]) -> Form:
    pairs = zip(*forms, strict=False)
    return tuple(first for first, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _between(before: Form, form: Form, after: Form) -> str:
    """The letters that a form has between these. There are none if it has anything else there."""
    middle: Any = form[len(before) : len(form) - len(after)]
    is_word = (*before, *middle, *after) == form and all(isinstance(each, str) for each in middle)
    return "".join(middle) if is_word else ""
