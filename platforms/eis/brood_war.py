"""The dialect of the Brood War connector, from the tables that our own GOAL reads too."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from ...agents.goal.brood_war import meanings
from ...agents.goal.brood_war.names import LEVELLED, entity_type, name_of, spellings
from ...agents.goal.parser.launch_policy import entity_name, subscriptions
from ...ontology.knowledge import traits
from ...ontology.names import MANAGER
from ...ontology.techtree import shipped_tech_tree
from ...proto import environment_pb2 as pb
from ...proto.terms import ABSENT, PERCEPTS, Declaration, Row
from .dialect import Dialect, Shares, Unsupported

_CONDITIONS = PERCEPTS["status"].argument_names.index("conditions")
_BY_NAME = {percept.name: percept for percept in PERCEPTS.values()}


class BroodWar(Dialect):
    def __init__(self, percepts: Mapping[str, list[str]]) -> None:
        """`percepts` has the subscriptions, by entity name or by kind."""
        super().__init__()
        self._percepts = percepts
        self._described: dict[int, tuple[str, str, Iterable[str]]] = {}
        self._status: dict[int, Sequence[Row]] = {}
        self._sources: dict[int, int] = {}  # what each entity harvests
        self._larvae: dict[int, Sequence[Row]] = {}
        self._begun: Sequence[str] = ()  # upgrades
        self._parts: dict[str, Sequence[Row]] = {}  # of the percepts that include another

    def follow(self, frame: pb.Frame) -> None:
        for id_ in frame.deleted:
            for known in (self._described, self._status, self._sources, self._larvae):
                known.pop(id_, None)
        self._sources |= {each.entity: each.source for each in frame.readiness}
        if frame.HasField("stock"):
            self._begun = frame.stock.researched[:]

    def describe(self, entity: pb.Entity) -> tuple[str, str, Iterable[str]]:
        """A morph ends the entity, except for a Terran building's."""
        type_ = MANAGER if MANAGER in entity.kinds else entity_type(name_of(entity.type))
        name = "" if entity.suspended else entity_name(entity)
        if name_of(entity.type).startswith("Terran ") and entity.id in self._described:
            name, type_, _ = self._described[entity.id]
        self._described[entity.id] = name, type_, subscriptions(entity, self._percepts)
        return self._described[entity.id]

    def filter(self, name: str) -> str:
        if name in meanings.SENT_ONCE:
            return "ONCE"
        return "ON_CHANGE" if name in meanings.SENT_ON_CHANGE else "ALWAYS"

    def topics(self, percept: Declaration, shares: Shares) -> Iterator[tuple[str, Shares]]:
        """`larvae` has to come before `queueSize`."""
        name = percept.name
        if name == "status":
            self._status |= shares
        elif name == "larvae":
            self._larvae |= shares
            yield "queueSize", {entity: rows for entity, rows in shares.items() if rows}
        elif name == "queueSize":
            shares = {e: rows for e, rows in shares.items() if not self._larvae.get(e)}
        elif name == "order":
            shares = {e: [self._order(e, *row) for row in rows] for e, rows in shares.items()}
        for whole, part in meanings.INCLUDED.items():
            if name in (whole, part):
                self._parts[name] = _as_facts_of(_BY_NAME[whole], percept, shares[0])
                yield whole, {0: [*self._parts.get(whole, ()), *self._parts.get(part, ())]}
        if name in meanings.INCLUDED:
            return
        if _differs(percept):
            shares = {entity: self._meant(percept, rows) for entity, rows in shares.items()}
        yield from super().topics(percept, shares)

    def spelt(self, sort: str, atom: Any) -> Any:
        if sort not in meanings.NAME_SORTS:
            return atom
        return name_of(atom) if isinstance(atom, str) else tuple(map(name_of, atom))

    def atom(self, verb: str, sort: str, name: str, entity: int) -> str:
        families = (each for family, each in LEVELLED.items() if name.startswith(family))
        if verb == "research" and (levels := next(families, None)):
            return next((each for each in levels if each not in self._begun), levels[-1])
        known = self._words["usable" if sort == "ability" else sort]
        for atom in (each for each in _atoms_by_name().get(name, ()) if each in known):
            condition, back = meanings.TOGGLES.get(atom, ("", atom))
            is_on = any(condition in row[_CONDITIONS] for row in self._status.get(entity, ()))
            return back if verb == "ability" and is_on else atom
        if name in known:
            return name
        # GOAL ends an agent for any other kind of refusal.
        raise Unsupported(f"StarCraft II has no {name[:40]!r}", pb.Refusal.FAILURE)

    def knowledge(self) -> Iterator[tuple[Declaration, Row]]:
        for fact, row in super().knowledge():
            if fact.name == "costs" and row[0] in self._words["unitType"]:
                row = (*row[:3], 2 * row[3], *row[4:])
            yield fact, self._meant(fact, [row])[0]

    def _order(self, entity: int, first: str, target: int, *rest: Any) -> Row:
        *place, second = rest
        secondary = (
            meanings.NO_NEXT_ORDER if second == "none" else self._name(entity, second, ABSENT)
        )
        return self._name(entity, first, target), target, *place, secondary

    def _name(self, entity: int, order: str, target: int) -> str:
        # A gas building is an entity, and a mineral field is not.
        on_gas = self._sources.get(entity) in self._described
        return _order_name(order, target != ABSENT, on_gas)

    def _meant(self, percept: Declaration, rows: Sequence[Row]) -> Sequence[Row]:
        name, position = percept.name, percept.argument_names.index
        if name == "self":
            rows = [row for row in rows if row[position("type")] in self._words["unitType"]]
        if name in meanings.NEEDED:
            rows = [row for row in rows if row[position(meanings.NEEDED[name])] >= 0]
        if name in meanings.HIDDEN:
            hidden, type_ = _types_with(meanings.HIDDEN[name]), position("type")
            rows = [row for row in rows if row[type_] not in hidden]
        columns: list[Iterable[Any]] = [*zip(*rows, strict=True)]
        for index, argument in enumerate(percept.arguments if rows else ()):
            if argument.name in meanings.DOUBLED.get(name, ()):
                columns[index] = [2 * value for value in columns[index]]
            elif argument.sort in meanings.NAME_SORTS:
                columns[index] = [self.spelt(argument.sort, atom) for atom in columns[index]]
        return [*zip(*columns, strict=True)]


