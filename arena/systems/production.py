"""Buildings' queues of units and research, and where new units go."""

from ..compiler.functions import compiled
from ..data.arrays import Kind, Verb
from ..data.rulebook import ECONOMY
from ..state.census import has_supply
from ..state.life import spawn
from ..state.news import Alert, alert
from ..state.orders import add_order, drop_order, instruct, order_at, settle
from ..state.player import haste
from ..state.stats import grant
from ..state.unit import Order, Unit
from ..state.vision import sees
from ..state.world import World
from ..terrain.geometry import NOWHERE, direction
from .mining import can_gather


@compiled
def has_addon(world: World, unit: Unit, kind: int) -> bool:
    addon = world.units[unit.addon]
    return addon.alive and not addon.work_left and world.rules.kinds[addon.kind].parent == kind


@compiled
def queue_limit(world: World, unit: Unit) -> int:
    return ECONOMY.reactor_queue if has_addon(world, unit, Kind.Reactor) else ECONOMY.queue


@compiled
def start(world: World, unit: Unit, order: Order) -> bool:
    """Take the supply that an order needs, if there is any."""
    order.started = has_supply(world, world.players[unit.owner], order.supply)
    world.census_is_stale |= order.started
    return order.started


@compiled
def produce(world: World, unit: Unit) -> None:
    """A loop's work on the first order, or with a reactor on the first two."""
    place = 0
    while place < min(1 + has_addon(world, unit, Kind.Reactor), unit.order_count):
        order = world.orders[order_at(world, unit, place)]
        ability = world.rules.abilities[order.ability]
        if not ability.is_queued:
            return
        if order.started:
            order.work += unit.stats.pace * unit.powered * haste(world.players[unit.owner])
        elif not start(world, unit, order):
            return
        if order.work < ability.loops:
            place += 1
        else:
            _deliver(world, unit, order)
            drop_order(world, unit, place)


@compiled
def _deliver(world: World, unit: Unit, order: Order) -> None:
    ability = world.rules.abilities[order.ability]
    row, news = world.rules.kinds[ability.product], Alert.TrainUnitComplete
    if ability.upgrade:
        grant(world, unit.owner, ability.upgrade, order.minerals, order.gas)
        upgrade = world.rules.upgrades[ability.upgrade]
        is_level = upgrade.attack_level + upgrade.armor_level + upgrade.shield_level
        news = Alert.UpgradeComplete if is_level else Alert.ResearchComplete
    elif ability.verb == Verb.armNuke:
        unit.has_nuke, news = True, Alert.NukeComplete
    else:
        made = spawn(world, ability.product, unit.owner, beside(world, unit), 0)
        send_to_rally(world, world.units[made], unit)
        if row.is_worker or row.is_heroic:
            news = Alert.TrainWorkerComplete if row.is_worker else Alert.MothershipComplete
    settle(world, order)
    alert(world, unit.owner, news)


@compiled
def send_to_rally(world: World, unit: Unit, home: Unit) -> None:
    row = world.rules.kinds[unit.kind]
    rally = home.rallies[int(row.is_worker and home.rallies[1].is_set)]
    target = world.units[rally.target]
    if not (rally.is_set and row.able[Verb.move]):
        return
    if can_gather(world, unit, target):
        instruct(world, unit, Verb.gather, target.slot)
    elif sees(target, unit.owner) and target.speed:
        add_order(world, unit, row.able[Verb.move], target.slot, NOWHERE)
    else:
        add_order(world, unit, row.able[Verb.move], 0, rally.point)


@compiled
def beside(world: World, unit: Unit) -> complex:
    """A point just under a building's edge, towards its rally point, for units to step out at."""
    way = unit.rallies[0].point - unit.position if unit.rallies[0].is_set else 0j
    return unit.position + direction(way) * max(0, world.rules.kinds[unit.kind].width / 2 - 0.1)
