"""Shots, splash and damage. Tables are indexed by the attacker's kind and the target's."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ...ontology.model import LOOPS_PER_NORMAL_SECOND, Weapon
from ..data.arrays import FLIES, IS_INVULNERABLE, IS_STRUCTURE, KINDS, TYPES, by_kind, having
from ..data.rulebook import WEAPON_RULES, WeaponRule
from ..data.stats import Stats
from ..state.state import State
from ..state.units import NEUTRAL, Units
from .transport import evacuate

MELEE = 1  # the longest range that counts as melee
_LEAST_DAMAGE = 0.5
_LINE_WIDTH = 0.25  # to either side
_BOUNCE_RANGE = 3
_GOD_MODE = 10

RULES = [WEAPON_RULES.get(unit.name, WeaponRule()) for unit in TYPES]
_REACHES = {"ground": ~FLIES, "air": having("flies", "tall"), "any": FLIES | ~FLIES}


def _by_matchup(figure: Callable[[Weapon], float], unarmed: float) -> np.ndarray:
    table = np.full((len(TYPES), len(TYPES)), unarmed)
    for row, unit in zip(table, TYPES, strict=True):
        for weapon in unit.weapons:
            row[_REACHES[weapon.targets] & ~IS_INVULNERABLE] = figure(weapon)
    return table


RANGE = _by_matchup(lambda weapon: weapon.range, unarmed=-np.inf)
MINIMUM_RANGE = by_kind(lambda unit: WEAPON_RULES.get(unit.name, WeaponRule()).minimum_range)
ZONE = by_kind(lambda unit: WEAPON_RULES.get(unit.name, WeaponRule()).zone)


class Volley(NamedTuple):
    damage: float  # of one hit, before armour
    hits: int
    cooldown: float  # loops
    is_ranged: bool


@cache
def volley(kind: int, stats: Stats, target_kind: int) -> Volley:
    rule, traits = RULES[kind], TYPES[target_kind].traits
    weapons = TYPES[kind].weapons
    weapon = next(w for w in reversed(weapons) if _REACHES[w.targets][target_kind])
    bonus = sum(extra for trait, extra in weapon.bonus.items() if trait in traits)
    step, bonus_step = rule.per_level or (_tenth(weapon.damage), _tenth(bonus))
    damage = weapon.damage + bonus + stats.attack_level * (step + bonus_step * (bonus > 0))
    damage += sum(extra for trait, extra in stats.bonus.items() if trait in traits)
    cooldown = weapon.cooldown * LOOPS_PER_NORMAL_SECOND / stats.fire_rate
    return Volley(damage * (weapon.damage > 0), weapon.attacks, cooldown, weapon.range > MELEE)


def shoot(state: State, slot: int, target: int) -> float:
    """Fire once, and return the loops until the weapon is ready again."""
    units, kind = state.units, state.units.kind.item(slot)
    rule, stats = RULES[kind], units.stats[slot]
    shot = volley(kind, stats, units.kind.item(target))
    if rule.suicide:
        state.slain.setdefault(slot, NEUTRAL)
    elif shot.damage and not stats.illusory:
        _strike(state, slot, target, 1)
        if TYPES[kind].name in WEAPON_RULES:
            for victim, share in _splash(units, slot, target, rule):
                _strike(state, slot, victim, share)
        if stats.inflicts and not having("building", "massive")[units.kind[target]]:
            state.add_buff(target, stats.inflicts)
        if rule.summons:
            state.spawn(rule.summons, units.owner.item(slot), units.at(target))
    return shot.cooldown


def hurt(state: State, slot: int, damage: float, by: int, *, armored: bool = False) -> None:
    """One hit by a player. Spells ignore armour. The slain stay until they are buried."""
    units, stats = state.units, state.units.stats[slot]
    damage *= 1 + stats.illusory
    if by in state.gods:
        damage *= _GOD_MODE
    if state.gods and units.owner[slot] in state.gods:
        return
    units.hurt_at[slot] = state.loop
    if shield := units.shield.item(slot):
        damage = max(damage - stats.shield_level * armored, _LEAST_DAMAGE)
        units.shield[slot] = max(0, shield - damage)
        loss = max(0, damage - shield - stats.armor * armored) if damage > shield else 0
    else:
        loss = max(damage - stats.armor * armored, _LEAST_DAMAGE)
    units.health[slot] = left = units.health.item(slot) - loss
    if left <= 0:
        state.slain.setdefault(slot, by)


def bury(state: State) -> None:
    """Remove the slain. All blows of a loop land first, so neither player strikes first."""
    units = state.units
    while state.slain:
        slot = min(state.slain)
        killer = state.players.get(state.slain.pop(slot))
        if not units.alive[slot]:
            continue
        if killer and units.owner[slot] == killer.enemy and not units.illusory[slot]:
            state.add_to_score(killer, "killed_value", slot)
        state.razed |= bool(IS_STRUCTURE[units.kind[slot]])
        if RULES[units.kind[slot]].suicide and not units.hidden[slot]:
            _detonate(state, slot)
        evacuate(state, slot)
        state.remove(slot)


def exposed(units: Units) -> np.ndarray:
    """The slots of all that can be harmed."""
    found = (units.alive & ~units.hidden).nonzero()[0]
    return found[~IS_INVULNERABLE[units.kind[found]]]


def _tenth(damage: float) -> int:
    return max(1, int(damage / 10 + 0.5))


def _strike(state: State, slot: int, victim: int, share: float) -> None:
    units = state.units
    shot = volley(units.kind.item(slot), units.stats[slot], units.kind.item(victim))
    damage, stats = shot.damage * share, units.stats[victim]
    if shot.is_ranged:
        damage = damage * stats.exposure - stats.cover
    for _ in range(shot.hits):
        hurt(state, victim, damage, units.owner.item(slot), armored=True)


def _detonate(state: State, slot: int) -> None:
    units, owner = state.units, state.owner(slot)
    rule, near = RULES[units.kind[slot]], exposed(units)
    units.kind[slot] = KINDS[units.type(slot).form_of or units.type(slot).name]  # has the weapon
    gaps = abs(units.position[near] - units.position[slot]) - units.radius[near]
    hit = (gaps <= rule.rings[0][0]) & ~FLIES[units.kind[near]] & (units.owner[near] != owner.id)
    for victim in near[hit].tolist():
        if IS_STRUCTURE[units.kind[victim]]:
            hurt(state, victim, rule.against_buildings, owner.id)
        else:
            _strike(state, slot, victim, 1)


def _splash(units: Units, slot: int, target: int, rule: WeaponRule) -> Iterator[tuple[int, float]]:
    """The others whom a shot hits, each with its share of the damage."""
    aloft = FLIES[units.kind[target]]
    if rule.air_splash_only and not aloft:
        return
    near = exposed(units)
    able = (near != target) & (near != slot) & (RANGE[units.kind[slot], units.kind[near]] >= 0)
    if not rule.friendly_fire:
        able &= units.owner[near] == units.owner[target]
    if not rule.bounces:
        able &= FLIES[units.kind[near]] == aloft
    near = near[able]
    at, radius = units.position[near], units.radius[near]
    here, there = units.at(slot), units.at(target)
    if rule.rings:
        gaps, inner = abs(at - there) - radius, -np.inf
        for outer, share in rule.rings:
            yield from (
                (victim, share) for victim in near[(inner < gaps) & (gaps <= outer)].tolist()
            )
            inner = outer
    elif rule.line or rule.sweep:
        way = (there - here) / abs(there - here) if there != here else 1
        start, span = here, way * (rule.line + units.extra_range[slot])
        if rule.sweep:
            start, span = there - 0.5j * way * rule.sweep, 1j * way * rule.sweep
        nearest = start + ((at - start) / span).real.clip(0, 1) * span
        yield from (
            (victim, 1) for victim in near[abs(at - nearest) <= radius + _LINE_WIDTH].tolist()
        )
    for share in rule.bounces:
        distances = abs(units.position[near] - there)
        if not len(near) or distances.min() > _BOUNCE_RANGE:
            return
        victim = near.item(distances.argmin())
        yield victim, share
        near, there = near[near != victim], units.at(victim)
