"""What happens by itself as time passes: recovery, lifetimes, buffs and larvae."""

import numpy as np

from ..data.arrays import CREEP_SPEED, ENERGY, KINDS, REGENERATION_DELAY, SHIELDS, having
from ..data.rulebook import BUFFS, ECONOMY, RECOVERY
from ..state.state import State
from ..state.units import NEUTRAL, slots
from ..terrain.maps import cells

INTERVAL = 4  # loops
_HAS_LARVAE = having("hatchery", "lair", "hive")
_BURNS = having("terran building")
_NEST = np.array([0, -1, 1, -0.5 - 0.5j, 0.5 - 0.5j, -1.5 + 0.2j, 1.5 + 0.2j]) * 0.8 - 2.9j


def advance(state: State) -> None:
    units = state.units
    living = (units.alive & (units.work_left == 0)).nonzero()[0]
    _recover(state, living)
    for slot in living[units.expires_at[living] <= state.loop].tolist():
        state.remove(slot)
    for slot, buffs in list(units.buffs.items()):
        for name, end in list(buffs.items()):
            if end <= state.loop or (BUFFS[name].energy < 0 and units.energy[slot] <= 0):
                state.end_buff(slot, name)
    crawlers = living[CREEP_SPEED[units.kind[living]] > 1]
    if len(crawlers):
        on_creep = state.creep.grid[cells(units.position[crawlers])]
        factor = np.where(on_creep, CREEP_SPEED[units.kind[crawlers]], 1)
        units.speed[crawlers] = units.base_speed[crawlers] * factor
    _breed(state, living[_HAS_LARVAE[units.kind[living]]])


def add_larvae(state: State, hatchery: int, count: int) -> None:
    units = state.units
    present = len(_larvae(state, hatchery))
    for _ in range(min(count, ECONOMY.most_larvae - present)):
        spot = units.at(hatchery) + _NEST.item(units.count % len(_NEST))
        larva = state.spawn("Larva", units.owner.item(hatchery), spot)
        units.parent[larva] = hatchery


def _larvae(state: State, hatchery: int) -> list[int]:
    units = state.units
    return slots(units.alive & (units.parent == hatchery) & (units.kind == KINDS["Larva"]))


def _breed(state: State, hatcheries: np.ndarray) -> None:
    """A hatchery's timer stands still while it has its fill."""
    units = state.units
    for hatchery in hatcheries.tolist():
        if len(_larvae(state, hatchery)) >= ECONOMY.larvae:
            units.free_at[hatchery] += INTERVAL
        elif units.free_at[hatchery] <= state.loop:
            units.free_at[hatchery] = state.loop + ECONOMY.larva_loops
            add_larvae(state, hatchery, 1)


def _recover(state: State, living: np.ndarray) -> None:
    units, kinds = state.units, state.units.kind[living]
    rest, most = state.loop - units.hurt_at[living], units.health_max[living]
    health = units.health[living]
    burning = _BURNS[kinds] & (health < most / 3)
    rate = (
        units.regeneration[living] * (rest >= REGENERATION_DELAY[kinds]) - RECOVERY.burn * burning
    )
    units.health[living] = health = np.minimum(health + rate * INTERVAL, most)
    shield = units.shield[living] + RECOVERY.shields * INTERVAL * (rest >= RECOVERY.shield_delay)
    units.shield[living] = np.minimum(shield, SHIELDS[kinds])
    energy = units.energy[living] + units.energy_rate[living] * INTERVAL
    units.energy[living] = np.minimum(np.maximum(energy, 0), ENERGY[kinds])
    for slot in living[health <= 0].tolist():
        state.slain.setdefault(slot, NEUTRAL)
