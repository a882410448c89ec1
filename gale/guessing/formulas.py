"""Formulas of propositional logic. An atom is its name, and ("if", "a", "b") is a → b."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeAlias

Formula: TypeAlias = str | tuple[Any, ...]

SIGNS = {"not": "¬", "and": "∧", "or": "∨", "if": "→", "iff": "↔"}
BRACKETS = "()"  # to an agent they are one more connective, with one argument


def arity(connective: str) -> int:
    return 1 if connective in ("not", BRACKETS) else 2


def bracketed(formula: Formula) -> Formula:
    """With each argument that is not an atom in brackets."""
    if isinstance(formula, str):
        return formula
    arguments = (a if isinstance(a, str) else (BRACKETS, bracketed(a)) for a in formula[1:])
    return formula[0], *arguments


def bare(formula: Formula) -> Formula:
    if isinstance(formula, str):
        return formula
    return bare(formula[1]) if formula[0] == BRACKETS else (formula[0], *map(bare, formula[1:]))


def in_signs(formula: Formula) -> str:
    """
    >>> in_signs(("if", ("not", "a"), ("or", "b", "c")))
    '¬a → (b ∨ c)'
    """
    if isinstance(formula, str):
        return formula
    if formula[0] == BRACKETS:
        return f"({in_signs(formula[1])})"
    sign = SIGNS.get(formula[0]) or str(formula[0])
    parts = [
        in_signs((BRACKETS, each) if isinstance(each, tuple) and len(each) > 2 else each)
        for each in formula[1:]
    ]
    if len(parts) == 2:
        return f" {sign} ".join(parts)
    return sign + " " * (formula[0] not in SIGNS) + parts[0]


def equivalent(one: Formula, other: Formula) -> bool:
    """Whether they are true in the same cases."""
    if one == other:
        return True
    atoms = {*atoms_in(one), *atoms_in(other)}
    columns = dict(zip(atoms, _columns(len(atoms)), strict=True))
    return _truth(one, columns) == _truth(other, columns)


def atoms_in(formula: Formula) -> Iterator[str]:
    if isinstance(formula, str):
        yield formula
    else:
        for argument in formula[1:]:
            yield from atoms_in(argument)


@cache
def _columns(atoms: int) -> tuple[int, ...]:
    """Of a truth table. Each is a number with a bit for each row, and repeats row 0 beyond them."""
    columns: list[int] = []
    for atom in range(atoms):
        rows = 1 << atom
        columns = [*(each | each << rows for each in columns), ((1 << rows) - 1) << rows]
    return tuple(columns)


def _truth(formula: Formula, columns: Mapping[str, int]) -> int:
    if isinstance(formula, str):
        return columns[formula]
    first, last = _truth(formula[1], columns), 0
    if len(formula) == 3:
        last = _truth(formula[2], columns)
    match formula[0]:
        case "not":
            return ~first
        case "and":
            return first & last
        case "or":
            return first | last
        case "if":
            return ~first | last
        case "iff":
            return ~(first ^ last)
    return first
