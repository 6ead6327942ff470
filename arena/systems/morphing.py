"""Changes of form: modes, add-ons, upgraded buildings, eggs, cocoons and archons."""

import math

from ..compiler.functions import compiled
from ..data.arrays import Kind, Unlisted, Verb
from ..data.rulebook import RULES
from ..state.life import ADDON, morph, remove, spawn
from ..state.news import Alert, alert
from ..state.orders import DONE, clear_orders, settle
from ..state.player import Result, haste
from ..state.unit import Order, Unit
from ..state.world import World, gap
from ..terrain.geometry import NOWHERE, length
from .construction import absorb, begin, start_on
from .movement import AT_POINT, ATTENTION, contact, head_for, walk
from .production import send_to_rally, start
from .sites import check_site, is_occupied

_MERGE_LOOPS = RULES["durations"]["ArchonWarp/0"]


@compiled
def change_mode(world: World, unit: Unit, index: int, point: complex) -> int:
    ability = world.rules.abilities[index]
    product = world.rules.kinds[ability.product]
    if not unit.locked:
        if point != NOWHERE:
            reach = AT_POINT if product.is_landed else ability.range + unit.stats.zone_range
            wait = walk(world, unit, point, reach)
            if wait > 0 or (wait and length(unit.position - point) >= 2):
                return wait
            unit.zone = point
        unit.locked = True
        # A crawler stands in the way from the start, and fires only at the end.
        if ability.verb == Verb.root and (refusal := _settle(world, unit, ability.product)):
            return -refusal
        return math.ceil(ability.loops / unit.stats.agility)
    unit.locked = False
    if ability.verb in (Verb.root, Verb.land):
        return DONE if ability.verb == Verb.root else -_settle(world, unit, ability.product)
    if ability.verb == Verb.raise_ and is_occupied(
        world, unit.owner, product, unit.position, False
    ):
        return -Result.CantBuildLocationInvalid
    if unit.addon:
        addon, unit.addon = world.units[unit.addon], 0
        clear_orders(world, addon, 0)
        morph(world, addon, world.rules.kinds[addon.kind].parent)
    morph(world, unit, ability.product)
    return DONE


@compiled
def _settle(world: World, unit: Unit, kind: int) -> int:
    """A building comes down on its site, and takes over an add-on that stands beside it."""
    if refusal := check_site(world, unit.owner, kind, unit.zone, False):
        return refusal
    unit.position, row = unit.zone, world.rules.kinds[kind]
    morph(world, unit, kind)
    for slot in world.actors[: world.actor_count]:
        addon = world.units[slot]
        is_free = addon.alive and addon.kind in (Kind.TechLab, Kind.Reactor) and not addon.work_left
        if (
            is_free
            and row.techlab
            and addon.owner == unit.owner
            and addon.position == unit.position + ADDON
        ):
            morph(world, addon, row.techlab if addon.kind == Kind.TechLab else row.reactor)
            unit.addon = slot
    return 0


@compiled
def build_addon(world: World, unit: Unit, order: Order) -> int:
    """Given another place, the building flies there first."""
    while order.point != NOWHERE and order.phase < 2:
        verb = Verb.land if order.phase else Verb.lift
        if ability := world.rules.kinds[unit.kind].able[verb]:
            point = order.point if order.phase else NOWHERE
            if wait := change_mode(world, unit, ability, point):
                return wait
        order.phase += 1
    if not order.product and (refusal := begin(world, unit, order, unit.position + ADDON)):
        return -refusal
    unit.locked, addon = True, world.units[order.product]
    return 1 if addon.alive and addon.work_left else DONE


@compiled
def metamorphose(world: World, unit: Unit, order: Order) -> int:
    ability = world.rules.abilities[order.ability]
    if ability.consumes == 2:
        return _merge(world, unit, order)
    if not order.phase:
        if not start(world, unit, order):
            return -Result.NotEnoughFood
        unit.locked, order.phase, order.since = True, 1, world.loop
        cocoon = Kind.Egg if unit.kind == Kind.Larva else world.rules.kinds[ability.product].cocoon
        if cocoon:
            order.origin = unit.kind
            morph(world, unit, cocoon)
    pace = haste(world.players[unit.owner]) * unit.stats.agility
    order.work = (world.loop - order.since) * pace
    if order.work < ability.loops:
        return 1
    settle(world, order)
    if order.origin == Kind.Larva:
        _hatch(world, unit, ability.product, ability.batch)
        return DONE
    unit.switched = unit.kind == Kind.WarpGate  # or it would turn back at once
    morph(world, unit, ability.product)
    is_quick = ability.product in (Kind.WarpGate, Kind.Gateway, Kind.Hellion, Kind.HellionTank)
    alert(world, unit.owner, Alert.TransformationComplete if is_quick else Alert.MorphComplete)
    if order.origin:
        unit.health = unit.stats.health
        send_to_rally(world, unit, unit)
        unit.rallies[0].is_set = False
    return DONE


@compiled
def _hatch(world: World, egg: Unit, kind: int, count: int) -> None:
    for _ in range(count):
        hatched = world.units[spawn(world, kind, egg.owner, egg.position, 0)]
        send_to_rally(world, hatched, egg if egg.rallies[0].is_set else world.units[egg.parent])
    is_worker = world.rules.kinds[kind].is_worker
    alert(world, egg.owner, Alert.TrainWorkerComplete if is_worker else Alert.TrainUnitComplete)
    remove(world, egg)


@compiled
def _merge(world: World, unit: Unit, order: Order) -> int:
    """Walk to the nearest templar that has the same order."""
    if not order.phase:
        order.ability, order.phase = Unlisted.merge, 1
        return 1
    order.target, least = 0, math.inf
    for slot in world.actors[: world.actor_count]:
        other = world.units[slot]
        is_willing = (
            other.owner == unit.owner and world.orders[other.order].ability == Unlisted.merge
        )
        if is_willing and slot != unit.slot and gap(unit, other) < least:
            order.target, least = slot, gap(unit, other)
    if not order.target:
        return -Result.MustTargetUnit
    partner = world.units[order.target]
    if least >= 0.5:
        head_for(world, unit, partner.position, contact(unit, partner.radius))
        return ATTENTION
    middle = (unit.position + partner.position) * 0.5
    archon = world.units[start_on(world, Kind.Archon, unit.owner, middle, _MERGE_LOOPS)]
    absorb(world, partner, archon)
    absorb(world, unit, archon)
    return DONE