def _as_facts_of(whole: Declaration, part: Declaration, rows: Sequence[Row]) -> list[Row]:
    facts = (dict(zip(part.argument_names, row, strict=True)) for row in rows)
    return [tuple(fact.get(name, ABSENT) for name in whole.argument_names) for fact in facts]


@cache
def _differs(percept: Declaration) -> bool:
    """An order's names are given before."""
    is_listed = percept.name in {*meanings.DOUBLED, *meanings.NEEDED, *meanings.HIDDEN}
    has_names = any(argument.sort in meanings.NAME_SORTS for argument in percept.arguments)
    return is_listed or (has_names and percept.name != "order")


@cache
def _order_name(order: str, at_unit: bool, on_gas: bool) -> str:
    cases = {"always": True, "atUnit": at_unit, "onGas": on_gas}
    names = (name for each, when, name in meanings.ORDERS if each == order and cases[when])
    return next(names, name_of(order))


@cache
def _types_with(wanted: tuple[str, ...]) -> frozenset[str]:
    tree = shipped_tech_tree()
    return frozenset(unit.atom for unit in tree.types() if {*wanted} & {*traits(tree, unit)})


@cache
def _atoms_by_name() -> dict[str, list[str]]:
    atoms: dict[str, list[str]] = {}
    for atom, name in spellings():
        atoms.setdefault(name, []).append(atom)
    return atoms
