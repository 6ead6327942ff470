"""Facts, computed once a frame for whoever wants them, and how they differ from the last ones."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..proto import environment_pb2 as pb
from ..proto.percepts_pb2 import Percept
from ..proto.terms import Declaration, Row
from ..world.world import World
from .providers import FIXED, GLOBAL_PROVIDERS

Facts = Mapping[Row, None]  # a set that keeps its order
Rows = tuple[Row, ...]


class GlobalFacts:
    """Computes a global percept when it is first asked for in a frame."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._facts: dict[Declaration, Facts] = {}

    def new_frame(self) -> None:
        self._facts = {percept: facts for percept, facts in self._facts.items() if percept in FIXED}

    def __getitem__(self, percept: Declaration) -> Facts:
        if percept not in self._facts:
            self._facts[percept] = dict.fromkeys(GLOBAL_PROVIDERS[percept](self._world))
        return self._facts[percept]


@dataclass
class Difference:
    deleted: list[tuple[Declaration, Row]] = field(default_factory=list)
    added: list[tuple[Declaration, Row]] = field(default_factory=list)
    # By entity: each local percept that has changed, with its old and its new rows.
    replaced: dict[int, list[tuple[Declaration, Rows, Rows]]] = field(default_factory=dict)

    def messages(self) -> list[pb.Changes]:
        changes = [_changes(0, self.deleted, self.added)] if self.deleted or self.added else []
        for entity, percepts in self.replaced.items():
            deleted = [
                (percept, row) for percept, old, new in percepts for row in old if row not in new
            ]
            added = [
                (percept, row) for percept, old, new in percepts for row in new if row not in old
            ]
            changes.append(_changes(entity, deleted, added))
        return changes

    def prolog(self) -> str:
        deleted, added = (
            ",".join([percept.prolog(row) for percept, row in facts])
            for facts in (self.deleted, self.added)
        )
        replaced = ",".join(
            f"{entity}-[{','.join([_listed(percept, new) for percept, _, new in percepts])}]"
            for entity, percepts in self.replaced.items()
        )
        return f"changes([{deleted}],[{added}],[{replaced}])"


class Baseline:
    """What one receiver has been told. Frames that it misses thus merge into the next."""

    def __init__(self) -> None:
        self._global: Mapping[Declaration, Facts] = {}
        self._local: Mapping[Declaration, dict[int, Rows]] = {}

    def forget(self, entity: int) -> None:
        for rows in self._local.values():
            rows.pop(entity, None)

    def advance(
        self, globals_: Mapping[Declaration, Facts], locals_: Mapping[Declaration, dict[int, Rows]]
    ) -> Difference:
        difference = Difference()
        for percept in {**self._global, **globals_}:
            old, new = self._global.get(percept, {}), globals_.get(percept, {})
            if old is not new:
                difference.deleted += [(percept, row) for row in old if row not in new]
                difference.added += [(percept, row) for row in new if row not in old]
        replaced = difference.replaced
        for percept in {**self._local, **locals_}:
            before, after = self._local.get(percept, {}), locals_.get(percept, {})
            for entity, rows in after.items():
                if rows != (old_rows := before.get(entity, ())):
                    replaced.setdefault(entity, []).append((percept, old_rows, rows))
            for entity in before.keys() - after.keys():
                if before[entity]:
                    replaced.setdefault(entity, []).append((percept, before[entity], ()))
        self._global, self._local = globals_, locals_
        return difference


def _listed(percept: Declaration, rows: Rows) -> str:
    return f"{percept.name}-[{','.join(map(percept.prolog, rows))}]"


def _changes(
    entity: int,
    deleted: Iterable[tuple[Declaration, Row]],
    added: Iterable[tuple[Declaration, Row]],
) -> pb.Changes:
    return pb.Changes(
        entity=entity,
        deleted=[percept.wrap(Percept, row) for percept, row in deleted],
        added=[percept.wrap(Percept, row) for percept, row in added],
    )
