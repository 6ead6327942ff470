"""What a unit perceives of itself."""

import math
from collections.abc import Sequence

from ..proto import percepts_pb2 as percepts
from ..proto.terms import ABSENT, Row
from ..world.units import NOBODY, Order, Unit
from ..world.world import World
from .conditions import Conditions
from .providers import local_percept

Rows = dict[int, tuple[Row, ...]]
_IDLE = (("none", NOBODY, ABSENT, ABSENT, ABSENT, "none"),)


def orientation(unit: Unit) -> int:
    return round(unit.raw.facing * 4 / math.pi) % 8 * 45


def _target(order: Order) -> tuple[int, int, int]:
    x, y = order.point or (ABSENT, ABSENT)
    return (order.target, int(x), int(y))


@local_percept(percepts.Status)
def status(world: World, units: Sequence[Unit]) -> Rows:
    conditions, region_at = Conditions(world).of_own, world.terrain.region_at
    energy_of = world.ledger.energy_of
    return {
        unit.id: (
            (
                math.ceil(unit.raw.health),
                int(unit.raw.shield),
                int(energy_of(unit)),
                conditions(unit),
                orientation(unit),
                int(unit.x),
                int(unit.y),
                region_at(unit.x, unit.y),
            ),
        )
        for unit in units
    }


@local_percept(percepts.Order)
def order(world: World, units: Sequence[Unit]) -> Rows:
    def row(first: Order, *others: Order) -> Row:
        target, x, y = _target(first)
        secondary = others[0].ability.atom if others else "none"
        return (first.ability.atom, target, x, y, world.terrain.region_at(x, y), secondary)

    return {unit.id: (row(*unit.orders),) if unit.orders else _IDLE for unit in units}


@local_percept(percepts.QueuedOrder)
def queued_order(world: World, units: Sequence[Unit]) -> Rows:
    return {
        unit.id: tuple(
            (place, order.ability.atom, *_target(order))
            for place, order in enumerate(unit.orders[1:], 1)
        )
        for unit in units
        if len(unit.orders) > 1
    }


@local_percept(percepts.QueueSize)
def queue_size(world: World, units: Sequence[Unit]) -> Rows:
    return {unit.id: ((len(unit.queue),),) for unit in units if "building" in unit.type.traits}


@local_percept(percepts.Larvae)
def larvae(world: World, units: Sequence[Unit]) -> Rows:
    return {
        unit.id: ((len(unit.free_larvae()),),)
        for unit in units
        if "townHall" in unit.type.traits and unit.type.race == "zerg"
    }


@local_percept(percepts.Researching)
def researching(world: World, units: Sequence[Unit]) -> Rows:
    upgrades = world.catalog.tree.upgrades
    return {
        unit.id: ((upgrades[unit.orders[0].ability.makes].atom,),)
        for unit in units
        if unit.orders and unit.orders[0].ability.atom == "research"
    }


@local_percept(percepts.UnitLoaded)
def unit_loaded(world: World, units: Sequence[Unit]) -> Rows:
    by_tag = world.roster.by_tag
    return {
        unit.id: tuple(sorted((by_tag[p.tag].id,) for p in unit.raw.passengers if p.tag in by_tag))
        for unit in units
        if len(unit.raw.passengers)
    }


@local_percept(percepts.RallyPoint)
def rally_point(world: World, units: Sequence[Unit]) -> Rows:
    by_tag = world.roster.by_tag
    return {
        unit.id: tuple(
            sorted(
                (by_tag[r.tag].id if r.tag in by_tag else NOBODY, int(r.point.x), int(r.point.y))
                for r in unit.raw.rally_targets
            )
        )
        for unit in units
        if "building" in unit.type.traits
    }


@local_percept(percepts.PathDistance)
def path_distance(world: World, units: Sequence[Unit]) -> Rows:
    return {unit.id: (unit.path,) for unit in units if unit.path}


@local_percept(percepts.ActionWaiting)
def action_waiting(world: World, units: Sequence[Unit]) -> Rows:
    actions: dict[int, dict[Row, None]] = {}
    for commands in world.ledger.waiting.values():
        for command in commands:
            actions.setdefault(command.origin.entity, {})[command.origin.action,] = None
    return {u.id: tuple(actions[u.id]) for u in units if u.id in actions} if actions else {}


@local_percept(percepts.Usable)
def usable(world: World, units: Sequence[Unit]) -> Rows:
    return {
        unit.id: tuple(sorted({(ability.atom,) for ability in unit.usable}))
        for unit in units
        if unit.usable
    }
