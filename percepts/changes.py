"""Facts, computed once a frame for whoever wants them, and how they differ from the last ones."""

from collections.abc import Container, Iterable, Mapping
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
    # Each global percept that has changed, with its old and its new facts.
    globals_: list[tuple[Declaration, Facts, Facts]] = field(default_factory=list)
    # By entity: the same for its local percepts.
    locals_: dict[int, list[tuple[Declaration, Rows, Rows]]] = field(default_factory=dict)

    def messages(self) -> list[pb.Changes]:
        changed = ({0: self.globals_} if self.globals_ else {}) | self.locals_
        return [
            pb.Changes(
                entity=entity,
                deleted=[
                    p.wrap(Percept, row) for p, old, new in each for row in _without(old, new)
                ],
                added=[p.wrap(Percept, row) for p, old, new in each for row in _without(new, old)],
            )
            for entity, each in changed.items()
        ]

    def prolog(self) -> str:
        deleted, added = [], []
        for percept, old, new in self.globals_:
            if percept.keyed:
                keys = {row[0] for row in new}
                deleted += [percept.prolog(row) for row in old if row[0] not in keys]
            else:
                deleted += map(percept.prolog, _without(old, new))
            added += map(percept.prolog, _without(new, old))
        replaced = []
        for entity, each in self.locals_.items():
            lists = ""
            for percept, _, rows in each:
                lists += f",{percept.name}-[{','.join(map(percept.prolog, rows))}]"
            replaced.append(f"{entity}-[{lists[1:]}]")
        return f"changes([{','.join(deleted)}],[{','.join(added)}],[{','.join(replaced)}])"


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
            if old is not new and old != new:
                difference.globals_.append((percept, old, new))
        replaced = difference.locals_
        for percept in {**self._local, **locals_}:
            before, after = self._local.get(percept, {}), locals_.get(percept, {})
            if before is after:
                continue
            for entity, rows in after.items():
                if rows != (old_rows := before.get(entity, ())):
                    replaced.setdefault(entity, []).append((percept, old_rows, rows))
            for entity in before.keys() - after.keys():
                if before[entity]:
                    replaced.setdefault(entity, []).append((percept, before[entity], ()))
        self._global, self._local = globals_, locals_
        return difference


def _without(rows: Iterable[Row], others: Container[Row]) -> list[Row]:
    return [row for row in rows if row not in others]
