"""SWI-Prolog with the agent runtime loaded. There is one per process, and one thread may use it."""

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
        self._query = Prolog.query
        self.load("host")

    def load(self, name: str) -> None:
        """Takes a Prolog file by its path in agents/."""
        path = Path(__file__).parents[1] / f"{name}.pl"
        self.solve(f"load_files({prolog_atom(path.as_posix())}, [imports([]), optimise(true)])")

    def assert_all(self, module: str, facts: Iterable[str]) -> None:
        text = prolog_atom(prolog_list(facts))  # so that pyswip does not return their variables
        self.solve(f"sc2eis_host:assert_all(sc2eis_{module},{text})")

    def records(self, name: str, *arguments: object) -> list[Record]:
        """Calls a predicate of host.pl, with arguments that are Prolog text."""
        answer = self.solve(f"sc2eis_host:{name}({','.join(map(str, (*arguments, 'Records')))})")
        return [record.split("\x1f") for record in answer["Records"].decode().split("\x1e")[:-1]]

    def solve(self, goal: str) -> dict:
        # Into a list, because pyswip crashes at exit if a query is left open.
        (answer,) = list(self._query(goal, maxresult=1))
        return answer


def prolog_list(items: Iterable[object]) -> str:
    return f"[{','.join(map(str, items))}]"


def atom_list(atoms: Iterable[str]) -> str:
    return prolog_list(map(prolog_atom, atoms))
