"""Mistakes that only the whole of a GOAL bot shows, from what the compiler notes on its way."""

from collections.abc import Iterator

from ...ontology.managers import is_numbered
from ...ontology.names import MANAGER, manager_kinds, unit_kinds
from ...proto.options_pb2 import LOCAL
from ...proto.terms import PERCEPTS
from .parser.launch_policy import UNATTACHED
from .parser.whole_bot import GoalBot

_LOCALS = {percept.name for percept in PERCEPTS.values() if percept.scope == LOCAL}


class Usage:
    def __init__(self, bot: GoalBot) -> None:
        self._bot = bot
        self.defined: dict[str, str] = {}  # macros, specifications and uses of modules, by site
        self.used: set[str] = set()
        self._readers: dict[tuple[str, str], set[str]] = {}  # definitions, by percept and site

    def note_reading(self, percept: str, site: str, definition: str) -> None:
        self._readers.setdefault((percept, site), set()).add(definition)

    def is_read(self, percept: str) -> bool:
        return any(name == percept for name, _ in self._readers)

    def problems(self) -> Iterator[tuple[str, str, str]]:
        """The site, kind and subject of each."""
        yield from ((s, "unused", name) for s, name in self.defined.items() if s not in self.used)
        warned = set()
        for (percept, site), definitions in self._readers.items():
            selectors = [
                rule.selector
                for rule in self._bot.rules
                if any(each.definition in definitions for each in rule.instructions)
            ]
            is_had = any(self._may_have(selector, percept) for selector in selectors)
            if selectors and not is_had and percept not in warned:
                warned.add(percept)
                yield site, "unsubscribed_percept", percept

    def _may_have(self, selector: str, percept: str) -> bool:
        if selector == UNATTACHED:
            return False
        if percept in _LOCALS:
            return percept == "actionFailed" or not selector.startswith(MANAGER)
        keys = [key for key, names in self._bot.percepts.items() if percept in names]
        if selector not in unit_kinds() and not is_numbered(selector):
            return bool(keys)
        kinds = unit_kinds().get(selector) or manager_kinds(selector)
        return any(key in kinds or selector in unit_kinds().get(key, ()) for key in keys)
