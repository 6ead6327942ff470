"""Carrying out orders. A unit's first order mostly sleeps, until its time is up or it arrives."""

import math

from ..compiler.functions import compiled
from ..data.arrays import Verb
from ..state.ground import CLIFF, ground_of, nearest_open
from ..state.news import tell
from ..state.orders import DONE, drop_order
from ..state.player import Result
from ..state.unit import (
    HOLDING,
    IGNORING,
    NEVER,
    PASSING,
    PURSUING,
    STANDING,
    Order,
    Unit,
)
from ..state.vision import known_place, knows, sees
from ..state.world import World, gap
from ..systems.construction import build, repair
from ..systems.mining import harvest
from ..systems.morphing import build_addon, change_mode, metamorphose
from ..systems.movement import AT_POINT, ATTENTION, contact, head_for, walk
from ..systems.production import produce
from ..systems.spells import cast_spell
from ..systems.transport import meet, unload
from ..systems.weapons import excess, weapon_for
from ..terrain.geometry import NOWHERE, length
from .abilities import has_ability
from .autocast import can_mend


@compiled
def carry_out_orders(world: World) -> None:
    index = 0
    while index < world.actor_count:  # which grows as units are made
        if (unit := world.units[world.actors[index]]).wake_at <= world.loop:
            wake(world, unit)
        index += 1


@compiled
def wake(world: World, unit: Unit) -> None:
    sleep = DONE
    while unit.order and sleep <= 0:
        index = unit.order
        order = world.orders[index]
        ability = world.rules.abilities[order.ability]
        if unit.work_left or unit.stats.stunned:
            sleep = 1
        elif ability.is_queued:
            produce(world, unit)
            sleep = 1
        else:
            sleep = _begin(world, unit, order) or _continue(world, unit, order, ability.verb)
            if sleep < 0:
                tell(world, unit.owner, unit.slot, ability.id, -sleep, 0)
            if sleep <= 0 and unit.order == index:  # one that ends its unit is gone already
                drop_order(world, unit, 0)
    unit.wake_at = min(world.loop + sleep, NEVER) if unit.order else NEVER


@compiled
def _begin(world: World, unit: Unit, order: Order) -> int:
    if order.is_under_way:
        return DONE
    order.is_under_way = True
    ability, row = world.rules.abilities[order.ability], world.rules.kinds[unit.kind]
    # An order may have waited in the queue while its unit changed form.
    if not (row.able[ability.verb] or ability.verb == Verb.board):
        return -Result.NotSupported
    if (ability.is_mode or ability.verb == Verb.morph) and not has_ability(
        world, unit, order.ability
    ):
        return -Result.NotSupported
    unit.stance, unit.target, unit.walk, unit.swing_until = IGNORING, 0, STANDING, 0
    unit.post, unit.returning = NOWHERE, False
    return DONE


@compiled
def _continue(world: World, unit: Unit, order: Order, verb: int) -> int:
    target = world.units[order.target]
    if verb in (Verb.gather, Verb.returnCargo):
        return harvest(world, unit, order)
    if verb in (Verb.move, Verb.attack):
        return _go(world, unit, order, verb == Verb.attack)
    if verb == Verb.stop:
        return DONE
    if verb == Verb.patrol:
        return _patrol(world, unit, order)
    if verb == Verb.hold:
        _take_stance(world, unit, HOLDING)
        return 2 * ATTENTION if unit.order_count == 1 else DONE
    if verb == Verb.build:
        return build(world, unit, order)
    if verb == Verb.repair:
        return repair(world, unit, order)
    if verb == Verb.buildAddon:
        return build_addon(world, unit, order)
    if verb == Verb.morph:
        return metamorphose(world, unit, order)
    if verb == Verb.board:
        return meet(world, unit, unit, target)
    if verb == Verb.load:
        return meet(world, unit, target, unit)
    if verb == Verb.unloadAll:
        return unload(world, unit, order)
    if verb in (Verb.heal, Verb.restore):
        return _tend(world, unit, order, verb)
    if world.rules.abilities[order.ability].is_mode:
        return change_mode(world, unit, order.ability, order.point)
    return cast_spell(world, unit, order)


@compiled
def _take_stance(world: World, unit: Unit, stance: int) -> None:
    if world.rules.kinds[unit.kind].is_armed and unit.stance != stance:
        unit.stance, unit.scan_at = stance, 0


@compiled
def _go(world: World, unit: Unit, order: Order, attacks: bool) -> int:
    row = world.rules.kinds[unit.kind]
    if order.target and (wait := _track(world, unit, order, attacks and row.is_armed)):
        return wait
    if order.target:
        return DONE
    weapon = world.rules.weapons[row.air_weapon]
    if attacks or (weapon.on_the_move and weapon.turret != 0):
        _take_stance(world, unit, PURSUING if attacks else PASSING)
    return _go_to_point(world, unit, order)


@compiled
def _go_to_point(world: World, unit: Unit, order: Order) -> int:
    """It is content with the nearest place that it can get to."""
    goal = order.point
    if not unit.flies:
        goal = nearest_open(world, ground_of(world, unit), goal, 0, CLIFF)
    wait = max(walk(world, unit, goal, AT_POINT), DONE)
    unit.crowd_radius += 1.1 * unit.radius * math.sqrt(order.group)
    return wait


@compiled
def _track(world: World, unit: Unit, order: Order, attacks: bool) -> int:
    """Keep after a unit. If it is lost to the fog, the order turns to where it was last seen."""
    target = world.units[order.target]
    if target.carrier or not knows(target, unit.owner):
        if order.phase and target.alive:
            order.target, order.point = 0, order.anchor
            unit.target, unit.commanded, unit.walk = 0, False, STANDING
        return DONE
    order.phase, order.anchor = 1, known_place(target, unit.owner)
    unit.commanded = attacks and sees(target, unit.owner) and not target.hidden
    unit.target = target.slot if unit.commanded else 0
    if unit.commanded:
        unit.walk, weapon = STANDING, weapon_for(world, unit, target)
        is_near = excess(unit, world.rules.weapons[weapon], target) <= 0
        return ATTENTION if weapon and (unit.speed or is_near) else DONE
    reach = contact(unit, target.radius)
    if length(order.anchor - unit.position) > reach + 0.25:
        head_for(world, unit, order.anchor, reach)
    elif not attacks and (not target.speed or unit.order_count > 1):
        return DONE
    return ATTENTION if unit.speed else DONE


@compiled
def _patrol(world: World, unit: Unit, order: Order) -> int:
    if not order.phase:
        if order.target:
            order.target, order.point = 0, world.units[order.target].position
        order.phase, order.anchor = 1, unit.position
        _take_stance(world, unit, PURSUING)
    if (wait := _go_to_point(world, unit, order)) or unit.order_count > 1:
        return wait
    order.point, order.anchor = order.anchor, order.point
    return 1


@compiled
def _tend(world: World, unit: Unit, order: Order, verb: int) -> int:
    """Keep near the target. The healing itself is autocast, which prefers it."""
    target, reach = world.units[order.target], world.rules.abilities[order.ability].range
    if not can_mend(world, unit, verb, target):
        return DONE
    if gap(unit, target) > reach:
        if not unit.speed:
            return -Result.TargetIsOutOfRange
        head_for(world, unit, target.position, reach)
    return ATTENTION
