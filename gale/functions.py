"""A user's own Python function as the value of a setting.

A record holds only its name and hash. Code is never saved, and never loaded from a file.
"""

import ast
import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from textwrap import dedent
from types import CodeType, FunctionType, ModuleType
from typing import Any, Self

from gale.errors import GaleError

DIGITS = 12


class OwnFunction(str):
    """Reads as `name#hash`. It has no `function` if it came from a file."""

    function: Any = None

    @classmethod
    def of(cls, given: Callable[..., Any]) -> Self:
        function = getattr(given, "py_func", given)  # one that the user has given to Numba
        if not isinstance(function, FunctionType) or not function.__name__.isidentifier():
            raise GaleError(f"Give a function that is written with def, not {given!r:.60}.")
        own = cls(_labels(function)[0])
        own.function = function
        return own

    @classmethod
    def parse(cls, text: str) -> Self | None:
        return cls(text) if re.fullmatch(rf"\w+#[0-9a-f]{{{DIGITS}}}", text) else None

    @property
    def name(self) -> str:
        return self.partition("#")[0]

    def supplied(self, given: Callable[..., Any]) -> Self:
        """With its function again, which must be the same one."""
        own = type(self)(self)
        own.function = (offered := self.of(given)).function
        if self not in _labels(own.function):
            raise GaleError(
                f"The run was made with {self}, and this function is {offered}. Its name, its "
                "code and the values that it reads must be the same."
            )
        return own


def _labels(function: FunctionType) -> list[str]:
    """By source, which outlasts a version of Python, and by bytecode, which a prompt also has."""
    labels = []
    for describe in (_source, lambda each: _bytecode(each.__code__)):
        with suppress(OSError, SyntaxError):
            text = "\n".join(_parts(function, describe, set()))
            labels.append(f"{function.__name__}#{sha256(text.encode()).hexdigest()[:DIGITS]}")
    return labels


def _parts(value: Any, describe: Callable[[FunctionType], str], seen: set[Any]) -> Iterator[str]:
    """A function's code, and the constants and helpers that it reads from outside."""
    value = getattr(value, "py_func", value)
    if not isinstance(value, FunctionType):
        named = isinstance(value, ModuleType) or callable(value)
        plain = value.tolist() if hasattr(value, "tolist") and not named else value
        yield getattr(value, "__name__", "") if named else repr(plain)
    elif value not in seen:
        seen.add(value)
        yield describe(value)
        outside = inspect.getclosurevars(value)
        reads = {**outside.globals, **outside.nonlocals}
        for each in (*(reads[name] for name in sorted(reads)), *(value.__defaults__ or ())):
            yield from _parts(each, describe, seen)


def _source(function: FunctionType) -> str:
    """Without comments or layout."""
    return ast.unparse(ast.parse(dedent(inspect.getsource(function))))


def _bytecode(code: CodeType) -> str:
    constants = [_bytecode(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    return repr((code.co_code, constants, code.co_names))
