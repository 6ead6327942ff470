"""What a unit does about enemies unasked: choosing a target, fleeing, and going back."""

import math

from ..compiler.functions import compiled
from ..data.arrays import Buff
from ..data.rulebook import REACTIONS
from ..state.ground import ground_of, renew_ground
from ..state.unit import IGNORING, PURSUING, STALLED, WALKING, Unit
from ..state.vision import sees
from ..state.world import World, gap
from ..terrain.geometry import NOWHERE, along, direction, length
from .damage import is_exposed
from .movement import AT_POINT, head_for
from .routes import can_approach
from .weapons import excess, weapon_for

_SCAN_INTERVAL, _RESCAN_INTERVAL = 2, 8  # loops, without a target and with one
_PROVOKED_LOOPS = 48
_FURTHEST = 20.0  # that any unit looks, between centres
_THREAT = 100  # outranks any priority


@compiled
def list_foes(world: World) -> None:
    """For each player, the enemies that its units may choose."""
    foes, counts = world.scratch.foes, world.scratch.foe_counts
    counts[1] = counts[2] = 0
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        player = 3 - unit.owner
        if can_target(unit, player) and not world.rules.kinds[unit.kind].is_disguise:
            foes[player, counts[player]] = slot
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
    if not unit.order and unit.speed and not (unit.hidden or unit.parent):
        _keep_post(world, unit)
        if not unit.target and world.loop - unit.hurt_at <= _SCAN_INTERVAL:
            _flee(world, unit)


@compiled
def _choose(world: World, unit: Unit) -> int:
    """Threats first, then the higher priority, the present target if in range, and the nearest.

    One that has found no way to its target takes the nearest that it can walk straight to.
    """
    pursues, is_thwarted = unit.stance == PURSUING and unit.speed > 0, unit.thwarted_until > world.loop
    present = unit.target or unit.victim * (unit.hits_left > 0)
    provoker = unit.provoker * (world.loop - unit.provoked_at <= _PROVOKED_LOOPS)
    best, least = 0, math.inf
    for slot in world.scratch.foes[unit.owner, : world.scratch.foe_counts[unit.owner]]:
        foe = world.units[slot]
        way = foe.position - unit.position
        if along(way, way) > _FURTHEST**2 or not (index := weapon_for(world, unit, foe)):
            continue
        weapon, row = world.rules.weapons[index], world.rules.kinds[foe.kind]
        beyond = excess(unit, weapon, foe)
        is_noticed = slot in (present, provoker) or gap(unit, foe) <= weapon.scan + unit.stats.range
        if foe.slain or (beyond > 0 and not (pursues and is_noticed and beyond < math.inf)):
            continue
        if weapon.suicide and row.is_structure and not unit.buffs[Buff.BuildingAttack]:
            continue
        cost = -50.0 if beyond <= 0 and slot == present else beyond
        if not is_thwarted:
            is_threat = row.is_threat or weapon_for(world, foe, unit) > 0
            cost -= 100 * (row.priority + _THREAT * (is_threat and not foe.work_left))
        if cost < least and not (is_thwarted and beyond > 0 and _is_cut_off(world, unit, foe, beyond)):
            best, least = slot, cost
    return best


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
def _flee(world: World, unit: Unit) -> None:
    if unit.provoked_at == unit.hurt_at and not unit.returning:
        attacker = world.units[unit.provoker]
        fights = unit.stance == PURSUING and weapon_for(world, unit, attacker) > 0
        # One that it could fight but has not seen yet may show in a moment.
        if not fights or (attacker.exposed_until <= world.loop or attacker.stats.cloaked):
            away = direction(unit.position - attacker.position)
            head_for(world, unit, unit.position + away * REACTIONS.flight, AT_POINT)
            unit.post = NOWHERE
