"""Which units' readiness has changed since a host was last told."""

from collections.abc import Iterator

from ...actions.stock_and_readiness import Readiness, readiness
from ...ontology.model import UnitType
from ...percepts.conditions import needs_power
from ...world.table import Array, among
from ...world.units import Units
from ...world.world import World, has_larvae, may_have_addon


class ReadinessChanges:
    """Readiness takes long to work out, so it first compares what that follows from."""

    def __init__(self) -> None:
        self._told: dict[int, Readiness] = {}
        self._units = Units()
        self._keys: Array = 0
        self._details: set[tuple[int, object]] = set()

    def forget(self, entity: int) -> None:
        self._told.pop(entity, None)

    def take(self, world: World, units: Units) -> Iterator[Readiness]:
        table, ids, details = world.table, units.ids, {*_details(world)}
        keys = (table.source[ids] + 1) << 24 | table.form[ids] << 8 | table.presence[ids] << 1
        keys |= table.in_shell[ids]
        if units is self._units:
            ids = ids[
                (keys != self._keys) | among(ids, {id_ for id_, _ in details ^ self._details})
            ]
        self._units, self._keys, self._details = units, keys, details
        for unit in units.at(ids):
            if (now := readiness(world, unit)) != self._told.get(unit.id):
                self._told[unit.id] = now
                yield now


def _details(world: World) -> Iterator[tuple[int, object]]:
    """By id, all that counts beside a unit's source, form, presence and shell."""
    for id_, orders in world.table.order_lists.items():
        yield id_, tuple([order[:3] for order in orders])
    for unit in world.ledger.performers():
        yield unit.id, world.loop
    for id_, unit in world.own_of(_has_more_at_hand).items():
        form = unit.type
        if form.atom == "warpGate" or has_larvae(form):
            yield id_, world.loop
        elif unit.addon or form.energy or needs_power(form):
            yield id_, (unit.addon, unit.addon_kind, int(unit.raw.energy), unit.raw.is_powered)


def _has_more_at_hand(form: UnitType) -> bool:
    return bool(form.energy) or needs_power(form) or has_larvae(form) or may_have_addon(form)
