"""Works out the `percepts` setting that a bot needs, from what each of its agents reads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ....ontology.managers import is_numbered
from ....ontology.names import EVERYONE, MANAGER, manager_kinds, unit_kinds
from ....proto.options_pb2 import LOCAL
from ....proto.terms import PERCEPTS
from ...bots.mistakes import Mistake, Source
from ..parser.launch_policy import UNATTACHED
from .meanings import INCLUDED
from .names import entity_type, name_of

_LOCALS = {percept.name for percept in PERCEPTS.values() if percept.scope == LOCAL}
_NO_ENTITY = "launch the agent on an entity, as with: when type = manager launch ..."


class Reading(NamedTuple):
    percept: str
    source: Source
    offset: int
    selectors: tuple[str, ...]  # of the launch rules whose agents run it


class Subscriptions:
    def __init__(self, entries: Mapping[str, Sequence[str]], readings: Iterable[Reading]) -> None:
        self._entries = entries
        firsts: dict[object, Reading] = {}  # since one entry mends all that are alike
        for reading in readings:
            firsts.setdefault((reading.percept, reading.selectors), reading)
        # A module that several types share may well read what only some of them have.
        self._unmet = [
            reading
            for reading in firsts.values()
            if reading.selectors
            and not any(self._may_have(each, reading.percept) for each in reading.selectors)
        ]
        self._lacking: dict[str, set[str]] = defaultdict(set)  # by selector
        for reading in self._unmet:
            for selector in self._mendable(reading):
                self._lacking[selector].add(reading.percept)

    def mistakes(self, setting: tuple[Source, int] | None) -> Iterator[Mistake]:
        """`setting` is the place for one, if the bot has none."""
        if setting and self._lacking:
            message = "since release 3.2 of the connector, a global percept needs a subscription"
            entries = ", ".join(map(self._entry, sorted(self._lacking)))
            remedy = f"add the setting: percepts = [{entries}]"
            yield setting[0].mistake_at(setting[1], message, remedy, True)
        for reading in self._unmet:
            if not (selectors := self._mendable(reading)):
                remedy = "only a unit has it" if reading.percept in _LOCALS else _NO_ENTITY
            elif setting:
                continue
            else:
                remedy = f"under `percepts`, write: {', '.join(map(self._entry, selectors))}"
            message = f"no agent that runs this has the percept {reading.percept}"
            yield reading.source.mistake_at(reading.offset, message, remedy, True)

    def _mendable(self, reading: Reading) -> list[str]:
        is_local = reading.percept in _LOCALS
        return [] if is_local else [each for each in reading.selectors if each != UNATTACHED]

    def _entry(self, selector: str) -> str:
        """One for a name replaces that for its type, so it repeats what that has."""
        had = self._entries.get(selector)
        had = had or (self._entries.get(MANAGER, ()) if is_numbered(selector) else ())
        implied = {INCLUDED.get(name) for name in had}
        names = [name for name in had if name not in implied] + sorted(self._lacking[selector])
        key = entity_type(name_of(selector)) if selector in unit_kinds() else selector
        return f"[{', '.join([repr(key) if key == EVERYONE else key, *names])}]"

    def _may_have(self, selector: str, percept: str) -> bool:
        if selector == UNATTACHED:
            return False
        if percept in _LOCALS:
            return percept == "actionFailed" or not selector.startswith(MANAGER)
        keys = [key for key, names in self._entries.items() if percept in names]
        if selector not in unit_kinds() and not is_numbered(selector):
            return bool(keys)
        kinds = unit_kinds().get(selector) or manager_kinds(selector)
        return any(key in kinds or selector in unit_kinds().get(key, ()) for key in keys)
