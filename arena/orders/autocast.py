"""What units do without being told, as the game's default autocast settings have it."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ...ontology.model import Ability
from ..data.arrays import FLIES, SHIELDS, cast_range, having, verbs
from ..data.rulebook import MENDING, SPELLS, TREE
from ..state.player import Refused
from ..state.state import State
from ..state.units import Order, Stance, Task
from ..systems import spells
from ..systems.movement import head_for
from ..systems.upkeep import INTERVAL
from .abilities import check_usable

_MISSILE = Ability("WidowMineAttack/0", "sentinelMissile", "unit")
_CALL_FOR_HELP = 8  # how far an idle healer goes
_LEASH = 14  # how far from its carrier an interceptor fights


def advance(state: State) -> None:
    units = state.units
    units.tending[:] = False
    casters = (units.having(_CASTS) & (units.work_left == 0) & units.powered).nonzero()[0]
    for slot in casters.tolist():
        if units.alive[slot] and not units.locked[slot] and not units.stats[slot].silenced:
            with suppress(Refused):
                _HABITS[units.type(slot).name](state, slot)


def can_mend(state: State, slot: int, verb: str) -> np.ndarray:
    """A mask of those whom a healer could do some good."""
    units, rule = state.units, MENDING[verb]
    most = units.health_max if rule.pool == "health" else SHIELDS[units.kind]
    needy = units.finished(units.owner[slot]) & ~units.hidden & (getattr(units, rule.pool) < most)
    if rule.trait:
        needy &= (having(rule.trait) & ~FLIES & ~having("building"))[units.kind]
    needy[slot] = False
    return needy


def _mend(state: State, slot: int) -> None:
    units = state.units
    ability = next(a for verb, a in verbs(units.type(slot)).items() if verb in MENDING)
    order = units.orders[slot][0] if units.orders[slot] else None
    if order and order.ability.atom not in (ability.atom, "attack", "patrol", "hold"):
        return
    needy, rule = can_mend(state, slot, ability.atom), MENDING[ability.atom]
    patient = order.target if order and needy[order.target] else 0
    if not (patient := patient or units.nearest(needy, units.at(slot), _CALL_FOR_HELP)):
        return
    if units.gap(slot, patient) > cast_range(ability):
        if not order:
            head_for(state, slot, units.at(patient), cast_range(ability))
        return
    pool = getattr(units, rule.pool)
    most = units.health_max[patient] if rule.pool == "health" else SHIELDS[units.kind[patient]]
    given = min(rule.amount * INTERVAL, most - pool[patient], units.energy[slot] * rule.per_energy)
    pool[patient] += given
    units.energy[slot] -= given / rule.per_energy
    units.tending[slot] = given > rule.amount


def _charge(state: State, slot: int) -> None:
    units, target = state.units, state.units.target.item(slot)
    if target and "Charge" in state.owner(slot).upgrades and not units.hidden[slot]:
        gap = units.gap(slot, target)
        if 0.5 < gap <= SPELLS["charge"].range and units.stance[slot] != Stance.HOLD:
            spells.release(state, slot, Order(TREE.abilities["Charge/0"], target))


def _lock_on(state: State, slot: int) -> None:
    units, target = state.units, state.units.target.item(slot)
    ability = TREE.abilities["LockOn/0"]
    is_worth_it = target and not having("building", "larva", "egg")[units.kind[target]]
    if is_worth_it and units.gap(slot, target) <= cast_range(ability) and not units.hidden[slot]:
        spells.release(state, slot, Order(ability, target))


def _enemy_within(state: State, slot: int, reach: float, kinds: np.ndarray) -> int:
    units, player = state.units, state.owner(slot)
    foes = units.having(kinds) & (units.owner == player.enemy) & ~units.hidden
    seen = state.visions[player.id].seen
    foes[: len(seen)] &= seen
    foes[len(seen) :] = False
    return units.nearest(foes, units.at(slot), reach + units.radius.item(slot) + 0.5)


def _trip_mine(state: State, slot: int) -> None:
    spell = SPELLS[_MISSILE.atom]
    spells.check_ready(state, slot, _MISSILE)
    if target := _enemy_within(state, slot, spell.range, _TRIPS_MINES):
        state.units.cooldowns[slot, _MISSILE.atom] = state.loop + spell.channel
        state.run(_take_aim(state, slot, target))


def _take_aim(state: State, slot: int, target: int) -> Task:
    units, spell, kind = state.units, SPELLS[_MISSILE.atom], state.units.kind[slot]
    yield spell.channel
    armed = units.alive[slot] and units.kind[slot] == kind
    if armed and units.alive[target] and units.gap(slot, target) <= spell.range + 0.5:
        with suppress(Refused):
            spells.release(state, slot, Order(_MISSILE, target))


def _swoop(state: State, slot: int) -> None:
    ability = verbs(state.units.type(slot))["swoop"]
    if target := _enemy_within(state, slot, cast_range(ability), ~FLIES & ~having("invulnerable")):
        spells.release(state, slot, Order(ability, point=state.units.at(target)))


def _open_warp_gate(state: State, slot: int) -> None:
    units, ability = state.units, TREE.abilities["UpgradeToWarpGate/0"]
    researched = state.owner(slot).upgrades.issuperset(ability.needs)
    if researched and not units.orders[slot] and not units.keeps_form[slot]:
        state.add_order(slot, Order(ability))


def _fill_hangar(state: State, slot: int) -> None:
    ability = verbs(state.units.type(slot))["buildInterceptor"]
    check_usable(state, slot, ability)
    spells.release(state, slot, Order(ability))


def _sortie(state: State, slot: int) -> None:
    """An interceptor attacks whatever its carrier does, and flies home when that is over."""
    units = state.units
    if not (carrier := units.parent.item(slot)):
        return
    target = units.target.item(carrier)
    engaged = units.firing[carrier] or (target and not units.hidden[slot])
    if engaged and units.gap(carrier, target) <= _LEASH:
        if units.hidden[slot]:
            units.position[slot], units.carrier[slot] = units.position[carrier], 0
            units.hidden[slot], state.vision_is_stale = False, True
        units.target[slot] = target
        head_for(state, slot, units.at(target), units.radius.item(target))
    elif not units.hidden[slot]:
        units.target[slot] = 0
        if units.gap(slot, carrier) < 0:
            units.carrier[slot] = carrier
            units.halt(slot)
        else:
            head_for(state, slot, units.at(carrier), units.radius.item(carrier))


_HABITS: dict[str, Callable[[State, int], None]] = {
    "Carrier": _fill_hangar,
    "Cyclone": _lock_on,
    "Gateway": _open_warp_gate,
    "Interceptor": _sortie,
    "LocustMPFlying": _swoop,
    "Medivac": _mend,
    "ShieldBattery": _mend,
    "WidowMineBurrowed": _trip_mine,
    "Zealot": _charge,
}
_CASTS = having(*_HABITS)
_TRIPS_MINES = ~having("building", "invulnerable", "larva", "egg")
