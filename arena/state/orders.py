"""Each unit's queue of orders, as a linked list. Order 0 is none."""

from ..compiler.functions import compiled
from ..terrain.geometry import NOWHERE
from .player import refund
from .unit import IGNORING, PURSUING, STANDING, Order, Unit
from .world import World

# A rule that carries out an order gives the loops for which the unit can sleep, or this when the
# order is over, or else the negative of the result with which it has failed.
DONE = 0


@compiled
def add_order(world: World, unit: Unit, ability: int, target: int, point: complex) -> int:
    index = world.spare_order
    if index:
        world.spare_order = world.orders[index].next
    else:
        index = world.order_count
        world.order_count += 1
    world.orders[index] = world.orders[0]
    order = world.orders[index]
    order.ability, order.target, order.point = ability, target, point
    if unit.order:
        world.orders[order_at(world, unit, unit.order_count - 1)].next = index
    else:
        unit.order, unit.wake_at = index, world.loop
    unit.order_count += 1
    return index


@compiled
def instruct(world: World, unit: Unit, verb: int, target: int) -> None:
    add_order(world, unit, world.rules.kinds[unit.kind].able[verb], target, NOWHERE)


@compiled
def order_at(world: World, unit: Unit, place: int) -> int:
    index = unit.order
    for _ in range(place):
        index = world.orders[index].next
    return index


@compiled
def drop_order(world: World, unit: Unit, place: int) -> None:
    """End an order, done or not, and give back what it still holds."""
    index = order_at(world, unit, place)
    order = world.orders[index]
    refund(world.players[unit.owner], order.minerals, order.gas)
    world.census_is_stale |= order.started
    if place:
        world.orders[order_at(world, unit, place - 1)].next = order.next
    else:
        unit.order, unit.wake_at = order.next, world.loop
        halt(world, unit)
    unit.order_count -= 1
    order.next, world.spare_order = world.spare_order, index


@compiled
def clear_orders(world: World, unit: Unit, keep: int) -> None:
    while unit.order_count > keep:
        drop_order(world, unit, unit.order_count - 1)


@compiled
def settle(world: World, order: Order) -> None:
    """The order has delivered, so it holds nothing to give back."""
    order.minerals = order.gas = 0
    order.supply = 0
    world.census_is_stale = True


@compiled
def halt(world: World, unit: Unit) -> None:
    """Undo all that an order may have set, so that none has to tidy up after itself."""
    row = world.rules.kinds[unit.kind]
    unit.walk, unit.hidden = STANDING, unit.carrier > 0
    unit.harvesting = unit.locked = unit.commanded = unit.returning = False
    unit.target = unit.working_on = unit.casting = unit.scan_at = 0
    acquires = row.acquires and not (unit.carrier or world.players[unit.owner].passive)
    unit.stance = PURSUING if row.is_armed and acquires else IGNORING
    unit.post, unit.swing_until = NOWHERE, 0
