"""The functions that compute each percept, registered under its message."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from google.protobuf.message import Message

from ..proto.terms import DECLARATION_OF, Declaration, Row
from ..world.units import Unit
from ..world.world import World

GlobalProvider = Callable[[World], Iterable[Row]]
# Given all units at once, it returns the rows of those that have any, by id.
LocalProvider = Callable[[World, Sequence[Unit]], dict[int, tuple[Row, ...]]]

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
