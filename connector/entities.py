"""One entity for each finished own unit and each manager."""

from typing import NamedTuple

from ..ontology.managers import next_name
from ..ontology.names import EVERYONE, manager_kinds
from ..proto import environment_pb2 as pb
from ..world.units import Unit, Units
from ..world.world import World


class Entity(NamedTuple):
    """Replaced when it changes, so that a host can tell by identity what it has been told."""

    id: int
    type: str
    kinds: tuple[str, ...]
    subscriptions: tuple[str, ...]
    unit: Unit | None = None
    suspended: bool = False

    @property
    def name(self) -> str:
        return f"{self.type}{self.id}" if self.unit else self.type

    def message(self) -> pb.Entity:
        return pb.Entity(
            id=self.id,
            name=self.name,
            type=self.type,
            kinds=self.kinds,
            subscriptions=self.subscriptions,
            suspended=self.suspended,
        )


class Entities:
    """The world must have left the first ids free for the managers."""

    def __init__(self, world: World, settings: pb.Settings) -> None:
        self._world = world
        self._managers: list[Entity] = []
        self.apply(settings)

    def apply(self, settings: pb.Settings) -> None:
        """Makes all entities anew. Managers that were started in the game stay."""
        self._subscriptions = {kind: tuple(p.names) for kind, p in settings.subscriptions.items()}
        started = ((each.id, each.type) for each in self._managers[len(settings.managers) :])
        named = (*enumerate(settings.managers, 1), *started)
        self._managers = [self._manager(id_, name) for id_, name in named]
        self._present: Units | None = None
        self._units: dict[int, Entity] = {}
        self.by_id: dict[int, Entity] = {}  # managers first, then by id; replaced on any change

    def update(self, managers: int) -> None:
        """Follows the world, and adds managers up to a number."""
        changed = False
        while len(self._managers) < managers:
            name = next_name([manager.type for manager in self._managers])
            self._managers.append(self._manager(next(self._world.roster.ids), name))
            changed = True
        if (present := self._world.entities()) is self._present and not changed:
            return
        self._present, units = present, {}
        for unit in present.values():
            entity, suspended = self._units.get(unit.id), unit.suspended
            if not (entity and entity.type == unit.type.atom and entity.suspended == suspended):
                kinds = (*self._world.catalog.kinds(unit.type), EVERYONE)
                entity = Entity(unit.id, kinds[0], kinds, self._subscribed(kinds), unit, suspended)
                changed = True
            units[unit.id] = entity
        self._units = units
        if changed or len(self._managers) + len(units) != len(self.by_id):
            self.by_id = {
                e.id: e for e in (*self._managers, *(units[id_] for id_ in sorted(units)))
            }

    def _manager(self, id_: int, name: str) -> Entity:
        kinds = manager_kinds(name)
        return Entity(id_, name, kinds, self._subscribed(kinds))

    def _subscribed(self, kinds: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted({name for kind in kinds for name in self._subscriptions.get(kind, ())}))
