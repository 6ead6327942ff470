"""Which percepts, and which of their arguments, a host's programs read."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from ...proto.options_pb2 import GLOBAL, LOCAL
from ...proto.terms import PERCEPTS

_ANY = "any"  # a goal that is not known until run time
_ALWAYS = ("self", "actionFailed")  # the runtime reads them itself


class Reading:
    def __init__(self) -> None:
        self._names: dict[str, set[str]] = defaultdict(set)  # by module
        self._positions: dict[str, set[int]] = defaultdict(set)  # by percept, counted from 1

    def note(self, module: str, name: str, positions: Iterable[int]) -> None:
        self._names[module].add(name)
        self._positions[name].update(positions)

    def ignored(self, modules: Collection[str]) -> list[str]:
        """The local percepts that none of these programs can read."""
        read = set(_ALWAYS).union(*(self._names[module] for module in modules))
        local = (percept.name for percept in PERCEPTS.values() if percept.scope == LOCAL)
        return [] if _ANY in read else [name for name in local if name not in read]

    def arguments(self) -> dict[str, list[str]]:
        """As Attach.reading takes them."""
        if _ANY in self._positions:
            return {}
        return {
            percept.name: [percept.argument_names[n - 1] for n in sorted(positions)]
            for percept in PERCEPTS.values()
            if (percept.keyed or percept.scope != GLOBAL) and percept.name not in _ALWAYS
            for positions in [self._positions.get(percept.name, ())]
        }
