"""What a unit does about enemies unasked: choosing a target, fleeing, and going back."""

import math

from ..compiler.functions import compiled
from ..data.arrays import Buff
from ..data.rulebook import BODIES, REACTIONS
from ..state.ground import ground_of, renew_ground
from ..state.unit import IGNORING, PURSUING, STALLED, WALKING, Unit
from ..state.vision import sees
from ..state.world import World
from ..terrain.geometry import NOWHERE, along, direction, length
from .damage import is_exposed
from .movement import AT_POINT, head_for
from .routes import can_approach
from .weapons import excess, weapon_for

_SCAN_INTERVAL, _RESCAN_INTERVAL = 2, 8  # loops, without a target and with one
_PROVOKED_LOOPS = 48
# What takes off a target's cost, which is otherwise its distance.
_THREAT, _PRIORITY, _KEPT = -10_000.0, -100.0, -50.0
_BEST = _THREAT + _PRIORITY * BODIES["default"]["priority"] + _KEPT


@compiled
def list_foes(world: World) -> None:
    """For each player, the enemies that its units may choose."""
    foes, counts = world.scratch.foes, world.scratch.foe_counts
    counts[1] = counts[2] = 0
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        player = 3 - unit.owner
        if can_target(unit, player) and not world.rules.kinds[unit.kind].is_disguise:
            foe = foes[player, counts[player]]
            foe.position, foe.radius, foe.slot = unit.position, unit.radius, slot
            counts[player] += 1


@compiled
def can_target(unit: Unit, player: int) -> bool:
    return sees(unit, player) and is_exposed(unit) and not unit.slain


@compiled
def react(world: World, unit: Unit) -> None:
    if unit.target and not can_target(world.units[unit.target], unit.owner):
        unit.target = unit.scan_at = 0
        if unit.commanded:
            unit.commanded, unit.wake_at = False, world.loop
    if unit.commanded or world.loop < unit.scan_at:
        return
    if unit.stance != IGNORING:
        unit.target = 0 if unit.stats.disarmed or unit.returning else _choose(world, unit)
    unit.scan_at = world.loop + (_RESCAN_INTERVAL if unit.target else _SCAN_INTERVAL)
    player = world.players[unit.owner]
    if not unit.order and unit.speed and not (unit.hidden or unit.parent or player.passive):
        _keep_post(world, unit)
        if not unit.target and world.loop - unit.hurt_at <= _SCAN_INTERVAL:
            _flee(world, unit)
    elif unit.stance == PURSUING:
        _limit_detour(world, unit)


@compiled
def _choose(world: World, unit: Unit) -> int:
    """Threats first, then the higher priority, the present target if in range, and the nearest.

    One that has found no way to its target takes the nearest that it can walk straight to.
    """
    present = unit.target or unit.victim * (unit.hits_left > 0)
    provoker = unit.provoker * (world.loop - unit.provoked_at <= _PROVOKED_LOOPS)
    best, least = 0, math.inf
    for slot in int(present), int(provoker):  # which it follows at any distance
        foe = world.units[slot]
        if (
            foe.owner == 3 - unit.owner
            and can_target(foe, unit.owner)
            and (cost := _cost(world, unit, foe, slot == present, True)) < least
        ):
            best, least = slot, cost
    if least <= _BEST:
        return best
    reach = world.rules.kinds[unit.kind].scan + unit.stats.range + unit.radius
    for each in world.scratch.foes[unit.owner, : world.scratch.foe_counts[unit.owner]]:
        way = each.position - unit.position
        if (
            along(way, way) <= (reach + each.radius) * (reach + each.radius)
            and (cost := _cost(world, unit, world.units[each.slot], False, False)) < least
        ):
            best, least = each.slot, cost
    return best


@compiled
def _cost(world: World, unit: Unit, foe: Unit, is_present: bool, is_noticed: bool) -> float:
    """Infinite for one that it will not attack."""
    index, row = weapon_for(world, unit, foe), world.rules.kinds[foe.kind]
    weapon = world.rules.weapons[index]
    beyond = excess(unit, weapon, foe)
    if beyond > 0:
        is_noticed = is_noticed or beyond <= weapon.scan - weapon.range
        if not (is_noticed and unit.stance == PURSUING and unit.speed):
            return math.inf
    spares = weapon.suicide and row.is_structure and not unit.buffs[Buff.BuildingAttack]
    if foe.slain or spares or not index:
        return math.inf
    cost = _KEPT if beyond <= 0 and is_present else beyond
    if unit.thwarted_until > world.loop:
        return math.inf if beyond > 0 and _is_cut_off(world, unit, foe, beyond) else cost
    is_threat = (row.is_threat or weapon_for(world, foe, unit) > 0) and not foe.work_left
    return cost + _PRIORITY * row.priority + _THREAT * is_threat


@compiled
def _is_cut_off(world: World, unit: Unit, foe: Unit, beyond: float) -> bool:
    renew_ground(world, ground_of(world, unit))
    ground = world.scratch.grounds[ground_of(world, unit)]
    reach = length(foe.position - unit.position) - beyond
    return not can_approach(ground, unit.position, foe.position, reach, 0)


@compiled
def _keep_post(world: World, unit: Unit) -> None:
    """An idle unit follows an enemy only so far, and goes back afterwards."""
    if unit.post == NOWHERE:
        unit.post = unit.position if unit.target else NOWHERE
        return
    away = length(unit.position - unit.post)
    unit.returning |= away > REACTIONS.leash
    if unit.returning:
        unit.target = 0
    if unit.target:
        return
    if away <= REACTIONS.leash_reset or unit.walk == STALLED:
        unit.post, unit.returning = NOWHERE, False
    elif unit.walk != WALKING:
        head_for(world, unit, unit.post, AT_POINT)


@compiled
def _limit_detour(world: World, unit: Unit) -> None:
    """One with an order to go on with gives a chase up at the same distance."""
    if not unit.target or unit.firing or unit.post == NOWHERE:
        unit.post = unit.position if unit.target else NOWHERE
    elif length(unit.position - unit.post) > REACTIONS.leash:
        unit.target, unit.post, unit.scan_at = 0, NOWHERE, world.loop + _PROVOKED_LOOPS


@compiled
def _flee(world: World, unit: Unit) -> None:
    if unit.provoked_at == unit.hurt_at and not unit.returning:
        attacker = world.units[unit.provoker]
        fights = unit.stance == PURSUING and weapon_for(world, unit, attacker) > 0
        # One that it could fight but has not seen yet may show in a moment.
        if not fights or (attacker.exposed_until <= world.loop or attacker.stats.cloaked):
            away = direction(unit.position - attacker.position)
            head_for(world, unit, unit.position + away * REACTIONS.flight, AT_POINT)
            unit.post = NOWHERE
