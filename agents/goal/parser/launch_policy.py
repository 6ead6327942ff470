"""A launch policy: which agents an entity gets, and what they are called."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from ....ontology.names import MANAGER
from ....proto.environment_pb2 import Entity
from ..brood_war.names import entity_type, name_of

UNATTACHED = "unattached"  # the manager that stands in for the entity of agents that have none
MOST_AGENTS = 100  # on one entity


@dataclass(frozen=True, eq=False)
class Instruction:
    definition: str
    name: str  # or * for the entity's
    number: int = 1
    most: float = float("inf")  # over the whole game


class Rule(NamedTuple):
    selector: str  # a kind of entity, or an entity's name
    instructions: Sequence[Instruction]


class Launch(NamedTuple):
    name: str
    definition: str


def entity_name(entity: Entity) -> str:
    if MANAGER in entity.kinds:
        return entity.type
    return f"{entity_type(name_of(entity.type))}{entity.id}"


def subscriptions(entity: Entity, percepts: Mapping[str, list[str]]) -> list[str]:
    """An entry for an entity's name replaces those for its kinds."""
    by_kind = [name for kind in entity.kinds for name in percepts.get(kind, ())]
    return percepts.get(entity_name(entity)) or by_kind


class Launcher:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._launched = Counter[Instruction]()
        self._has_started = False
        self._suffixes: dict[str, count] = {}

    def continue_from(self, old: "Launcher") -> None:
        """What the rules before an edit have launched counts against their like."""
        launched = {
            (rule.selector, each.definition, each.name): old._launched[each]
            for rule in old._rules
            for each in rule.instructions
        }
        for rule in self._rules:
            for each in rule.instructions:
                self._launched[each] = launched.get((rule.selector, each.definition, each.name), 0)
        self._has_started, self._suffixes = old._has_started, old._suffixes

    def _rules_for(self, entity: Entity) -> list[Rule]:
        """Those for its very type come before those for what it was upgraded from."""
        if entity.type == UNATTACHED:
            return [rule for rule in self._rules if rule.selector == UNATTACHED]
        selectors = {entity_name(entity), *entity.kinds}
        if any(rule.selector == entity.type for rule in self._rules):
            selectors -= {kind for kind in entity.kinds[1:] if name_of(kind) != kind}
        return [rule for rule in self._rules if rule.selector in selectors]

    def launch(self, entity: Entity, taken: Collection[str]) -> list[Launch]:
        """Applies the first rule that launches anything. `taken` holds living agents' names."""
        launches: list[Launch] = []
        if entity.type == UNATTACHED:
            if self._has_started:
                return launches
            self._has_started = True
        for rule in self._rules_for(entity):
            for instruction in rule.instructions:
                base = entity_name(entity) if instruction.name == "*" else instruction.name
                left = instruction.most - self._launched[instruction]
                for _ in range(int(min(instruction.number, left))):
                    name, suffixes = base, self._suffixes.setdefault(base, count())
                    while name in taken or any(name == each.name for each in launches):
                        name = f"{base}_{next(suffixes)}"
                    self._launched[instruction] += 1
                    launches.append(Launch(name, instruction.definition))
            if launches:
                break
        return launches
