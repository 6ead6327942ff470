"""Upgrades and buffs, and the figures that they give a unit."""

from ..compiler.functions import compiled
from ..data.arrays import Kind
from ..data.rows import NO_LAYER, UPGRADE_CATEGORY, Modifier
from ..data.rulebook import RECOVERY
from .unit import NEVER, Unit
from .world import World

_BUNKER_RANGE = 1


@compiled
def refit(world: World, unit: Unit) -> None:
    """Work out a unit's stats again after a change of kind, upgrades or buffs."""
    row, stats, health = world.rules.kinds[unit.kind], unit.stats, unit.stats.health
    unit.stats = world.units[0].stats
    stats.speed, stats.health, stats.armor = row.speed, row.health, row.armor
    stats.regeneration, stats.energy = row.regeneration, RECOVERY.energy
    stats.provides, stats.creep, stats.capacity = row.provides, row.creep, row.capacity
    stats.fire_rate = stats.pace = stats.agility = stats.exposure = 1
    stats.cloaked = row.is_burrowed or (row.cloaked and not unit.work_left)
    stats.disarmed, stats.creep_speed = row.holstered, row.creep_speed
    unit.radius, unit.layer = row.radius, row.layer
    unit.flies, unit.invulnerable = row.flies, row.is_invulnerable
    factor = 1.0
    for index, upgrade in enumerate(world.rules.upgrades):
        if world.players[unit.maker].upgrades[index] and upgrade.units[unit.kind]:
            factor *= _modify(unit, upgrade, row.speed > 0)
            stats.bonus_upgrade = index if upgrade.adds_damage else stats.bonus_upgrade
    disarmed = False
    for index, buff in enumerate(world.rules.buffs):
        if unit.buffs[index]:
            factor *= _modify(unit, buff, row.speed > 0)
            stats.bonus_buff = index if buff.adds_damage else stats.bonus_buff
            disarmed |= buff.disarms
    stats.speed *= factor
    stats.disarmed |= disarmed or stats.stunned
    stats.silenced |= stats.stunned
    stats.cloaked &= not stats.uncloaked
    if stats.illusory:
        stats.capacity = 0
    if (carrier := world.units[unit.carrier]).kind == Kind.Bunker:
        stats.range += _BUNKER_RANGE + carrier.radius - unit.radius
    unit.health += stats.health - health
    renew_speed(world, unit)


@compiled
def _modify(unit: Unit, modifier: Modifier, is_mobile: bool) -> float:
    """Gives the factor of speed, which comes after all that is added to it."""
    stats = unit.stats
    stats.speed += modifier.added_speed if is_mobile else modifier.tunnels
    stats.creep_speed *= modifier.creep_speed
    stats.fire_rate *= modifier.fire_rate
    stats.pace *= modifier.pace
    stats.agility *= modifier.agility
    stats.exposure *= modifier.exposure
    stats.health += modifier.health
    stats.regeneration += modifier.regeneration
    stats.energy += modifier.energy
    stats.attack_level += modifier.attack_level
    stats.armor_level += modifier.armor_level
    stats.shield_level += modifier.shield_level
    stats.armor += modifier.armor + modifier.armor_level
    stats.cover += modifier.cover
    stats.range += modifier.range
    stats.zone_range += modifier.zone_range
    stats.provides += modifier.provides
    stats.creep += modifier.creep
    stats.capacity += int(modifier.capacity[unit.kind])
    stats.inflicts = max(stats.inflicts, modifier.inflicts)
    stats.cloaked |= modifier.cloaks
    stats.uncloaked |= modifier.uncloaks
    stats.stunned |= modifier.stuns
    stats.revealed |= modifier.reveals
    stats.illusory |= modifier.illusory
    stats.silenced |= modifier.silences
    stats.blinded |= modifier.blinds
    stats.disarmed &= not modifier.arms
    unit.invulnerable |= modifier.shelters
    if modifier.lifts:
        unit.flies, unit.layer = True, NO_LAYER
    return modifier.speed


@compiled
def renew_speed(world: World, unit: Unit) -> None:
    unit.speed = unit.stats.speed
    if world.creep[int(unit.position.imag), int(unit.position.real)]:
        unit.speed *= unit.stats.creep_speed


@compiled
def grant(world: World, player: int, upgrade: int, minerals: int, gas: int) -> None:
    world.players[player].upgrades[upgrade] = True
    for resource, value in enumerate((minerals, gas)):
        world.players[player].score.made[resource, UPGRADE_CATEGORY] += value
    for slot in world.actors[: world.actor_count]:
        if world.units[slot].maker == player:
            refit(world, world.units[slot])


@compiled
def add_buff(world: World, unit: Unit, index: int) -> None:
    buff, is_new = world.rules.buffs[index], not unit.buffs[index]
    unit.buffs[index] = world.loop + buff.loops if buff.loops else NEVER
    unit.barrier += buff.barrier
    if is_new:
        unit.buff_count += 1
        _rebuff(world, unit, buff)


@compiled
def end_buff(world: World, unit: Unit, index: int) -> None:
    if unit.buffs[index]:
        unit.buffs[index] = 0
        unit.buff_count -= 1
        if world.rules.buffs[index].barrier:
            unit.barrier = 0
        _rebuff(world, unit, world.rules.buffs[index])


@compiled
def _rebuff(world: World, unit: Unit, buff: Modifier) -> None:
    refit(world, unit)
    world.sight_is_stale |= buff.cloaks or buff.uncloaks
    world.census_is_stale |= buff.illusory or buff.provides > 0
