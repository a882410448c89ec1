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
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import intrinsic, overload, register_jitable
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])

# Rules never allocate, so counting references to their arrays would only cost time.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
signed = cast(Callable[[Any], int], np.int64)  # compiled, `int` leaves a number as narrow as it is
_kernels: set[Callable[..., Any]] = set()
_addresses: dict[int, Callable[..., None]] = {}


class _Unfinished(JITCodeLibrary):
    """A rule runs only inside kernels, so making machine code of it alone would be time lost."""

    def _optimize_final_module(self) -> None:
        self._shared_module = self._final_module.clone()  # what its callers link to
        for shared, own in zip(
            self._shared_module.functions, self._final_module.functions, strict=True
        ):
            if not own.is_declaration:
                shared.linkage = "linkonce_odr"  # several callers may each bring a copy
                own.linkage = "available_externally"  # so none is emitted


class _RuleCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Unfinished(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


def rule(function: Function) -> Function:
    """Mark a function that kernels may call. It is compiled into each of them."""
    return cast(
        Function,
        register_jitable(forceinline=True, pipeline_class=_RuleCompiler, **_OPTIONS)(function),
    )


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


@rule
def copy_into(target: NDArray[Any], source: NDArray[Any]) -> None:
    """In compiled code, `target[:] = source` would allocate."""
    for at in range(source.size):
        target.flat[at] = source.flat[at]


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


def address_of(function: Callable[..., None], *examples: Any) -> int:
    """Compile a function for arguments like these, so that rules can `call` it.

    As an argument of a kernel it would be compiled into it, and so miss the cache each time.
    """
    if numba.config.DISABLE_JIT:
        address = id(function)
    else:
        signature = numba.void(*map(numba.typeof, examples))
        function = numba.njit(signature)(function)
        (compiled,) = function.overloads.values()  # type: ignore[attr-defined]
        address = compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)
    _addresses[address] = function
    return address


def call(address: int, arguments: tuple[Any, ...]) -> None:
    """The arguments must have exactly the types that `address_of` was given."""
    _addresses[address](*arguments)


@overload(call, jit_options=_OPTIONS, strict=False)  # type: ignore[untyped-decorator]
def _compiled_call(*_: Any) -> Any:
    return lambda address, arguments: _llvm_call(address, arguments)


@intrinsic  # type: ignore[untyped-decorator]
def _llvm_call(_: Any, address: Any, arguments: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        convention, signature = context.call_conv, (numba.void, arguments.types)
        function = builder.inttoptr(
            values[0], convention.get_function_type(*signature).as_pointer()
        )
        unpacked = cgutils.unpack_tuple(builder, values[1])
        status, _ = convention.call_function(builder, function, *signature, unpacked)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)

    return numba.void(numba.int64, arguments), emit


class _CompileNotice(event.Listener):
    """Explains the pause of a first run, once."""

    given = False

    def on_start(self, started: Any) -> None:
        if not self.given and started.data["dispatcher"].py_func in _kernels:
            self.given = True
            logging.getLogger("gale").warning(
                "Compiling the rules. This takes some seconds, once for each feature."
            )

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
