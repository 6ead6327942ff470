"""Choosing targets, firing, buffs and regeneration."""

import numpy as np

from .rules import (
    ARMOR,
    BONUS,
    BUFF_NAMES,
    BUFFS,
    COOLDOWN,
    DAMAGE,
    HITS,
    IS_ARMED,
    RANGE,
    REGENERATION,
    REGENERATION_DELAY,
    SPEED,
)
from .state import State
from .units import Stance, Units

_LEAST_DAMAGE = 0.5
_PURSUIT = 2.5  # how far beyond its range a unit notices an enemy
_BUFF_LOOPS, _BUFF_SPEED, _BUFF_FIRE_RATE = np.transpose(
    [(buff.loops, buff.speed, buff.fire_rate) for buff in BUFFS.values()]
)


def choose_targets(state: State) -> None:
    """Armed enemies come first, then those in range, then the present target, then the nearest."""
    units = state.units
    for player in state.players.values():
        seekers = (units.of(player.id) & (units.stance != Stance.IGNORE)).nonzero()[0]
        in_sight = state.visions[player.id].seen & units.of(player.enemy) & ~units.hidden
        foes = in_sight.nonzero()[0]
        if not len(foes) or not len(seekers):
            units.target[seekers] = 0
            continue
        excess = _out_of_range(units, seekers[:, None], foes)
        in_range = excess <= 0
        kept = in_range & (units.target[seekers, None] == foes)
        cost = excess + 1000 * ~IS_ARMED[units.kind[foes]] - 100 * in_range - 50 * kept
        pursuit = np.where(units.stance[seekers] == Stance.PURSUE, _PURSUIT, 0)
        cost[excess > pursuit[:, None]] = np.inf
        choice, rows = cost.argmin(axis=1), np.arange(len(seekers))
        found = np.isfinite(cost[rows, choice])
        # Pursuit is only ever straight ahead: a detour would lose sight of the enemy and turn back.
        for row in (found & ~in_range[rows, choice]).nonzero()[0].tolist():
            here, there = units.at(seekers.item(row)), units.at(foes.item(choice[row]))
            reach = abs(there - here) - excess.item(row, choice[row])
            if not state.ground.can_approach(here, there, reach):
                choice[row] = np.where(in_range[row], cost[row], np.inf).argmin()
                found[row] = in_range[row, choice[row]]
        units.target[seekers] = np.where(found, foes[choice], 0)


def fight(state: State) -> None:
    units = state.units
    units.firing[:] = units.pursuing[:] = False
    fighters = units.target.nonzero()[0]
    if not len(fighters):
        return
    targets = units.target[fighters]
    present = units.alive[targets] & ~units.hidden[targets]
    in_range = present & (_out_of_range(units, fighters, targets) <= 0)
    pursuing = present & ~in_range & (units.stance[fighters] == Stance.PURSUE)
    units.firing[fighters], units.pursuing[fighters] = in_range, pursuing
    units.waypoint[fighters[pursuing]] = units.position[targets[pursuing]]
    # Whoever is busy with an enemy finds its way again as soon as it is free.
    units.steer_at[fighters[in_range | pursuing]] = state.loop + 1
    ready = in_range & (units.ready_at[fighters] <= state.loop)
    if ready.any():
        _fire(state, fighters[ready], targets[ready])


def use_buff(state: State, slot: int, name: str) -> None:
    state.units.health[slot] -= BUFFS[name].health_cost
    _start_buffs(state, np.array([slot]), np.array([BUFF_NAMES.index(name)]))


def recover(state: State, loops: int) -> None:
    """Regenerate for the last few loops, and end the buffs that have run out."""
    units = state.units
    rested = state.loop - units.hurt_at >= REGENERATION_DELAY[units.kind]
    healed = units.health + REGENERATION[units.kind] * rested * loops
    np.minimum(healed, units.health_max, out=units.health)
    expired = (units.buff_ends > 0) & (units.buff_ends <= state.loop)
    if expired.any():
        units.buff_ends[expired] = 0
        _apply_buffs(units, expired.nonzero()[0])


def _out_of_range(units: Units, attackers: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """By how much each target is too far to hit; infinite where no weapon can."""
    distance = abs(units.position[attackers] - units.position[targets])
    gap = distance - units.radius[attackers] - units.radius[targets]
    return gap - RANGE[units.kind[attackers], units.kind[targets]]


def _fire(state: State, shooters: np.ndarray, targets: np.ndarray) -> None:
    """All shots of one loop land together, so neither player fires first."""
    units = state.units
    matchup = units.kind[shooters], units.kind[targets]
    hit = (
        DAMAGE[matchup] + BONUS[matchup] + units.attack_level[shooters] * (1 + (BONUS[matchup] > 0))
    )
    armor = ARMOR[units.kind[targets]] + units.armor_level[targets]
    np.subtract.at(units.health, targets, np.maximum(hit - armor, _LEAST_DAMAGE) * HITS[matchup])
    units.hurt_at[targets] = state.loop
    units.facing[shooters] = np.angle(units.position[targets] - units.position[shooters])

    # Steady fire carries over the fraction of a loop, which keeps the rate exact.
    ready_at = units.ready_at[shooters]
    fired_at = np.where(ready_at > state.loop - 1, ready_at, state.loop)
    units.ready_at[shooters] = fired_at + COOLDOWN[matchup] / units.fire_rate[shooters]

    afflicts = (units.inflicts[shooters] >= 0) & (units.speed[targets] > 0)
    if afflicts.any():
        _start_buffs(state, targets[afflicts], units.inflicts[shooters[afflicts]])
    for slot in sorted(set(targets[units.health[targets] <= 0].tolist())):
        victim = state.players.get(units.owner.item(slot))
        if victim and victim.enemy in units.owner[shooters[targets == slot]]:
            state.add_to_score(state.players[victim.enemy], "killed_value", slot)
        state.remove(slot)


def _start_buffs(state: State, bearers: np.ndarray, buffs: np.ndarray) -> None:
    state.units.buff_ends[bearers, buffs] = state.loop + _BUFF_LOOPS[buffs]
    _apply_buffs(state.units, bearers)


def _apply_buffs(units: Units, bearers: np.ndarray) -> None:
    active = units.buff_ends[bearers] > 0
    units.speed[bearers] = SPEED[units.kind[bearers]] * (_BUFF_SPEED**active).prod(axis=1)
    units.fire_rate[bearers] = (_BUFF_FIRE_RATE**active).prod(axis=1)
