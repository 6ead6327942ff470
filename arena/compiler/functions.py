"""Marking functions to be compiled, and calling them from Python.

Their annotations are their signatures: records, bool, int, float and complex. They take no keyword
or default arguments, and allocate nothing.
"""

import ctypes
from collections.abc import Callable
from functools import cache, cached_property, update_wrapper
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm

from .cache import machine_code

F = TypeVar("F", bound=Callable[..., Any])

FUNCTIONS: list[Any] = []
_C_TYPES = {bool: ctypes.c_bool, int: ctypes.c_int64, float: ctypes.c_double}


def compiled(function: F) -> F:
    """For a function that only other compiled functions call."""
    FUNCTIONS.append(function)
    return function


def exported(function: F) -> F:
    """For one that Python calls too."""
    return compiled(cast(F, Export(function)))


def symbol(function: Any) -> str:
    return f"{function.__module__}.{function.__name__}"


def target_machine() -> llvm.TargetMachine:
    """For any processor of this architecture, so that all of them round alike."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple = llvm.get_process_triple()
    processor = "x86-64-v2" if triple.startswith("x86_64") else ""  # as NumPy needs
    return llvm.Target.from_triple(triple).create_target_machine(processor, jit=True)


@cache
def load() -> llvm.ExecutionEngine:
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(machine_code().read_bytes()))
    engine.finalize_object()
    return engine


class Export:
    """Numba's convention: places for the result and an error come first, and a status returns."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        *self._parameters, self._returns = function.__annotations__.values()
        self._takes_complex = complex in self._parameters
        self._result_type = _C_TYPES.get(self._returns, ctypes.c_double) * 2

    @cached_property
    def _native(self) -> Any:
        parameters = [
            c_type
            for hint in self._parameters
            for c_type in (
                [ctypes.c_double] * 2 if hint is complex else [_C_TYPES.get(hint, ctypes.c_void_p)]
            )
        ]
        prototype = ctypes.PYFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, *parameters)
        return prototype(load().get_function_address(symbol(self)))

    def __call__(self, *arguments: Any) -> Any:
        if self._takes_complex:
            arguments = tuple(
                part
                for hint, value in zip(self._parameters, arguments, strict=True)
                for part in ((value.real, value.imag) if hint is complex else (value,))
            )
        result = self._result_type() if self._returns else _UNREAD
        if self._native(result, _UNREAD, *arguments) > 0:
            raise RuntimeError(f"An index was out of range under {symbol(self)}.")
        return complex(*result) if self._returns is complex else self._returns and result[0]


_UNREAD = (ctypes.c_void_p * 1)()  # a place for what nobody looks at
