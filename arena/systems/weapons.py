"""Shots: missiles in flight, hits and splash."""

import math

from ..compiler.functions import compiled
from ..data.arrays import Kind
from ..data.rows import WeaponRow
from ..state.life import spawn
from ..state.stats import add_buff
from ..state.unit import NEUTRAL, Unit
from ..state.world import World, gap
from ..terrain.geometry import along, direction, length
from .damage import hurt, is_exposed, slay

MELEE = 1  # the longest range that counts as melee
_BLINDED_RANGE = 0.1
_BOUNCE_RANGE = 3
_BUILDING_DAMAGE_PER_LEVEL = 5


@compiled
def weapon_for(world: World, unit: Unit, target: Unit) -> int:
    """0 if it has none that can hit the target."""
    row = world.rules.kinds[unit.kind]
    if target.invulnerable:
        return 0
    if target.flies:
        return row.air_weapon
    if not world.rules.kinds[target.kind].is_tall:
        return row.ground_weapon
    # Either can hit a colossus, and the one with the heavier volley does.
    ground, air = world.rules.weapons[row.ground_weapon], world.rules.weapons[row.air_weapon]
    is_heavier = _volley(air, target) > _volley(ground, target)
    return row.air_weapon if is_heavier or not row.ground_weapon else row.ground_weapon


@compiled
def _volley(weapon: WeaponRow, target: Unit) -> float:
    return (weapon.damage + weapon.bonus[target.kind]) * weapon.attacks


@compiled
def excess(unit: Unit, weapon: WeaponRow, target: Unit) -> float:
    """By how much a target is too far to hit; infinite if coming nearer would not help."""
    distance = gap(unit, target)
    if weapon.zone:
        return 0.0 if length(target.position - unit.zone) <= weapon.zone else math.inf
    if weapon.minimum_range and distance < weapon.minimum_range:
        return math.inf
    return distance - (_BLINDED_RANGE if unit.stats.blinded else weapon.range + unit.stats.range)


@compiled
def shoot(world: World, unit: Unit, index: int, target: Unit) -> None:
    """One hit of a volley."""
    weapon = world.rules.weapons[index]
    if weapon.suicide:
        slay(world, unit, NEUTRAL)
    elif not weapon.missile:
        _land(world, unit, weapon, target)
    elif world.missile_count < len(world.missiles):
        missile = world.missiles[world.missile_count]
        missile.shooter, missile.target, missile.weapon = unit.slot, target.slot, index
        missile.position = unit.position + direction(target.position - unit.position) * unit.radius
        world.missile_count += 1


@compiled
def fly_missiles(world: World) -> None:
    """They follow their targets, and are lost with one that dies, hides or teleports."""
    kept = 0
    for missile in world.missiles[: world.missile_count]:
        weapon, target = world.rules.weapons[missile.weapon], world.units[missile.target]
        way = target.position - missile.position
        if not is_exposed(target):
            continue
        if length(way) <= weapon.missile + target.radius:
            _land(world, world.units[missile.shooter], weapon, target)
        else:
            missile.position += direction(way) * weapon.missile
            world.missiles[kept] = missile
            kept += 1
    world.missile_count = kept


@compiled
def detonate(world: World, unit: Unit, weapon: WeaponRow) -> None:
    for slot in world.listed[: world.listed_count]:
        victim = world.units[slot]
        is_near = length(victim.position - unit.position) - victim.radius <= weapon.rings[0].radius
        if is_near and is_exposed(victim) and not victim.flies and victim.owner != unit.owner:
            if world.rules.kinds[victim.kind].is_structure:
                more = _BUILDING_DAMAGE_PER_LEVEL * unit.stats.attack_level
                hurt(world, victim, unit, weapon.against_buildings + more, 0, False)
            else:
                _strike(world, unit, weapon, victim, 1)


@compiled
def _land(world: World, unit: Unit, weapon: WeaponRow, target: Unit) -> None:
    if unit.stats.illusory or not weapon.damage:
        return
    _strike(world, unit, weapon, target, 1)
    if weapon.bounces[0]:
        _bounce(world, unit, weapon, target)
    elif weapon.rings[0].radius or weapon.line or weapon.sweep:
        _splash(world, unit, weapon, target)
    row = world.rules.kinds[target.kind]
    if unit.stats.inflicts and not (row.is_structure or row.is_massive):
        add_buff(world, target, unit.stats.inflicts)
    if weapon.summons:
        spawn(world, weapon.summons, unit.owner, target.position, 0)


@compiled
def _strike(world: World, unit: Unit, weapon: WeaponRow, victim: Unit, share: float) -> None:
    stats, bonus = unit.stats, weapon.bonus[victim.kind]
    step = weapon.per_level[0] + weapon.per_level[1] * (bonus > 0)
    damage = weapon.damage + bonus + stats.attack_level * step
    damage += world.rules.upgrades[stats.bonus_upgrade].bonus[victim.kind]
    damage += world.rules.buffs[stats.bonus_buff].bonus[victim.kind]
    damage *= share * (victim.stats.exposure if unit.flies else 1.0)
    if weapon.range > MELEE and not weapon.ignores_armor:
        damage -= victim.stats.cover
    hurt(world, victim, unit, damage, weapon.against_shields, not weapon.ignores_armor)


@compiled
def _splash(world: World, unit: Unit, weapon: WeaponRow, target: Unit) -> None:
    row, way = world.rules.kinds[unit.kind], direction(target.position - unit.position)
    for slot in world.actors[: world.actor_count]:
        victim = world.units[slot]
        if (
            (weapon.friendly_fire or victim.owner == target.owner)
            and (victim.flies == target.flies or row.air_weapon == row.ground_weapon)
            and slot not in (unit.slot, target.slot)
            and is_exposed(victim)
            and (share := _share(unit, weapon, target, way, victim))
        ):
            _strike(world, unit, weapon, victim, share)


@compiled
def _share(unit: Unit, weapon: WeaponRow, target: Unit, way: complex, victim: Unit) -> float:
    if weapon.line or weapon.sweep:
        start, span = unit.position, weapon.line + unit.stats.range
        if weapon.sweep:
            way, span = way * 1j, weapon.sweep
            start = target.position - way * span * 0.5
        nearest = start + way * min(max(along(victim.position - start, way), 0), span)
        return 1.0 if length(victim.position - nearest) <= victim.radius + weapon.width / 2 else 0.0
    centre = target.position
    if weapon.arc_of_splash > -1:
        is_own = unit.kind == Kind.HellionTank
        centre = unit.position + way * unit.radius if is_own else centre - way * target.radius
        if (
            along(direction(victim.position + way * victim.radius - centre), way)
            < weapon.arc_of_splash
        ):
            return 0.0
    for ring in weapon.rings:
        if length(victim.position - centre) - victim.radius <= ring.radius:
            return ring.share
    return 0.0


@compiled
def _bounce(world: World, unit: Unit, weapon: WeaponRow, target: Unit) -> None:
    last = target
    for share in weapon.bounces:
        chosen, least = 0, float(_BOUNCE_RANGE)
        for slot in world.actors[: world.actor_count]:
            victim = world.units[slot]
            distance = length(victim.position - last.position)
            is_new = victim.owner == target.owner and slot not in (target.slot, last.slot)
            if is_new and distance <= least and is_exposed(victim):
                chosen, least = slot, distance
        if not chosen:
            return
        last = world.units[chosen]
        _strike(world, unit, weapon, last, share)
