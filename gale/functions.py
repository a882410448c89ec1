"""A user's own Python function as the value of a setting.

A record holds only its name and hash. Code is never saved, and never loaded from a file.
"""

import ast
import dis
import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from sys import stdlib_module_names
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


def ingredients(value: Any, seen: set[Any] | None = None) -> Iterator[Any]:
    """The constants and helpers that a function reads from outside, and then itself."""
    function, seen = getattr(value, "py_func", value), set() if seen is None else seen
    is_users = isinstance(function, FunctionType) and not _is_a_librarys(function)
    if is_users and function not in seen:
        seen.add(function)
        names = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
        for each in (*_reads(function.__code__, names), *(function.__defaults__ or ())):
            yield from ingredients(each, seen)
    yield value


def _reads(code: CodeType, names: dict[str, Any]) -> list[Any]:
    """`inspect.getclosurevars` misses inner functions and `module.x`, and takes `a.x` for `x`."""
    values: list[Any] = []
    is_module = False
    for step in dis.get_instructions(code):
        is_outer = step.opname == "LOAD_DEREF" and step.argval in code.co_freevars
        if step.opname == "LOAD_GLOBAL" or is_outer:
            values.append(names.get(step.argval))
        elif is_module and step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            values[-1] = getattr(values[-1], step.argval, None)
        else:
            is_module = False
            continue
        is_module = isinstance(values[-1], ModuleType)
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return values + [value for each in inner for value in _reads(each, names)]


def _is_a_librarys(function: FunctionType) -> bool:
    return str(function.__module__).partition(".")[0] in ("numpy", "numba", *stdlib_module_names)


def _labels(function: FunctionType) -> list[str]:
    """By source, which outlasts a version of Python, and by bytecode, which a prompt also has."""
    labels = []
    for describe in (_source, lambda each: _bytecode(each.__code__)):
        with suppress(OSError, SyntaxError):
            text = "\n".join(_described(each, describe) for each in ingredients(function))
            labels.append(f"{function.__name__}#{sha256(text.encode()).hexdigest()[:DIGITS]}")
    return labels


def _described(value: Any, describe: Callable[[FunctionType], str]) -> str:
    value = getattr(value, "py_func", value)
    if isinstance(value, FunctionType) and not _is_a_librarys(value):
        return describe(value)
    if isinstance(value, ModuleType) or callable(value):
        return str(getattr(value, "__name__", ""))
    return repr(value.tolist() if hasattr(value, "tolist") else value)


def _source(function: FunctionType) -> str:
    """Without comments or layout."""
    return ast.unparse(ast.parse(dedent(inspect.getsource(function))))


def _bytecode(code: CodeType) -> str:
    constants = [_bytecode(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    return repr((code.co_code, constants, code.co_names))
