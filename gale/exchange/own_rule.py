"""Compiles a user's own learning rule, so that the engine can call it."""

import inspect
from functools import cache
from random import Random

import numba
import numpy as np

from gale.compiled import address_of
from gale.errors import GaleError
from gale.exchange.engine.learning import Lesson
from gale.exchange.engine.state import Weights
from gale.exchange.parameters import LEARNING_RULES, MAX_WEIGHT
from gale.functions import OwnFunction, ingredients

ARGUMENTS = ("brain", *Lesson._fields, "rate")
OUT_OF_RANGE = f"a weight is not a number from −{MAX_WEIGHT:g} to {MAX_WEIGHT:g}"


def number_for(learning_rule: str) -> int:
    """What the engine knows a rule by. One whose function is missing never gets to run."""
    if not isinstance(learning_rule, OwnFunction):
        return LEARNING_RULES.index(learning_rule)
    return _compiled(learning_rule) if learning_rule.function else 0


@cache
def _compiled(own: OwnFunction) -> int:
    assert own.function
    try:
        inspect.signature(own.function).bind(*ARGUMENTS)
    except TypeError:
        raise GaleError(f"Write the rule as def {own.name}({', '.join(ARGUMENTS)}).") from None
    for part in ingredients(own.function):
        if isinstance(getattr(part, "__self__", None), Random | np.random.RandomState):
            raise GaleError(f"{own.name} draws random numbers, so a seed would not repeat a run.")
        if hasattr(part, "recompile"):  # Numba would keep the values that a helper first read
            part.recompile()
    change = numba.njit(boundscheck=True)(own.function)

    def study(brain: Weights, lesson: Lesson, rate: float) -> None:
        change(brain, lesson.word, lesson.meant, lesson.heard, lesson.speaking, rate)
        strays = 0
        for at in range(brain.size):
            strays += not abs(brain.flat[at]) <= MAX_WEIGHT
        if strays:
            raise ValueError(OUT_OF_RANGE)

    try:
        address = address_of(study, np.zeros((2, 2)), Lesson(0, 0, 0, True), 0.0)
    except numba.NumbaError as error:
        raise GaleError(
            f"Numba cannot compile {own.name}, and its reason is above. A rule may use numbers, "
            "arrays, loops and NumPy, and helpers that are marked @numba.njit."
        ) from error
    if any(each.return_type != numba.none for each in getattr(change, "nopython_signatures", ())):
        raise GaleError(f"{own.name} must return nothing. Change brain in place, as in brain *= x.")
    return address
