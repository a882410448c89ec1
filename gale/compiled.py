"""How rules become machine code. `NUMBA_DISABLE_JIT=1` leaves them as plain Python."""

import logging
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, event
from numba.extending import intrinsic, overload, register_jitable
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])

# Rules never allocate, so counting references to their arrays would only cost time.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_kernels: set[Callable[..., Any]] = set()


def rule(function: Function) -> Function:
    """Mark a function that kernels may call. It is compiled into each of them."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and cache the result on disk."""
    if numba.config.DISABLE_JIT:
        return np.errstate(over="ignore")(function)  # the generator overflows on purpose
    # Numba watches only a kernel's own file. It names cache files after the kernel, so this
    # makes a change in any file that the kernel may call a miss.
    function.__qualname__ += "_" + _source_hash(Path(function.__code__.co_filename).parent)
    _kernels.add(function)
    return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))


@cache
def _source_hash(engine: Path) -> str:
    """A hash of an engine's folder, and of the folders above it up to the package's."""
    package = Path(__file__).parent
    folders = [folder for folder in (engine, *engine.parents) if folder.is_relative_to(package)]
    sources = sorted(source for folder in folders for source in folder.glob("*.py"))
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]


def prefetch(array: NDArray[Any], flat_index: int) -> None:
    """Tell the processor that an item will soon be needed. Any index is harmless."""


@overload(prefetch, jit_options=_OPTIONS, strict=False)  # type: ignore[untyped-decorator]
def _compiled_prefetch(*_: Any) -> Any:
    return lambda array, flat_index: _llvm_prefetch(array, flat_index)


@intrinsic  # type: ignore[untyped-decorator]
def _llvm_prefetch(_: Any, array: Any, flat_index: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        operands = [address, *map(cgutils.int32_t, (1, 3, 1))]  # to write, keep close, data
        signature = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], signature)
        builder.call(function, operands)

    return numba.void(array, numba.int64), emit


class _CompileNotice(event.Listener):
    """Explains the pause of a first run, once."""

    given = False

    def on_start(self, started: Any) -> None:
        if not self.given and started.data["dispatcher"].py_func in _kernels:
            self.given = True
            logging.getLogger("gale").warning(
                "Compiling the rules to machine code. This takes some seconds, the first time only."
            )

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
