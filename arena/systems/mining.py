"""Gathering minerals and gas."""

import math

from ..compiler.functions import compiled
from ..data.arrays import Verb
from ..data.rulebook import ECONOMY, HARVESTS
from ..state.life import remove
from ..state.news import Alert, alert
from ..state.orders import DONE
from ..state.player import Result, collect
from ..state.unit import STANDING, Order, Unit
from ..state.world import World, verb_of
from ..terrain.geometry import direction, length
from .movement import walk_into

MINERALS, VESPENE, _ = _RULES = tuple(HARVESTS[name] for name in ("minerals", "vespene", "mule"))
_GOING, _WAITING, _WORKING, _LEAVING, _RETURNING = range(1, 6)
_RETRY = 8  # loops between looks at a gas building that is not finished
_AGAIN = -1 << 20  # the next phase begins at once


@compiled
def harvest(world: World, unit: Unit, order: Order) -> int:
    """Gather and return by turns, beginning with whichever was ordered."""
    if not order.phase:
        unit.harvesting, order.phase = True, _RETURNING
        if verb_of(world, unit) == Verb.gather:
            unit.source, order.phase = order.target, _GOING
    outcome = _AGAIN
    while outcome == _AGAIN:
        if order.phase in (_GOING, _WAITING):
            outcome = _go_to_source(world, unit, order)
        elif order.phase == _WORKING:
            outcome = _take_load(world, unit, order)
        elif order.phase == _LEAVING:
            outcome = _turn_round(world, unit, order, Verb.returnCargo)
        else:
            outcome = _deliver(world, unit, order)
    return outcome


@compiled
def can_gather(world: World, unit: Unit, target: Unit) -> bool:
    row, source = world.rules.kinds[unit.kind], world.rules.kinds[target.kind]
    has_gas = source.is_gas_building and target.owner == unit.owner and row.is_worker
    return (source.is_field or has_gas) and row.able[Verb.gather] > 0


@compiled
def is_attended(world: World, site: Unit) -> bool:
    """Whether a worker is building or harvesting it."""
    return world.units[site.worker].working_on == site.slot


@compiled
def count_harvesters(world: World, player: int) -> None:
    """Set `harvesters` of each resource, to this player's."""
    for slot in world.listed[: world.listed_count]:
        world.units[slot].harvesters = 0
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        if unit.harvesting and unit.owner == player and world.rules.kinds[unit.kind].is_worker:
            world.units[unit.source].harvesters += 1


@compiled
def is_field_of(world: World, field: Unit, centre: complex) -> bool:
    is_field = field.alive and world.rules.kinds[field.kind].is_field
    return is_field and length(field.position - centre) <= ECONOMY.base_radius


@compiled
def _go_to_source(world: World, unit: Unit, order: Order) -> int:
    source = world.units[unit.source]
    order.target = unit.source
    if not unit.source:
        return DONE
    is_field = world.rules.kinds[source.kind].is_field
    if order.phase == _GOING:
        reach = _touch(unit, source) if is_field else unit.radius + source.radius
        if wait := walk_into(world, unit, source, reach):
            return wait
    order.phase = _GOING
    rule = _RULES[_way_of_harvest(world, unit, source)]
    if unit.minerals if is_field else unit.vespene:
        order.phase = _LEAVING
        return MINERALS.pause
    if not source.alive or not world.units[source.deposit].contents:
        unit.source = _other_field(world, unit, source) if is_field else 0
        return _AGAIN
    if source.work_left:
        order.phase = _WAITING
        return _RETRY
    if rule.workers and source.free_at > world.loop and is_attended(world, source):
        if is_field and (other := _other_field(world, unit, source)):
            unit.source = other
            return _AGAIN
        order.phase = _WAITING
        return source.free_at - world.loop
    if rule.workers:  # a MULE mines beside a worker, and holds nobody up
        source.worker, unit.working_on = unit.slot, source.slot
        source.free_at = world.loop + rule.loops + ECONOMY.handover
    unit.hidden, order.phase = not is_field, _WORKING
    return rule.loops


@compiled
def _touch(unit: Unit, field: Unit) -> float:
    """How near its centre a worker meets a field's outline, which is two cells by one."""
    way = direction(unit.position - field.position)
    return unit.radius + 1 / max(abs(way.real), 2 * abs(way.imag))


@compiled
def _way_of_harvest(world: World, unit: Unit, source: Unit) -> int:
    if not world.rules.kinds[unit.kind].is_worker:
        return 2
    return 0 if world.rules.kinds[source.kind].is_field else 1


@compiled
def _take_load(world: World, unit: Unit, order: Order) -> int:
    source = world.units[unit.source]
    unit.hidden, order.phase = False, _GOING
    if not source.alive:
        return _AGAIN
    deposit, rule = world.units[source.deposit], _RULES[_way_of_harvest(world, unit, source)]
    is_field = world.rules.kinds[source.kind].is_field
    load = rule.rich_load if world.rules.kinds[deposit.kind].is_rich else rule.load
    load = min(load, deposit.contents)
    unit.minerals, unit.vespene = load * is_field, load * (not is_field)
    deposit.contents -= load
    if not deposit.contents:
        alert(world, unit.owner, Alert.MineralsExhausted if is_field else Alert.VespeneExhausted)
        if is_field:
            remove(world, source)
    order.phase = _LEAVING
    return rule.pause or _AGAIN


@compiled
def _deliver(world: World, unit: Unit, order: Order) -> int:
    order.target, least = 0, math.inf
    for slot in world.actors[: world.actor_count]:
        hall = world.units[slot]
        is_open = hall.owner == unit.owner and hall.alive and not hall.work_left
        if (
            is_open
            and world.rules.kinds[hall.kind].is_town_hall
            and (distance := length(hall.position - unit.position)) < least
        ):
            order.target, least = slot, distance
    if not order.target:
        return -Result.CantFindDropOff
    hall = world.units[order.target]
    if hall.position != unit.goal:  # the one that it set out for is gone
        unit.walk = STANDING
    if wait := walk_into(world, unit, hall, unit.radius + hall.radius):
        return wait
    collect(world.players[unit.owner], world.loop, unit.minerals, unit.vespene)
    unit.minerals = unit.vespene = 0
    return _turn_round(world, unit, order, Verb.gather)


@compiled
def _turn_round(world: World, unit: Unit, order: Order, verb: int) -> int:
    if unit.order_count > 1:
        return DONE
    order.ability = world.rules.kinds[unit.kind].able[verb]
    order.phase = _GOING if verb == Verb.gather else _RETURNING
    unit.working_on = 0
    return _AGAIN


@compiled
def _other_field(world: World, unit: Unit, field: Unit) -> int:
    """The nearest of the base's least worked fields, if going there evens out the workers."""
    count_harvesters(world, unit.owner)
    best, least = 0, math.inf
    for slot in world.listed[: world.listed_count]:
        other = world.units[slot]
        is_better = not field.alive or other.harvesters < field.harvesters - 1
        if (
            is_better
            and is_field_of(world, other, field.position)
            and (cost := 100 * other.harvesters + length(other.position - field.position)) < least
        ):
            best, least = slot, cost
    return best
