"""Compiles the rules into one object file, whose path is the program's argument.

Each function is compiled alone, knowing only the others' signatures, and all are optimised
together. Left to itself, numba would optimise a function again for each one that leads to it.
"""

import inspect
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from numba.core import cgutils, config, types
from numba.core.interpreter import Interpreter
from numba.core.typing import templates
from numba.extending import lower_builtin

from .functions import FUNCTIONS, Export, symbol, target_machine

_MOST_PROCESSES = 4
_OPTIONS = {
    "boundscheck": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "_nrt": False,
}


def main(path: Path) -> None:
    os.environ["NUMBA_OPT"] = "0"  # each function alone is not worth optimising
    config.reload_config()
    _declare_all()
    with ProcessPoolExecutor(min(_MOST_PROCESSES, os.cpu_count() or 1), None, _declare_all) as pool:
        parts = [pool.submit(_compile, symbol(function)) for function in FUNCTIONS]
    if faults := [
        f"{symbol(function)}: {fault}"
        for function, part in zip(FUNCTIONS, parts, strict=True)
        if (fault := part.exception())
    ]:
        sys.exit("\n".join(faults))
    whole, *others = (llvm.parse_bitcode(part.result()) for part in parts)
    for other in others:
        whole.link_in(other)
    exports = {symbol(function) for function in FUNCTIONS if isinstance(function, Export)}
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name not in exports:
            value.linkage = "internal"
    machine = target_machine()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(whole, passes)
    for outdated in path.parent.glob(f"rules-{sys.platform}-*.o"):
        outdated.unlink()
    (draft := path.with_suffix(".part")).write_bytes(machine.emit_object(whole))
    draft.replace(path)


def _declare_all() -> None:
    if not FUNCTIONS:
        # This step of numba's only tidies up, and loses the value of a `:=`.
        Interpreter._remove_unused_temporaries = lambda self: None
        for module in "..game", "..observation.queries", "..battles.in_world":
            import_module(module, __package__)
        for function in FUNCTIONS:
            _declare(function)


def _declare(function: Any) -> None:
    """Makes a call of the function a call of its symbol."""
    name, signature = symbol(function), _signature(function)
    template = templates.make_concrete_template(name, function, [signature])
    templates.infer_global(function, types.Function(template))
    llvm.add_symbol(name, 1)  # numba links what it compiles, though this process never runs it

    @lower_builtin(function, *signature.args)
    def call(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        convention, shape = context.call_conv, (signature.return_type, signature.args)
        callee = cgutils.get_or_insert_function(
            builder.module, convention.get_function_type(*shape), name
        )
        status, result = convention.call_function(builder, callee, *shape, arguments)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result


def _signature(function: Any) -> Any:
    *parameters, returns = (
        types.none if hint is None else numba.from_dtype(np.dtype(hint))
        for hint in inspect.unwrap(function).__annotations__.values()
    )
    return returns(*parameters)


def _compile(name: str) -> bytes:
    function = next(function for function in FUNCTIONS if symbol(function) == name)
    dispatcher: Any = numba.njit(_signature(function), **_OPTIONS)(inspect.unwrap(function))
    (result,) = dispatcher.overloads.values()
    module = llvm.parse_assembly(result.library.get_llvm_str())
    (definition := module.get_function(result.fndesc.mangled_name)).name = name
    if definition.name != name:
        raise NotImplementedError("A function can call itself only through another.")
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != name:
            value.linkage = "internal"  # two processes may give one name to different helpers
    return module.as_bitcode()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
