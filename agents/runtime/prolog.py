"""SWI-Prolog with the agent runtime loaded. There is one per process, and one thread may use it."""

import ctypes
from collections.abc import Iterable
from pathlib import Path

from ...errors import Fault
from ...proto.terms import prolog_atom

Record = list[str]
LARGEST_ID = 2**32 - 1  # the bits above it number the further agents of an entity


class Runtime:
    def __init__(self) -> None:
        try:
            from pyswip import Prolog, core  # starts Prolog

            if core.PL_VERSION < 90000:
                raise ImportError(f"the one that was found is version {core.PL_VERSION // 10000}")
        except Exception as error:  # pyswip raises several kinds, and Exception itself
            raise Fault(
                f"SWI-Prolog 9 or later is needed, and could not be started: {error}\n"
                "Get it from https://www.swi-prolog.org/download/stable, or run `python dev.py "
                "check examples/terran` in a clone of sc2eis, which installs it."
            ) from None
        self.version: int = core.PL_VERSION
        self._core, self._query = core, Prolog.query
        self.load("host")
        self._serve = core.PL_predicate("serve", 2, "sc2eis_host")
        self._arguments = core.PL_new_term_refs(2)

    def load(self, name: str) -> None:
        """Takes a Prolog file by its path in agents/."""
        path = prolog_atom((Path(__file__).parents[1] / f"{name}.pl").as_posix())
        # Into a list, because pyswip crashes at exit if a query is left open.
        list(self._query(f"load_files({path}, [if(not_loaded), imports([]), optimise(true)])"))

    def stop_collector_thread(self) -> None:
        """It starts again when it is needed."""
        list(self._query("set_prolog_gc_thread(stop)"))

    def assert_all(self, module: str, facts: Iterable[str]) -> None:
        self.call("host", "assert_all", f"sc2eis_{module}", prolog_list(facts))

    def call(self, module: str, name: str, *arguments: object) -> list[Record]:
        """The arguments are Prolog text. Returns the records that the call has emitted."""
        core, text = self._core, ctypes.c_char_p()
        goal = f"{name}({','.join(map(str, arguments))})" if arguments else name
        request = f"sc2eis_{module}:{goal}".encode()
        # Outside any foreign frame, because pyswip could only end one by undoing its bindings.
        core.PL_put_chars(self._arguments, core.PL_STRING | core.REP_UTF8, len(request), request)
        core.PL_put_variable(self._arguments + 1)
        if not core.PL_call_predicate(None, core.PL_Q_NODEBUG, self._serve, self._arguments):
            raise Fault(f"The Prolog runtime failed in {name}.")
        with core.PL_STRINGS_MARK():  # or Prolog would keep each answer's bytes
            flags = core.CVT_STRING | core.REP_UTF8
            core.PL_get_chars(self._arguments + 1, ctypes.byref(text), flags)
            answer = (text.value or b"").decode()
        return [record.split("\x1f") for record in answer.split("\x1e")[:-1]]

    def give_bytes(self, module: str, name: str, content: bytes) -> None:
        """Calls a predicate with a string of bytes."""
        self._core.PL_put_chars(self._arguments, self._core.PL_STRING, len(content), content)
        self._call_with_one(module, name)

    def take_bytes(self, module: str, name: str) -> bytes:
        """Calls a predicate that gives a string of bytes."""
        core, start, length = self._core, ctypes.c_void_p(), ctypes.c_size_t()
        core.PL_put_variable(self._arguments)
        self._call_with_one(module, name)
        with core.PL_STRINGS_MARK():
            term, places = core.term_t(self._arguments), map(ctypes.byref, (length, start))
            core._lib.PL_get_nchars(term, *places, core.CVT_STRING)
            return ctypes.string_at(start, length.value)

    def _call_with_one(self, module: str, name: str) -> None:
        core = self._core
        predicate = core.PL_predicate(name, 1, f"sc2eis_{module}")
        if not core.PL_call_predicate(None, core.PL_Q_NODEBUG, predicate, self._arguments):
            raise Fault(f"The Prolog runtime failed in {name}.")


def prolog_list(items: Iterable[object]) -> str:
    return f"[{','.join(map(str, items))}]"


def atom_list(atoms: Iterable[str]) -> str:
    return prolog_list(map(prolog_atom, atoms))
