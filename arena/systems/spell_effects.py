"""What a row of spells.toml does to those it reaches."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from ..data.arrays import ENERGY, SHIELDS
from ..data.rulebook import BUFFS, Spell, labels
from ..state.state import Effect, State
from ..state.units import Order, Task, Units
from .weapons import exposed, hurt


def suits(units: Units, spell: Spell, caster: int, slot: int) -> bool:
    words, is_own = labels(units.type(slot)), units.owner[slot] == units.owner[caster]
    return (
        spell.side in ("any", "own" if is_own else "enemy")
        and "invulnerable" not in words
        and words.isdisjoint(spell.never)
        and not (spell.one_of and words.isdisjoint(spell.one_of))
    )


@contextmanager
def shown(state: State, slot: int, spell: Spell, there: complex) -> Iterator[Effect]:
    effect = Effect(spell.effect, state.units.owner.item(slot), there, spell.radius)
    state.effects += [effect] if spell.effect else []
    marker = spell.marker and state.spawn(spell.marker, effect.owner, there)
    yield effect
    state.effects = [other for other in state.effects if other is not effect]
    if marker:
        state.remove(marker)


def pulse(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    units = state.units
    bearer = slot if spell.on_caster else order.target or slot
    if spell.leap:
        way = there - units.at(slot)
        landing = units.at(slot) + way * spell.leap / max(abs(way), spell.leap)
        state.teleport(slot, landing)
    with shown(state, slot, spell, there) as effect:
        if spell.delay:
            yield spell.delay
        for count in range(spell.pulses):
            if spell.leash and not _is_leashed(state, slot, bearer, spell.leash):
                break
            if spell.surge and count == spell.surge[0]:
                spell = replace(spell, damage=spell.damage * spell.surge[1])
            if spell.caster_buff:
                state.add_buff(slot, spell.caster_buff)
            units.energy[slot] += spell.caster_energy
            if spell.follows and bearer == slot and not units.alive[slot]:
                break
            if spell.follows or (order.target and not spell.marker):
                effect.centre = units.at(bearer)
            victims = in_area(units, slot, spell, effect.centre) if spell.radius else [bearer]
            for victim in victims:
                if units.alive[victim] and (victim == slot or not units.hidden[victim]):
                    affect(state, slot, spell, victim, effect.centre, victim == order.target)
            if spell.period:
                yield spell.period
    if spell.rest:
        units.cooldowns[slot, order.ability.atom] = state.loop + spell.rest


def _is_leashed(state: State, slot: int, target: int, length: float) -> bool:
    units = state.units
    in_sight = state.visions[state.owner(slot).id].sees(target) and not units.hidden[target]
    return in_sight and units.alive[slot] and units.gap(slot, target) <= length


def in_area(units: Units, slot: int, spell: Spell, centre: complex) -> list[int]:
    near = exposed(units)
    near = near[abs(units.position[near] - centre) <= spell.radius + units.radius[near]]
    return [other for other in near.tolist() if suits(units, spell, slot, other)]


def affect(
    state: State, slot: int, spell: Spell, victim: int, centre: complex, is_target: bool = False
) -> None:
    units, kind = state.units, state.units.kind[victim]
    if spell.buff == "PsiStorm" and units.buffs.get(victim, {}).get(spell.buff, 0) > (
        state.loop + BUFFS[spell.buff].loops - spell.period
    ):
        return  # storms do not stack
    words = labels(units.type(victim))
    damage = (
        spell.damage + spell.direct * is_target + spell.damage_per_energy * units.energy[victim]
    )
    damage += sum(
        extra for name, extra in spell.boost.items() if name in state.owner(slot).upgrades
    )
    if damage := damage + sum(extra for word, extra in spell.bonus.items() if word in words):
        hurt(state, victim, damage, units.owner.item(slot))
    for pool, change, most in (
        (units.health, spell.health, units.health_max[victim]),
        (units.shield, spell.shield, SHIELDS[kind]),
        (units.energy, spell.energy, ENERGY[kind]),
    ):
        if change:
            pool[victim] = np.clip(pool[victim] + change, 0, most)
    if spell.buff:
        state.add_buff(victim, spell.buff)
    if spell.ends in units.buffs.get(victim, ()):
        state.end_buff(victim, spell.ends)
    if spell.knockback and units.speed[victim] and words.isdisjoint(("massive", "building")):
        here = units.at(victim)
        thrown = state.map.inside(here + spell.knockback * np.exp(1j * np.angle(here - centre)))
        if state.ground.is_clear(here, thrown):
            units.position[victim] = thrown
