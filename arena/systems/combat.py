"""Attacks: closing in, turning to the target, the wind-up and the cooldown."""

import math

from ..compiler.functions import compiled
from ..data.rows import WeaponRow
from ..state.unit import PURSUING, Unit
from ..state.world import World, chance
from ..terrain.geometry import along, direction, length, turned
from .targeting import list_foes, react
from .weapons import excess, fly_missiles, shoot, weapon_for


@compiled
def fight(world: World) -> None:
    fly_missiles(world)
    list_foes(world)
    count = world.actor_count
    for index in range(count):
        unit = world.units[world.actors[index if world.loop % 2 else count - 1 - index]]
        if unit.alive and (unit.speed or unit.stance or unit.target):
            if not unit.hits_left or world.units[unit.victim].slain or not unit.target:
                react(world, unit)
            was_pursuing = unit.pursuing
            unit.firing = unit.pursuing = False
            _attack(world, unit)
            if unit.pursuing != was_pursuing:
                unit.steer_at = world.loop


@compiled
def _attack(world: World, unit: Unit) -> None:
    target = world.units[unit.target]
    index = weapon_for(world, unit, target) if target.alive and not target.hidden else 0
    is_able = unit.powered and not (unit.work_left or unit.locked or unit.stats.disarmed)
    weapon = world.rules.weapons[index]
    beyond = excess(unit, weapon, target) if index and is_able else math.inf
    if unit.hits_left and (unit.target != unit.victim or beyond > weapon.slop):
        unit.hits_left = 0  # before the first hit, this costs no cooldown
    unit.firing, is_rested = beyond <= 0, not unit.hits_left and unit.ready_at <= world.loop
    if beyond == math.inf:
        unit.scan_at = min(unit.scan_at, world.loop + 1) if unit.target else unit.scan_at
    elif beyond > 0:
        unit.pursuing = unit.speed > 0 and (unit.commanded or unit.stance == PURSUING)
        unit.attack_reach = length(target.position - unit.position) - beyond
    elif _take_aim(world, unit, weapon, target) and is_rested:
        # Steady fire carries over the fraction of a loop, which keeps the rate exact.
        start = unit.ready_at if unit.ready_at > world.loop - 1 else float(world.loop)
        unit.victim, unit.hits_left = target.slot, weapon.attacks
        unit.strike_at = start + weapon.wind_up / unit.stats.fire_rate
    while unit.hits_left and unit.strike_at <= world.loop:
        _strike(world, unit, index, target)


@compiled
def _take_aim(world: World, unit: Unit, weapon: WeaponRow, target: Unit) -> bool:
    wanted = direction(target.position - unit.position)
    if weapon.turret:
        unit.aim = turned(unit.aim, wanted, weapon.turret)
        return along(unit.aim, wanted) >= weapon.arc - 1e-9
    if along(unit.heading, wanted) < weapon.arc:
        unit.heading = turned(unit.heading, wanted, world.rules.kinds[unit.kind].standing_turning)
    return along(unit.heading, wanted) >= weapon.arc - 1e-9


@compiled
def _strike(world: World, unit: Unit, index: int, target: Unit) -> None:
    weapon, rate = world.rules.weapons[index], unit.stats.fire_rate
    if unit.hits_left == weapon.attacks:
        least, most = weapon.random_delay[0], weapon.random_delay[1]
        delay = least + (most - least) * chance(world)
        unit.ready_at = unit.strike_at + (weapon.period - weapon.wind_up) / rate + delay
        if not weapon.on_the_move:
            unit.swing_until = min(unit.ready_at, unit.strike_at + weapon.backswing / rate)
    unit.hits_left -= 1
    unit.strike_at += weapon.spacing / rate
    shoot(world, unit, index, target)
