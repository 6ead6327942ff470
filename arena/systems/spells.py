"""Casting spells: getting into range, channelling, paying, and the spell's course."""

from ..compiler.functions import compiled
from ..data.arrays import Verb
from ..data.rows import UNIT, Spell
from ..state.life import remove, spawn, teleport
from ..state.orders import DONE
from ..state.player import Result, check_funds, pay
from ..state.stats import add_buff
from ..state.unit import STANDING, Order, Unit
from ..state.vision import sees
from ..state.world import Cast, World, gap
from ..terrain.geometry import NOWHERE, length, limited
from .movement import ATTENTION, head_for
from .sites import check_site
from .special_spells import armed_silo, begin_special, end_special, land_special
from .spell_effects import pulse, suits

_CHANNELLING, _SUSTAINING = 1, 2


@compiled
def check_ready(world: World, unit: Unit, index: int) -> int:
    """Refuse what the unit lacks the energy or the rest for."""
    ability = world.rules.abilities[index]
    if unit.timers[ability.timer] > world.loop and not world.players[unit.owner].cheats.cooldown:
        return Result.Cooldown
    if ability.verb == Verb.nuke and not armed_silo(world, unit.owner):
        return Result.NotEnoughCharges
    return Result.NotEnoughEnergy if unit.energy < ability.energy else 0


@compiled
def cast_spell(world: World, unit: Unit, order: Order) -> int:
    """Walk into range, channel, and let the spell go."""
    spell = world.rules.spells[world.rules.abilities[order.ability].spell]
    target = world.units[order.target]
    if order.phase == _SUSTAINING:
        return 1 if unit.casting else DONE
    if order.target and (target.hidden or not sees(target, unit.owner)):
        return -Result.MustTargetVisibleUnit
    if not order.phase:
        if wait := _approach(world, unit, order, target) or -check_ready(
            world, unit, order.ability
        ):
            return wait
        order.phase, order.since = _CHANNELLING, world.loop
    if spell.fragile and unit.hurt_at >= order.since:
        return DONE
    if world.loop < order.since + spell.channel:
        return 1
    is_for_unit = world.rules.abilities[order.ability].target == UNIT
    if is_for_unit and not suits(spell, unit.owner, target):  # it may have changed meanwhile
        return -Result.CantTargetThatUnit
    order.phase = _SUSTAINING
    return -release(world, unit, order.ability, order.target, order.point) or int(spell.sustained)


@compiled
def _approach(world: World, unit: Unit, order: Order, target: Unit) -> int:
    there = target.position if order.target else order.point
    reach = world.rules.abilities[order.ability].range + unit.radius + target.radius
    if there == NOWHERE or length(there - unit.position) <= reach + 0.3:
        unit.walk = STANDING
        return DONE
    if not unit.speed:
        return -Result.TargetIsOutOfRange
    head_for(world, unit, there, reach)
    return ATTENTION


@compiled
def release(world: World, unit: Unit, index: int, target: int, point: complex) -> int:
    """Pay for a spell and cast it, from where the unit stands."""
    ability, player = world.rules.abilities[index], world.players[unit.owner]
    spell = world.rules.spells[ability.spell]
    there = world.units[target or unit.slot].position if point == NOWHERE else point
    if refusal := check_ready(world, unit, index) or check_funds(player, spell.minerals, 0):
        return refusal
    if unit.stats.silenced:
        return Result.Error
    if world.rules.kinds[ability.product].is_landed and (
        refusal := check_site(world, unit.owner, ability.product, there, False)
    ):
        return refusal
    pay(player, spell.minerals, 0)
    unit.energy -= ability.energy
    unit.health -= spell.health_cost
    if spell.cooldown:
        unit.timers[ability.timer] = world.loop + spell.cooldown
    world.serial += 1
    world.cast_count += 1
    cast = world.casts[world.cast_count - 1]
    cast.number, cast.ability, cast.caster, cast.owner = world.serial, index, unit.slot, unit.owner
    cast.target, cast.centre, cast.product, cast.pulses = target, there, 0, 0
    cast.due, cast.has_begun = world.loop + spell.delay, False
    _begin(world, spell, cast, unit)
    return 0


@compiled
def _begin(world: World, spell: Spell, cast: Cast, caster: Unit) -> None:
    if begin_special(world, spell, cast):
        cast.due = 0
        return
    if spell.sustained:
        caster.casting = cast.number
    if spell.caster_buff:
        add_buff(world, caster, spell.caster_buff)
    if spell.leap:
        teleport(
            world, caster, caster.position + limited(cast.centre - caster.position, spell.leap)
        )
    if spell.marker:
        cast.product = spawn(world, spell.marker, cast.owner, cast.centre, 0)
    world.sight_is_stale |= spell.sight > 0
    _go_on(world, cast)


@compiled
def advance_spells(world: World) -> None:
    for cast in world.casts[: world.cast_count]:
        if cast.due:
            _go_on(world, cast)
    kept = 0
    for cast in world.casts[: world.cast_count]:
        world.casts[kept] = cast
        kept += cast.due > 0
    world.cast_count = kept


@compiled
def _go_on(world: World, cast: Cast) -> None:
    ability, caster = world.rules.abilities[cast.ability], world.units[cast.caster]
    spell = world.rules.spells[ability.spell]
    if not _is_broken(world, spell, cast, caster):
        if cast.due <= world.loop and cast.pulses < spell.pulses:
            if not land_special(world, spell, cast):
                pulse(world, spell, cast)
            if cast.due <= world.loop:  # a special spell may have put itself off
                cast.due, cast.pulses = world.loop + spell.period, cast.pulses + 1
        if cast.due > world.loop:
            return
    cast.due = 0
    end_special(world, cast)
    remove(world, world.units[cast.product])
    if caster.casting == cast.number:
        caster.casting = 0
    if spell.rest:
        caster.timers[ability.timer] = world.loop + spell.rest


@compiled
def _is_broken(world: World, spell: Spell, cast: Cast, caster: Unit) -> bool:
    target = world.units[cast.target]
    if spell.sustained and (caster.casting != cast.number or caster.stats.silenced):
        return True
    if spell.leash:
        in_sight = sees(target, cast.owner) and not (target.hidden or target.invulnerable)
        return not (in_sight and caster.alive and gap(caster, target) <= spell.leash)
    return spell.follows and not cast.target and not caster.alive
