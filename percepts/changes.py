"""How a frame's facts differ from those that a receiver was last told."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..proto import environment_pb2 as pb
from ..proto.terms import Declaration, Row
from .facts import NO_FACTS, Facts, Positions, Rows, without


class GlobalChange(NamedTuple):
    percept: Declaration
    positions: Positions
    old: Facts
    new: Facts


class LocalChange(NamedTuple):
    percept: Declaration
    positions: Positions
    old: Mapping[int, Rows]  # by entity
    new: Mapping[int, Rows]  # of those that have changed


class Difference(NamedTuple):
    globals_: list[GlobalChange]
    locals_: list[LocalChange]

    def add_messages(self, add: Callable[..., pb.Changes]) -> None:
        """`add` gives an empty message for an entity."""
        messages: dict[int, pb.Changes] = {}

        def tell(entity: int, percept: Declaration, deleted: list[Row], added: list[Row]) -> None:
            if (changes := messages.get(entity)) is None:
                changes = messages[entity] = add(entity=entity)
            for row in deleted:
                percept.fill(changes.deleted.add(), row)
            for row in added:
                percept.fill(changes.added.add(), row)

        for percept, _, old, new in self.globals_:
            if any(rows := new.changes_since(old)):
                tell(0, percept, *rows)
        for percept, _, old, new in self.locals_:
            for entity, rows in new.items():
                before = old.get(entity, ())
                tell(entity, percept, without(before, rows), without(rows, before))

    def prolog(self) -> str:
        deleted, added, replaced = [], [], dict[int, list[str]]()
        for percept, _, old, new in self.globals_:
            gone, come = new.changes_since(old)
            keys = {*new.column(0)} if percept.keyed else ()
            deleted += [percept.prolog(row) for row in gone if row[0] not in keys]
            added += map(percept.prolog, come)
        for percept, _, _, new in self.locals_:
            for entity, rows in new.items():
                facts = ",".join(map(percept.prolog, rows))
                replaced.setdefault(entity, []).append(f"{percept.name}-[{facts}]")
        locals_ = (f"{entity}-[{','.join(lists)}]" for entity, lists in replaced.items())
        return f"changes([{','.join(deleted)}],[{','.join(added)}],[{','.join(locals_)}])"


class Baseline:
    """What one receiver has been told. Frames that it misses thus merge into the next."""

    def __init__(self) -> None:
        self.globals_: Mapping[Declaration, Facts] = {}
        self.locals_: Mapping[Declaration, Facts] = {}
        self._read: Mapping[Declaration, Positions] = {}
        self._told: dict[Declaration, tuple[Positions, dict[int, Rows]]] = {}

    def forget(self, entity: int) -> None:
        for _, rows in self._told.values():
            rows.pop(entity, None)

    def advance(
        self,
        globals_: Mapping[Declaration, Facts],
        locals_: Mapping[Declaration, Facts],
        read: Mapping[Declaration, Positions] = {},
    ) -> Difference:
        """Only the arguments in `read` count, of a percept that is in it."""
        difference = Difference([], [])
        for percept in {**self.globals_, **globals_}:
            old, new = self.globals_.get(percept, NO_FACTS), globals_.get(percept, NO_FACTS)
            positions = read.get(percept, percept.positions)
            is_reread = new is not NO_FACTS and percept in self._read and percept not in read
            if is_reread or not new.equals(old, positions):
                difference.globals_.append(GlobalChange(percept, positions, old, new))
        for percept in {**self.locals_, **locals_}:
            facts, positions = locals_.get(percept, NO_FACTS), read.get(percept, percept.positions)
            if (change := self._local_change(percept, positions, facts)) and change.new:
                difference.locals_.append(change)
        self.globals_, self.locals_, self._read = globals_, locals_, read
        return difference

    def _local_change(
        self, percept: Declaration, positions: Positions, facts: Facts
    ) -> LocalChange | None:
        told_positions, old = self._told.get(percept, (positions, {}))
        before = self.locals_.get(percept, NO_FACTS)
        if told_positions == positions and facts.equals(before, (-1, *positions)):
            return None
        new = facts.by_entity(positions)
        self._told[percept] = (positions, new)
        changed = {entity: rows for entity, rows in new.items() if rows != old.get(entity)}
        changed |= dict.fromkeys(old.keys() - new.keys(), ())
        return LocalChange(percept, positions, old, changed)
