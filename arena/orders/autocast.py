"""What units do without being told. All but repair is on until a command switches it."""

import math

from ..compiler.functions import compiled
from ..data.arrays import Buff, Kind, Verb
from ..data.rows import AbilityRow
from ..data.rulebook import MENDING
from ..state.orders import add_order, halt, instruct
from ..state.unit import HOLDING, Unit
from ..state.world import World, gap, verb_of
from ..systems.construction import needs_repair
from ..systems.movement import head_for
from ..systems.spell_effects import suits
from ..systems.spells import check_ready, release
from ..systems.targeting import can_target
from ..systems.upkeep import INTERVAL
from ..terrain.geometry import NOWHERE
from .abilities import check_usable

_HEAL, _RESTORE = MENDING["heal"], MENDING["restore"]
_MEND_RANGE, _REPAIR_RANGE = 6.0, 7.0  # in which a patient is looked for
_LEASH = 14  # how far from its carrier an interceptor fights


@compiled
def autocast(world: World) -> None:
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        index, unit.tending = world.rules.kinds[unit.kind].autocast, False
        is_ready = unit.alive and unit.powered and not (unit.work_left or unit.locked)
        if is_ready and unit.kind == Kind.Interceptor:
            _sortie(world, unit)
        elif is_ready and index and not (unit.hidden or unit.stats.silenced):
            _use(world, unit, index)


@compiled
def _use(world: World, unit: Unit, index: int) -> None:
    ability, target = world.rules.abilities[index], world.units[unit.target]
    verb = ability.verb
    if verb in (Verb.heal, Verb.restore):
        _mend(world, unit, ability)
    elif unit.switched != (verb == Verb.repair) or check_ready(world, unit, index):
        return
    elif verb == Verb.sentinelMissile:
        _trip_mine(world, unit, index)
    elif verb in (Verb.swoop, Verb.stasisTrap):
        if victim := _nearest_victim(world, unit, ability):
            place = world.units[victim].position if verb == Verb.swoop else unit.position
            release(world, unit, index, 0, place)
    elif verb == Verb.barrier or (verb in (Verb.charge, Verb.lockOn) and not unit.target):
        return
    elif verb == Verb.repair:
        _find_repairs(world, unit)
    elif check_usable(world, unit, index, False):
        return
    elif verb == Verb.morph:
        if not unit.order and world.players[unit.owner].upgrades[ability.needed_upgrades[0]]:
            add_order(world, unit, index, 0, NOWHERE)
    elif verb == Verb.buildInterceptor:
        release(world, unit, index, 0, NOWHERE)
    elif _is_worth_it(world, unit, ability, target):
        release(world, unit, index, target.slot, NOWHERE)


@compiled
def _is_worth_it(world: World, unit: Unit, ability: AbilityRow, target: Unit) -> bool:
    row, distance = world.rules.kinds[target.kind], gap(unit, target)
    if ability.verb == Verb.charge:
        is_learnt = world.players[unit.owner].upgrades[ability.needed_upgrades[0]]
        return is_learnt and 0.6 < distance <= ability.range and unit.stance != HOLDING
    is_minor = row.is_brood or (row.is_structure and not row.is_armed)
    return distance <= ability.range and not (is_minor or target.buffs[Buff.LockOn])


@compiled
def can_mend(world: World, unit: Unit, verb: int, patient: Unit) -> bool:
    """Whether a healer could do the patient some good."""
    row = world.rules.kinds[patient.kind]
    is_needy = patient.shield < row.shields
    if verb == Verb.heal:
        is_needy = row.is_healable and patient.health < patient.stats.health
    is_there = patient.alive and not (patient.hidden or patient.work_left)
    return is_needy and is_there and patient.owner == unit.owner and patient.slot != unit.slot


