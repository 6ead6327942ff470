"""The functions that compute each percept, registered under its message."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from google.protobuf.message import Message

from ..proto.terms import DECLARATION_OF, Declaration, Row
from ..world.units import Units
from ..world.world import World
from .facts import Facts

# Each gives rows, or columns where there are many. A local one ends each row with its entity.
GlobalProvider = Callable[[World], Iterable[Row] | Facts]
LocalProvider = Callable[[World, Units], Iterable[Row] | Facts]

GLOBAL_PROVIDERS: dict[Declaration, GlobalProvider] = {}
LOCAL_PROVIDERS: dict[Declaration, LocalProvider] = {}
FIXED: set[Declaration] = set()  # never change during a match

P = TypeVar("P")


def _register(table: dict[Declaration, P], message: type[Message]) -> Callable[[P], P]:
    def add(provider: P) -> P:
        table[DECLARATION_OF[message]] = provider
        return provider

    return add


def local_percept(message: type[Message]) -> Callable[[LocalProvider], LocalProvider]:
    return _register(LOCAL_PROVIDERS, message)


def global_percept(message: type[Message]) -> Callable[[GlobalProvider], GlobalProvider]:
    return _register(GLOBAL_PROVIDERS, message)


def fixed_percept(message: type[Message]) -> Callable[[GlobalProvider], GlobalProvider]:
    FIXED.add(DECLARATION_OF[message])
    return global_percept(message)


def local_facts(percept: Declaration, world: World, units: Units) -> Facts:
    return _as_facts(LOCAL_PROVIDERS[percept](world, units))


class GlobalFacts:
    """Computes a global percept when it is first asked for in a frame."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._facts: dict[Declaration, Facts] = {}

    def new_frame(self) -> None:
        self._facts = {percept: facts for percept, facts in self._facts.items() if percept in FIXED}

    def __getitem__(self, percept: Declaration) -> Facts:
        if percept not in self._facts:
            self._facts[percept] = _as_facts(GLOBAL_PROVIDERS[percept](self._world))
        return self._facts[percept]


def _as_facts(provided: Iterable[Row] | Facts) -> Facts:
    return provided if isinstance(provided, Facts) else Facts.of_rows(provided)
