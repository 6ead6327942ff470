"""The percepts that a test has given, with plain defaults for what it has left out.

A value is Prolog text, and an empty one was left out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from ...ontology.model import UNIT_GROUPS, UnitType
from ...ontology.names import unit_kinds
from ...ontology.techtree import shipped_tech_tree
from ...proto.options_pb2 import GLOBAL
from ...proto.terms import ABSENT, PERCEPTS, Argument, Declaration, prolog_atom

ID = 1  # of the tested agent's entity
Fact = dict[str, str]  # by the argument's name
_FIRST_FREE_ID = 1001
_BY_SORT = {"ability": "none", "boolean": "false", "atom": "''", "text": "''"}
_VITALS = {"health": "health", "shield": "shields", "energy": "energy"}


class NotGivable(Exception):
    """Its arguments are a message and a remedy."""


def lacking(name: str, argument: str) -> NotGivable:
    return NotGivable(f"{name} needs its {argument}", "that argument has no default")


class Situation:
    def __init__(self, name: str, race: str) -> None:
        self._types = {unit.atom: unit for unit in shipped_tech_tree().types()}
        self._name, self.unit = name, self._types.get(name)
        self._race = self.unit.race if self.unit else race
        self._given: dict[str, list[Fact]] = defaultdict(list)  # by the percept's field
        self._status: Fact = {}
        self._ids = count(_FIRST_FREE_ID)

    def give(self, facts: Iterable[tuple[str, Sequence[str]]]) -> None:
        """Takes the fields and values of one given/1. Raises NotGivable."""
        replaced, conditions = set(), []
        for field, values in facts:
            is_local = field not in PERCEPTS or PERCEPTS[field].scope != GLOBAL
            if is_local and not self.unit and field != "action_failed":
                name = PERCEPTS[field].name if field in PERCEPTS else field
                raise NotGivable(f"a manager has no {name}", "only a unit perceives that")
            if field == "condition":
                conditions += filter(None, values)
                self._status["conditions"] = _list(conditions)
            elif field in ("position", "status"):
                names = ("x", "y") if field == "position" else PERCEPTS[field].argument_names
                self._status |= _fact(names, values)
            else:
                percept = PERCEPTS[field]
                fact = _fact(percept.argument_names, values)
                self._complete(percept, fact, loop=0)
                if percept.keyed:
                    self._put(percept, fact)
                else:
                    self._given[field] = [*self._given[field] * (field in replaced), fact]
                    replaced.add(field)

    def withdraw(self, field: str, values: Sequence[str]) -> None:
        if field == "condition":
            kept = (each for each in self.conditions if values[0] not in ("", each))
            self._status["conditions"] = _list(kept)
        elif field in ("position", "status"):
            self._status = {} if field == "status" else self._status | {"x": "0", "y": "0"}
        else:
            pattern = _fact(PERCEPTS[field].argument_names, values).items()
            self._given[field] = [
                each for each in self._given[field] if not pattern <= each.items()
            ]

    def forget_events(self) -> None:
        for field in self._given:
            if PERCEPTS[field].event or field == "action_failed":
                self._given[field] = []

    def given(self, field: str) -> list[Fact]:
        """Without defaults."""
        return [self._status] if field == "status" else self._given[field]

    @property
    def conditions(self) -> list[str]:
        return items(self._status.get("conditions", "[]"))

    def percepts(self, loop: int) -> dict[Declaration, list[list[str]]]:
        """The rows of every percept."""
        defaults: dict[str, list[Fact]] = {
            "self": [{"id": str(ID), "type": prolog_atom(self._name)}],
            "status": [self._status] * bool(self.unit),
            "order": [{}] * bool(self.unit),
            "queue_size": [{}] * bool(self.unit and self.unit.group == "building"),
            "gameframe": [{"loop": str(loop)}],
            "own_race": [{"race": self._race}],
            "researched": [{}],
        }
        rows = {
            percept: [
                self._complete(percept, fact, loop)
                for fact in self._given.get(field) or defaults.get(field, ())
            ]
            for field, percept in PERCEPTS.items()
        }
        return rows | {PERCEPTS["count"]: [*self._counts()]}

    def _put(self, percept: Declaration, fact: Fact) -> None:
        """It takes the place of the fact with its key."""
        key, facts = percept.argument_names[0], self._given[percept.field]
        fact.setdefault(key, str(next(self._ids)))
        place = next((n for n, each in enumerate(facts) if each[key] == fact[key]), len(facts))
        facts[place : place + 1] = [fact]

    def _counts(self) -> Iterator[list[str]]:
        given = {fact["type"]: fact.get("n", "0") for fact in self._given["count"]}
        sums = Counter[str]()
        for name, number in given.items():
            sums.update(dict.fromkeys(unit_kinds().get(name, ()), int(number)))
        for kind in (*unit_kinds(), *UNIT_GROUPS):
            yield [kind, given.get(kind, str(sums[kind]))]

    def _complete(self, percept: Declaration, fact: Fact, loop: int) -> list[str]:
        unit = self._types.get(fact.get("type", "")) if percept.scope == GLOBAL else self.unit
        row = [fact.get(each.name) or _default(each, unit, loop) for each in percept.arguments]
        if "" in row:
            raise lacking(percept.name, percept.argument_names[row.index("")])
        return row


def items(prolog_list: str) -> list[str]:
    """Of a list of plain atoms."""
    return [item for item in prolog_list.strip("[]").split(",") if item]


def _list(atoms: Iterable[str]) -> str:
    return f"[{','.join(atoms)}]"


def _fact(names: Sequence[str], values: Sequence[str]) -> Fact:
    return {name: value for name, value in zip(names, values, strict=True) if value}


def _default(argument: Argument, unit: UnitType | None, loop: int) -> str:
    if argument.is_list:
        return "[]"
    if argument.sort not in ("integer", "number"):
        return _BY_SORT.get(argument.sort, "")
    if unit and argument.name in _VITALS:
        return str(int(getattr(unit, _VITALS[argument.name])))
    if argument.name == "last_seen":
        return str(loop)
    return str(ABSENT if argument.name.startswith("target") else 0)