@compiled
def _mend(world: World, unit: Unit, ability: AbilityRow) -> None:
    if unit.order and verb_of(world, unit) not in (
        ability.verb,
        Verb.attack,
        Verb.patrol,
        Verb.hold,
    ):
        return
    patient = world.units[world.orders[unit.order].target]
    if not can_mend(world, unit, ability.verb, patient):
        patient = world.units[0 if unit.switched else _nearest_patient(world, unit, ability.verb)]
    if not patient.slot:
        return
    if gap(unit, patient) > ability.range:
        if not unit.order and unit.speed:
            head_for(world, unit, patient.position, ability.range)
        return
    heals = ability.verb == Verb.heal
    rule = _HEAL if heals else _RESTORE
    lack = world.rules.kinds[patient.kind].shields - patient.shield
    lack = patient.stats.health - patient.health if heals else lack
    given = min(rule.amount * INTERVAL, lack, unit.energy * rule.per_energy)
    patient.health += given * heals
    patient.shield += given * (not heals)
    world.players[unit.owner].score.healed[0 if heals else 1] += given
    unit.energy = max(0, unit.energy - given / rule.per_energy)
    unit.tending = given > rule.amount


@compiled
def _nearest_patient(world: World, unit: Unit, verb: int) -> int:
    nearest, least = 0, _MEND_RANGE
    for slot in world.actors[: world.actor_count]:
        patient = world.units[slot]
        row = world.rules.kinds[patient.kind]
        if (
            can_mend(world, unit, verb, patient)
            and (row.is_armed or not row.is_structure)
            and gap(unit, patient) <= least
        ):
            nearest, least = slot, gap(unit, patient)
    return nearest


@compiled
def _find_repairs(world: World, unit: Unit) -> None:
    for slot in world.actors[: 0 if unit.order else world.actor_count]:
        other = world.units[slot]
        if needs_repair(world, unit, other) and gap(unit, other) <= _REPAIR_RANGE:
            instruct(world, unit, Verb.repair, slot)
            return


@compiled
def _nearest_victim(world: World, unit: Unit, ability: AbilityRow) -> int:
    nearest, least, spell = 0, math.inf, world.rules.spells[ability.spell]
    for slot in world.actors[: world.actor_count]:
        other = world.units[slot]
        if other.owner != unit.owner and can_target(other, unit.owner):
            is_passed = world.rules.kinds[other.kind].is_brood
            is_passed |= other.flies and ability.verb != Verb.sentinelMissile
            distance = gap(unit, other)
            if distance <= min(least, ability.range) and suits(spell, unit.owner, other):
                nearest, least = (nearest, least) if is_passed else (slot, distance)
    return nearest


@compiled
def _trip_mine(world: World, unit: Unit, index: int) -> None:
    """It aims for a while first, and begins again if its victim gets away."""
    ability, victim = world.rules.abilities[index], world.units[unit.victim]
    is_held = can_target(victim, unit.owner) and gap(unit, victim) <= ability.range + 0.5
    if not is_held or world.loop > unit.strike_at + INTERVAL:
        unit.victim = _nearest_victim(world, unit, ability)
        unit.strike_at = world.loop + world.rules.spells[ability.spell].channel
    elif world.loop >= unit.strike_at:
        release(world, unit, index, unit.victim, NOWHERE)


@compiled
def _sortie(world: World, unit: Unit) -> None:
    """An interceptor attacks whatever its carrier does, and flies home when that is over."""
    if not unit.parent:
        return
    carrier = world.units[unit.parent]
    target = world.units[carrier.target]
    if (carrier.firing or (target.alive and not unit.hidden)) and gap(carrier, target) <= _LEASH:
        if unit.hidden:
            unit.position, unit.carrier = carrier.position, 0
            unit.hidden, world.sight_is_stale = False, True
        unit.target, unit.commanded = target.slot, True
    elif not unit.hidden:
        unit.target, unit.commanded = 0, False
        if gap(unit, carrier) < 0:
            unit.carrier = carrier.slot
            halt(world, unit)
        else:
            head_for(world, unit, carrier.position, carrier.radius)
