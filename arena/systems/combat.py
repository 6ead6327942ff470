"""Choosing targets, pursuing them and firing."""

import numpy as np

from ..data.arrays import IS_ARMED, having
from ..state.state import State
from ..state.units import Stance, Units
from .weapons import MINIMUM_RANGE, RANGE, ZONE, shoot

_PURSUIT = 2.5  # how far beyond its range a unit notices an enemy,
_NOTICE = 5.5  # and how far in all at the least
_PROVOKED_PURSUIT, _PROVOKED_LOOPS = 8, 48  # the same for a unit that has just been hit
_MELEE_RANGE = 0.1
# Lower comes first. Whatever cannot fight back waits, and eggs wait longest.
_PRIORITY = np.where(having("larva", "egg"), 2000, 1000) * ~(
    (IS_ARMED & ~having("interceptor"))
    | having("bunker", "widowMine", "disruptor", "swarmHost", "lurker")
    | (having("caster") & ~having("building"))
)


def choose_targets(state: State, among: np.ndarray) -> None:
    """Armed enemies come first, then those in range, then the present target, then the nearest."""
    units = state.units
    among = among & (units.stance != Stance.IGNORE) & ~units.disarmed
    for player in state.players.values():
        seekers = (among & (units.owner == player.id)).nonzero()[0]
        in_sight = state.visions[player.id].seen & units.of(player.enemy) & ~units.hidden
        foes = in_sight.nonzero()[0]
        if not len(foes):
            units.target[seekers] = 0
            continue
        targets = units.target[seekers]
        settled = units.firing[seekers] & in_sight[targets] & (_PRIORITY[units.kind[targets]] == 0)
        seekers = seekers[~settled]
        units.target[seekers] = _best_targets(state, seekers, foes) if len(seekers) else 0


def fight(state: State) -> None:
    units = state.units
    fighters = units.target.nonzero()[0]
    if len(fighters) and not units.alive[units.target[fighters]].all():
        choose_targets(state, (units.target > 0) & ~units.alive[units.target])
        fighters = units.target.nonzero()[0]
    units.firing[:] = units.pursuing[:] = False
    if not len(fighters):
        return
    targets = units.target[fighters]
    able = units.powered[fighters] & (units.work_left[fighters] == 0)
    able &= ~units.locked[fighters] & ~units.disarmed[fighters]
    present = able & units.alive[targets] & ~units.hidden[targets]
    excess = _out_of_range(units, fighters, targets)
    in_range = present & (excess <= 0)
    pursuing = present & ~in_range & (units.stance[fighters] == Stance.PURSUE)
    pursuing &= (units.speed[fighters] > 0) & np.isfinite(excess)
    units.firing[fighters], units.pursuing[fighters] = in_range, pursuing
    units.waypoint[fighters[pursuing]] = units.position[targets[pursuing]]
    # Whoever is busy with an enemy finds its way again as soon as it is free.
    units.steer_at[fighters[in_range | pursuing]] = state.loop + 1
    ready = in_range & (units.ready_at[fighters] <= state.loop)
    if ready.any():
        _fire(state, fighters[ready], targets[ready])


def _best_targets(state: State, seekers: np.ndarray, foes: np.ndarray) -> np.ndarray:
    units = state.units
    reach = RANGE[units.kind[seekers]].max(axis=1)
    provoked = state.loop - units.hurt_at[seekers] <= _PROVOKED_LOOPS
    pursuit = np.maximum(np.where(provoked, _PROVOKED_PURSUIT, _PURSUIT), _NOTICE - reach.clip(0))
    pursuit *= (units.stance[seekers] == Stance.PURSUE) & (units.speed[seekers] > 0)

    excess = _out_of_range(units, seekers[:, None], foes)
    in_range = excess <= 0
    kept = in_range & (units.target[seekers, None] == foes)
    cost = excess + _PRIORITY[units.kind[foes]] - 100 * in_range - 50 * kept
    cost[excess > pursuit[:, None]] = np.inf
    choice, rows = cost.argmin(axis=1), np.arange(len(seekers))
    found = np.isfinite(cost[rows, choice])
    # Pursuit is only ever straight ahead: a detour would lose sight of the enemy and turn back.
    on_foot = ~having("flies")[units.kind[seekers]]
    for row in (found & on_foot & ~in_range[rows, choice]).nonzero()[0].tolist():
        here, there = units.at(seekers.item(row)), units.at(foes.item(choice[row]))
        distance = abs(there - here) - excess.item(row, choice[row])
        if not state.ground.can_approach(here, there, distance):
            choice[row] = np.where(in_range[row], cost[row], np.inf).argmin()
            found[row] = in_range[row, choice[row]]
    return np.where(found, foes[choice], 0)


def _out_of_range(units: Units, attackers: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """By how much each target is too far to hit; infinite where no weapon can."""
    kinds, there = units.kind[attackers], units.position[targets]
    gap = abs(units.position[attackers] - there) - units.radius[attackers] - units.radius[targets]
    reach = RANGE[kinds, units.kind[targets]] + units.extra_range[attackers]
    if (blinded := units.blinded[attackers]).any():
        reach = np.where(blinded, np.minimum(reach, _MELEE_RANGE), reach)
    excess = gap - reach
    if (least := MINIMUM_RANGE[kinds]).any():
        excess[(least > 0) & (gap < least)] = np.inf
    if (zone := ZONE[kinds]).any():
        inside = (abs(there - units.zone[attackers]) <= zone) & np.isfinite(reach)
        excess = np.where(zone > 0, np.where(inside, np.minimum(excess, 0), np.inf), excess)
    return excess


def _fire(state: State, shooters: np.ndarray, targets: np.ndarray) -> None:
    units = state.units
    pairs = zip(shooters.tolist(), targets.tolist(), strict=True)
    cooldowns = [shoot(state, slot, target) for slot, target in pairs]
    turning = units.speed[shooters] > 0
    way = units.position[targets] - units.position[shooters]
    units.facing[shooters[turning]] = np.angle(way[turning])
    # Steady fire carries over the fraction of a loop, which keeps the rate exact.
    ready_at = units.ready_at[shooters]
    units.ready_at[shooters] = np.where(ready_at > state.loop - 1, ready_at, state.loop) + cooldowns
